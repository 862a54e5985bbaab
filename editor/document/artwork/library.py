"""The built-in materials and sprites, which every world can use by name."""

from functools import cache
from pathlib import Path
from typing import Any

import msgspec

import resources
from editor.document.records import Material, Sprite, Water

BUILTIN = "builtin:"
_ART = resources.ROOT / "art"


def locate(link: str) -> Path:
    return _ART / link.removeprefix(BUILTIN) if link.startswith(BUILTIN) else Path(link)


@cache
def materials() -> dict[str, Material]:
    listed = {name: {"variation": 1.0} | entry for name, entry in _listed("materials").items()}
    return {"water": Material(water=Water())} | msgspec.convert(listed, dict[str, Material])


@cache
def sprites() -> dict[str, Sprite]:
    return msgspec.convert(_listed("sprites"), dict[str, Sprite])


def _listed(section: str) -> dict[str, dict[str, Any]]:
    entries = msgspec.json.decode((_ART / "library.json").read_bytes())[section]
    return {
        name: {
            field: BUILTIN + value if field == "image" or field.endswith("_map") else value
            for field, value in entry.items()
        }
        for name, entry in entries.items()
    }
