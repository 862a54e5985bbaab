"""The user's image files: taking them in, following their changes, and finding lost ones."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from editor.document.artwork import slicing
from editor.document.artwork.art import without_color
from editor.document.artwork.catalogue import free_name
from editor.document.artwork.guessing import guess_color_key
from editor.document.artwork.images import read_image
from editor.document.progress import Progress
from editor.tools.commands import target_layer
from editor.ui import prompts

if TYPE_CHECKING:
    from editor.ui.window import MainWindow

Spot = tuple[float, float] | None

_POLL_MS = 700
_LEAST_ON_A_SHEET = 4


class ArtKeeper(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._desk = window, window.desk
        self._linked: set[str] | None = None
        self.missing: list[str] = []
        # Polling sees files that are replaced, deleted or not there yet, where a watcher does not.
        timer = QTimer(self, interval=_POLL_MS)
        timer.timeout.connect(self.check)
        timer.start()
        self._desk.touched.connect(self._touched)
        for page in (window.art_palette.materials, window.art_palette.sprites):
            page.asked.connect(partial(self._answer, page.kind))

    def take(self, paths: Sequence[Path], at: Spot = None) -> None:
        """Dropped files. One image is judged by its pixels; several are all sprites."""
        if len(paths) != 1 or paths[0].is_dir():
            self.add_sprites(paths)
            return
        path = paths[0]
        kind = self._desk.job(f"Reading {path.name}", lambda _: _judged(path))
        if kind == "sheet":
            self.slice(path)
        elif kind == "ground":
            self._add_one_material(path, at)
        else:
            self._add_one_sprite(path, at)

    def add_sprites(self, paths: Sequence[Path]) -> list[str]:
        world = self._desk.world

        def add(progress: Progress) -> list[str]:
            names = []
            with world.step("Add sprites" if len(paths) > 1 else "Add sprite"):
                for done, path in enumerate(paths):
                    progress(done / len(paths))
                    if path.is_dir():
                        names += world.add_folder(path, progress, color_key="auto")
                    else:
                        names.append(free_name(path.stem, world.sprites))
                        world.add_sprite(names[-1], path, color_key="auto")
            return names

        return self.offer(self._desk.job("Adding sprites", add)) if paths else []

    def add_materials(self, paths: Sequence[Path]) -> None:
        world = self._desk.world
        with world.step("Add material"):
            for path in paths:
                name = free_name(path.stem, world.materials)
                world.add_material(name, path)
        if paths:
            self._window.art_palette.materials.reveal(name)

    def offer(self, names: list[str]) -> list[str]:
        """Puts new sprites in the user's hand."""
        if names:
            self._window.art_palette.sprites.reveal(names[0])
        self._desk.noticed.emit(f"Added {len(names):,} sprite" + "s" * (len(names) != 1))
        return names

    def browse(self, kind: str) -> None:
        paths = prompts.files_to_open(self._window, f"Add {kind}s", prompts.IMAGES)
        if kind == "material":
            self.add_materials(paths)
        elif len(paths) == 1:
            self._add_one_sprite(paths[0], None)
        else:
            self.add_sprites(paths)

    def slice(self, path: Path | None) -> None:
        from editor.ui.dialogs.sheet import SheetDialog

        if path:
            prompts.run(SheetDialog(self._window, path))

    def edit_sprite(self, name: str) -> None:
        from editor.ui.dialogs.sprite import SpriteDialog

        prompts.run(SpriteDialog(self._window, self._desk, name))

    def relink(self) -> None:
        """Others that moved along with the chosen file are found too."""
        lost = self._desk.world.missing_art()[0]
        if path := prompts.file_to_open(self._window, f"Find {Path(lost).name}", prompts.IMAGES):
            self._desk.noticed.emit(f"Files relinked: {len(self._desk.world.relink(lost, path))}")
            self.check()

    def check(self) -> None:
        world = self._desk.world
        if self._desk.busy:
            return
        self._linked = world.linked_files() if self._linked is None else self._linked
        if outdated := list(filter(world.art.outdated, self._linked)):
            self._desk.workspace.job("Reloading art", lambda _: [*map(world.reload_art, outdated)])
        missing = sorted(
            it for it in self._linked if it in world.art.missing or not Path(it).is_file()
        )
        if missing and missing != self.missing:
            more = f" and {len(missing) - 1} more" if len(missing) > 1 else ""
            text = f"Cannot read {Path(missing[0]).name}{more}. A placeholder stands in."
            self._window.banners.post("missing", text, {"Relink…": self._guarded(self.relink)})
        elif not missing:
            self._window.banners.withdraw("missing")
        self.missing = missing

    def _add_one_sprite(self, path: Path, at: Spot) -> None:
        world = self._desk.world
        with world.step("Add sprite"):
            [name] = self.add_sprites([path])
            if at:
                world.place(
                    name, *world.heights.seen_at(*at)[:2], layer=target_layer(self._desk.workspace)
                )
        offers = {
            "Adjust…": self._guarded(lambda: self.edit_sprite(name)),
            "It is a sheet…": self._instead(lambda: self.slice(path)),
            "It is ground": self._instead(lambda: self.add_materials([path])),
        }
        self._window.banners.post("added", f"Added {name}, as {world.sprite(name).shape}.", offers)

    def _add_one_material(self, path: Path, at: Spot) -> None:
        self.add_materials([path])
        offers = {
            "It is a sprite": self._instead(lambda: self._add_one_sprite(path, at)),
            "It is a sheet…": self._instead(lambda: self.slice(path)),
        }
        self._window.banners.post("added", f"Added {path.stem}, as ground to paint with.", offers)

    def _instead(self, other: Callable[[], object]) -> Callable[[], None]:
        """The offer goes with the next edit, so the step to undo is the one that added the art."""

        def run() -> None:
            self._desk.world.undo()
            other()

        return self._guarded(run)

    def _guarded(self, action: Callable[[], object]) -> Callable[[], None]:
        def run() -> None:
            with self._desk.guarded():
                action()

        return run

    def _answer(self, kind: str, request: str, name: str) -> None:
        with self._desk.guarded():
            if request == "add":
                self.browse(kind)
            elif request == "remove":
                getattr(self._desk.world, f"remove_{kind}")(name)
            elif kind == "sprite":
                self.edit_sprite(name)
            else:
                self._desk.inspect("materials", name)

    def _touched(self, topic: str) -> None:
        if topic in ("sprites", "materials", "world"):
            self._linked = None
        if topic in ("history", "world"):
            self._window.banners.withdraw("added")


def _judged(path: Path) -> str:
    """Whether an image is ground, a sheet or one sprite."""
    pixels = read_image(str(path))
    if key := guess_color_key(pixels):
        pixels = without_color(pixels, key)
    if pixels[..., 3].min() == 255:
        return "ground"
    areas = sorted(width * height for _, _, width, height in slicing.by_islands(pixels))
    several = len(areas) >= _LEAST_ON_A_SHEET and areas[-1] < 0.7 * sum(areas)
    return "sheet" if several else "sprite"
