"""The three worlds of a merge. The result is built in `ours`."""

import hashlib
from dataclasses import dataclass, field

from editor.document.document import Document, LayerKind
from editor.document.records import Layer

_SET_ASIDE = "Conflicts: their "


@dataclass
class Sides:
    base: Document
    ours: Document
    theirs: Document
    conflicts: list[str] = field(default_factory=list)
    _aside: dict[tuple[int, LayerKind], int] = field(default_factory=dict)

    def aside(self, layer: int, kind: LayerKind) -> int:
        """A hidden layer, just above one of theirs, for their side of the conflicts on it."""
        if (layer, kind) not in self._aside:
            key = self._aside[layer, kind] = derived_id(layer, kind)
            while key in self.ours.layers:  # It is left over from an earlier merge.
                key = self._aside[layer, kind] = derived_id(key)
            original = self.theirs.layers[layer]
            self.ours.layers.records[key] = Layer(
                _SET_ASIDE + original.name, kind, original.position, visible=False
            )
        return self._aside[layer, kind]

    def aside_note(self, layer: int) -> str:
        name = _SET_ASIDE + self.theirs.layers[layer].name
        return f"kept ours, and put theirs on the hidden layer {name!r}"


def derived_id(*parts: object) -> int:
    """Looks random, but is the same each time, so that a merge always gives the same bytes."""
    return int.from_bytes(hashlib.sha256(repr(parts).encode()).digest()[:8]) >> 11 or 1
