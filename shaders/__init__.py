"""GLSL sources. `.glsl` files are shared through `#include`; the rest are stages."""

import re
from functools import cache
from pathlib import Path

COMPUTE_EXTENSIONS = "GL_ARB_compute_shader", "GL_ARB_shader_image_load_store"
NOISE = Path(__file__).parent / "noise.png"  # Made by resources/generator/air.py.

_INCLUDE = re.compile(r'^#include "(.+)"$', re.MULTILINE)


def source(name: str, defines: dict[str, float], compute: bool = False) -> str:
    """A stage's whole text: a head with the host's constants, then each file included once."""
    included: set[str] = set()

    def expand(file: str) -> str:
        if file in included:
            return ""
        included.add(file)
        parts = _parts(file)
        return "".join(expand(part) if index % 2 else part for index, part in enumerate(parts))

    defines = defines | {"FRAGMENT": name.endswith(".frag"), "VERTEX": name.endswith(".vert")}
    head = [
        "#version 330 core",
        *(f"#extension {extension} : require" for extension in COMPUTE_EXTENSIONS if compute),
        *(f"#define {key} {+value!r}" for key, value in defines.items()),
    ]
    return "\n".join(head) + "\n\n" + expand(name)


@cache
def _parts(file: str) -> list[str]:
    """Its own text and the files that it includes, by turns."""
    return _INCLUDE.split((Path(__file__).parent / file).read_text(encoding="utf-8"))
