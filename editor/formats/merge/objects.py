"""Merges objects by id and field, a column at a time."""

import numpy as np

from editor.document.document import Document
from editor.document.fields import Properties
from editor.document.store.indexing import among, copy_rows, distinct, in_blocks, take_rows
from editor.document.store.objects import FIELDS, ROW, unpack_color
from editor.formats.merge.records import shown
from editor.formats.merge.sides import Sides, derived_id
from renderer.model.arrays import Array, opaque


def merge_objects(sides: Sides, our_properties: dict[int, Properties]) -> None:
    """Follows the merge of records. `our_properties` is our table as it was before that."""
    ids = _disputed(sides.ours, sides.theirs)
    (base, in_base), (ours, in_ours), (theirs, in_theirs) = (
        _aligned(side, ids, sides.ours) for side in (sides.base, sides.ours, sides.theirs)
    )

    merged = copy_rows(ours)
    we_edited = _with_other_properties(ids, sides.base, our_properties)
    they_edited = _with_other_properties(ids, sides.base, sides.theirs.object_properties.records)
    clashes = {}
    for name in FIELDS:
        we, they = (~in_base | (side[name] != base[name]) for side in (ours, theirs))
        np.copyto(merged[name], theirs[name], where=in_theirs & (~in_ours | ~we))
        clashes[name] = in_ours & in_theirs & we & they & (ours[name] != theirs[name])
        we_edited |= we
        they_edited |= they
    keep = (in_ours & (in_theirs | we_edited)) | (in_theirs & they_edited)

    def describe(index: int) -> str:
        row = merged[index]
        sprite = sides.ours.objects.sprite_names[row["sprite"]]
        return f"object {ids[index]} ({sprite!r} at {row['x']:g}, {row['y']:g})"

    def value(row: np.void, name: str) -> str:
        if name == "sprite":
            return shown(sides.ours.objects.sprite_names[row[name]])
        return shown(unpack_color(int(row[name])) if name == "tint" else row[name].item())

    properties = sides.ours.object_properties.records
    for key in ids[~keep].tolist():
        properties.pop(key, None)
    for index in np.flatnonzero(keep & in_base & (in_ours != in_theirs)).tolist():
        remover, keeper = ("theirs", "ours") if in_ours[index] else ("ours", "theirs")
        sides.conflicts.append(
            f"{describe(index)}: {remover} removed it and {keeper} changed it; kept {keeper}"
        )
        kept = our_properties if in_ours[index] else sides.theirs.object_properties.records
        if (key := int(ids[index])) in kept:
            properties[key] = kept[key]

    contested = np.flatnonzero(np.any(list(clashes.values()), axis=0))
    copies = take_rows(theirs, contested)
    for copy, index in zip(copies, contested.tolist(), strict=True):
        differences = ", ".join(
            f"{name} is {value(ours[index], name)} in ours and {value(copy, name)} in theirs"
            for name in FIELDS
            if clashes[name][index]
        )
        layer = int(copy["layer"])
        sides.conflicts.append(f"{describe(index)}: {differences}; {sides.aside_note(layer)}")
        aside = sides.aside(layer, "objects")
        copy["id"], copy["layer"] = derived_id(int(ids[index]), aside), aside

    sides.ours.objects.store(ids, take_rows(merged, keep))
    sides.ours.objects.store(copies["id"], copies)


def sprite_numbers(source: Document, target: Document) -> Array:
    """What each of one world's sprite indices is in another."""
    return np.array(
        [target.objects.sprite_index(name) for name in source.objects.sprite_names], int
    )


def _disputed(ours: Document, theirs: Document) -> Array:
    """The sorted ids of all objects but those that are the same on both sides."""
    ids = distinct(np.concatenate([ours.objects.ids, theirs.objects.ids]))
    differing = [ids[:0]]
    for batch in in_blocks(ids):
        (mine, in_ours), (yours, in_theirs) = (_aligned(it, batch, ours) for it in (ours, theirs))
        differing.append(batch[(in_ours != in_theirs) | (mine != yours)])
    return np.concatenate(differing)


def _aligned(side: Document, ids: Array, result: Document) -> tuple[Array, Array]:
    """A side's row for each id, with the result's sprite indices, and whether it has one."""
    found = side.objects.rows(ids, missing_ok=True)
    found["sprite"] = sprite_numbers(side, result)[found["sprite"]]
    places = np.searchsorted(ids, found["id"])
    rows, present = np.zeros(len(ids), ROW), np.zeros(len(ids), bool)
    opaque(rows)[places], present[places] = opaque(found), True
    return rows, present


def _with_other_properties(ids: Array, base: Document, properties: dict[int, Properties]) -> Array:
    before = base.object_properties.records
    return among(ids, [key for key, value in properties.items() if value != before.get(key)])
