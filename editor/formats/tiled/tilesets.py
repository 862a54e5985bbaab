"""A map's tilesets, and the sprites that their tiles become."""

from bisect import bisect_right
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from editor.document.errors import Error, naming
from editor.document.fields import changed
from editor.document.records import Piece, Sprite
from editor.document.tiling.candidates import standing
from editor.document.tiling.tiles import TILE_GROUP
from editor.document.world import World
from editor.formats.tiled.files import beside, read_file
from editor.formats.tiled.properties import from_argb, read_properties
from editor.formats.tiled.schema import Layer, Map, Tile, Tileset

_LONGEST_NAME = 100


@dataclass(frozen=True)
class Shelf:
    """A tileset, and where it came from."""

    tileset: Tileset
    file: Path
    name: str
    tiles: dict[int, Tile]


@dataclass(frozen=True)
class Art:
    """A tile's sprite in the world, and what Tiled needs to place it."""

    name: str
    sprite: Sprite
    width: int
    height: int
    tileset: Tileset


class Tilesets:
    def __init__(self, world: World, tiled: Map, path: Path, notes: set[str]) -> None:
        self._world, self._path, self._notes = world, path, notes
        self._shelves: list[Shelf] = []
        self._first_gids: list[int] = []
        self._made: dict[tuple[int, str], Art] = {}
        self._sheets: dict[tuple[Path, str, str], Sprite] = {}
        self._links: set[str] = set()
        self._names: dict[str, tuple[str, object]] = {}
        for entry in sorted(tiled.tilesets, key=lambda entry: entry.firstgid):
            self._add(entry, path, entry.firstgid)

    def first_gid(self, entry: Tileset, template: Path) -> int:
        """Where a template's tileset starts in this map, which need not list it."""
        file = beside(template, entry.source)
        for shelf, first in zip(self._shelves, self._first_gids, strict=True):
            if shelf.file == file:
                return first
        self._add(entry, template, max(self._first_gids, default=1) + (1 << 22))
        return self._first_gids[-1]

    def tile(self, gid: int) -> Art:
        return self._art(gid, "tile")

    def figure(self, gid: int, upside_down: bool) -> Art:
        """For an object. One that is upside down needs a sprite of its own, to keep its foot."""
        return self._art(gid, "upside down" if upside_down else "object")

    def picture(self, layer: Layer) -> Art:
        """For an image layer."""
        sprite = self._whole_image(self._path, layer.image, layer.transparentcolor)
        name = self._name(f"images/{Path(sprite.image).stem}", sprite)
        return self._stored(name, replace(sprite, shape="lying", group=TILE_GROUP), Tileset())

    def _add(self, entry: Tileset, file: Path, first_gid: int) -> None:
        if entry.source:
            file = beside(file, entry.source)
            with naming(f"tileset {entry.source}"):
                entry = read_file(file, Tileset)
        tiles = entry.tiles if isinstance(entry.tiles, dict) else {t.id: t for t in entry.tiles}
        name = (entry.name or file.stem)[:_LONGEST_NAME]
        self._shelves.append(Shelf(entry, file, name, tiles))
        self._first_gids.append(first_gid)
        if entry.wangsets:
            self._notes.add("Terrain sets are left out: the tiles are kept as they lie.")
        if entry.properties:
            self._notes.add(f"The properties of tileset {name!r} itself are left out.")

    def _art(self, gid: int, use: str) -> Art:
        if (gid, use) not in self._made:
            index = bisect_right(self._first_gids, gid) - 1
            if index < 0:
                raise Error(f"tile {gid} is in none of the map's tilesets")
            shelf = self._shelves[index]
            with naming(f"tileset {shelf.name!r}"):
                self._made[gid, use] = self._make(shelf, gid - self._first_gids[index], use)
        return self._made[gid, use]

    def _make(self, shelf: Shelf, number: int, use: str) -> Art:
        tile = shelf.tiles.get(number, Tile())
        if tile.animation:
            self._notes.add("Animated tiles show their first frame.")
        if tile.objectgroup:
            self._notes.add("The collision shapes of tiles are left out.")
        if use == "tile" and shelf.tileset.tilerendersize == "grid":
            self._notes.add(f"The tiles of {shelf.name!r} keep their own size, not the grid's.")
        sprite = self._cut(shelf, tile.animation[0].tileid if tile.animation else number)
        sprite = replace(sprite, properties=read_properties(tile, **{"class": tile.type}))
        assert sprite.region
        x, y, width, height = region = sprite.region
        # A tile is named by its place in the sheet, which holds when the sheet grows.
        if use == "tile":
            own = str(number) if tile.image or tile.animation else f"{x},{y}"
            sprite = replace(sprite, shape="lying", group=TILE_GROUP)
        else:
            own = Path(tile.image.replace("\\", "/")).stem[:_LONGEST_NAME] or f"#{number}"
            if use == "upside down":
                centre = width / 2, height / 2
                piece = Piece(sprite.image, region, *centre, True, 180, sprite.color_key)
                own, sprite = f"{own} {use}", replace(sprite, pieces=(piece,))
            sprite = standing(self._world, replace(sprite, group=shelf.name), None)
            pixels = self._world.art.pixels(sprite)
            if (pixels == pixels[0, 0]).all():  # A swatch, to be stretched with sharp edges.
                sprite = replace(sprite, smooth=False)
        return self._stored(self._name(f"{shelf.name}/{own}", sprite), sprite, shelf.tileset)

    def _cut(self, shelf: Shelf, number: int) -> Sprite:
        tileset, tile = shelf.tileset, shelf.tiles.get(number, Tile())
        if not (tileset.image or tile.image):
            raise Error(f"it has no tile {number}")
        image = tileset.image or tile.image
        sprite = self._whole_image(shelf.file, image, tileset.transparentcolor)
        assert sprite.region
        sheet_width, sheet_height = sprite.region[2:]
        if not tileset.image:
            x, y = tile.x, tile.y
            width, height = tile.width or sheet_width, tile.height or sheet_height
        else:
            width, height, gap = tileset.tilewidth, tileset.tileheight, tileset.spacing
            if not width or not height:
                raise Error("its tiles have no size")
            columns = max((sheet_width - tileset.margin + gap) // (width + gap), 1)
            row, column = divmod(number, columns)
            x, y = tileset.margin + column * (width + gap), tileset.margin + row * (height + gap)
        if x + width > sheet_width or y + height > sheet_height:
            self._notes.add(f"Some tiles of {shelf.name!r} lie outside its image.")
            x, y = min(x, sheet_width), min(y, sheet_height)
        return replace(sprite, region=(x, y, width, height))

    def _whole_image(self, file: Path, reference: str, color_key: str) -> Sprite:
        if (key := (file, reference, color_key)) not in self._sheets:
            self._sheets[key] = self._read_image(*key)
        return self._sheets[key]

    def _read_image(self, file: Path, reference: str, color_key: str) -> Sprite:
        link = str(beside(file, reference))
        if link not in self._links:  # The sheet may have grown since an earlier import.
            self._links.add(link)
            self._world.reload_art(link)
        pixels = self._world.art.image(link)
        if pixels is None:
            cause = self._world.art.missing[link]
            self._world.art.forget(link)
            raise Error(cause)
        return Sprite(
            link,
            region=(0, 0, pixels.shape[1], pixels.shape[0]),
            color_key=from_argb(color_key) if color_key else None,
            smooth=not self._world.settings.pixel_art,
        )

    def _name(self, wanted: str, sprite: Sprite) -> str:
        """`wanted`, unless different art has it."""
        art, name, copy = (sprite.image, (sprite.region, sprite.color_key)), wanted, 1
        while self._names.setdefault(name, art) != art:
            copy += 1
            name = f"{wanted} ({copy})"
        return name

    def _stored(self, name: str, sprite: Sprite, tileset: Tileset) -> Art:
        """A sprite from an earlier import keeps the shape, foot and light that it was given."""
        assert sprite.region
        width, height = sprite.region[2:]
        old = self._world.own_sprites.get(name)
        if old and old.region and old.region[2:] == (width, height):
            fields = ("image", "region", "color_key", "pieces")
            fresh = {field: getattr(sprite, field) for field in fields}
            sprite = changed(old, name, properties=old.properties | sprite.properties, **fresh)
        self._world.own_sprites.put(name, sprite)
        return Art(name, sprite, width, height, tileset)
