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
    patches = 0.022 * canvas.noise(11, 8) + 0.018 * canvas.noise(4, 3)
    canvas.tone = patches - 0.035
    canvas.height = 0.5 * canvas.noise(2.5)
    dry = smoothstep(0.0, 2.0, canvas.noise(9, 7))
    lush = smoothstep(0.0, 1.5, canvas.noise(7, 5))
    for paint, places, length, lift in [
        (palette.GRASS, canvas.places(4600), 5.0, 0.0),
        (palette.DRY_GRASS, canvas.places(2600, dry), 5.0, -0.02),
        (palette.GRASS, canvas.places(1500, lush), 8.0, 0.03),
    ]:
        tones = canvas.sample(patches, places) + rng.normal(lift, 0.032, len(places))
        add_tufts(canvas, paint, places, length, tones)
    canvas.light(hollows=0.05, slopes=0.0)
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


def meadow(rng: Rng) -> Canvas:
    canvas = grass(rng)
    stalks = canvas.places(900)
    add_tufts(canvas, palette.DRY_GRASS, stalks, 9.0, rng.normal(0.04, 0.04, len(stalks)))
    _add_rosettes(canvas, palette.HERB, canvas.places(420), (3.4, 2.8), 0.05)
    for petals, count in [(palette.WHITE, 900), (palette.YELLOW, 600), (palette.VIOLET, 380)]:
        heads = canvas.places(count, smoothstep(-0.6, 1.8, canvas.noise(9)))
        _add_rosettes(canvas, petals, heads, (2.3, 1.7), 0.18)
        canvas.pebbles(palette.YELLOW, heads, 0.8, 0.0)
    return canvas


def _add_rosettes(
    canvas: Canvas, paint: Paint, places: Array, size: tuple[float, float], tone: float
) -> None:
    turns = canvas.rng.uniform(0, 1, (len(places), 1)) + np.arange(5) / 5
    tones = np.repeat(canvas.rng.normal(tone, 0.05, len(places)), 5)
    centres = np.repeat(places, 5, axis=0)
    canvas.strokes(paint, centres, 2 * np.pi * turns.ravel(), size, tones, rise=6.0, leaf=True)


def forest_floor(rng: Rng) -> Canvas:
    canvas = Canvas(rng, palette.LOAM)
    canvas.tone = 0.03 * canvas.noise(2)
    mossy = canvas.noise(8, 6) + 0.4 * canvas.noise(1.5)
    canvas.fill(mossy > 0.5, palette.MOSS, 0.03 * canvas.noise(0.8) - 0.12)
    canvas.height = 0.5 * canvas.noise(3) + smoothstep(0.3, 1.2, mossy)
    bare = smoothstep(1.3, -0.3, mossy)
    for paint, places, size, tone in [
        (palette.LOAM, canvas.places(9000, bare), (7.0, 1.0), 0.1),  # needles
        (palette.LOAM, canvas.places(6000, bare), (6.0, 3.4), 0.08),
        (palette.MOSS, canvas.places(14000, 1.15 - bare), (3.5, 2.0), -0.07),
        (palette.LITTER, canvas.places(2400, bare), (6.0, 3.4), -0.04),
        (palette.BARK, canvas.places(120), (15.0, 1.5), 0.12),  # twigs
    ]:
        angles, tones = rng.uniform(0, 7, len(places)), rng.normal(tone, 0.06, len(places))
        canvas.strokes(paint, places, angles, size, tones, rise=1.3, leaf=True)
    _add_rosettes(canvas, palette.MOSS, canvas.places(110), (4.0, 2.6), 0.08)
    canvas.light(hollows=0.07, slopes=0.03)
    return canvas


def mud(rng: Rng) -> Canvas:
    canvas = Canvas(rng, palette.LOAM)
    level = canvas.noise(7, 4) + 0.35 * canvas.noise(2.5, 1.6)
    canvas.height = np.maximum(level, -1.15) + 0.1 * canvas.noise(0.9) * (level > -1.15)
    canvas.tone = (
        0.05 * np.tanh(level) + 0.05 * smoothstep(0.2, 0.45, level) + 0.02 * canvas.noise(0.5)
    )
    canvas.fill(level < -1.15, palette.PUDDLE, 0.15 * smoothstep(-1.15, -2.2, level) - 0.08)
    glint = (level < -1.15) & (
        np.roll(level, -2, axis=0) >= -1.15
    )  # the near shore catches the sky
    canvas.tone += 0.16 * glint
    clods = canvas.places(1500, smoothstep(-0.5, 1.5, level))
    canvas.pebbles(palette.LOAM, clods, 2.0, 0.11)
    canvas.light(hollows=0.08, slopes=0.13)
    return canvas


def snow(rng: Rng) -> Canvas:
    canvas = Canvas(rng, palette.SNOW)
    drifts = canvas.noise(12, 6)
    canvas.height = 1.1 * drifts - 0.7 * np.abs(canvas.noise(9, 4)) + 0.22 * canvas.noise(1.8)
    canvas.tone = 0.07 + 0.02 * drifts + 0.016 * canvas.noise(0.5) + 0.25 * (canvas.noise(0.5) > 3)
    canvas.light(hollows=0.06, slopes=0.17)
    return canvas


def farmland(rng: Rng) -> Canvas:
    """Ploughed east to west, with a furrow every 16 px."""
    canvas = Canvas(rng, palette.LOAM)
    ridge = np.abs(np.sin(np.pi * (canvas.y + 0.6 * canvas.noise(7, 4)) / 16))
    canvas.height = 3.6 * ridge + 0.25 * canvas.noise(1.2)
    canvas.tone = 0.2 * ridge - 0.08 + 0.015 * canvas.noise(8) + 0.02 * canvas.noise(0.5)
    for count, radius in [(5000, 1.3), (1200, 2.2)]:
        clods = canvas.places(count, ridge)
        canvas.pebbles(palette.LOAM, clods, radius, canvas.sample(canvas.tone, clods) + 0.03)
    _add_rosettes(canvas, palette.HERB, canvas.places(160, ridge**6), (2.8, 1.7), 0.0)
    canvas.light(hollows=0.06, slopes=0.08)
    return canvas


MATERIALS = {
    material.__name__: material
    for material in (grass, meadow, forest_floor, dirt, mud, farmland, sand, snow)
}
