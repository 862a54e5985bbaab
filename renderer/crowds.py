"""Instances from the scene, fetched a block at a time so that a crowd holds nothing up."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from renderer.model.arrays import Array, opaque
from renderer.model.instances import INSTANCE
from renderer.pacing import Steps
from renderer.scene import Scene


def gather(blocks: Iterable[Array]) -> Steps[Array]:
    """There is at least one block. If it is the only one, this takes no step."""
    parts: list[Array] = []
    for block in blocks:
        parts.append(opaque(block))
        if len(parts) > 1:
            yield 0
    return (np.concatenate(parts) if len(parts) > 1 else parts[0]).view(INSTANCE)


class Seen:
    """The instances that show in a part of the picture."""

    def __init__(self, scene: Scene, instances: Array) -> None:
        self._scene, self._instances = scene, instances
        self.bottoms, self.tops = (instances[corner][:, 2].copy() for corner in ("low", "high"))
        self.tallest = float(self.tops.max(initial=0))
        roughness = np.maximum(instances["scale"], (self.tops - instances["foot"][:, 2]) / 384)
        # At least the most that shaders/surface.glsl gives any of them.
        self.slack = min(1.7 * float(roughness.max(initial=0)), 32)

    @cached_property
    def in_order(self) -> Array:
        return self._scene.in_drawing_order(self._instances)
