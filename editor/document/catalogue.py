"""Edits to a world's own materials and sprites."""

import os
from pathlib import Path
from typing import Any

from editor.document.document import Document
from editor.document.events import ArtChanged
from editor.document.fields import changed
from editor.document.images import read_image
from editor.document.records import Material, Sprite

PathLike = str | os.PathLike[str]


class Catalogue(Document):
    def add_material(self, name: str, image: PathLike, **fields: Any) -> None:
        link = str(Path(image).absolute())
        read_image(link)
        with self.step("Add material"):
            self.own_materials.put(name, changed(Material(link), name, **fields))

    def add_sprite(
        self,
        name: str,
        image: PathLike,
        shape: str = "round",
        foot: tuple[float, float] | None = None,
        **fields: Any,
    ) -> None:
        link = str(Path(image).absolute())
        rows, columns = read_image(link).shape[:2]
        sprite = changed(
            Sprite(link), name, shape=shape, foot=foot or (columns / 2, rows), **fields
        )
        with self.step("Add sprite"):
            self.own_sprites.put(name, sprite)

    def reload_art(self, link: str) -> None:
        self.art.forget(link)
        self.changed.emit(ArtChanged(link))
