"""A three-way merge of worlds: records and objects by id and field, and ground by pixel."""

from editor.formats.merge.worlds import merge

__all__ = ["merge"]
