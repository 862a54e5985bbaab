"""Brings the user's image files into a world."""

import os
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from editor.document import limits
from editor.document.arguments import PathLike
from editor.document.artwork import slicing
from editor.document.artwork.catalogue import Catalogue, as_link, free_name
from editor.document.artwork.guessing import guess_color_key, guess_sprite
from editor.document.artwork.images import SUFFIXES
from editor.document.errors import Error
from editor.document.fields import ArtSize, changed, checked
from editor.document.progress import Progress, silently
from editor.document.records import Material, Sprite
from renderer.model.figure import Shape

CellSide = Annotated[int, Meta(ge=1, le=limits.IMAGE_SIDE)]

_MAPS = ("height", "underside", "normal", "glow")


class OwnArt(Catalogue):
    def add_material(self, name: str, image: PathLike, **fields: Any) -> None:
        """A ground texture of any size. It repeats."""
        link = as_link(image)
        material = self._edited(
            Material(), name, _maps_beside(link, "height") | fields | {"image": link}
        )
        with self.step("Add material"):
            self.own_materials.put(name, material)

    def add_sprite(
        self,
        name: str,
        image: PathLike,
        shape: Shape | None = None,
        foot: tuple[float, float] | None = None,
        **fields: Any,
    ) -> None:
        """Guesses what is not given, except a colour key: ask for that with `color_key="auto"`."""
        given = {key: it for key, it in (("shape", shape), ("foot", foot)) if it is not None}
        fields = self._with_typed_properties(fields | given)
        sprite = self._source(name, as_link(image), fields)
        guessed = guess_sprite(self.art, sprite, sprite.shape if shape else None)
        chosen = {key: getattr(sprite, key) for key in fields}
        if guessed.shape == "box" and guessed.footprint and "depth" in fields:
            chosen.setdefault("footprint", (guessed.footprint[0], sprite.depth))
        with self.step("Add sprite"):
            self.own_sprites.put(name, changed(guessed, name, **chosen))

    def add_sheet(
        self,
        name: str,
        image: PathLike,
        cell: tuple[int, int] | None = None,
        margin: int = 0,
        spacing: int = 0,
        gap: int = 0,
        progress: Progress = silently,
        **fields: Any,
    ) -> list[str]:
        """Slices by a grid of `cell`, or else by islands. Returns the names: `NAME_1` and on."""
        link = as_link(image)
        if "region" in fields:
            raise Error(f"{name}: a sheet is sliced whole, and takes no region")
        sheet = self._source(name, link, fields)
        pixels = self.art.pixels(sheet)
        checked((margin, spacing, gap), tuple[ArtSize, ...], "margin, spacing, gap")
        if cell is None:
            regions = slicing.by_islands(pixels, gap)
        else:
            cell = checked(cell, tuple[CellSide, CellSide], "cell")
            regions = slicing.by_grid(pixels, cell, margin, spacing)
        if not regions:
            raise Error(f"{link}: no sprites were found on the sheet")
        _check_count(link, len(regions))
        fields = {"group": name} | fields | {"color_key": sheet.color_key}
        names = []
        with self.step("Add sheet"):
            for number, region in enumerate(regions, 1):
                progress(number / len(regions))
                names.append(free_name(f"{name}_{number}", self.sprites))
                self.add_sprite(names[-1], link, region=region, **fields)
        return names

    def add_folder(
        self, folder: PathLike, progress: Progress = silently, **fields: Any
    ) -> list[str]:
        """Each image in it or beneath it becomes a sprite, unless one uses it already.

        Returns the new names, which are the files' own where those are free.
        """
        root = Path(as_link(folder))
        if not root.is_dir():
            raise Error(f"{root}: no such folder")
        files = sorted(path for path in root.rglob("*") if _is_sprite(path.relative_to(root)))
        if not files:
            raise Error(f"{root}: there are no images in the folder")
        _check_count(str(root), len(files))
        known, names = self.linked_files(), []
        with self.step("Add folder"):
            for done, path in enumerate(files):
                progress(done / len(files))
                if str(path) not in known:
                    names.append(free_name(path.stem, self.sprites))
                    grouped: dict[str, Any] = {"group": path.parent.name} | fields
                    self.add_sprite(names[-1], path, **grouped)
        return names

    def _source(self, name: str, link: str, fields: dict[str, Any]) -> Sprite:
        """The sprite as it is given, with the maps that lie beside its image."""
        fields = _maps_beside(link, *_MAPS) | fields | {"image": link}
        if fields.get("color_key") == "auto":
            self._read_afresh(link)
            fields["color_key"] = guess_color_key(self.art.pixels(Sprite(link)))
        return self._edited(Sprite(), name, fields)


def _maps_beside(link: str, *kinds: str) -> dict[str, Any]:
    stem = link.removesuffix(Path(link).suffix)
    paths = {f"{kind}_map": f"{stem}.{kind}.png" for kind in kinds}
    # Unlike Path.is_file, this does not raise for a name that the suffix has made too long.
    return {field: path for field, path in paths.items() if os.path.isfile(path)}  # noqa: PTH113


def _is_sprite(path: Path) -> bool:
    hidden = any(part.startswith(".") for part in path.parts)
    is_map = path.stem.endswith(tuple(f".{kind}" for kind in _MAPS))
    return path.suffix.lower() in SUFFIXES and not hidden and not is_map


def _check_count(source: str, count: int) -> None:
    if count > limits.SPRITES_AT_ONCE:
        most = f"at most {limits.SPRITES_AT_ONCE:,} can be added at once"
        raise Error(f"{source}: it holds {count:,} sprites, and {most}")
