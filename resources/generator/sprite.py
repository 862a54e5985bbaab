"""What a model needs, besides its shape, to become an entry in the library."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from .model import Model
from .vectors import Rng


@dataclass(frozen=True)
class Light:
    offset: tuple[float, float]
    height: float
    radius: float
    color: str
    strength: float = 1.0
    flicker: float = 0.0
    hours: tuple[float, float] = (18, 6)


@dataclass(frozen=True)
class Sprite:
    build: Callable[[Rng], Model]
    group: Literal["Trees", "Plants", "Rocks", "Buildings", "Props", "People"]
    shape: Literal["round", "flat", "box", "lying"] = "round"
    footprint: tuple[int, int] | None = None
    depth: int | None = None
    sway: float | None = None
    light: Light | None = None
    cuboid: bool = False  # a box whose heights the engine can derive
    period: int | None = None  # the model repeats every so many px, and the art is cut to tile
    outline: float = 0.2  # how much darker the silhouette is; thin things want little
