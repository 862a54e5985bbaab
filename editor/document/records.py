"""Everything in a world but its pixels. Links to art are absolute paths, or `builtin:FILE`."""

from typing import Annotated, Literal

from msgspec import Meta

from editor.document import limits
from editor.document.fields import (
    Altitude,
    ArtSize,
    Color,
    Coordinate,
    Degrees,
    Factor,
    Fraction,
    Height,
    Hour,
    Id,
    Length,
    Link,
    Name,
    Order,
    Point,
    Properties,
    Record,
    Side,
    Strength,
)
from renderer.model.figure import Shape

Region = tuple[ArtSize, ArtSize, ArtSize, ArtSize]  # x, y, width and height in an image
ArtPosition = Annotated[float, Meta(ge=-limits.IMAGE_SIDE, le=limits.IMAGE_SIDE)]
LampRadius = Annotated[float, Meta(ge=1, le=limits.LAMP_RADIUS)]


class Settings(Record, frozen=True):
    width: Side
    height: Side
    ground: Name | None = "grass"  # None leaves unpainted ground transparent.
    cliff: Name = "cliff"
    pixel_art: bool = False
    grid: Annotated[int, Meta(ge=1, le=4096)] = 32
    properties: Properties = {}


class Water(Record, frozen=True):
    shallow: Color = "#63b7ae"
    deep: Color = "#1f5682"


class Material(Record, frozen=True):
    image: Link = ""
    height_map: Link = ""  # Without one, the image's brightness stands in.
    edge: Literal["natural", "smooth", "crisp"] = "natural"
    scale: Factor = 1.0
    variation: Fraction = 0.0  # How much its repeats are disguised.
    water: Water | None = None
    region: Region | None = None  # One tile of a sheet.


class Light(Record, frozen=True):
    """A lamp that a sprite carries. Offset and height scale with the object."""

    offset: Point = (0.0, 0.0)
    height: Altitude = 30.0
    radius: LampRadius = 220.0
    color: Color = "#ffb060"
    strength: Strength = 1.0
    flicker: Fraction = 0.0
    hours: tuple[Hour, Hour] = (0.0, 24.0)


class Piece(Record, frozen=True):
    """One part of a sprite that is put together from tiles. (x, y) is its centre."""

    image: Link
    region: Region
    x: ArtPosition
    y: ArtPosition
    flip: bool = False
    rotation: Degrees = 0.0
    color_key: Color | None = None


class Sprite(Record, frozen=True):
    image: Link = ""
    shape: Shape = "round"
    foot: Point = (0.0, 0.0)
    depth: Length = 0.0
    region: Region | None = None
    color_key: Color | None = None
    pieces: tuple[Piece, ...] = ()  # In place of an image.
    height_map: Link = ""
    underside_map: Link = ""
    normal_map: Link = ""
    glow_map: Link = ""
    smooth: bool = True  # False keeps hard pixels when the art is enlarged.
    sway: Fraction = 0.0
    footprint: tuple[Length, Length] | None = None
    light: Light | None = None
    group: str = ""
    properties: Properties = {}


class Layer(Record, frozen=True):
    """Ground layers hold tiles with paint over them. Object layers hold objects."""

    name: str
    kind: Literal["ground", "objects"]
    position: Coordinate  # Layers are drawn from the least position up.
    visible: bool = True
    locked: bool = False
    opacity: Fraction = 1.0
    tint: Color = "#ffffff"
    y_sorted: bool = True  # False draws objects by their `order` alone.
    properties: Properties = {}


class Object(Record, frozen=True, gc=False):
    """One row of the object columns."""

    id: Id
    sprite: Name
    layer: Id
    x: Coordinate
    y: Coordinate
    height: Height
    altitude: Altitude = 0.0
    darkness: Fraction = 1.0
    flip: bool = False
    width: Factor = 1.0
    rotation: Degrees = 0.0  # Clockwise on the picture, about the foot.
    facing: Degrees = 180.0  # The azimuth that a flat sprite faces.
    tint: Color = "#ffffff"
    order: Order = 0  # Settles the drawing order where y does not.


class Lamp(Record, frozen=True):
    x: Coordinate
    y: Coordinate
    height: Altitude = 40.0  # Above the ground.
    radius: LampRadius = 300.0
    color: Color = "#ffb060"
    strength: Strength = 1.0
    flicker: Fraction = 0.0
    hours: tuple[Hour, Hour] = (0.0, 24.0)


class Marker(Record, frozen=True):
    """Gameplay data. A rectangle or an ellipse has two opposite corners for its points."""

    kind: Literal["point", "rectangle", "ellipse", "polygon", "line"]
    points: Annotated[tuple[Point, ...], Meta(min_length=1)]
    name: str = ""
    properties: Properties = {}

    def __post_init__(self) -> None:
        count, least = len(self.points), {"point": 1, "polygon": 3}.get(self.kind, 2)
        grows = self.kind in ("line", "polygon")
        if count < least or (count > least and not grows):
            raise ValueError(
                f"a {self.kind} takes {'at least ' * grows}{least} (x, y), not {count}"
            )


class Spline(Record, frozen=True):
    """A road or a river: paint that stays editable, drawn over its layer's own."""

    points: Annotated[tuple[Point, ...], Meta(min_length=1)]
    material: Name
    layer: Id
    radius: Annotated[float, Meta(ge=0.5, le=limits.BRUSH_RADIUS)] = 24.0
    hardness: Fraction = 0.5
    order: Order = 0
    roughness: Fraction = 0.0  # How much its edges wander.


class Mix(Record, frozen=True):
    """What the scatter brush plants."""

    species: dict[Name, Strength] = {}  # Sprite names and their weights.
    spacing: Annotated[float, Meta(ge=2, le=4096)] = 48.0
    density: Fraction = 0.8
    size: tuple[Factor, Factor] = (0.8, 1.2)  # The range of heights, relative to the art's own.
    flips: bool = True
    tint: Fraction = 0.15
    avoid: tuple[Name, ...] = ("water", "dirt", "cobblestone")


class Source(Record, frozen=True):
    """The map that a world was imported from."""

    map: Link
    origin: Point = (0.0, 0.0)  # Where the world's corner lies on the map.
    notes: tuple[str, ...] = ()  # What could not be carried over.


class Rule(Record, frozen=True):
    """Stands tiles up as the sprite of the same name, wherever they lie as its pieces do."""

    tiles: Annotated[tuple[Name, ...], Meta(min_length=1)]  # The sprite of each piece's tile.
    order: Order = 0
