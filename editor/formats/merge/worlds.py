"""Merges three world files."""

import os
from functools import partial
from pathlib import Path

import numpy as np

from editor.document.arguments import PathLike
from editor.document.document import Document
from editor.formats.atomic import explained, real_path
from editor.formats.merge.ground import merge_heights, merge_paint, merge_tiles
from editor.formats.merge.objects import merge_objects
from editor.formats.merge.records import merge_records
from editor.formats.merge.sides import Sides
from editor.formats.native.checking import KnownChunks
from editor.formats.native.links import absolute, relative_to, verbatim
from editor.formats.native.reader import decode
from editor.formats.native.references import dangling
from editor.formats.native.writer import encode
from editor.formats.world_file import reading, write_text


def merge(base: PathLike, ours: PathLike, theirs: PathLike) -> list[str]:
    """Replaces `ours` with the merged world, which always opens. Returns the conflicts."""
    folder = real_path(ours).parent
    with explained(base, "read"):  # Git passes an empty file where both sides added the world.
        both_added = real_path(base).is_file() and not real_path(base).stat().st_size
    read = partial(_read, our_folder=folder, known={})
    sides = Sides(_nothing() if both_added else read(base), read(ours), read(theirs))
    _merge(sides)
    write_text(sides.ours, ours, verbatim)
    return sides.conflicts


def _merge(sides: Sides) -> None:
    before = {name: dict(table.records) for name, table in sides.ours.tables.items()}
    _notice_shifts(sides)
    merge_records(sides)
    merge_objects(sides, before["object_properties"])
    merge_tiles(sides)
    merge_paint(sides)
    merge_heights(sides)
    for missing in list(dangling(sides.ours)):
        theirs = sides.theirs.tables[missing.table].get(missing.key, missing.stand_in)
        kept = before[missing.table].get(missing.key, theirs)
        sides.ours.tables[missing.table].records[missing.key] = kept
        sides.conflicts.append(
            f"{missing.table} {missing.key!r}: one side removed it and the other uses it; kept it"
        )


def _notice_shifts(sides: Sides) -> None:
    """A resize may move everything, and the other side's edits cannot follow."""
    pairs = ("ours", sides.ours, sides.theirs), ("theirs", sides.theirs, sides.ours)
    for name, side, other in pairs:
        if not sides.base.objects or side.bounds == sides.base.bounds:
            continue
        after = side.objects.rows(sides.base.objects.ids, missing_ok=True)
        before = sides.base.objects.rows(after["id"])
        shift = [np.median(after[axis] - before[axis]) for axis in "xy"] if len(after) else [0]
        if any(shift) and list(encode(other)) != list(encode(sides.base)):
            sides.conflicts.append(
                f"size: {name} moved everything by ({shift[0]:g}, {shift[1]:g}) in a resize; "
                "the other side's edits are kept where it made them"
            )


def _nothing() -> Document:
    document = Document(1, 1)
    for table in document.tables.values():
        table.records.clear()
    return document


def _read(path: PathLike, our_folder: Path, known: KnownChunks) -> Document:
    """Links stay as text, since git hands over copies that lie far from the art.

    Only a world that has its art around it in another folder has its links made relative to ours.
    """
    folder, relative = real_path(path).parent, relative_to(our_folder)

    def relink(link: str) -> str:
        if folder != our_folder and os.path.lexists(found := absolute(folder, link)):
            return relative(found)
        return link

    with reading(path) as text:
        return decode(text, Document, relink, known=known)
