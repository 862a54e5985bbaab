"""A sprite's art, and the solid that its shape makes of it.

Figure space is measured in art pixels from the foot: u runs right, v runs up the picture, and t
runs along the line of sight, toward the viewer. Each pixel of the silhouette is solid from
t = back to t = front. An upright figure puts (u, v, t) at (u, t, v + t) from its foot.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from renderer.model.arrays import Array, Pixels, box_blur, dilate

Shape = Literal["round", "flat", "box", "lying"]

OPAQUE = 128  # The least alpha that counts as silhouette.
LEAST_THICKNESS = 1.0
_HULL_POINTS = 96
_FAR = np.float32(1e6)


@dataclass(eq=False)
class Figure:
    rgba: Pixels
    shape: Shape
    foot: tuple[float, float]
    depth: float = 0.0
    height_map: Array | None = None  # Grey maps run from 0 to 1.
    underside_map: Array | None = None
    normal_map: Pixels | None = None
    glow_map: Array | None = None
    sway: float = 0.0
    smooth: bool = True

    @cached_property
    def silhouette(self) -> Array:
        """Art that is faint all over is judged against its own strongest pixel."""
        alpha = self.rgba[..., 3]
        strongest = int(alpha.max())
        return alpha >= (OPAQUE if strongest >= OPAQUE else max(strongest // 2, 1))

    @cached_property
    def extent(self) -> tuple[float, float, float, float]:
        """The silhouette's least u, least v, greatest u and greatest v."""
        covered = self.silhouette if self.silhouette.any() else ~self.silhouette
        columns, rows = np.flatnonzero(covered.any(0)), np.flatnonzero(covered.any(1))
        x, y = self.foot
        return (
            float(columns[0] - x),
            float(y - rows[-1] - 1),
            float(columns[-1] + 1 - x),
            float(y - rows[0]),
        )

    @property
    def height(self) -> float:
        """From the foot to the top of the art: an object's height at scale 1."""
        return max(self.extent[3], 1.0)

    @property
    def frame(self) -> tuple[float, float, float, float]:
        """The whole image's least u, least v, greatest u and greatest v."""
        rows, columns = self.rgba.shape[:2]
        x, y = self.foot
        return -x, y - rows, columns - x, y

    @property
    def wall(self) -> float:
        """The v at which a box's wall gives way to its roof."""
        return max(self.height - self.depth, 0.0)

    @property
    def traced(self) -> bool:
        """Whether rays must be marched through it. Cards and plain boxes have closed forms."""
        return self.shape == "round" or self.height_map is not None

    @cached_property
    def surfaces(self) -> tuple[Array, Array]:
        """The t of the front and of the back of each pixel."""
        v = self.row_heights
        level = np.zeros(self.silhouette.shape, np.float32)
        half = inflate(self.silhouette) if self.shape == "round" else level
        rise = level if self.shape == "lying" else level + v  # z where t is 0
        if self.height_map is not None:
            front = self.height_map * np.float32(self.height) - rise
        elif self.shape == "box":
            front = level + np.minimum(self.wall - v, 0)
        else:
            front = half
        if self.height_map is not None and self.underside_map is not None:
            back = self.underside_map * np.float32(self.height) - rise
        elif self.shape == "box":
            back = level + np.maximum(-v, -self.depth)
        else:
            back = front - 2 * half
        return front, np.minimum(back, front - LEAST_THICKNESS) if self.traced else back

    @property
    def reach(self) -> int:
        """How far `depths` looks round each pixel."""
        return max(max(self.silhouette.shape) // 16, 2)

    @cached_property
    def depths(self) -> Array:
        """`measure_depths`, kept for rays. It is four times the size of the art."""
        return self.measure_depths()

    def measure_depths(self) -> Array:
        """Front and back, then their extremes within reach. Where empty, front is behind back."""
        depths = np.full((4, *self.silhouette.shape), -_FAR)
        np.copyto(depths[0], self.surfaces[0], where=self.silhouette)
        np.negative(self.surfaces[1], out=depths[1], where=self.silhouette)
        for side in (0, 1):
            depths[side + 2] = dilate(depths[side], self.reach)
        depths[1::2] *= -1
        return depths

    @cached_property
    def span(self) -> tuple[float, float]:
        """The solid's least and greatest t."""
        if not self.traced or not self.silhouette.any():
            return (-self.depth if self.shape == "box" else 0.0), 0.0
        front, back = self.surfaces
        return float(back[self.silhouette].min()), float(front[self.silhouette].max())

    @cached_property
    def rise(self) -> tuple[float, float]:
        """The solid's least and greatest z, were it not cut at the ground."""
        if self.shape == "lying":
            return self.span
        if not self.traced or not self.silhouette.any():
            return min(self.extent[1], 0), self.wall if self.shape == "box" else self.height
        front, back = ((t + self.row_heights)[self.silhouette] for t in self.surfaces)
        return float(back.min()) - 0.5, float(front.max()) + 0.5

    @cached_property
    def hull(self) -> Array:
        """Points (u, v, t) that bound the solid from any side, to about a hundredth of its size."""
        rows, columns = np.nonzero(self.silhouette if self.silhouette.any() else ~self.silhouette)
        # Large art is sampled, but the ends of every row are kept.
        ends = np.flatnonzero(np.diff(rows, prepend=-1))
        kept = np.concatenate([ends, ends - 1, np.arange(0, len(rows), len(rows) // 8000 + 1)])
        rows, columns = rows[kept], columns[kept]
        u, v = columns + 0.5 - self.foot[0], self.foot[1] - rows - 0.5
        faces = [np.stack([u, v, t[rows, columns]]) for t in self.surfaces]
        points = np.concatenate(faces, axis=1).astype(np.float32)
        turn = np.arange(_HULL_POINTS) * np.pi * (3 - np.sqrt(5))  # A Fibonacci sphere.
        z = np.linspace(-1, 1, _HULL_POINTS)
        ways = np.stack([np.cos(turn) * np.sqrt(1 - z * z), np.sin(turn) * np.sqrt(1 - z * z), z])
        return points.T[[(way @ points).argmax() for way in ways.T.astype(np.float32)]]

    @property
    def normals(self) -> Array:
        """Right and up as the viewer sees them. The rest of each unit points at the viewer."""
        if self.normal_map is None and self.traced:
            return self._slopes()
        own: Array = np.zeros((*self.silhouette.shape, 2), np.float32)
        if self.normal_map is not None:
            own = self.normal_map[..., :2] / np.float32(127.5) - 1
        if self.shape == "round":
            return own
        # The maps of other shapes are relative to a wall or a floor, each 45 degrees from the view.
        right, up = np.moveaxis(own, 2, 0)
        out = np.sqrt(np.maximum(1 - right**2 - up**2, 0))
        floor = (self.shape == "lying") | (self.shape == "box") & (self.row_heights > self.wall)
        return np.dstack([right, (up + np.where(floor, out, -out)) * np.float32(0.5**0.5)])

    def _slopes(self) -> Array:
        """The true normals of the front, blurred so that the steps of an outline do not streak."""
        radius = min(max(min(self.silhouette.shape) // 24, 1), 3)
        front, mask = np.pad(self.surfaces[0], 1), np.pad(self.silhouette, 1)
        if self.height_map is None:
            front = box_blur(front * mask, radius)
        else:
            front = box_blur(front * mask, radius) / np.maximum(box_blur(mask, radius), 1e-3)
        right = (front[1:-1, 2:] - front[1:-1, :-2]) * -(0.5**0.5)
        up = front[2:, 1:-1] - front[:-2, 1:-1] + (1 if self.shape == "lying" else -1)
        length = np.sqrt(1 + right**2 + up**2)
        right /= length
        up /= length
        return np.dstack([right, up])

    @property
    def row_heights(self) -> Array:
        """The v of each row, as a column."""
        return (self.foot[1] - 0.5 - np.arange(len(self.rgba), dtype=np.float32))[:, None]


def inflate(silhouette: Array) -> Array:
    """Half the depth at each pixel, when every run along a row becomes a disc.

    Gaps of up to a twelfth of the art's width are bridged first, so that a hole between leaves
    does not split a crown in two. The squared depth is then averaged over up to five rows.
    """
    gap = silhouette.shape[1] // 24
    padded = np.pad(silhouette, gap + 1)
    bridged = ~dilate(~dilate(padded, gap), gap)
    # With the rows end to end, the edges of the runs come in pairs.
    edges = np.flatnonzero(np.diff(bridged.ravel(), prepend=False, append=False))
    lengths = edges[1::2] - edges[::2]
    along = np.arange(lengths.sum(), dtype=np.int32)
    along -= np.repeat((lengths.cumsum() - lengths).astype(np.int32), lengths)
    left = along.astype(np.float32) + 0.5
    squared = np.zeros(padded.shape, np.float32)
    squared[bridged] = left * (np.repeat(lengths.astype(np.float32), lengths) - left)
    inner = slice(gap + 1, -gap - 1)
    half = box_blur(squared[:, inner], min(len(silhouette) // 24, 2), axes=(0,))[inner]
    return np.sqrt(np.maximum(half, 0, out=half), out=half)
