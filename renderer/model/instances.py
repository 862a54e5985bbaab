"""Figures stood in the world, as one array."""

from collections.abc import Sequence
from typing import get_args

import numpy as np

from renderer.model.arrays import Array
from renderer.model.figure import Figure, Shape
from renderer.model.rect import Rect

PICTURE = (0.0, -1.0)  # A point is drawn at (x, y) + z * PICTURE.

# The figure's point (u, v, t) lies at foot + u * across + v * up + t * scale * (0, 1, 1).
INSTANCE = np.dtype(
    [
        ("foot", "f4", 3),
        ("scale", "f4"),
        ("across", "f4", 3),
        ("figure", "f4"),
        ("up", "f4", 3),
        ("darkness", "f4"),
        ("ground", "f4"),
        ("glow", "f4"),  # How brightly its glow map shines.
        ("slot", "f4"),  # Each pass keeps a number of its own here.
        ("tint", "u1", 4),
        ("low", "f4", 3),  # The corners of a box round all of it.
        ("high", "f4", 3),
        ("id", "i8"),
        ("layer", "i4"),
        ("order", "i4"),
        ("padding", "i8"),  # To whole texels.
    ]
)


_NO_FIGURE = (0,) * 8 + (1,) + (0,) * 5  # A height of 1, so that scales can be worked out.


class Figures:
    """The figures that instances name by index, with their measures as columns."""

    def __init__(self, figures: Sequence[Figure | None] = ()) -> None:
        self.items = list(figures)
        rows = [
            (*f.frame, *f.span, *f.rise, f.height, f.traced, *f.extent) if f else _NO_FIGURE
            for f in figures
        ]
        table = np.array(rows, np.float32).reshape(-1, len(_NO_FIGURE)).T.copy()
        self.frame, self.span, self.rise, self.height = table[:4], table[4:6], table[6:8], table[8]
        self.traced, self.extent = table[9].astype(bool), table[10:]
        shapes = np.array([f.shape if f else "" for f in figures], str)
        self.round, self.flat, self.box, self.lying = (shapes == s for s in get_args(Shape))

    def __getitem__(self, index: float) -> Figure:
        figure = self.items[int(index)]
        assert figure is not None
        return figure


def stand(
    figures: Figures, figure: Array, foot: Array, height: Array, width: Array, turns: Array
) -> Array:
    """Instances from (n, 3) feet. A negative width flips; `turns` is (rotation, facing)."""
    instances = np.zeros(len(figure), INSTANCE)
    scale = (height / figures.height[figure]).astype(np.float32)
    rotation, facing = np.radians(turns, dtype=np.float32)
    cos, sin = np.cos(rotation) * scale, np.sin(rotation) * scale
    facing = np.where(figures.flat[figure], facing - np.float32(np.pi), 0)
    east, south, lying = np.cos(facing), np.sin(facing), figures.lying[figure]
    width = width.astype(np.float32)

    def in_world(right: Array, up: Array) -> list[Array]:
        return [right * east, np.where(lying, -up, right * south), np.where(lying, 0, up)]

    across, up = in_world(cos * width, -sin * width), in_world(sin, cos)
    u0, v0, u1, v1 = figures.frame[:, figure]
    span, rise = figures.span[:, figure] * scale, figures.rise[:, figure] * scale
    for axis in range(3):
        us, vs = (across[axis] * u0, across[axis] * u1), (up[axis] * v0, up[axis] * v1)
        low, high = np.minimum(*us) + np.minimum(*vs), np.maximum(*us) + np.maximum(*vs)
        if axis > 0:
            low, high = low + span[0], high + span[1]
        if axis == 2:
            low, high = np.where(sin == 0, rise[0], low), np.where(sin == 0, rise[1], high)
        instances["across"][:, axis], instances["up"][:, axis] = across[axis], up[axis]
        instances["low"][:, axis] = foot[:, axis] + low
        instances["high"][:, axis] = foot[:, axis] + high
    instances["foot"], instances["scale"], instances["figure"] = foot, scale, figure
    instances["glow"] = 1
    return instances


def cover(instances: Array, slide: tuple[float, float]) -> Array:
    """Rows of x0, y0, x1 and y1 that bound each instance's points at (x, y) + z * slide."""
    low, high = instances["low"].T, instances["high"].T
    near, far = (np.array(slide, np.float32)[:, None] * z for z in (low[2], high[2]))
    return np.concatenate([low[:2] + np.minimum(near, far), high[:2] + np.maximum(near, far)])


def picture_cover(frames: Array, instances: Array) -> Array:
    """As `cover`, for the picture plane. `frames` is `Figures.frame`, or `Figures.extent`."""
    u0, v0, u1, v1 = frames[:, instances["figure"].astype(np.intp)]
    foot, across, up = (drawn_at(instances[name]).T for name in ("foot", "across", "up"))
    us, vs = (across * u0, across * u1), (up * v0, up * v1)
    return np.concatenate(
        [foot + np.minimum(*us) + np.minimum(*vs), foot + np.maximum(*us) + np.maximum(*vs)]
    )


def drawn_at(points: Array) -> Array:
    return np.stack([points[..., 0], points[..., 1] - points[..., 2]], axis=-1)


def touching(bounds: Array, rect: Rect) -> Array:
    x0, y0, x1, y1 = bounds
    hit: Array = (x0 < rect.x1) & (x1 > rect.x0) & (y0 < rect.y1) & (y1 > rect.y0)
    return hit


def enclosing(bounds: Array) -> Rect:
    return Rect(*bounds[:2].min(1).tolist(), *bounds[2:].max(1).tolist())


def figure_axes(figures: Figures, instances: Array) -> Array:
    """(n, 3, 3) matrices that take (u, v, t) to an offset from the foot.

    A card has no t, and may lie along the line of sight, so it takes its normal as a third axis.
    """
    across, up = instances["across"], instances["up"]
    card = (figures.flat & ~figures.traced)[instances["figure"].astype(np.intp), None]
    third = np.where(card, np.cross(up, across), instances["scale"][:, None] * (0, 1, 1))
    return np.stack([across, up, third], axis=-1)
