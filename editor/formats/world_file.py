"""Reads and writes .world files."""

import stat
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import overload

from isal.isal_zlib import crc32

from editor.document import limits
from editor.document.arguments import PathLike
from editor.document.document import Document
from editor.document.errors import Error, naming
from editor.document.progress import Progress, silently
from editor.document.world import World
from editor.formats.atomic import explained, real_path, replacing
from editor.formats.native.layout import D
from editor.formats.native.links import Relink, absolute, relative_to
from editor.formats.native.reader import decode
from editor.formats.native.text import Text
from editor.formats.native.writer import encode


class ChangedOnDisk(Error):
    """A save would overwrite what someone else has written."""


@overload
def read_world(path: PathLike, *, progress: Progress = ...) -> World: ...
@overload
def read_world(path: PathLike, kind: type[D], progress: Progress = ...) -> D: ...
def read_world(
    path: PathLike, kind: type[Document] = World, progress: Progress = silently
) -> Document:
    real = real_path(path)
    with reading(path) as text:
        world = decode(text, kind, partial(absolute, real.parent), progress=progress)
        world.digests[real] = text.digest
    return world


def write_world(
    world: Document, path: PathLike, overwrite: bool = False, progress: Progress = silently
) -> None:
    """Saves atomically, and marks the history saved.

    Raises ChangedOnDisk if the file is not as this world last read or wrote it, unless `overwrite`.
    """
    real = real_path(path)
    guard = None if overwrite else world.digests.get(real)
    world.digests[real] = write_text(world, path, relative_to(real.parent), progress, guard)
    if world.history.busy:  # The file holds half a step, which no undo can come back to.
        world.history.mark_unsaved()
    else:
        world.history.mark_saved()


def write_text(
    world: Document,
    path: PathLike,
    relink: Relink,
    progress: Progress = silently,
    expected: tuple[int, int] | None = None,
) -> tuple[int, int]:
    """Writes a world without touching its state, and returns the new file's digest."""
    size = checksum = 0
    with replacing(path) as file:
        with naming(path):
            for piece in encode(world, relink, progress):
                file.write(piece)
                size, checksum = size + len(piece), crc32(piece, checksum)
        # Looked at last, so that a change made during a long save is caught too.
        if expected and digest(real_path(path)) not in (None, expected):
            raise ChangedOnDisk(
                f"{path}: the file has changed on disk since this world was read or saved: "
                "save under another name, or choose to overwrite it"
            )
    return size, checksum


def digest(path: Path) -> tuple[int, int] | None:
    """A file's length and checksum, or None if there is no such file."""
    if not path.is_file():
        return None
    size = checksum = 0
    with path.open("rb") as file:
        while piece := file.read(1 << 20):
            size, checksum = size + len(piece), crc32(piece, checksum)
    return size, checksum


@contextmanager
def reading(path: PathLike) -> Iterator[Text]:
    """A world file's text. Errors from the block come out with the file's name."""
    real = real_path(path)
    with explained(path, "read"), naming(path):
        status = real.stat()
        if not stat.S_ISREG(status.st_mode):
            raise Error("not a regular file")
        if status.st_size > limits.FILE_BYTES:
            raise Error(f"a world file holds at most {limits.FILE_BYTES:,} bytes")
        yield Text(real)
