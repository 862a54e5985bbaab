"""The public World: the document, with its files and its answers about shade."""

from editor.document import shade, world


class World(world.World):
    shade_at = shade.shade_at
