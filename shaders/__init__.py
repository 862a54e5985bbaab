"""GLSL sources. `.glsl` files are shared through `#include`; the rest are stages."""

import re
from pathlib import Path

COMPUTE_EXTENSIONS = "GL_ARB_compute_shader", "GL_ARB_shader_image_load_store"

_INCLUDE = re.compile(r'^#include "(.+)"$', re.MULTILINE)


def source(name: str, defines: dict[str, float], compute: bool = False) -> str:
    """A stage's whole text: a head with the host's constants, then each file included once."""
    included: set[str] = set()

    def expand(file: str) -> str:
        if file in included:
            return ""
        included.add(file)
        text = (Path(__file__).parent / file).read_text(encoding="utf-8")
        return _INCLUDE.sub(lambda match: expand(match[1]), text)

    defines = defines | {"FRAGMENT": name.endswith(".frag"), "VERTEX": name.endswith(".vert")}
    head = [
        "#version 330 core",
        *(f"#extension {extension} : require" for extension in COMPUTE_EXTENSIONS if compute),
        *(f"#define {key} {+value!r}" for key, value in defines.items()),
    ]
    return "\n".join(head) + "\n\n" + expand(name)
