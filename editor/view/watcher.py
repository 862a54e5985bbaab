"""Turns the document's change events into the places that the renderer must redraw."""

from operator import attrgetter

import numpy as np

from editor.document.ground.splines import spline_bounds
from editor.document.records import Layer
from editor.document.store.events import Change, GroundChanged, ObjectsChanged, RecordChanged
from editor.document.store.heights import SPACING, Heights
from editor.document.world import World
from editor.view.scene import WorldScene
from renderer.model.arrays import Array
from renderer.model.instances import cover, enclosing
from renderer.model.rect import Rect
from renderer.pages import step_for
from renderer.renderer import Renderer

_REDRAW_ALL = ("settings", "materials", "sprites", "layers", "tiles")
_EVERYWHERE = Rect.around(0, 0, 4e6)
_MOST_COMPARED = 1 << 18  # Posts. For more, the ranges of whole chunks will do.
_MOST_APART = 8  # More objects than this are redrawn as one box.
_MOST_TRACKED = 20_000  # More than this, and finding the box costs more than it saves.

_looks = attrgetter(*set(Layer.__struct_fields__) - {"name", "locked", "properties"})


class Watcher:
    def __init__(self, world: World, scene: WorldScene, renderer: Renderer) -> None:
        self._world, self._scene, self._renderer = world, scene, renderer
        self._rows: list[Array] = []
        self._row_count = 0
        self._raised_floors: list[float] = []
        self._sculpted: list[Rect] = []
        self._drawn_heights = Heights(world.history)
        self._remember_heights(_EVERYWHERE)

    def notice(self, change: Change) -> None:
        """Only takes notes: in the middle of an undo, the document may not be whole."""
        if isinstance(change, ObjectsChanged):
            self._row_count += len(change.before) + len(change.after)
            if self._row_count <= _MOST_TRACKED:
                self._rows += [change.before, change.after]
        elif isinstance(change, GroundChanged):
            if change.store == "heights":
                self._sculpted.append(change.region)
            else:
                self._renderer.ground_changed(change.region, tuple(self._world.layers))
        elif isinstance(change, RecordChanged) and change.table == "splines":
            for spline in filter(None, (change.before, change.after)):
                self._renderer.ground_changed(spline_bounds(spline), (spline.layer,))
        elif (
            isinstance(change, RecordChanged) and type(change.before) is type(change.after) is Layer
        ):
            if _looks(change.before) != _looks(change.after):
                self._scene.forget_layers()
                self._renderer.all_solids_changed()
        elif not isinstance(change, RecordChanged) or change.table in _REDRAW_ALL:
            self._scene.forget()
            self._renderer.everything_changed()
            if isinstance(change, RecordChanged) and change.after is None:
                self._renderer.give_up()  # A frame that is under way might still ask for it.

    def report(self, zoom: float) -> None:
        """Call before each frame."""
        floors = self._world.stage.floors.tolist()
        if (raised := list(filter(None, floors))) != self._raised_floors:
            self._raised_floors = raised
            self._renderer.colors_changed()
        if self._row_count > _MOST_TRACKED:
            self._renderer.all_solids_changed()
        elif self._rows:
            self.instances_changed(self._world.stage.instances(np.concatenate(self._rows)))
        if len(self._sculpted) > _MOST_APART:
            self._sculpted = [enclosing(np.array(self._sculpted).T)]
        for region in self._sculpted:
            self._heights_changed(region.grown(2 * SPACING * step_for(zoom)))
        for region in self._sculpted:
            self._remember_heights(region)
        self._rows, self._row_count, self._sculpted = [], 0, []

    def instances_changed(self, instances: Array, moved: float = 0) -> None:
        """They may have stood `moved` lower or higher."""
        if len(instances):
            for group in np.split(
                instances, len(instances) if len(instances) <= _MOST_APART else 1
            ):
                low = min(group["low"][:, 2].min(), group["ground"].min())
                high = group["high"][:, 2].max()
                region = enclosing(cover(group, (0, 0)))
                self._renderer.solids_changed(region, float(low - moved), float(high + moved))

    def _heights_changed(self, region: Rect) -> None:
        now, before = self._world.heights, self._drawn_heights
        area = region.scaled(1 / SPACING).rounded()
        if area.area > _MOST_COMPARED:
            lows, highs = zip(now.range(region), before.range(region), strict=True)
            low, high = min(lows), max(highs)
            moved = high - low
        else:
            both = np.stack([now.posts(area), before.posts(area)])
            low, high, moved = (
                float(both.min()),
                float(both.max()),
                float(np.ptp(both, axis=0).max()),
            )
        self._renderer.ground_changed(region, (None,))
        self._renderer.solids_changed(region, low, high)
        stage = self._world.stage
        if stage.crowd(region) > _MOST_TRACKED // 4:
            reach = stage.longest_reach()
            self._renderer.solids_changed(region.grown(reach), low - reach, high + reach)
            return
        standing = stage.near(region)
        x, y, _ = standing["foot"].T
        on_it = (x >= region.x0) & (x <= region.x1) & (y >= region.y0) & (y <= region.y1)
        self.instances_changed(standing[on_it], moved)

    def _remember_heights(self, region: Rect) -> None:
        """Chunks never change, so sharing them is as good as a copy."""
        now, area = self._world.heights, region.scaled(1 / SPACING)
        for cell in {*now.occupied(area), *self._drawn_heights.occupied(area)}:
            self._drawn_heights.store((), cell, now.get((), cell))
