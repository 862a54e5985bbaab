"""A lake under terraced cliffs, which take the sun from it at dusk."""

from itertools import pairwise

import numpy as np

import gloaming
from resources.samples.planting import BARE, Line, open_view, sow, stand, wash

# fmt: off
WEST_RIMS = {  # Each shelf's height, and its edge from the south-west round to the north.
    72: [(0, 1600), (300, 1640), (560, 1560), (610, 1330), (880, 1290), (960, 1110), (850, 960),
         (980, 820), (1120, 760), (1230, 650), (1420, 640), (1560, 590), (1740, 610), (1810, 330),
         (1780, 0)],
    176: [(0, 1380), (350, 1400), (440, 1130), (720, 1110), (770, 980), (690, 820), (800, 660),
          (1020, 600), (1100, 430), (1400, 440), (1640, 350), (1660, 0)],
    290: [(0, 1100), (260, 1080), (330, 880), (600, 860), (610, 480), (860, 420), (930, 240),
          (1250, 210), (1300, 0)],
    410: [(0, 720), (200, 740), (400, 620), (420, 330), (660, 240), (700, 0)],
}
EAST_RIMS = {
    72: [(3000, 640), (2760, 690), (2560, 640), (2470, 520), (2220, 530), (2150, 280), (2200, 0)],
    176: [(3000, 420), (2720, 450), (2600, 300), (2360, 280), (2340, 0)],
}
LAKE = [
    (1180, 1090), (1260, 990), (1400, 950), (1560, 975), (1700, 950), (1850, 990), (1930, 1090),
    (1880, 1220), (1740, 1310), (1560, 1330), (1430, 1270), (1270, 1230),
]
INFLOW = [
    (2030, -20), (1950, 170), (2000, 380), (2030, 540), (1965, 690), (1955, 840), (1860, 1020),
]
OUTFLOW = [(1760, 1260), (1900, 1430), (1880, 1620), (2060, 1800), (2100, 2020)]
ROAD = [
    (3020, 1080), (2700, 1030), (2380, 880), (2120, 800), (1955, 790), (1780, 800), (1560, 790),
    (1390, 830), (1310, 790), (1300, 700), (1340, 630), (1450, 610), (1545, 585),
]
GROVES = [
    ([(100, 1990), (700, 1900), (1000, 1720), (1250, 1900), (1650, 1930)], 190),
    ([(2380, 1480), (2400, 1850), (2900, 1850), (2850, 1420)], 260),
    ([(2520, 790), (2950, 880)], 100),
]
TREES = {  # x, y and height
    "maple": [(1150, 1010, 150), (2090, 1040, 175), (1425, 765, 115), (1290, 1400, 160),
              (1110, 1130, 130)],
    "maple_2": [(1080, 1330, 150), (2170, 1110, 155), (2130, 715, 140),
                (1745, 745, 100), (1640, 1500, 150)],
    "birch": [(1195, 915, 130), (2040, 1150, 160), (1825, 725, 135)],
    "pine_3": [(1570, 1140, 120), (1405, 545, 125), (1720, 570, 150), (1120, 690, 130)],
    "boulder": [(1620, 1150, 30), (1160, 1265, 46), (2030, 905, 34)],
}
FLOWERS = [
    ("flowers_3", [(1380, 890), (1480, 880)], 20),
    ("flowers", [(2130, 890), (2280, 960)], 30),
    ("flowers_2", [(1380, 1380), (1540, 1420)], 28),
    ("flowers", [(1620, 610), (1690, 630)], 22),
]
# fmt: on


def build() -> gloaming.World:
    world = gloaming.World(3000, 2000)
    for rims, side in ((WEST_RIMS, 0), (EAST_RIMS, 3000)):
        for level, rim in rims.items():
            raise_shelf(world, rim, side, level)
    world.ramp((1302, 830), (1300, 660), radius=58, hardness=0.6)
    lay_ground(world)
    plant_woods(world)
    pitch_camp(world, 1660, 875)
    world.place("cottage", 1560, 565, 160)
    world.place("bridge", 1956, 790, altitude=5)
    world.place_many("lantern", [(1868, 766), (2046, 836), (1358, 800), (2420, 862)])
    world.place("signpost", 2110, 770)
    sow(world, FLOWERS)
    world.scatter_region("tuft_2", spacing=60, density=0.35, size=(0.6, 1), avoid=BARE, seed=9)
    world.edit_weather(wind=0.35, clouds=0.2, mist=0.14, mist_height=36)
    world.edit_day(dapple=0.65)
    world.set_properties(world, {"title": "Maple Valley"})
    world.add_marker("point", [(2200, 820)], "spawn")
    world.add_marker("point", [(1550, 580)], "hermit")
    return world


def raise_shelf(world: gloaming.World, rim: Line, side: int, level: int) -> None:
    """Lifts all that lies between a rim and the world's corner, and frays the edge into crags."""
    dice = np.random.default_rng(level)
    for start, end in pairwise(rim):
        for x, y in np.linspace(start, end, 5)[1:]:
            world.sculpt([(side, y), (x, y), (x, 0)], 62, level, hardness=0.75)
            crag = dice.normal((x, y + 14), 20)
            world.sculpt([crag], dice.uniform(36, 70), level, hardness=0.7)


def above(rim: Line) -> Line:
    return [*rim, (rim[0][0], 0)]


def lay_ground(world: gloaming.World) -> None:
    uplands = wash(world, "Uplands", "#c4d8d8")
    for rims in (WEST_RIMS, EAST_RIMS):
        world.fill_polygon("grass", above(rims[176]), feather=80, layer=uplands)
    autumn = wash(world, "Autumn", "#ffe8b4")
    pastures = [(900, 1750), (1350, 1400), (1700, 1550), (2300, 1300), (2300, 1000), (3000, 1100)]
    world.paint("grass", pastures, radius=300, hardness=0.55, layer=autumn)
    world.paint("meadow", [(1250, 1450), (1700, 1480)], radius=130, hardness=0.1, layer=autumn)
    for line, radius in GROVES:
        world.paint("forest_floor", line, radius + 60, hardness=0.7, opacity=0.65)
    world.fill_polygon("snow", above(WEST_RIMS[410]), feather=70, roughness=0.8)
    for river in (INFLOW, OUTFLOW):
        world.paint("gravel", river, radius=74, hardness=0.7)
    world.paint("sand", [*LAKE, LAKE[0]], radius=62, hardness=0.8)
    world.add_spline("dirt", ROAD, radius=27, hardness=0.4, roughness=0.5)
    for river in (INFLOW, OUTFLOW):
        world.add_spline("water", river, radius=66, hardness=0.25, roughness=0.4)
    world.fill_polygon("water", LAKE, feather=56, roughness=0.6)
    world.fill_ellipse("sand", 1520, 1100, 130, 64, feather=40, roughness=0.6)
    world.fill_ellipse("grass", 1535, 1112, 96, 40, feather=16, roughness=0.6)


def plant_woods(world: gloaming.World) -> None:
    pines = {"pine": 3, "pine_2": 3, "pine_3": 4}
    for rims in (WEST_RIMS, EAST_RIMS):
        world.scatter_region(pines, above(rims[176]), 1, spacing=54, size=(0.55, 1), density=0.7)
    for brow in ([(560, 1020), (720, 1060)], [(420, 800), (600, 820)], [(1150, 420), (1380, 440)]):
        world.erase_objects([(x, y + 130) for x, y in brow], radius=90)  # Leaves the cliff in view.
    world.scatter(pines, WEST_RIMS[72][:5], 70, 2, spacing=70, size=(0.6, 0.9), density=0.5)
    ledges = [[(2270, 440), (2550, 520), (2960, 580)], [(830, 1200), (850, 820), (1150, 590)]]
    for ledge in ledges:
        world.scatter(pines | {"birch": 3}, ledge, 75, 2, spacing=62, size=(0.6, 0.9), density=0.6)
    autumn = {"maple": 4, "maple_2": 4, "birch": 2, "pine_3": 2}
    for line, radius in GROVES:
        world.scatter(autumn, line, radius, 3, spacing=76, density=0.9, avoid=BARE)
        world.scatter("berry_bush", line, radius + 70, 4, spacing=90, density=0.3, avoid=BARE)
    open_view(world, ROAD)
    stand(world, TREES)
    stones = {"rock": 3, "rock_2": 3, "bush_2": 3, "boulder": 0.6}
    for line in (WEST_RIMS[72], EAST_RIMS[72], INFLOW[:5], OUTFLOW[1:]):
        world.scatter(stones, line, 140, 5, spacing=56, density=0.35, size=(0.5, 1.1))
    for bank in ([(1160, 1110), (1230, 1230)], [(1900, 1240), (1955, 1130)]):
        world.scatter("reeds", bank, 28, 6, spacing=19, size=(0.6, 1), avoid=())
    world.place_many("lily_pads", [(1250, 1110), (1290, 1160), (1860, 1150)], rotation=[0, 130, 60])


def pitch_camp(world: gloaming.World, x: int, y: int) -> None:
    world.fill_ellipse("dirt", x - 70, y - 50, 150, 80, feather=30, roughness=0.7)
    world.set_properties(world.place("campfire", x, y), {"saves_game": True})
    world.place_many("log", [(x - 62, y - 16), (x + 44, y - 40)], flip=[True, False])
    world.place_many("crate", [(x + 104, y - 14), (x + 126, y)], height=[36, 28])
    world.place("walker", x - 10, y - 42)
