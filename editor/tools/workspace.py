"""What the user is working with, apart from the world itself. None of it is saved or undone."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, TypeVar

import numpy as np
from msgspec.structs import replace

from editor.document.progress import Cancelled, Progress, silently
from editor.document.records import Mix
from editor.document.store.events import Change, ObjectsChanged, RecordChanged, Signal
from editor.document.things.picking import editable_layers
from editor.document.things.scatter import PRESETS
from editor.document.world import World
from editor.tools.picked import Picked
from editor.tools.survey import Survey
from renderer.model.arrays import Array
from renderer.model.rect import Rect

T = TypeVar("T")
Runner = Callable[[str, Callable[[Progress], Any]], Any]  # Runs work under a title.

MANY = 20_000  # An edit of this many objects is long enough to notice.
_NO_SLOTS = np.zeros(0, np.intp)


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
    mix: Mix = field(default_factory=lambda: PRESETS["forest"])
    ground_layer: int | None = None  # None leaves the choice to World.find_layer.
    object_layer: int | None = None
    snap: bool = False
    hour: float = 17.0
    sun: tuple[float, float] | None = None  # Azimuth and elevation, in place of the hour's.
    zoom: float = 1.0  # Logical screen pixels for each world pixel.
    view: Rect = field(default_factory=lambda: Rect(0, 0, 1024, 768))  # The picture on screen.
    runner: Runner = lambda title, work: work(silently)

    def __post_init__(self) -> None:
        self.last_survey: Survey | None = None
        self.survey_declined = False
        self.world.changed.connect(self._follow)

    def __setattr__(self, name: str, value: object) -> None:
        known = name in vars(self)
        super().__setattr__(name, value)
        if name == "selection":
            vars(self).pop("picked", None)
        if known:
            self.changed.emit(name)

    @cached_property
    def picked(self) -> Picked:
        objects = self.world.objects
        slots = objects.slots_of(self.selection.objects)
        return Picked(objects, slots[slots >= 0])

    def job(self, title: str, work: Callable[[Progress], T]) -> T:
        """Work that may be long. A window shows its progress, and stays alive meanwhile."""

        def run(progress: Progress) -> T:
            try:
                return work(progress)
            finally:  # Or the next frame would wait for these.
                self.world.stage.catch_up()
                if len(self.selection.objects) >= MANY:
                    _ = self.picked.outermost

        done: T = self.runner(title, run)
        return done

    def edit(self, label: str, work: Callable[[Progress], T], long: bool = True) -> T:
        """One undo step, as a job if it may be long. Stopping it takes all of it back."""

        def step(progress: Progress) -> T:
            before = self.selection
            try:
                with self.world.step(label):
                    result = work(progress)
                    if long:
                        self.world.stage.catch_up()
                    progress(1)
                    return result
            except Cancelled:
                self.selection = before
                raise

        return self.job(label, step) if long else step(silently)

    def survey(self) -> Survey:
        """Looks at the tiles afresh, if they have changed."""
        if not self.last_survey or self.last_survey.stale:
            try:
                self.last_survey = self.job("Looking through tiles", partial(Survey, self.world))
            except Cancelled:
                self.survey_declined = True
                raise
            if self.survey_declined:
                self.survey_declined = False
        return self.last_survey

    def survey_unasked(self) -> Survey | None:
        """As `survey`, but once that has been stopped it waits for the user to ask again."""
        with suppress(Cancelled):
            return None if self.survey_declined else self.survey()
        return None

    def _follow(self, change: Change) -> None:
        """Lets go of whatever an edit or an undo removes, hides or locks."""
        if isinstance(change, ObjectsChanged):
            if len(change.before) and len(self.selection.objects):
                self.picked.moved()
                if not np.array_equal(change.before["layer"], change.after["layer"]):
                    self._prune(self.picked.among(self.world.objects.slots_of(change.before["id"])))
        elif isinstance(change, RecordChanged) and change.table == "layers":
            shut = change.key not in editable_layers(self.world)
            self._prune(self.picked.slots if shut else _NO_SLOTS)
            self._mend_choices()
        elif isinstance(change, RecordChanged) and change.after is None:
            if change.table in ("lamps", "markers", "splines"):
                self._prune(_NO_SLOTS)
            elif change.table in ("sprites", "materials"):
                self._mend_choices()

    def _prune(self, suspects: Array) -> None:
        """`suspects` are the slots of the selected objects that may have to go."""
        world, old, slots = self.world, self.selection, self.picked.slots
        objects, layers, ids = world.objects, editable_layers(world), old.objects
        stays = objects.in_use(suspects) & np.isin(objects.column("layer", suspects), layers)
        if not stays.all():
            slots = slots[~np.isin(slots, suspects[~stays], kind="table")]
            ids = objects.ids_in(slots)
        new = Selection(
            ids,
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
