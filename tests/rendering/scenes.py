"""Plain test art, and the same random scene as a World and as the ray caster's."""

import numpy as np
from PIL import Image

import gloaming
from renderer.model.rect import Rect
from tests.rendering.raycaster import Scene, Thing

BOX_DEPTH = 24


def _masks():
    y, x = np.mgrid[:72, :48] + 0.5
    trunk = np.abs(x - 24) < 4
    by, bx = np.mgrid[:64, :64] + 0.5
    fy, fx = np.mgrid[:32, :48]
    return {
        "lollipop": ("round", (np.hypot(x - 24, y - 24) < 24) | trunk & (y > 24)),
        "leaning": ("round", (np.hypot((x - 29) * 1.3, y - 24) < 24) | trunk & (y > 24)),
        "cone": ("round", (np.abs(x - 24) < y * 0.38 + 1) & (y < 58) | trunk & (y > 50)),
        "ball": ("round", np.hypot(bx - 32, by - 32) < 32),
        "card": ("flat", np.ones((60, 40), bool)),
        "railing": ("flat", (fx % 20 < 8) | (fy < 8)),
        "block": ("box", np.ones((64, 48), bool)),
        "rug": ("lying", np.ones((30, 50), bool)),
    }


ART = _masks()


def new_world(folder, size=(1024, 1024)):
    world = gloaming.World(*size)
    for name, (shape, mask) in ART.items():
        path = folder / f"{name}.png"
        Image.fromarray(np.uint8(mask[..., None] * (70, 150, 90, 255))).save(path)
        foot = mask.shape[1] / 2, len(mask)
        world.add_sprite(name, path, shape=shape, foot=foot, depth=BOX_DEPTH * (shape == "box"))
    return world


def random_scene(folder, seed, count=14, hills=False, faint=False):
    rng = np.random.default_rng(seed)
    world, scene = new_world(folder), Scene()
    if hills:
        for _ in range(5):
            level, hardness = rng.uniform(-25, 70), rng.uniform(0, 0.8)
            world.sculpt(
                [rng.uniform(300, 700, 2)],
                radius=rng.uniform(50, 110),
                level=level,
                hardness=hardness,
            )
        scene.posts = world.heights.posts(Rect(0, 0, 257, 257)).astype(float)
    for index in range(count):
        name = list(ART)[index % len(ART)]
        shape, mask = ART[name]
        x, y = rng.uniform(250, 750), rng.uniform(320, 740)
        fields = {
            "height": len(mask) * rng.uniform(0.8, 1.5),
            "altitude": rng.uniform(15, 60) if shape == "lying" or rng.random() < 0.1 else 0.0,
            "darkness": rng.uniform(0.2, 0.8) if faint and rng.random() < 0.4 else 1.0,
            "flip": bool(rng.random() < 0.5),
            "facing": rng.uniform(140, 220) if shape == "flat" else 180.0,
        }
        world.place(name, x, y, **fields)
        ground = float(scene.ground(np.array(x), np.array(y)))
        depth = BOX_DEPTH * (shape == "box")
        scene.things.append(Thing(mask, shape, x, y, depth=depth, ground=ground, **fields))
    return world, scene


def frame(world, size=(1024, 1024), **options):
    with gloaming.Viewer(world, size) as viewer:
        return viewer.frame(**options)


def slide(azimuth, elevation):
    azimuth, elevation = np.radians([azimuth, elevation])
    return np.array([-np.sin(azimuth), np.cos(azimuth)]) / np.tan(elevation)
