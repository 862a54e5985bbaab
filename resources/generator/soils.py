"""Soft ground. It stays low in contrast, so that sprites and shadows read against it."""

import numpy as np

from . import palette
from .canvas import SIZE, Canvas
from .palette import Paint
from .vectors import Array, Rng, smoothstep


def add_tufts(canvas: Canvas, paint: Paint, places: Array, length: float, tones: Array) -> None:
    """A fan of blades at each place."""
    fan = np.tile(np.linspace(-1, 1, 5), len(places))
    roots = np.repeat(places, 5, axis=0) + np.outer(fan, (2.0, 0.0))
    roots += canvas.rng.normal(0, 0.6, roots.shape)
    angles = 0.55 * fan + np.repeat(canvas.rng.normal(0.08, 0.2, len(places)), 5)
    canvas.strokes(paint, roots, angles, (length, 1.9), np.repeat(tones, 5))


def grass(rng: Rng) -> Canvas:
    canvas = Canvas(rng, palette.GRASS)
    patches = 0.018 * canvas.noise(11, 8) + 0.018 * canvas.noise(4, 3)
    canvas.tone = patches - 0.035
    canvas.height = 0.5 * canvas.noise(2.5)
    dry = smoothstep(0.0, 2.0, canvas.noise(9, 7))
    lush = smoothstep(0.0, 1.5, canvas.noise(7, 5))
    for paint, places, length, lift in [
        (palette.GRASS, canvas.places(4600), 5.0, 0.0),
        (palette.DRY_GRASS, canvas.places(2600, dry), 5.0, -0.02),
        (palette.GRASS, canvas.places(1500, lush), 8.0, 0.03),
    ]:
        tones = canvas.sample(patches, places) + rng.normal(lift, 0.025, len(places))
        add_tufts(canvas, paint, places, length, tones)
    canvas.light(hollows=0.035, slopes=0.0)
    return canvas


def dirt(rng: Rng) -> Canvas:
    canvas = Canvas(rng, palette.DIRT)
    crust = smoothstep(-0.2, 0.3, canvas.noise(5, 3) + 0.35 * canvas.noise(1.3))
    canvas.height = 0.7 * crust + 0.3 * canvas.noise(2.2) + 0.07 * canvas.noise(0.7)
    canvas.tone = 0.035 * crust + 0.016 * canvas.noise(10, 7) + 0.014 * canvas.noise(0.5)
    stony = smoothstep(-0.6, 1.6, canvas.noise(8))
    for paint, count, radius in [
        (palette.DIRT, 4200, 1.3),
        (palette.DIRT, 700, 2.4),
        (palette.SANDSTONE, 330, 2.8),
    ]:
        places = canvas.places(count, stony)
        canvas.pebbles(paint, places, radius, rng.normal(0.1, 0.05, len(places)))
    canvas.light(hollows=0.08, slopes=0.09)
    return canvas


def sand(rng: Rng) -> Canvas:
    canvas = Canvas(rng, palette.SAND)
    phase = 2 * np.pi * (44 * canvas.y + 9 * canvas.x) / SIZE + 2.3 * canvas.noise(14, 10)
    ripples = np.sin(phase + 0.5 * np.sin(phase)) * smoothstep(-1.6, 1.2, canvas.noise(11))
    canvas.height = 0.7 * ripples + 0.3 * canvas.noise(2.5)
    canvas.tone = 0.016 * canvas.noise(10) + 0.022 * canvas.noise(0.4)
    canvas.pebbles(palette.SAND, canvas.places(420), 1.2, -0.08)
    canvas.pebbles(palette.PLASTER, canvas.places(60), 1.9, 0.25)
    canvas.light(hollows=0.05, slopes=0.15)
    return canvas


MATERIALS = {"grass": grass, "dirt": dirt, "sand": sand}
