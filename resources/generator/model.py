"""A model is a cloud of painted surface points, dense enough to leave no gaps when splatted."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from .palette import Paint
from .vectors import Array, unit, vector

SUPERSAMPLING = 3
# The projection stretches a surface by up to sqrt 2, and a turned grid opens up a little more.
SPACING = 0.6 / SUPERSAMPLING


@dataclass(frozen=True)
class Surface:
    """Points with their normals, and a tone that the shape itself suggests (grain, worn edges)."""

    points: Array
    normals: Array
    tone: Array

    def moved(self, offset: ArrayLike) -> Self:
        return replace(self, points=self.points + vector(offset))

    def turned(self, axis: str, degrees: float) -> Self:
        """Rotated about an axis. "x" turns y toward z, "y" z toward x, and "z" x toward y."""
        i, j = {"x": (1, 2), "y": (2, 0), "z": (0, 1)}[axis]
        cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        rotation = np.eye(3)
        rotation[[i, i, j, j], [i, j, i, j]] = cos, sin, -sin, cos
        return replace(self, points=self.points @ rotation, normals=self.normals @ rotation)

    def scaled(self, factors: ArrayLike) -> Self:
        """Shrunk along each axis. Stretching would open gaps between the points."""
        scale = vector(factors)
        return replace(self, points=self.points * scale, normals=unit(self.normals / scale))

    def toned(self, tone: ArrayLike) -> Self:
        return replace(self, tone=self.tone + vector(tone))

    def where(self, keep: Array) -> Self:
        return type(self)(self.points[keep], self.normals[keep], self.tone[keep])


@dataclass
class Model:
    """Painted surfaces around an origin, which becomes the sprite's foot."""

    parts: list[tuple[Surface, Paint]] = field(default_factory=list)

    def add(self, surface: Surface, paint: Paint, tone: ArrayLike = 0.0) -> None:
        arrays = surface.points, surface.normals, surface.toned(tone).tone
        self.parts.append((Surface(*(array.astype(np.float32) for array in arrays)), paint))

    def add_patchy(
        self, surface: Surface, paint: Paint, patches: Array, patch_paint: Paint
    ) -> None:
        """Add a surface that takes another paint where `patches` is true: moss, spots, bands."""
        self.add(surface.where(~patches), paint)
        self.add(surface.where(patches), patch_paint)

    def include(self, other: "Model", at: ArrayLike) -> None:
        self.parts += other.transformed(lambda surface: surface.moved(at)).parts

    def transformed(self, change: Callable[[Surface], Surface]) -> "Model":
        model = Model()
        for surface, paint in self.parts:
            model.add(change(surface), paint)
        return model
