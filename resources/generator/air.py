"""The renderer's tiling noise, for clouds, mist, waves and the variation of ground."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

import shaders

_SIDE = 256


def noise_texture() -> NDArray[np.uint8]:
    """R is soft, G is cloudy, and B and A are the slopes of waves. Each centres on a half."""
    # RandomState's stream is frozen, so every numpy gives the same pixels.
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


if __name__ == "__main__":
    Image.fromarray(noise_texture()).save(shaders.NOISE, optimize=True)
