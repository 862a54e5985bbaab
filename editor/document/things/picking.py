"""Which objects lie under a place on the picture."""

import numpy as np

from editor.document.document import Document
from editor.document.things.outlines import bounding, corners, ellipse, inside
from editor.document.things.staged import Staged
from renderer.model.arrays import Array
from renderer.model.figure import Figure
from renderer.model.instances import Figures, drawn_at, picture_cover, touching
from renderer.model.rect import Rect

_SUNKEN = 1.5  # How far under the seen ground a pixel may be and still show: feet on slopes are.


def object_at(
    world: Staged, x: float, picture_y: float, slack: float = 0, editable: bool = False
) -> int | None:
    """The object whose pixel shows there, or failing that, within `slack` of there.

    With `editable`, objects on locked layers are seen through.
    """
    return seen_at(world, x, picture_y, slack, editable)[0]


def seen_at(
    world: Staged, x: float, picture_y: float, slack: float = 0, editable: bool = False
) -> tuple[int | None, float]:
    """As `object_at`, with the z of what shows there: that object's pixel, or the ground."""
    around = Rect.around(x, picture_y, slack)
    instances = world.stage.pictured(around.grown(1))
    instances = _unlocked(world, instances) if editable else instances
    figures, ground = world.stage.figures(), world.heights.seen_at(x, picture_y)[2]
    tries = [np.array([(x, picture_y)]), *([ellipse(around, 12)] if slack else [])]
    for points in tries:
        for instance in instances[::-1]:
            heights = _heights(figures[instance["figure"]], instance, points)
            if (heights >= ground - _SUNKEN - slack).any():
                return int(instance["id"]), float(heights.max())
    return None, ground


def objects_in_box(world: Staged, box: Rect) -> Array:
    """The ids of the editable objects that have a pixel of art in the box."""
    instances = _unlocked(world, world.stage.near(box, (0, -1)))
    figures = world.stage.figures()
    bounds = art_bounds(figures, instances)
    hit = touching(bounds, box)
    whole = (box[:2] <= bounds[:2].T).all(1) & (box[2:] >= bounds[2:].T).all(1)
    cut = np.flatnonzero(hit & ~whole)
    for index, offsets in zip(cut, _in_figure(instances[cut], corners(box)), strict=True):
        figure = figures[instances["figure"][index]]
        if np.isfinite(offsets).all():
            x0, y0, x1, y1 = np.maximum(bounding(figure.foot + offsets * (1, -1)).pixels(), 0)
            hit[index] = figure.silhouette[y0:y1, x0:x1].any()
    return np.asarray(instances["id"][hit])


def objects_in_lasso(world: Staged, outline: Array) -> Array:
    """The ids of the editable objects whose foot, or the middle of whose art, is inside."""
    instances = _unlocked(world, world.stage.near(bounding(outline), (0, -1)))
    bounds = art_bounds(world.stage.figures(), instances)
    middles = (bounds[:2] + bounds[2:]).T / 2
    hit = inside(outline, drawn_at(instances["foot"])) | inside(outline, middles)
    return np.asarray(instances["id"][hit])


def art_bounds(figures: Figures, instances: Array) -> Array:
    """Rows of x0, y0, x1 and y1 round each instance's art on the picture, without its padding."""
    return picture_cover(figures.extent, instances)


def bounds_of(world: Staged, rows: Array) -> Array:
    """As `art_bounds`, for those of some objects' rows that are not hidden."""
    instances = world.stage.instances(rows)
    return art_bounds(world.stage.figures(), instances)


def editable_layers(document: Document) -> list[int]:
    return [key for key, layer in document.layers.items() if layer.visible and not layer.locked]


def _unlocked(document: Document, instances: Array) -> Array:
    locked = np.array([document.layers[key].locked for key in document.layer_order()])
    return instances[~locked[instances["layer"]]] if locked.any() else instances


def _in_figure(instances: Array, points: Array) -> Array:
    """The (u, v) of each picture point in each instance. A card seen edge-on has none: NaN."""
    foot, across, up = (
        drawn_at(instances[name])[..., None, :] for name in ("foot", "across", "up")
    )

    def cross(a: Array, b: Array) -> Array:
        return np.asarray(a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0])

    area, offset = cross(across, up), points - foot
    area = np.where(np.abs(area) < 1e-9, np.nan, area)
    return np.stack([cross(offset, up) / area, cross(across, offset) / area], axis=-1)


def _heights(figure: Figure, instance: Array, points: Array) -> Array:
    """The z of the instance's pixels at those of the picture points that it covers."""
    offsets = _in_figure(instance, points)
    art = np.floor(figure.foot + offsets * (1, -1))
    framed = ((art >= 0) & (art < figure.silhouette.shape[::-1])).all(1)
    (u, v), (columns, rows) = offsets[framed].T, art[framed].astype(np.intp).T
    z = instance["foot"][2] + u * instance["across"][2] + v * instance["up"][2]
    z += figure.surfaces[0][rows, columns] * instance["scale"]
    return np.asarray(np.maximum(z, instance["ground"])[figure.silhouette[rows, columns]])
