"""The document with all its edits. Each call is one undo step."""

from functools import cached_property

from editor.document.catalogue import Catalogue
from editor.document.coats import Sampling
from editor.document.lighting import Lighting
from editor.document.painting import Painting
from editor.document.planting import Planting
from editor.document.splines import Splines
from editor.document.stage import Stage


class World(Catalogue, Lighting, Painting, Planting, Sampling, Splines):
    @cached_property
    def stage(self) -> Stage:
        return Stage(self)
