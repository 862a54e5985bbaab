"""The document with all its edits. Each call is one undo step."""

from functools import cached_property

from editor.document.catalogue import Catalogue
from editor.document.lighting import Lighting
from editor.document.painting import Painting
from editor.document.planting import Planting
from editor.document.stage import Stage


class World(Catalogue, Lighting, Painting, Planting):
    @cached_property
    def stage(self) -> Stage:
        return Stage(self)
