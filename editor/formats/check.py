"""Lists all that is wrong with a world file, and saves what can be saved."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from editor.document.arguments import PathLike
from editor.document.artwork.images import read_image
from editor.document.errors import Error
from editor.document.world import World
from editor.formats.atomic import real_path
from editor.formats.native.links import absolute
from editor.formats.native.reader import decode
from editor.formats.world_file import reading, write_world


def check(path: PathLike, salvage: PathLike | None = None) -> list[str]:
    """Every problem, as one line that names the file and the place.

    With `salvage`, what is sound is written there, to a file that must be new. A file that is not
    a world at all raises Error.
    """
    if salvage is not None and real_path(salvage).exists():
        raise Error(f"{salvage}: already exists, and salvage goes only to a new file")
    problems: list[str] = []
    with reading(path) as text:
        world = decode(text, World, partial(absolute, real_path(path).parent), problems.append)
    problems += [*_misplaced(world), *_unreadable_art(world)]
    if salvage is not None:
        write_world(world, salvage)
    return [f"{path}: {problem}" for problem in dict.fromkeys(problems)]


def _misplaced(world: World) -> Iterator[str]:
    """What loads, but is never drawn."""
    ground = {plane[0] for plane, _, _ in world.coverage if plane}
    ground |= {*world.tiles, *(spline.layer for spline in world.splines.values())}
    used = {"ground": ground, "objects": set(np.unique(world.objects.column("layer")).tolist())}
    for kind, keys in used.items():
        for key in sorted(keys):
            if (layer := world.layers[key]).kind != kind:
                yield f"layer {layer.name!r} is for {layer.kind}, and does not show its {kind}"


def _unreadable_art(world: World) -> Iterator[str]:
    for link in sorted(world.linked_files()):
        try:
            read_image(link)
        except Error as error:
            yield f"art is missing: {error}"
