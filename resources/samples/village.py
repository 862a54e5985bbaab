"""A hamlet at a crossroads, between wheat fields and an orchard, with lanterns for the night."""

import gloaming
from resources.samples.planting import BARE, open_view, sow, stand

# fmt: off
HIGH_ROAD = [
    (-20, 900), (300, 850), (520, 830), (680, 830), (900, 825), (1200, 810), (1550, 830),
    (1900, 800), (2420, 860),
]
CROSS_ROAD = [
    (1400, -20), (1330, 260), (1290, 520), (1240, 800), (1200, 1050), (1260, 1330), (1200, 1620),
]
BROOK = [
    (760, -20), (640, 220), (690, 480), (640, 700), (640, 900), (570, 1120), (650, 1380),
    (560, 1620),
]
COTTAGES = [  # x, y, whether it is mirrored, and its tint
    (1440, 690, False, "#ffffff"),
    (880, 730, True, "#f0e4d8"),
    (985, 1090, False, "#e8e0d0"),
    (1500, 400, True, "#ffffff"),
    (1090, 370, False, "#f0e4d8"),
]
FIELDS = [  # x, y, width and height
    (1360, 960, 340, 200), (1770, 930, 480, 230), (1380, 1250, 420, 230),
]
WOODS = [
    ([(100, 420), (330, 200), (900, 60)], 250),
    ([(900, 40), (1700, 40), (2400, 90)], 150),
    ([(60, 1430), (400, 1560), (1000, 1620)], 170),
    ([(2390, 1250), (2380, 1600)], 90),
]
TREES = {  # x, y and height
    "oak_3": [(950, 540, 200), (2290, 1330, 210)],
    "oak": [(810, 1290, 165), (1540, 545, 140), (1060, 1380, 170)],
    "willow": [(730, 1070, 160), (560, 620, 165), (470, 1230, 170)],
    "birch": [(790, 590, 160), (1225, 470, 150), (930, 1360, 165)],
    "poplar": [(x, 790 + (520 - x) // 7, 175 + x % 23) for x in range(60, 500, 95)],
    "haystack": [(1900, 1290, 66), (1990, 1370, 58), (2100, 1280, 62), (1620, 925, 58),
                 (1685, 905, 48), (1920, 1450, 60), (2130, 1430, 54)],
    "bush": [(1340, 690, 30), (775, 745, 34), (1095, 1095, 32), (880, 1100, 28), (1545, 700, 32)],
    "barrel": [(1005, 690, 30), (1024, 702, 30), (1366, 890, 28)],
    "crate": [(1250, 676, 38), (1342, 900, 36), (1322, 912, 28)],
    "bench": [(1075, 885, 36), (1196, 696, 36)],
    "walker": [(1140, 752, 48)],
}
LANTERNS = [
    (1020, 785), (1350, 765), (1140, 915), (1305, 1050), (730, 792), (550, 880), (1590, 780),
    (1170, 1160), (1335, 470), (1960, 762), (1765, 705), (2035, 590), (1740, 1200),
]
FLOWERS = [
    ("flowers_2", [(1370, 1205), (1760, 1205)], 18),
    ("flowers_3", [(810, 765), (850, 770)], 16),
    ("flowers", [(860, 900), (980, 890)], 22),
    ("flowers_2", [(1470, 735), (1560, 745)], 16),
    ("flowers_3", [(900, 1140), (1080, 1160)], 22),
    ("flowers_3", [(330, 660), (470, 640)], 26),
    ("flowers", [(150, 1020), (400, 1060)], 36),
]
# fmt: on


def build() -> gloaming.World:
    world = gloaming.World(2400, 1600)
    for line, radius in WOODS:
        world.paint("forest_floor", line, radius + 40, opacity=0.55)
    lay_roads(world)
    plant_woods(world)
    build_houses(world)
    plant_orchard(world)
    sow_fields(world)
    pave_square(world)
    stand(world, TREES)
    world.place_many("lantern", LANTERNS)
    sow(world, FLOWERS)
    world.scatter_region("tuft", spacing=56, density=0.35, avoid=BARE, seed=9)
    world.edit_weather(wind=0.3)
    world.edit_day(dapple=0.65)
    world.set_properties(world, {"title": "Cherry Cross"})
    world.add_marker("point", [(760, 830)], "spawn")
    world.add_marker("rectangle", [(0, 840), (80, 950)], "west exit", {"to": "glade"})
    world.add_marker("line", [(1080, 830), (1300, 750), (1300, 870)], "watch", {"speed": 40})
    return world


def lay_roads(world: gloaming.World) -> None:
    world.paint("meadow", [(100, 1080), (420, 1060)], radius=190, hardness=0.1)
    world.add_spline("gravel", BROOK, radius=62, hardness=0.5, roughness=0.7)
    world.add_spline("dirt", HIGH_ROAD, radius=38, hardness=0.5, roughness=0.4)
    world.add_spline("dirt", CROSS_ROAD, radius=32, hardness=0.5, roughness=0.4)
    world.add_spline("water", BROOK, radius=50, hardness=0.25, roughness=0.4)
    world.place("bridge", 640, 830, altitude=5)


def pave_square(world: gloaming.World) -> None:
    """On a layer of its own, since a road lies over the paint of its layer."""
    paving = world.add_layer("Paving", "ground")
    world.fill_ellipse("cobblestone", 1020, 690, 360, 230, feather=30, roughness=0.4, layer=paving)
    world.paint("cobblestone", [(1060, 690), (1220, 690)], radius=54, layer=paving)
    world.paint("cobblestone", [(900, 825), (1520, 826)], radius=42, layer=paving)
    world.place("well", 1205, 815)
    world.place("signpost", 1268, 960)


def plant_woods(world: gloaming.World) -> None:
    trees = {"oak": 3, "oak_3": 3, "birch": 1.5, "poplar": 1}
    for line, radius in WOODS:
        world.scatter(trees, line, radius, 1, spacing=74, density=0.95, avoid=BARE)
        world.scatter("bush", line, radius + 60, 2, spacing=60, density=0.35, avoid=BARE)
    open_view(world, CROSS_ROAD)
    banks = {"reeds": 5, "rock": 1}
    for stretch in (BROOK[:4], BROOK[5:]):
        world.scatter(banks, stretch, 66, 3, spacing=20, density=0.7, size=(0.6, 1))


def build_houses(world: gloaming.World) -> None:
    inn = world.place("inn", 1135, 670)
    world.set_properties(inn, {"name": "The Long Shadow", "beds": 6})
    for x, y, flip, tint in COTTAGES:
        world.place("cottage", x, y, flip=flip, tint=tint)
        door = x + (12 if flip else -12)
        road = (door, 820) if 600 < y < 820 else (1300 if y < 600 else 1210, y + 34)
        world.paint("dirt", [(door, y), (door, y + 30), road], radius=22, hardness=0.3)


def plant_orchard(world: gloaming.World) -> None:
    world.fill_rectangle("meadow", 1640, 290, 660, 430, feather=40)
    for row, y in enumerate(range(690, 300, -115)):
        for column, x in enumerate(range(1700 + row % 2 * 60, 2260, 135)):
            turn = row + 2 * column
            sprite = "cherry_2" if turn % 3 else "cherry"
            world.place(sprite, x, y + turn % 3 * 5, 132 + turn % 4 * 6, flip=turn % 2 == 1)
    world.fence("wall", [(1860, 735), (1610, 735), (1610, 270), (2330, 270), (2330, 735)], 30)
    world.fence("wall", [(2330, 735), (1940, 735)], 30)


def sow_fields(world: gloaming.World) -> None:
    for x, y, width, height in FIELDS:
        world.fill_rectangle("farmland", x, y, width, height, feather=14, roughness=0.3)
        outline = [(x, y + 8), (x + width, y + 8), (x + width, y + height), (x, y + height)]
        world.scatter_region("wheat", outline, spacing=13, seed=x)
    stubble = [(1860, 1250), (2190, 1250), (2190, 1480), (1860, 1480)]
    world.fill_polygon("farmland", stubble, feather=14, roughness=0.3)
    world.scatter_region("wheat", stubble, spacing=20, size=(0.25, 0.35), seed=1)
    world.fence("fence", [(1750, 885), (2280, 900), (2300, 1190), (1850, 1195)], 26)
    hedge = [(1330, 1290), (1335, 1530), (1800, 1545), (2240, 1540)]
    world.scatter("bush", hedge, 22, 5, spacing=26, density=1, size=(0.8, 1.15))
