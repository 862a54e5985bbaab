"""Rewrites of a stage's text that suit it to one kind of driver, and leave its results alone."""

import re

GROUP = 16, 8  # The pixels in one group of a compute shader's threads.

_FLOAT_UNIFORM = re.compile(r"^uniform (float|vec[234]) (u_\w+);", re.MULTILINE)
_OUTPUT = re.compile(r"^(?:layout\(location = \d\) )?out (vec4 (o_\w+);)", re.MULTILINE)


def relay_uniforms(vertex: str, fragment: str) -> tuple[str, str]:
    """Rewrites two stages so that the fragment's uniforms arrive as flat inputs.

    llvmpipe reloads a uniform for every few pixels, which costs as much as ten multiplications. A
    flat input is all but free.
    """
    declarations, copies, declared = [], [], _FLOAT_UNIFORM.findall(vertex)
    for kind, name in _FLOAT_UNIFORM.findall(fragment):
        if (kind, name) not in declared:
            declarations.append(f"uniform {kind} {name};")
        declarations.append(f"flat out {kind} relayed_{name};")
        # The test is never true. Without it, the linker turns the input back into a uniform.
        copies.append(f"relayed_{name} = gl_VertexID < 0 ? {kind}(0.0) : {name};")
    main = "void main() { own_main();", *copies, "}"
    return (
        "\n".join([vertex.replace("void main()", "void own_main()"), *declarations, *main]),
        _FLOAT_UNIFORM.sub(r"flat in \1 relayed_\2;\n#define \2 relayed_\2\n", fragment),
    )


def as_compute(fragment: str) -> str:
    """Rewrites a fragment stage to fill the rectangle `u_box` of the images `u_target_N`.

    Each `discard` must be in a function that returns nothing, and that ends the shader.
    """
    outputs = dict.fromkeys(name for _, name in _OUTPUT.findall(fragment))
    body = _OUTPUT.sub(r"\1", fragment).replace("void main()", "void own_main()")
    body = body.replace("gl_FragCoord", "own_pixel").replace(
        "discard;", "{ kept = false; return; }"
    )
    head, body = body.split("\n\n", 1)
    return "\n".join(
        [
            head,
            f"layout(local_size_x = {GROUP[0]}, local_size_y = {GROUP[1]}) in;",
            "uniform vec4 u_box; vec2 own_pixel; bool kept = true;",
            *(f"writeonly uniform image2DRect u_target_{n};" for n in range(len(outputs))),
            body,
            "void main() { own_pixel = u_box.xy + vec2(gl_GlobalInvocationID.xy) + 0.5;",
            "if (any(greaterThan(own_pixel, u_box.zw))) return; own_main(); if (!kept) return;",
            *(f"imageStore(u_target_{n}, ivec2(own_pixel), {o});" for n, o in enumerate(outputs)),
            "}",
        ]
    )
