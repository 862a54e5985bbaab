"""The public World: the document, with its files and its answers about the picture.

The importers and exporters load on first use, since most scripts need none.
"""

from editor.document import world
from editor.document.arguments import PathLike
from editor.document.light import shade
from editor.document.progress import Progress, silently
from editor.document.things import picking
from editor.formats.gather import gather
from editor.formats.world_file import read_world, write_world


class World(world.World):
    object_at = picking.object_at
    shade_at = shade.shade_at
    probe = shade.probe
    save = write_world
    gather = gather

    def export(
        self, to: str, path: PathLike, progress: Progress = silently, **options: object
    ) -> None:
        """`to` is bundle or tiled, for a folder; or picture or day, for a file."""
        from editor.formats import registry

        registry.export(self, to, path, progress, **options)

    def import_again(self, path: PathLike | None = None, progress: Progress = silently) -> None:
        """Reads the world's map afresh, or the map at `path` in its place."""
        from editor.formats import registry

        registry.import_again(self, path, progress)


def load(path: PathLike, progress: Progress = silently) -> World:
    return read_world(path, World, progress)


def import_map(path: PathLike, progress: Progress = silently) -> World:
    """A new world from a Tiled map. `world.source.notes` lists what was left out."""
    from editor.formats import registry

    return registry.import_map(path, World, progress)
