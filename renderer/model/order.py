"""The two orders: for the picture, and for the shadow map."""

import numpy as np

from renderer.model.arrays import Array
from renderer.model.instances import Figures


def drawing_order(figures: Figures, instances: Array, y_sorted: Array, floors: Array) -> Array:
    """By layer, then by the foot's y. Lying art goes beneath what stands at or above it.

    `floors` are the altitudes of all lying art, in view or not, so that panning changes nothing.
    """
    layer = instances["layer"]
    by_y = y_sorted[layer]
    y = np.where(by_y, instances["foot"][:, 1], 0)
    lying = figures.lying[instances["figure"].astype(np.intp)] & by_y
    storey = np.zeros(len(instances), np.intp)
    if lying.any() or floors.any():
        # Rounded, since the subtraction leaves noise on sloping ground.
        altitude = np.round(instances["foot"][:, 2] - instances["ground"], 2)
        all_floors = np.sort(np.concatenate([altitude[lying], floors]))
        floors_beneath = np.searchsorted(all_floors, altitude, "right")
        storey = np.where(by_y, 2 * floors_beneath - lying, 0)
    return np.lexsort(
        (instances["id"], instances["foot"][:, 0], instances["order"], y, storey, layer)
    )


def sun_order(feet: Array, slide: tuple[float, float]) -> Array:
    """Farthest from the sun first, so that the higher shadow lands on the lower.

    That is left to right under an eastern sun, and right to left under a western one.
    """
    return np.argsort(-(feet[:, 0] * slide[0] + feet[:, 1] * slide[1]))
