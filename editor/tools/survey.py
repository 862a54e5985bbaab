"""What an imported map's tiles seem to show, kept until they change."""

import numpy as np

from editor.document.progress import Progress
from editor.document.tiling.candidates import find_candidates
from editor.document.tiling.patterns import Tiling
from editor.document.world import World


class Survey:
    def __init__(self, world: World, progress: Progress) -> None:
        self._world, self._basis = world, _basis(world)
        self.tiling = Tiling(world)
        progress(0.3)
        self.candidates = find_candidates(world, self.tiling)
        progress(1)
        self.likely = [it for it in self.candidates if it.likely]
        self.outlines = np.concatenate([np.zeros((0, 4)), *(it.bounds for it in self.likely)])

    @property
    def stale(self) -> bool:
        return list(map(id, _basis(self._world))) != list(map(id, self._basis))


def _basis(world: World) -> list[object]:
    return [world.settings, *world.layers.values(), *world.tiles.values()]
