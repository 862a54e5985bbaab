"""Maps of the Tiled editor, read and written."""
