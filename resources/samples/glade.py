"""A cottage in a forest clearing. It is composed for a view of its middle, under a western sun."""

import gloaming

# fmt: off
CLEARING = [
    (560, 760), (690, 600), (900, 540), (1120, 500), (1400, 490), (1640, 540), (1860, 620),
    (1990, 800), (1960, 1060), (1800, 1270), (1500, 1340), (1200, 1350), (900, 1310), (660, 1200),
    (520, 1000),
]
LANE = [
    (620, 1620), (800, 1440), (1040, 1300), (1150, 1120), (1110, 970), (1190, 850), (1222, 730),
]
EAST_LANE = [
    (1165, 885), (1290, 835), (1480, 830), (1680, 770), (1900, 800), (2150, 680), (2420, 700),
]
POND = [
    (1310, 1010), (1350, 950), (1450, 925), (1560, 915), (1640, 950), (1670, 1020), (1610, 1085),
    (1510, 1095), (1440, 1070), (1360, 1065),
]
TREES = {  # x, y and height
    "oak_3": [(760, 850, 215), (1440, 585, 205)],
    "oak": [(655, 930, 160), (1760, 680, 170), (900, 1290, 175)],
    "birch": [(868, 790, 170), (705, 1120, 165), (1660, 640, 170), (1850, 1010, 160)],
    "pine": [(940, 640, 190), (820, 660, 165), (1590, 590, 180), (1330, 570, 170)],
    "cherry": [(1050, 715, 150)],
    "willow": [(1715, 975, 180)],
}
# fmt: on
FIRE = (945, 985)
WILD = ("water", "dirt", "farmland", "sand", "cobblestone")


def build() -> gloaming.World:
    world = gloaming.World(2400, 1600)
    lay_ground(world)
    build_home(world)
    dig_pond(world)
    pitch_camp(world)
    plant_forest(world)
    sow_flowers(world)
    world.edit_weather(wind=0.3)
    world.set_properties(world, {"title": "The Glade", "music": "evening"})
    world.add_marker("point", [(1135, 1150)], "spawn")
    world.add_marker("rectangle", [(2320, 640), (2400, 750)], "east exit", {"to": "village"})
    return world


def lay_ground(world: gloaming.World) -> None:
    world.fill_rectangle("forest_floor", 0, 0, 2400, 1600)
    world.fill_polygon(None, CLEARING, feather=110, roughness=0.8)
    world.paint("meadow", [(880, 860), (1040, 810)], radius=90, hardness=0.1)
    world.paint("meadow", [(1260, 1130), (1500, 1200), (1860, 900)], radius=120, hardness=0.1)
    world.add_spline("dirt", LANE, radius=30, hardness=0.45, roughness=0.5)
    world.add_spline("dirt", EAST_LANE, radius=24, hardness=0.4, roughness=0.6)
    world.place_many("lantern", [(1196, 1090), (1128, 862), (1590, 772), (1010, 1270), (2010, 720)])
    world.place("signpost", 1212, 900)


def build_home(world: gloaming.World) -> None:
    cottage = world.place("cottage", 1235, 720)
    world.add_marker("point", [(1224, 734)], "door", {"into": {"type": "object", "value": cottage}})
    world.fill_ellipse("dirt", 1150, 700, 170, 60, feather=24, roughness=0.6)
    world.place_many("barrel", [(1138, 728), (1120, 716)])
    world.fill_rectangle("farmland", 1358, 664, 184, 92, feather=10, roughness=0.2)
    world.fence("fence", [(1430, 772), (1340, 772), (1350, 648), (1550, 648), (1564, 772)])
    world.fence("fence", [(1564, 772), (1474, 772)])
    world.fence("berry_bush", [(1382, 682), (1520, 682)], height=30, spacing=46)
    world.fence("fern", [(1376, 714), (1526, 714)], height=20, spacing=30)
    world.fence("flowers_2", [(1372, 742), (1532, 742)], spacing=23)


def dig_pond(world: gloaming.World) -> None:
    world.fill_polygon("sand", POND, feather=48, roughness=0.6)
    world.fill_polygon("water", POND, feather=26, roughness=0.4)
    pads = [(1590, 975), (1622, 1010), (1565, 1020), (1385, 1020), (1500, 1062)]
    world.place_many("lily_pads", pads, rotation=[0, 140, 250, 60, 190])
    banks = [[(1325, 950), (1400, 915)], [(1600, 1110), (1690, 1050)], [(1570, 900), (1640, 920)]]
    for seed, bank in enumerate(banks):
        world.scatter("reeds", bank, radius=26, spacing=17, density=1, avoid=(), seed=seed)
    world.place_many("rock", [(1300, 1048), (1322, 1072), (1478, 908)], height=[30, 18, 22])
    world.add_marker("ellipse", [(1420, 970), (1540, 1040)], "fishing", {"fish": "perch"})


def pitch_camp(world: gloaming.World) -> None:
    x, y = FIRE
    world.fill_ellipse("dirt", x - 66, y - 46, 132, 88, feather=30, roughness=0.7)
    world.paint("dirt", [FIRE, (1110, 1000)], radius=18, hardness=0.1, opacity=0.6)
    world.set_properties(world.place("campfire", x, y), {"saves_game": True})
    seats = [(x - 58, y - 30), (x + 50, y - 42), (x - 40, y + 58)]
    world.place_many("log", seats, flip=[True, False, False])
    world.place("walker", x - 2, y - 44)


def plant_forest(world: gloaming.World) -> None:
    for sprite, trees in TREES.items():
        world.place_many(sprite, [tree[:2] for tree in trees], [tree[2] for tree in trees])
    around = [
        (0, 760),
        *CLEARING,
        CLEARING[0],
        (0, 760),
        (0, 1600),
        (2400, 1600),
        (2400, 0),
        (0, 0),
    ]
    forest = {"pine": 5, "oak": 2, "oak_3": 2, "birch": 0.6}
    world.scatter_region(forest, around, spacing=78, density=0.95, tint=0.35, seed=3)
    edge = [*CLEARING, CLEARING[0]]
    world.scatter({"bush": 2, "fern": 3}, edge, radius=90, spacing=38, density=0.5, seed=4)
    world.place_many("bush", [(800, 880), (715, 872), (905, 806), (1780, 1010)], [40, 34, 30, 38])


def sow_flowers(world: gloaming.World) -> None:
    drifts = [
        ("flowers_3", [(790, 925), (700, 1000)], 44),
        ("flowers_3", [(960, 745), (1090, 765)], 34),
        ("flowers", [(900, 850), (1050, 850)], 40),
        ("flowers_2", [(1250, 1110), (1400, 1150)], 44),
        ("flowers", [(860, 1130), (1040, 1110)], 42),
        ("flowers_2", [(1700, 840), (1860, 880)], 36),
        ("flowers_3", [(1560, 1180), (1760, 1120)], 44),
    ]
    for seed, (sprite, line, radius) in enumerate(drifts):
        world.scatter(sprite, line, radius, spacing=17, size=(0.65, 1), avoid=WILD, seed=seed)
    world.scatter_region("tuft", CLEARING, spacing=40, density=0.35, avoid=WILD, seed=8)
