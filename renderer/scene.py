"""What the renderer is given: a scene that it can query, and a shot of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from renderer.model.arrays import Array, Pixels
from renderer.model.instances import Figures
from renderer.model.light import Color, Daylight, PointLight
from renderer.model.rect import Rect


@dataclass(frozen=True, eq=False)
class Finish:
    """How a material looks."""

    texture: Pixels  # Alpha holds its height, spread evenly from 0 to 255.
    scale: float
    edge: float  # How much cover its edge takes to fade in: 1 is a plain blend.
    ragged: bool  # Whether its height shapes that edge.
    variation: float
    water: tuple[Color, Color] | None  # Shallow and deep.


class GroundLayer(NamedTuple):
    key: int
    rank: int  # Its place among the instances' layers.
    tint: Color


class Ground(NamedTuple):
    size: tuple[int, int]
    base: str | None
    cliff: str
    layers: tuple[GroundLayer, ...]
    beneath: int  # How many of the layers lie under all objects.
    post_spacing: int


class Scene(Protocol):
    """Areas are in world pixels, and every `step`-th value of one is wanted."""

    def ground(self) -> Ground: ...

    def finish(self, material: str) -> Finish: ...

    def coats(self, layer: int, area: Rect, step: int) -> dict[str, Array]:
        """Each material's uint16 cover."""

    def tiles(self, layer: int, area: Rect, step: int) -> Pixels | None: ...

    def posts(self, area: Rect, step: int) -> Array:
        """The ground's heights. This area alone is counted in posts."""

    def height_range(self, region: Rect | None = None) -> tuple[float, float]:
        """Bounds on the ground's height that include 0."""

    def figures(self, instances: Array) -> Figures:
        """With at least those that these instances name."""

    def crowd(self, rect: Rect) -> int:
        """Roughly how many instances touch a part of the picture."""

    def pictured(self, rect: Rect, thinning: int = 1) -> Iterator[Array]:
        """Those instances in blocks, or one in `thinning`, enlarged to cover as much."""

    def in_drawing_order(self, instances: Array) -> Array: ...

    def near(
        self, rect: Rect, slide: tuple[float, float], slack: float = 0, thinning: int = 1
    ) -> Iterator[Array]:
        """Likewise, those that may have a point whose (x, y) + z * slide is in `rect`.

        `slack` widens the rectangle by that much for each pixel of height above the lowest ground.
        """


class Air(NamedTuple):
    wind: float = 0.0
    wind_heading: tuple[float, float] = (1.0, 0.0)
    clouds: float = 0.0
    mist: float = 0.0
    mist_height: float = 40.0


class Shot(NamedTuple):
    origin: tuple[float, float]
    zoom: float
    size: tuple[int, int]
    daylight: Daylight
    show: str = "lit"
    lights: tuple[PointLight, ...] = ()
    air: Air = Air()
    seconds: float = 0.0
    softness: float = 1.0
    contact: float = 0.0
    dapple: float = 0.0
    pixel_art: bool = False
    draft: bool = False
    contours: bool = False
    reveal: tuple[float, float, float, float] = (0, 0, 0, 0)  # Picture x, y, radius; foot y.
    backdrop: Color = (0, 0, 0, 0)

    @property
    def breeze(self) -> object:
        """All that decides how things lean."""
        return self.air.wind and (self.air.wind, self.air.wind_heading, self.seconds)
