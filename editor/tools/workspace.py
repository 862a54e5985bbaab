"""What the user is working with, apart from the world itself. None of it is saved or undone."""

from dataclasses import dataclass, field

import numpy as np

from editor.document.events import Signal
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

    def __setattr__(self, name: str, value: object) -> None:
        known = name in vars(self)
        super().__setattr__(name, value)
        if known:
            self.changed.emit(name)
