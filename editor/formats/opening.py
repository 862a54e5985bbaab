"""Opens a world or a map, and does what its first frame and first click would wait for."""

from functools import partial
from pathlib import Path

from editor.document.progress import Cancelled, Progress, silently
from editor.document.store.chunks import Chunk
from editor.document.world import World
from editor.formats import registry
from editor.formats.world_file import read_world
from renderer.background import in_background

_FEW_CHUNKS = 256  # So few are likely to be in view all at once.


def open_world(path: Path, progress: Progress = silently) -> World:
    read = registry.import_map if registry.importer_for(path) else read_world
    make_ready(world := read(path, progress=progress))
    progress(1)
    return world


def make_ready(world: World) -> None:
    world.stage.catch_up()
    names = {plane[1] for plane in world.coverage.planes(world.bounds) if plane}
    names |= {spline.material for spline in world.splines.values()}
    for name in names | {world.settings.ground}:
        if name and (material := world.materials.get(name)):
            world.art.texture(material)
            world.art.image(material.height_map)
    if world.coverage.count <= _FEW_CHUNKS:
        in_background(partial(_unpack, [chunk for _, _, chunk in world.coverage]))


def _unpack(chunks: list[Chunk]) -> None:
    """Nothing waits for this. It uses the time in which the window is being shown."""
    for chunk in chunks:
        _ = chunk.values


class HeadStart:
    """Begins `open_world` on another thread, before there is a window to ask for it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._progress: Progress = silently
        work = partial(open_world, path, lambda done: self._progress(done))
        self._world = in_background(work, "head start")

    def finish(self, progress: Progress) -> World:
        self._progress = progress
        return self._world.result()

    def cancel(self) -> None:
        self._progress = _refuse


def _refuse(fraction: float) -> None:
    raise Cancelled
