"""A cottage in a forest clearing. It is composed for a view of its middle, under a western sun."""

import gloaming
from resources.samples.planting import BARE, open_view, sow, stand, wash

# fmt: off
CLEARING = [
    (520, 800), (660, 650), (880, 580), (1120, 550), (1400, 530), (1640, 560), (1860, 620),
    (1990, 800), (1960, 1060), (1800, 1290), (1500, 1370), (1200, 1390), (900, 1400), (560, 1370),
    (380, 1220), (400, 980),
]
LANE = [
    (860, 1620), (960, 1440), (1110, 1290), (1165, 1130), (1125, 980), (1195, 850), (1222, 730),
]
EAST_LANE = [
    (1178, 878), (1290, 835), (1480, 835), (1680, 780), (1900, 800), (2150, 700), (2420, 720),
]
POND = [
    (1330, 1020), (1345, 965), (1410, 940), (1480, 950), (1550, 920), (1630, 940), (1665, 1000),
    (1635, 1060), (1560, 1090), (1490, 1080), (1440, 1056), (1370, 1060),
]
TREES = {  # x, y and height
    "oak_3": [(790, 1035, 205), (1440, 590, 205)],
    "oak": [(690, 760, 165), (1770, 690, 170), (560, 900, 160)],
    "birch": [(884, 1000, 150), (700, 1090, 150), (1665, 655, 170), (1850, 1030, 160)],
    "pine": [(930, 630, 190), (810, 665, 170), (1590, 600, 180), (1335, 575, 170),
             (985, 1120, 175)],
    "cherry": [(1060, 700, 150)],
    "willow": [(1705, 965, 175)],
    "bush": [(835, 1058, 34), (752, 1066, 28), (1785, 1005, 38), (735, 785, 36), (1630, 680, 30)],
}
FLOWERS = [
    ("flowers_3", [(680, 900), (720, 860)], 26),
    ("flowers_3", [(1020, 735), (1090, 750)], 20),
    ("flowers", [(830, 1110), (920, 1130)], 26),
    ("flowers", [(1600, 715), (1720, 725)], 20),
    ("flowers_2", [(1270, 1120), (1390, 1150)], 26),
    ("flowers_2", [(1760, 850), (1880, 890)], 28),
    ("flowers_3", [(1580, 1190), (1760, 1120)], 32),
    ("flowers", [(520, 1130), (680, 1210)], 34),
]
# fmt: on


def build() -> gloaming.World:
    world = gloaming.World(2400, 1600)
    lay_ground(world)
    plant_forest(world)
    build_home(world)
    dig_pond(world)
    pitch_camp(world, 885, 785)
    world.place_many("lantern", [(1212, 1118), (1140, 850), (1600, 772), (1050, 1290), (2010, 725)])
    world.place("signpost", 1226, 900)
    sow(world, FLOWERS)
    world.scatter_region("tuft", CLEARING, spacing=44, density=0.3, avoid=BARE, seed=8)
    world.edit_weather(wind=0.3)
    world.edit_day(dapple=0.65)
    world.set_properties(world, {"title": "The Glade", "music": "evening"})
    world.add_marker("point", [(1160, 1190)], "spawn")
    world.add_marker("rectangle", [(2320, 660), (2400, 770)], "east exit", {"to": "village"})
    return world


def lay_ground(world: gloaming.World) -> None:
    shade = wash(world, "Forest floor", "#a8c0b0")
    world.fill_rectangle("grass", 0, 0, 2400, 1600, layer=shade)
    world.fill_rectangle("forest_floor", 0, 0, 2400, 1600, opacity=0.55, layer=shade)
    world.fill_polygon(None, CLEARING, feather=110, roughness=0.8, layer=shade)
    world.paint("meadow", [(560, 1150), (1000, 1200)], radius=130, hardness=0.1)
    world.paint("meadow", [(1290, 1150), (1500, 1220), (1860, 900)], radius=120, hardness=0.1)
    world.add_spline("dirt", LANE, radius=33, hardness=0.4, roughness=0.5)
    world.add_spline("dirt", EAST_LANE, radius=27, hardness=0.35, roughness=0.6)


def plant_forest(world: gloaming.World) -> None:
    forest = {"pine": 6, "oak": 1.5, "oak_3": 2, "birch": 0.4}
    world.scatter_region(forest, spacing=68, density=1, tint=0.35, seed=3)
    world.erase_region(CLEARING)
    open_view(world, LANE)
    open_view(world, EAST_LANE)
    stand(world, TREES)
    undergrowth = {"bush": 3, "fern": 2}
    edges = [[*CLEARING, CLEARING[0]], LANE[:3], EAST_LANE[4:], [(0, 1580), (2400, 1580)]]
    for edge in edges:
        world.scatter(undergrowth, edge, 70, spacing=36, density=0.6, size=(0.6, 1.1), seed=4)


def build_home(world: gloaming.World) -> None:
    cottage = world.place("cottage", 1235, 720)
    world.add_marker("point", [(1224, 734)], "door", {"into": {"type": "object", "value": cottage}})
    world.fill_ellipse("dirt", 1150, 700, 170, 56, feather=24, roughness=0.6)
    world.place_many("barrel", [(1138, 728), (1120, 716)])
    world.fill_rectangle("farmland", 1362, 664, 180, 92, feather=10, roughness=0.2)
    world.fence("fence", [(1428, 776), (1334, 776), (1358, 648), (1546, 648), (1570, 776)], 24)
    world.fence("fence", [(1570, 776), (1476, 776)], 24)
    world.fence("bush", [(1386, 682), (1518, 682)], height=24, spacing=44)
    world.fence("fern", [(1376, 712), (1526, 712)], height=19, spacing=30)
    world.fence("flowers_2", [(1372, 742), (1532, 742)], spacing=23)


def dig_pond(world: gloaming.World) -> None:
    world.paint("sand", [*POND, POND[0]], radius=35, hardness=0.7)
    world.fill_polygon("water", POND, feather=30, roughness=0.4)
    pads = [(1590, 965), (1622, 1005), (1565, 1015), (1385, 1015), (1520, 1062)]
    world.place_many("lily_pads", pads, rotation=[0, 140, 250, 60, 190])
    banks = [[(1325, 970), (1375, 935)], [(1610, 1100), (1670, 1055)], [(1560, 912), (1600, 912)]]
    for seed, bank in enumerate(banks):
        world.scatter("reeds", bank, 20, seed, spacing=17, density=1, size=(0.6, 1), avoid=())
    world.place_many("rock", [(1316, 1056), (1340, 1078), (1505, 918)], height=[30, 18, 22])
    world.place("bench", 1440, 900, 32)
    world.add_marker("ellipse", [(1420, 975), (1540, 1040)], "fishing", {"fish": "perch"})


def pitch_camp(world: gloaming.World, x: int, y: int) -> None:
    world.fill_ellipse("dirt", x - 56, y - 38, 112, 72, feather=30, roughness=0.7)
    world.set_properties(world.place("campfire", x, y), {"saves_game": True})
    seats = [(x - 58, y - 28), (x + 54, y - 36), (x + 58, y + 46)]
    world.place_many("log", seats, flip=[True, False, True])
    world.place("walker", x - 2, y - 48)
