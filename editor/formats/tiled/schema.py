"""What Gloaming reads of a Tiled file. The names are those of Tiled's JSON format."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from editor.document import limits
from editor.document.fields import ArtSize, Coordinate

# The top four bits of a global tile id. On hexagonal maps the last two turn by 60 and 120 degrees.
FLIPPED_ACROSS, FLIPPED_DOWN, FLIPPED_DIAGONALLY, TURNED_120 = (1 << n for n in (31, 30, 29, 28))
TILE_BITS = TURNED_120 - 1

Gid = Annotated[int, Meta(ge=0, le=2**32 - 1)]
Count = Annotated[int, Meta(ge=0, le=TILE_BITS)]
Cell = Annotated[int, Meta(ge=-TILE_BITS, le=TILE_BITS)]
TileSide = Annotated[int, Meta(ge=1, le=limits.IMAGE_SIDE)]
Opacity = Annotated[float, Meta(ge=0, le=1)]
ArgbColor = Annotated[str, Meta(pattern=r"^(#?[0-9a-fA-F]{6}([0-9a-fA-F]{2})?)?$")]


class Property(Struct):
    name: str
    type: str = "string"
    value: Any = ""


class Element(Struct, kw_only=True):
    name: str = ""
    type: str = ""
    class_name: str = field(default="", name="class")
    properties: list[Property] | dict[str, Any] = []  # A dict before Tiled 1.2.


class Point(Struct):
    x: Coordinate = 0.0
    y: Coordinate = 0.0


class Frame(Struct):
    tileid: Count


class Tile(Element):
    id: Count = 0
    image: str = ""
    x: ArtSize = 0
    y: ArtSize = 0
    width: ArtSize = 0
    height: ArtSize = 0
    animation: list[Frame] = []
    objectgroup: dict[str, Any] | None = None


class Tileset(Element):
    firstgid: Count = 1
    source: str = ""
    image: str = ""
    tilewidth: ArtSize = 0
    tileheight: ArtSize = 0
    margin: ArtSize = 0
    spacing: ArtSize = 0
    transparentcolor: ArgbColor = ""
    tileoffset: Point = field(default_factory=Point)
    objectalignment: str = "unspecified"
    tilerendersize: str = "tile"
    tiles: list[Tile] | dict[int, Tile] = []  # A dict before Tiled 1.2.
    wangsets: list[Any] = []


class Object(Element, gc=False):
    id: Count = 0
    gid: Gid = 0
    x: Coordinate = 0.0
    y: Coordinate = 0.0
    width: Coordinate = 0.0
    height: Coordinate = 0.0
    rotation: Coordinate = 0.0
    opacity: Opacity = 1.0
    visible: bool = True
    point: bool = False
    ellipse: bool = False
    polygon: list[Point] = []
    polyline: list[Point] = []
    text: dict[str, Any] | None = None


class Chunk(Struct):
    x: Cell
    y: Cell
    width: Count
    height: Count
    data: str | list[Gid] = ""


class Layer(Element):
    id: Count = 0
    visible: bool = True
    locked: bool = False
    opacity: Opacity = 1.0
    tintcolor: ArgbColor = ""
    offsetx: Coordinate = 0.0
    offsety: Coordinate = 0.0
    parallaxx: float = 1.0
    parallaxy: float = 1.0
    mode: str = "normal"
    layers: list["Layer"] = []

    width: Count = 0
    height: Count = 0
    encoding: Literal["", "csv", "base64"] = ""
    compression: Literal["", "zlib", "gzip", "zstd"] = ""
    data: str | list[Gid] = ""
    chunks: list[Chunk] = []

    draworder: Literal["topdown", "index"] = "topdown"
    objects: list[dict[str, Any]] = []  # Each becomes an Object once its template is applied.

    image: str = ""
    transparentcolor: ArgbColor = ""
    repeatx: bool = False
    repeaty: bool = False


class Map(Element):
    width: Count
    height: Count
    tilewidth: TileSide
    tileheight: TileSide
    orientation: Literal["orthogonal", "isometric", "staggered", "hexagonal"] = "orthogonal"
    renderorder: Literal["right-down", "right-up", "left-down", "left-up"] = "right-down"
    hexsidelength: ArtSize = 0
    staggeraxis: Literal["x", "y"] = "y"
    staggerindex: Literal["odd", "even"] = "odd"
    infinite: bool = False
    backgroundcolor: ArgbColor = ""
    tilesets: list[Tileset] = []
    layers: list[Layer] = []


class Template(Struct):
    object: dict[str, Any]
    tileset: Tileset | None = None
