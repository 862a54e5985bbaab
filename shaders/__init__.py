"""GLSL sources. `.glsl` files are shared through `#include`; the rest are stages."""

import re
from pathlib import Path

_INCLUDE = re.compile(r'^#include "(.+)"$', re.MULTILINE)


def source(name: str, defines: dict[str, float]) -> str:
    """A stage's whole text, with each file included once and the host's constants injected."""
    included: set[str] = set()

    def expand(file: str) -> str:
        if file in included:
            return ""
        included.add(file)
        text = (Path(__file__).parent / file).read_text(encoding="utf-8")
        return _INCLUDE.sub(lambda match: expand(match[1]), text)

    constants = (f"#define {key} {+value!r}\n" for key, value in defines.items())
    return "#version 330 core\n" + "".join(constants) + expand(name)
