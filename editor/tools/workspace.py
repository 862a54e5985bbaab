"""What the user is working with, apart from the world itself. None of it is saved or undone."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from msgspec.structs import replace

from editor.document.events import Change, ObjectsChanged, RecordChanged, Signal
from editor.document.picking import art_bounds, editable_layers
from editor.document.records import Mix
from editor.document.world import World
from renderer.model.arrays import Array
from renderer.model.rect import Rect


@dataclass(frozen=True, eq=False)
class Selection:
    objects: Array = field(default_factory=lambda: np.zeros(0, np.int64))
    lamps: frozenset[int] = frozenset()
    markers: frozenset[int] = frozenset()
    splines: frozenset[int] = frozenset()

    def __len__(self) -> int:
        return len(self.objects) + len(self.lamps) + len(self.markers) + len(self.splines)

    def __or__(self, other: "Selection") -> "Selection":
        added = (other - self).objects
        lamps, markers = self.lamps | other.lamps, self.markers | other.markers
        return Selection(
            np.append(self.objects, added), lamps, markers, self.splines | other.splines
        )

    def __sub__(self, other: "Selection") -> "Selection":
        kept = self.objects[~np.isin(self.objects, other.objects, assume_unique=True)]
        lamps, markers = self.lamps - other.lamps, self.markers - other.markers
        return Selection(kept, lamps, markers, self.splines - other.splines)

    def overlaps(self, other: "Selection") -> bool:
        return len(self - other) < len(self)


@dataclass(eq=False)
class Workspace:
    world: World
    changed: Signal[str] = field(default_factory=Signal)  # Names the attribute that was set.
    notices: Signal[str] = field(default_factory=Signal)  # Messages for the status bar.
    selection: Selection = field(default_factory=Selection)
    material: str = "dirt"
    sprite: str = "oak"
    mix: Mix = field(default_factory=lambda: Mix({"oak": 1.0, "pine": 1.0}))
    ground_layer: int | None = None  # None leaves the choice to World.find_layer.
    object_layer: int | None = None
    snap: bool = False
    hour: float = 17.0
    sun: tuple[float, float] | None = None  # Azimuth and elevation, in place of the hour's.
    zoom: float = 1.0  # Logical screen pixels for each world pixel.
    view: Rect = field(default_factory=lambda: Rect(0, 0, 1024, 768))  # The picture on screen.

    def __post_init__(self) -> None:
        self.world.changed.connect(self._follow)

    def __setattr__(self, name: str, value: object) -> None:
        known = name in vars(self)
        super().__setattr__(name, value)
        if name == "selection":
            vars(self).pop("selection_bounds", None)
        if known:
            self.changed.emit(name)

    @cached_property
    def selection_bounds(self) -> Array:
        """Rows of x0, y0, x1 and y1 round the art of each selected object, on the picture."""
        stage = self.world.stage
        instances = stage.instances(self.world.objects.rows(self.selection.objects, True))
        return art_bounds(stage.figures(), instances)

    def _follow(self, change: Change) -> None:
        """Lets go of whatever an edit or an undo removes, hides or locks."""
        vars(self).pop("selection_bounds", None)
        if isinstance(change, ObjectsChanged):
            before, after = change.before["layer"], change.after["layer"]
            if len(before) and not np.array_equal(before, after):
                self._prune()
        elif isinstance(change, RecordChanged) and (
            change.after is None or change.table == "layers"
        ):
            self._prune()
            self._mend_choices()

    def _prune(self) -> None:
        world, old = self.world, self.selection
        if old:
            rows, layers = world.objects.rows(old.objects, True), editable_layers(world)
            new = Selection(
                rows["id"][np.isin(rows["layer"], layers)],
                old.lamps.intersection(world.lamps),
                old.markers.intersection(world.markers),
                old.splines.intersection(k for k, v in world.splines.items() if v.layer in layers),
            )
            if len(new) != len(old):
                self.selection = new

    def _mend_choices(self) -> None:
        world = self.world
        for name in ("ground_layer", "object_layer"):
            if getattr(self, name) not in (None, *world.layers):
                setattr(self, name, None)
        if self.sprite not in world.sprites:
            self.sprite = Workspace.sprite
        if self.material not in world.materials:
            self.material = Workspace.material
        species = {name: it for name, it in self.mix.species.items() if name in world.sprites}
        avoid = tuple(name for name in self.mix.avoid if name in world.materials)
        if (species, avoid) != (self.mix.species, self.mix.avoid):
            self.mix = replace(self.mix, species=species, avoid=avoid)
