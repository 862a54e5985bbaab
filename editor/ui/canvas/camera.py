"""Which part of the picture is on screen."""

from dataclasses import dataclass

from renderer.model.rect import Rect

LEAST_ZOOM, MOST_ZOOM = 1 / 512, 32.0
_STOPS = [2.0**power * part for power in range(-9, 6) for part in (1, 1.5)]


@dataclass
class Camera:
    """Screen positions are logical pixels. The scroll is whole device pixels, so caches scroll."""

    zoom: float = 1.0  # Logical pixels for each world pixel.
    ratio: float = 1.0  # Device pixels for each logical pixel.
    size: tuple[int, int] = (1, 1)  # In device pixels.
    center: tuple[float, float] = (0.0, 0.0)  # On the picture plane.

    @property
    def scale(self) -> float:
        """Device pixels for each world pixel."""
        return self.zoom * self.ratio

    @property
    def origin(self) -> tuple[float, float]:
        x, y = (
            (round(middle * self.scale) - side // 2) / self.scale
            for middle, side in zip(self.center, self.size, strict=True)
        )
        return x, y

    @property
    def view(self) -> Rect:
        return Rect.sized(*self.origin, self.size[0] / self.scale, self.size[1] / self.scale)

    def to_picture(self, x: float, y: float) -> tuple[float, float]:
        left, top = self.origin
        return left + x / self.zoom, top + y / self.zoom

    def to_screen(self, x: float, y: float) -> tuple[float, float]:
        left, top = self.origin
        return (x - left) * self.zoom, (y - top) * self.zoom

    def pan(self, dx: float, dy: float) -> None:
        """Moves the picture by a distance on screen."""
        self.center = self.center[0] - dx / self.zoom, self.center[1] - dy / self.zoom

    def zoom_to(self, zoom: float, anchor: tuple[float, float] | None = None) -> None:
        """What is at `anchor` on screen stays there."""
        zoom = min(max(zoom, LEAST_ZOOM), MOST_ZOOM)
        x, y = self.to_picture(*anchor) if anchor else self.center
        shrink, self.zoom = self.zoom / zoom, zoom
        self.center = x + (self.center[0] - x) * shrink, y + (self.center[1] - y) * shrink

    def next_stop(self, inward: bool) -> float:
        if inward:
            return next((stop for stop in _STOPS if stop > self.zoom * 1.01), MOST_ZOOM)
        return next((stop for stop in _STOPS[::-1] if stop < self.zoom / 1.01), LEAST_ZOOM)

    def fit(self, area: Rect, most: float = MOST_ZOOM, margin: float = 0.04) -> None:
        across = min(self.size[0] / max(area.width, 1), self.size[1] / max(area.height, 1))
        self.zoom_to(min((1 - margin) * across / self.ratio, most))
        self.center = area.x0 + area.width / 2, area.y0 + area.height / 2

    def keep_near(self, bounds: Rect) -> None:
        """Stops a pan before the world has left the screen."""
        reach = bounds.grown(0.4 * min(self.size) / self.scale)
        x, y = self.center
        self.center = min(max(x, reach.x0), reach.x1), min(max(y, reach.y0), reach.y1)
