import hashlib
import subprocess
import sys
from pathlib import Path

import msgspec
import numpy as np

from editor.document.tiling.tiles import TILE
from editor.formats.native.writer import encode

VERSION_1 = Path(__file__).parent / "version_1"


def contents(world, folder=None):
    """All that a world holds, defaults included, as plain values. It does not use the writer."""

    def spelt(value):
        if isinstance(value, msgspec.Struct):
            value = msgspec.structs.asdict(value)
        if isinstance(value, dict):
            return {str(key): spelt(item) for key, item in value.items()}
        if isinstance(value, np.ndarray):
            names = world.objects.sprite_names
            return [[names[sprite], *rest] for sprite, *rest in value.tolist()]
        if isinstance(value, tuple):
            return [spelt(item) for item in value]
        return value.removeprefix(f"{folder}/") if isinstance(value, str) and folder else value

    result = {name: spelt(table.records) for name, table in world.tables.items()}
    result["objects"] = spelt(dict(world.objects))
    for store in (world.coverage, world.heights):
        result[store.name] = {
            f"{plane} {cell}": hashlib.sha256(chunk.values.astype("<u2")).hexdigest()
            for plane, cell, chunk in store
        }
    return result


def fingerprint(world):
    return hashlib.sha256(b"".join(encode(world))).hexdigest()


def edit_at_random(world, random):
    """One step, undo or redo, of any kind that the document has."""
    x, y = random.uniform(0, 500, 2).tolist()
    some = random.permutation(world.objects.ids)[:5]
    match random.integers(10):
        case 0:
            world.place_many(
                str(random.choice(["oak", "pine"])), random.uniform(0, 500, (20, 2)), 80
            )
        case 1:
            world.paint(str(random.choice(["dirt", "sand"])), [(x, y)], radius=12, flow=0.5)
        case 2:
            world.sculpt([(x, y)], radius=20, level=x / 10)
        case 3:
            world.add_lamp(x, y)
        case 4:
            world.remove_objects(some)
        case 5:
            with world.step("Overlapping edits"):
                world.edit_objects(some, x=x)
                world.edit_objects(some[:2], tint="#808080")
                for key in some[:3]:
                    world.set_properties(key, {"gold": x})
                world.duplicate_objects(some[1:])
                world.remove_objects(some[:1])
        case 6:
            with world.step("Tiles"):
                sprite = world.objects.sprite_index(str(random.choice(["rock", "log"])))
                world.tiles.put(1, np.array([(sprite, x, y, False, 0)], TILE) if x > 99 else None)
        case 7:
            world.redo()
        case _:
            world.undo()


def command(*words, **options):
    line = [sys.executable, "-m", "gloaming", *map(str, words)]
    return subprocess.run(line, capture_output=True, text=True, timeout=120, **options)
