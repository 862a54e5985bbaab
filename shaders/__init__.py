"""GLSL sources. `.glsl` files are shared through `#include`; the rest are stages."""

import re
from pathlib import Path

_INCLUDE = re.compile(r'^#include "(.+)"$', re.MULTILINE)
_FLOAT_UNIFORM = re.compile(r"^uniform (float|vec[234]) (u_\w+);", re.MULTILINE)


def source(name: str, defines: dict[str, float]) -> str:
    """A stage's whole text, with each file included once and the host's constants injected."""
    included: set[str] = set()

    def expand(file: str) -> str:
        if file in included:
            return ""
        included.add(file)
        text = (Path(__file__).parent / file).read_text(encoding="utf-8")
        return _INCLUDE.sub(lambda match: expand(match[1]), text)

    defines = defines | {"FRAGMENT": name.endswith(".frag")}
    constants = (f"#define {key} {+value!r}\n" for key, value in defines.items())
    return "#version 330 core\n" + "".join(constants) + expand(name)


def relay_uniforms(vertex: str, fragment: str) -> tuple[str, str]:
    """Rewrites two stages so that the fragment's uniforms arrive as flat inputs.

    llvmpipe reloads a uniform for every few pixels, which costs as much as ten multiplications. A
    flat input is all but free.
    """
    declarations, copies = [], []
    for kind, name in _FLOAT_UNIFORM.findall(fragment):
        if (kind, name) not in _FLOAT_UNIFORM.findall(vertex):
            declarations.append(f"uniform {kind} {name};")
        declarations.append(f"flat out {kind} relayed_{name};")
        # The test is never true. Without it, the linker turns the input back into a uniform.
        copies.append(f"relayed_{name} = gl_VertexID < 0 ? {kind}(0.0) : {name};")
    main = "void main() { own_main();", *copies, "}"
    return (
        "\n".join([vertex.replace("void main()", "void own_main()"), *declarations, *main]),
        _FLOAT_UNIFORM.sub(r"flat in \1 relayed_\2;\n#define \2 relayed_\2\n", fragment),
    )
