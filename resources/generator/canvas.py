"""A supersampled painting surface with a depth buffer, which wraps in both directions."""

import numpy as np
from numpy.typing import ArrayLike

from .noise import blur, wrapping_noise
from .palette import Paint, colourise
from .vectors import Array, Rng, vector

SIZE = 512
_DENSITY = 2  # samples along one px
_SAMPLES = SIZE * _DENSITY


class Canvas:
    """Holds a paint, a tone and a height (about px) for each sample."""

    def __init__(self, rng: Rng, paint: Paint) -> None:
        self.rng = rng
        self.y, self.x = (np.indices((_SAMPLES, _SAMPLES), dtype=np.float32) + 0.5) / _DENSITY
        self.tone: Array = np.zeros((_SAMPLES, _SAMPLES))
        self.height: Array = np.zeros((_SAMPLES, _SAMPLES))
        self._paints = [paint]
        self._which: Array = np.zeros((_SAMPLES, _SAMPLES), np.uint8)

    def noise(self, size: float, size_y: float | None = None) -> Array:
        """Unit-variance noise, blurred by `size` px."""
        return wrapping_noise(self.rng, _SAMPLES, (size * _DENSITY, (size_y or size) * _DENSITY))

    def places(self, count: int, favour: Array | None = None) -> Array:
        """Random (x, y) rows. With `favour`, each is kept with that field's chance."""
        places = self.rng.uniform(0, SIZE, (count, 2))
        if favour is None:
            return places
        return np.asarray(places[self.rng.uniform(size=count) < self.sample(favour, places)])

    def sample(self, field: Array, places: Array) -> Array:
        return np.asarray(field.ravel()[_sample_index(places[:, 0], places[:, 1])])

    def fill(self, mask: Array, paint: Paint, tone: ArrayLike) -> None:
        self._which[mask] = self._index_of(paint)
        self.tone = np.where(mask, tone, self.tone)

    def strokes(
        self,
        paint: Paint,
        places: Array,
        angles: Array,
        size: tuple[float, float],
        tones: Array,
        rise: float = 3.0,
        leaf: bool = False,
    ) -> None:
        """Curved blades of (length, width), at `angles` from north, higher and paler at the tip."""
        grid = np.meshgrid(_steps(0, 1, 1.3 * size[0]), _steps(-0.5, 0.5, 1.3 * size[1]))
        t, s = (axis.ravel() for axis in grid)
        scale = self.rng.uniform(0.65, 1.25, (len(places), 1))
        heading = angles[:, None] + self.rng.normal(0, 0.25, (len(places), 1)) * t
        along = scale * size[0] * t
        across = scale * size[1] * s * (np.sqrt(np.abs(np.sin(np.pi * t))) if leaf else 1 - t**2)
        x = places[:, :1] + along * np.sin(heading) + across * np.cos(heading)
        y = places[:, 1:] - along * np.cos(heading) + across * np.sin(heading)
        z = self.sample(self.height, places)[:, None] + rise * scale * (0.15 + t)
        self._stamp(paint, x, y, z, tones[:, None] + (0.06 if leaf else 0.15) * (t - 0.5))

    def pebbles(self, paint: Paint, places: Array, radius: float, tones: ArrayLike) -> None:
        """Uneven domes, paler on top and dark where they meet the ground."""
        u, v = np.meshgrid(*[_steps(-1, 1, 3.4 * radius)] * 2)
        inside = u * u + v * v <= 1
        u, v = u[inside], v[inside]
        size, phase, slant = self.rng.uniform((0.55, 0, -0.4), (1.2, 7, 0.4), (len(places), 3)).T
        reach = radius * size[:, None] * (1 + 0.1 * np.sin(3 * np.arctan2(v, u) + phase[:, None]))
        dome = np.sqrt(np.maximum(1 - u * u - v * v, 0))
        x = places[:, :1] + reach * (u + slant[:, None] * v)
        y = places[:, 1:] + reach * v * 0.78
        z = self.sample(self.height, places)[:, None] + reach * (0.3 + 0.7 * dome)
        tone = vector(tones).reshape(-1, 1) + 0.14 * (dome - 0.7) - 0.12 * v
        self._stamp(paint, x, y, z, np.broadcast_to(tone, x.shape))

    def light(self, hollows: float, slopes: float) -> None:
        """Darken hollows, and slopes that fall toward the viewer, by so much tone per px."""
        sunk = blur(self.height, 1.6 * _DENSITY) - self.height
        soft = blur(self.height, 0.5 * _DENSITY)
        facing_up = (np.roll(soft, -1, axis=0) - np.roll(soft, 1, axis=0)) * _DENSITY / 2
        self.tone += slopes * np.clip(facing_up, -1.5, 1.0) - hollows * np.clip(sunk, -0.6, 2.0)

    def images(self) -> dict[str, Array]:
        """The colour and height images as bytes, by their key in library.json."""
        colour = _shrink(colourise(self._paints, self._which, self.tone))
        height = _shrink(blur(self.height, 0.7 * _DENSITY)[..., None])[..., 0]
        # The same mean and spread in every material, so that none always wins a blended edge.
        height = 128 + 52 * (height - height.mean()) / height.std()
        return {
            "image": np.rint(colour).astype(np.uint8),
            "height_map": np.clip(np.rint(height), 0, 255).astype(np.uint8),
        }

    def _stamp(self, paint: Paint, x: Array, y: Array, z: Array, tone: Array) -> None:
        index, z = _sample_index(x, y).ravel(), z.ravel()
        height = self.height.flatten()
        np.maximum.at(height, index, z)
        on_top = z == height[index]
        self.height = height.reshape(self.height.shape)
        self.tone.put(index[on_top], tone.ravel()[on_top])
        self._which.put(index[on_top], self._index_of(paint))

    def _index_of(self, paint: Paint) -> int:
        if paint not in self._paints:
            self._paints.append(paint)
        return self._paints.index(paint)


def _steps(start: float, stop: float, extent: float) -> Array:
    return np.linspace(start, stop, int(1.4 * _DENSITY * extent) + 2)


def _sample_index(x: Array, y: Array) -> Array:
    column, row = (np.floor(values * _DENSITY).astype(np.int64) % _SAMPLES for values in (x, y))
    return np.asarray(row * _SAMPLES + column)


def _shrink(image: Array) -> Array:
    return np.asarray(image.reshape(SIZE, _DENSITY, SIZE, _DENSITY, -1).mean(axis=(1, 3)))
