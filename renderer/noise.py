"""One tiling noise texture, for clouds, mist, waves and the variation of ground."""

from functools import cache

import numpy as np

from renderer.model.arrays import Pixels

_SIDE = 256


@cache
def noise_texture() -> Pixels:
    """R is soft, G is cloudy, and B and A are the slopes of waves. Each centres on a half."""
    # RandomState's stream is frozen, so the same world gives the same pixels in every numpy.
    phases = np.exp(2j * np.pi * np.random.RandomState(7).rand(3, _SIDE, _SIDE))
    fx, fy = np.meshgrid(*[np.fft.fftfreq(_SIDE, 1 / _SIDE)] * 2)
    frequency = np.hypot(fx, fy)
    frequency[0, 0] = np.inf
    waves = phases[2] * np.exp(-(((frequency - 12) / 9) ** 2)) / frequency
    spectra = [
        phases[0] * np.exp(-((frequency / 9) ** 2)),
        phases[1] * (frequency > 2) / frequency**1.9,
        waves * 1j * fx,
        waves * 1j * fy,
    ]
    fields = np.fft.ifft2(spectra).real
    spread = 0.5 + 0.17 * fields / fields.std((1, 2), keepdims=True)
    return np.dstack(list(np.clip(spread * 255, 0, 255).astype(np.uint8)))
