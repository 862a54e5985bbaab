"""Merges the tables of records, by key and then by field."""

from typing import Any

import msgspec

from editor.document.fields import Property
from editor.formats.merge.sides import Sides
from editor.formats.native.layout import is_record, record_tables
from editor.formats.native.writer import plain


def merge_records(sides: Sides) -> None:
    for table in record_tables(sides.ours):
        base, theirs = sides.base.tables[table.name], sides.theirs.tables[table.name]
        # To have no properties is to have none of them, not to have deleted the set.
        absent: Any = None if is_record(table.value_type) else {}
        for key in sorted({*base, *table, *theirs}):
            versions = (side.records.get(key, absent) for side in (base, table, theirs))
            place = table.name if key == "" else f"{table.name} {key!r}"
            merged = _merged(sides.conflicts, place, *versions)
            if merged == absent:
                table.records.pop(key, None)
            else:
                table.records[key] = merged


def shown(value: Any) -> str:
    text = msgspec.json.encode(plain(value)).decode()
    return text if len(text) <= 400 else text[:400] + "..."


def _merged(conflicts: list[str], place: str, base: Any, ours: Any, theirs: Any) -> Any:
    """None stands for a record or a key that is not there, and for a field that is empty."""
    if ours == theirs or theirs == base:
        return ours
    if ours == base:
        return theirs
    if ours is None or theirs is None:
        remover, keeper = ("ours", "theirs") if ours is None else ("theirs", "ours")
        conflicts.append(f"{place}: {remover} removed it and {keeper} changed it; kept {keeper}")
        return theirs if ours is None else ours
    if isinstance(ours, dict):
        sides = base or {}, ours, theirs
        entries = {
            key: _merged(conflicts, f"{place}, {key!r}", *(side.get(key) for side in sides))
            for key in sorted({*ours, *theirs})
        }
        return {key: value for key, value in entries.items() if value is not None}
    # A property's type and value only make sense together.
    if isinstance(base, msgspec.Struct) and not isinstance(base, Property):
        fields = {
            name: _merged(
                conflicts,
                f"{place}, {name}",
                *(getattr(side, name) for side in (base, ours, theirs)),
            )
            for name in base.__struct_fields__
        }
        return type(base)(**fields)
    conflicts.append(f"{place}: ours is {shown(ours)} and theirs is {shown(theirs)}; kept ours")
    return ours
