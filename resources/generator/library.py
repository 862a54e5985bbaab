"""The list of all art, and how it is written to disk."""

import json
import zlib
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from . import conifers, houses, lights, pavings, people, plants, props, rocks, soils, trees
from .bake import bake
from .canvas import Canvas
from .sprite import Sprite
from .vectors import Array, Rng

ART_FOLDER = Path(__file__).resolve().parent.parent / "art"

MATERIALS: dict[str, Callable[[Rng], Canvas]] = {**soils.MATERIALS, **pavings.MATERIALS}
SPRITES: dict[str, Sprite] = {
    **trees.SPRITES,
    **conifers.SPRITES,
    **plants.SPRITES,
    **rocks.SPRITES,
    **houses.SPRITES,
    **props.SPRITES,
    **lights.SPRITES,
    **people.SPRITES,
}


def generate(name: str, folder: Path = ART_FOLDER) -> None:
    """Write one material or sprite into `folder`, and bring its library.json up to date."""
    # Seeded by name, so that adding art never changes the art already there.
    rng = np.random.default_rng(zlib.crc32(name.encode()))
    folder.mkdir(parents=True, exist_ok=True)
    if name in MATERIALS:
        _record(folder, "materials", name, _save(folder, name, MATERIALS[name](rng).images()))
        return
    sprite = SPRITES[name]
    baked = bake(sprite.build(rng), sprite)
    entry = {
        **_save(folder, name, baked.images),
        "shape": sprite.shape,
        "foot": baked.foot,
        "group": sprite.group,
        "depth": sprite.depth,
        "sway": sprite.sway,
        "footprint": sprite.footprint,
        "light": asdict(sprite.light) if sprite.light else None,
    }
    _record(folder, "sprites", name, {k: v for k, v in entry.items() if v is not None})


def _save(folder: Path, name: str, images: dict[str, Array]) -> dict[str, str]:
    files = {}
    for key, pixels in images.items():
        files[key] = f"{name}.png" if key == "image" else f"{name}.{key.removesuffix('_map')}.png"
        Image.fromarray(pixels).save(folder / files[key], optimize=True)
    return files


def _record(folder: Path, section: str, name: str, entry: dict[str, Any]) -> None:
    """Set one entry. The index has a line for each, in the order that they are listed here."""
    path = folder / "library.json"
    index = json.loads(path.read_text("utf-8")) if path.exists() else {}
    index.setdefault(section, {})[name] = entry
    blocks = []
    for title, names in [("materials", list(MATERIALS)), ("sprites", list(SPRITES))]:
        entries = index.get(title, {})
        lines = [f'    "{key}": {json.dumps(entries[key])}' for key in names if key in entries]
        blocks.append(f'  "{title}": {{\n' + ",\n".join(lines) + "\n  }")
    path.write_text("{\n" + ",\n".join(blocks) + "\n}\n", "utf-8")
