"""The paint that shows on a layer."""

from editor.document.document import Document
from renderer.model.arrays import Array
from renderer.model.rect import Rect


def coats(document: Document, layer: int, area: Rect, step: int = 1) -> dict[str, Array]:
    """Each material's uint16 cover at every `step`-th pixel. They sum to 65,535 at most."""
    planes = [plane for plane in document.coverage.planes(area) if plane and plane[0] == layer]
    return {plane[1]: document.coverage.read(plane, area, step) for plane in sorted(planes)}
