"""The public World: the document, with its files and its answers about shade."""

from editor.document import shade, world
from editor.document.arguments import PathLike
from editor.document.progress import Progress, silently
from editor.formats import registry
from editor.formats.gather import gather
from editor.formats.world_file import read_world, write_world


class World(world.World):
    shade_at = shade.shade_at
    export = registry.export
    import_again = registry.import_again
    save = write_world
    gather = gather


def load(path: PathLike, progress: Progress = silently) -> World:
    return read_world(path, World, progress)


def import_map(path: PathLike, progress: Progress = silently) -> World:
    """A new world from a Tiled map. `world.source.notes` lists what was left out."""
    return registry.import_map(path, World, progress)
