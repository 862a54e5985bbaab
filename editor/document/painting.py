"""Edits to the paint on the ground."""

import numpy as np

from editor.document.document import Document
from renderer.model.arrays import Array
from renderer.model.rect import Rect

FULL = 65535


class Painting(Document):
    def paint(
        self,
        material: str,
        points: list[tuple[float, float]],
        radius: float = 40,
        hardness: float = 0.5,
        flow: float = 1.0,
    ) -> None:
        self.material(material)
        layer = self.find_layer(None, "ground")
        line = np.array(points, float)
        with self.step("Paint"):
            for a, b in zip(line, line[1:] if len(line) > 1 else line, strict=False):
                area = Rect.around(*a, radius).union(Rect.around(*b, radius)).clipped(self.bounds)
                x0, y0, x1, y1 = area.pixels()
                y, x = np.mgrid[y0:y1, x0:x1] + 0.5
                d = b - a
                t = np.clip(((x - a[0]) * d[0] + (y - a[1]) * d[1]) / max(d @ d, 1e-9), 0, 1)
                far = np.hypot(x - a[0] - t * d[0], y - a[1] - t * d[1])
                alpha = np.clip((radius - far) / max(radius * (1 - hardness), 1), 0, 1) * flow
                self.blend(layer, material, x0, y0, alpha)

    def blend(self, layer: int, material: str, x: int, y: int, alpha: Array) -> None:
        area = Rect.sized(x, y, alpha.shape[1], alpha.shape[0])
        for plane in self.coverage.planes(area) | {(layer, material)}:
            if plane and plane[0] == layer:
                cover = self.coverage.read(plane, area) * (1 - alpha)
                cover += alpha * FULL * (plane[1] == material)
                self.coverage.write(plane, x, y, cover.astype(np.uint16))
