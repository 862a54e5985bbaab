"""Edits to a world's own materials, sprites and mixes."""

from collections.abc import Container
from itertools import chain, count
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from msgspec.structs import replace

from editor.document.arguments import PathLike
from editor.document.artwork import library
from editor.document.artwork.art import LINK_FIELDS, links
from editor.document.errors import Error
from editor.document.fields import Link, Name, changed, checked
from editor.document.records import Material, Mix, Sprite
from editor.document.store.events import ArtChanged
from editor.document.things.gameplay import Gameplay
from renderer.model.rect import Rect

Linked = TypeVar("Linked", Sprite, Material)


class Catalogue(Gameplay):
    def edit_sprite(self, name: str, **fields: Any) -> None:
        """Editing a built-in sprite gives the world its own copy, under the same name."""
        sprite = self._edited(self.sprite(name), name, self._with_typed_properties(fields))
        with self.step("Edit sprite"):
            if sprite != self.sprite(name):
                self.own_sprites.put(name, sprite)

    def edit_material(self, name: str, **fields: Any) -> None:
        material = self._edited(self.material(name), name, fields)
        with self.step("Edit material"):
            if material != self.material(name):
                self.own_materials.put(name, material)

    def remove_sprite(self, name: str) -> None:
        """Refused while it is in use, unless a built-in sprite takes its place."""
        self.sprite(name)
        names = self.objects.sprite_names
        index = names.index(name) if name in names else -1
        uses = {
            "objects": np.count_nonzero(self.objects.column("sprite") == index),
            "tiles": sum(np.count_nonzero(it["sprite"] == index) for it in self.tiles.values()),
            "rules": sum(name in (key, *rule.tiles) for key, rule in self.rules.items()),
            "mixes": sum(name in mix.species for mix in self.mixes.values()),
        }
        _check_removable(name, self.own_sprites, library.sprites(), uses)
        with self.step("Remove sprite"):
            self.own_sprites.put(name, None)

    def remove_material(self, name: str) -> None:
        """Refused while it is in use, unless a built-in material takes its place."""
        self.material(name)
        uses = {
            "settings": (self.settings.ground, self.settings.cliff).count(name),
            "painted chunks": sum(plane[1:] == (name,) for plane, _, _ in self.coverage),
            "splines": sum(spline.material == name for spline in self.splines.values()),
            "mixes": sum(name in mix.avoid for mix in self.mixes.values()),
        }
        _check_removable(name, self.own_materials, library.materials(), uses)
        with self.step("Remove material"):
            self.own_materials.put(name, None)

    def save_mix(self, name: str, mix: Mix | None = None, **fields: Any) -> None:
        """Keeps a mix for the scatter brush with the world."""
        with self.step("Save mix"):
            self.mixes.put(name, self.checked_mix(Mix() if mix is None else mix, **fields))

    def remove_mix(self, name: str) -> None:
        if checked(name, Name, "mix") not in self.mixes:
            raise Error(f"there is no saved mix {name!r}")
        with self.step("Remove mix"):
            self.mixes.put(name, None)

    def checked_mix(self, mix: object, **fields: Any) -> Mix:
        result: Mix = changed(checked(mix, Mix, "mix"), "mix", **fields)
        for name in result.species:
            self.sprite(name)
        for name in result.avoid:
            self.material(name)
        if not any(result.species.values()):
            raise Error("mix: it needs at least one species with a weight above 0")
        return result

    def linked_files(self) -> set[str]:
        """The user's image files that the world names."""
        records: list[Sprite | Material] = [
            *self.own_sprites.values(),
            *self.own_materials.values(),
        ]
        return {it for it in chain(*map(links, records)) if not it.startswith(library.BUILTIN)}

    def missing_art(self) -> list[str]:
        return sorted(link for link in self.linked_files() if self.art.image(link) is None)

    def relink(self, old: PathLike, new: PathLike) -> list[str]:
        """Points all that uses a file, or a folder, at another. Returns the links it replaced.

        Other missing files follow, where they are found to have moved the same way.
        """
        was, now = Path(as_link(old)), Path(as_link(new))
        files = self.linked_files()
        moves = {
            it: now / Path(it).relative_to(was) for it in files if Path(it).is_relative_to(was)
        }
        if not moves:
            raise Error(f"{was}: nothing in the world links to it")
        if str(was) in moves:
            for link in set(self.missing_art()) - moves.keys():
                if Path(link).is_relative_to(was.parent):
                    moves[link] = now.parent / Path(link).relative_to(was.parent)
            self._read_afresh(str(now))
        found = {link: str(path) for link, path in moves.items() if path.is_file()}
        if not found:
            raise Error(f"{now}: it holds none of the files that were in {was}")
        with self.step("Relink art"):
            for name, sprite in list(self.own_sprites.items()):
                pieces = [replace(it, image=found.get(it.image, it.image)) for it in sprite.pieces]
                self.own_sprites.put(name, replace(_relinked(sprite, found), pieces=pieces))
            for name, material in list(self.own_materials.items()):
                self.own_materials.put(name, _relinked(material, found))
        for link in self.art.missing.keys() & found.values():
            self.reload_art(link)
        return sorted(found)

    def reload_art(self, link: PathLike) -> None:
        """Call when an image file has changed on disk."""
        link = as_link(link)
        self.art.forget(link)
        self.changed.emit(ArtChanged(link))

    def _edited(self, record: Linked, name: str, fields: dict[str, Any]) -> Linked:
        """Files that it newly names must be readable, and a new region must lie in the image."""
        given = fields.keys() & LINK_FIELDS
        paths = {key: as_link(fields[key]) if fields[key] else "" for key in given}
        result = changed(record, checked(name, Name, "name"), **fields | paths)
        if not (result.image or getattr(result, "pieces", None) or getattr(result, "water", None)):
            raise Error(f"{name}: it needs an image")
        for link in links(result) - links(record):
            self._read_afresh(link)
        if isinstance(result, Sprite) and result.region and "region" in fields:
            image, area = self.art.image(result.image), Rect.sized(*result.region)
            if image is not None and (
                area.empty or not Rect(0, 0, *image.shape[1::-1]).contains(area)
            ):
                size = f"{image.shape[1]} x {image.shape[0]}"
                raise Error(f"{name}: the region {result.region} is not within the image, {size}")
        return result

    def _read_afresh(self, link: str) -> None:
        if self.art.outdated(link):
            self.reload_art(link)
        if self.art.image(link) is None:
            cause = self.art.missing[link]
            self.art.forget(link)
            raise Error(cause)


def as_link(path: object) -> str:
    link: str = checked(path, Link, "path")
    return link if link.startswith(library.BUILTIN) else str(Path(link).absolute())


def free_name(name: str, taken: Container[str]) -> str:
    """`name`, or else the first of `name_2`, `name_3` and so on that is not taken."""
    names = chain([name], (f"{name[:248]}_{number}" for number in count(2)))
    return next(name for name in names if name not in taken)


def _relinked(record: Linked, moves: dict[str, str]) -> Linked:
    held = {key: getattr(record, key, "") for key in LINK_FIELDS}
    return replace(record, **{key: moves[link] for key, link in held.items() if link in moves})


def _check_removable(
    name: str, own: Container[str], built_in: Container[str], uses: dict[str, Any]
) -> None:
    if name not in own:
        raise Error(f"{name!r} is built in, and cannot be removed")
    if name not in built_in and any(uses.values()):
        listed = ", ".join(f"{what}: {number:,}" for what, number in uses.items() if number)
        raise Error(f"{name!r} is still in use ({listed})")
