"""A document that knows where its objects are in space."""

from functools import cached_property

from editor.document.document import Document
from editor.document.things.stage import Stage


class Staged(Document):
    @cached_property
    def stage(self) -> Stage:
        return Stage(self)
