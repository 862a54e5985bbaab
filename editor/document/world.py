"""The document with all its edits. Each call is one undo step."""

from functools import cached_property

from editor.document.catalogue import Catalogue
from editor.document.coats import Sampling
from editor.document.layering import Layering
from editor.document.lighting import Lighting
from editor.document.painting import Painting
from editor.document.resizing import Resizing
from editor.document.splines import Splines
from editor.document.stage import Stage


class World(Catalogue, Lighting, Painting, Layering, Resizing, Sampling, Splines):
    @cached_property
    def stage(self) -> Stage:
        return Stage(self)
