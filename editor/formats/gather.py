"""Copies a world and its art into one folder, to send."""

import shutil
from pathlib import Path

from editor.document.arguments import PathLike
from editor.document.artwork.images import read_image
from editor.document.errors import Error
from editor.document.fields import Name, checked
from editor.document.progress import Progress, silently
from editor.document.world import World
from editor.formats.atomic import real_path, replacing_folder
from editor.formats.native.links import relative_to
from editor.formats.world_file import write_text


def gather(
    world: World, folder: PathLike, name: str = "world", progress: Progress = silently
) -> list[str]:
    """Writes NAME.world and art/ into a new or empty folder, and leaves `world` as it is.

    Returns why any art was left out. Such links still lead to where the art was.
    """
    target = real_path(folder)
    if Path(checked(name, Name, "name")).name != name:
        raise Error(f"{name!r} is not a file name")
    left_out: list[str] = []
    copies: dict[str, str] = {}
    taken: set[str] = set()
    with replacing_folder(folder) as scratch:
        if target.exists() and set(target.iterdir()) - {scratch}:
            raise Error(
                f"{folder}: is not empty, and a world is gathered only into an empty folder"
            )
        links = sorted(world.linked_files())
        for done, link in enumerate(links):
            progress(done / len(links))
            try:
                read_image(link)  # A link to any other file must not get that file sent.
            except Error as error:
                left_out.append(str(error))
                continue
            copies[link] = _free_name(Path(link), taken)
            (scratch / "art").mkdir(exist_ok=True)
            shutil.copyfile(link, scratch / copies[link])
        relative = relative_to(target)
        write_text(
            world,
            scratch / f"{name}.world",
            lambda link: copies.get(link) or relative(link),
        )
    return left_out


def _free_name(source: Path, taken: set[str]) -> str:
    """Names differ in more than case, since the receiver's disk may ignore it."""
    stem, number = source.stem.replace("\\", "_"), 1
    name = f"art/{stem}{source.suffix}"
    while name.casefold() in taken:
        number += 1
        name = f"art/{stem}_{number}{source.suffix}"
    taken.add(name.casefold())
    return name
