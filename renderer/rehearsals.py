"""Keeps the driver's compiler out of a frame's steps.

Linking a program is only the start. A driver makes its machine code inside the first drawing, and
again for each new kind of target or texture: a quarter of a second on llvmpipe, until it has the
result on disk. So a hurried frame first has each such drawing made, of no pixels, as an errand.
"""

from functools import partial

from renderer.gl.device import Device, Setup
from renderer.gl.program import Program, Uniforms
from renderer.pacing import Steps


class Rehearsals:
    def __init__(self, device: Device) -> None:
        self._device = device
        self._held: set[object] = set()

    def hold(self, program: Program, uniforms: Uniforms) -> Steps[None]:
        """Unless there has been one like it."""
        setup = self._device.setup
        if _likeness(program, uniforms, setup) not in self._held:
            yield partial(self._draw_nothing, program, uniforms, setup)

    def _draw_nothing(self, program: Program, uniforms: Uniforms, setup: Setup) -> None:
        """No vertex shader here has attributes, so any three vertices will do."""
        with self._device.in_use() as device:
            program.use(uniforms)
            if not program.computes:
                device.restore(setup._replace(box=(0, 0, 0, 0)))
                device.bare.cover()
        self._held.add(_likeness(program, uniforms, setup))


def _likeness(program: Program, uniforms: Uniforms, setup: Setup) -> object:
    """What the machine code depends on."""
    textures = (uniforms[name].likeness for name in program.textures if name in uniforms)
    targets = (texture.form for texture in setup.into)
    return program, *textures, *targets, setup.blend, setup.passing, setup.writes_depth
