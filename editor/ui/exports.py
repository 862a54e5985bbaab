"""Exports: asks for the options and the place, runs the job, and can repeat the last."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import Meta

from editor.document.fields import Coordinate, Hour, Record, Side
from editor.document.progress import Cancelled, Progress
from editor.formats import picture, registry
from editor.ui import prompts
from editor.ui.dialogs.record import RecordDialog
from editor.ui.jobs import run_job
from editor.view.viewer import PASSES

if TYPE_CHECKING:
    from editor.ui.window import MainWindow

_STILLS = "PNG (*.png);;JPEG (*.jpg);;WebP (*.webp)"
_ANIMATIONS = "WebP (*.webp);;GIF (*.gif);;Animated PNG (*.png)"


class Framing(Record, frozen=True):
    area: Literal["view", "whole_world", "region"]
    region: Annotated[tuple[Coordinate, Coordinate, Side, Side], Meta(title="X, y, width, height")]
    scale: Annotated[float, Meta(ge=0.01, le=8)]


class PictureOptions(Framing, frozen=True):
    time: Hour
    show: Literal[tuple(PASSES)]  # type: ignore[valid-type]


class DayOptions(Framing, frozen=True):
    frames: Annotated[int, Meta(ge=2, le=400)] = 48


@dataclass(frozen=True)
class _Export:
    title: str
    options: Record
    path: Path
    write: Callable[[Any, Path, Progress], None]


class Exports:
    def __init__(self, window: "MainWindow") -> None:
        self._window, self._desk = window, window.desk
        self.last: _Export | None = None
        self._desk.touched.connect(self._touched)

    def to(self, key: str) -> None:
        """One of the registered formats."""
        exporter = registry.EXPORTERS[key]

        def write(options: Record, path: Path, progress: Progress) -> None:
            exporter.write(self._desk.world, path, options, progress)

        suffixes = exporter.suffixes
        kinds = f"{exporter.label} ({' '.join('*' + it for it in suffixes)})" if suffixes else ""
        self._ask(exporter.label, exporter.options(), write, kinds)

    def picture(self) -> None:
        desk = self._desk
        hour, sun = desk.workspace.hour, desk.workspace.sun

        def write(options: PictureOptions, path: Path, progress: Progress) -> None:
            moment = options.time, sun if options.time == hour else None, options.show
            picture.write_picture(
                desk.world, path, self._region(options), options.scale, *moment, progress
            )

        options = PictureOptions("whole_world", self._view(), 1.0, hour, desk.display.show)
        self._ask("Picture", options, write, _STILLS)

    def day(self) -> None:
        def write(options: DayOptions, path: Path, progress: Progress) -> None:
            region = self._region(options)
            picture.write_day(
                self._desk.world, path, region, options.scale, options.frames, progress
            )

        scale = min(max(round(self._desk.workspace.zoom, 2), 0.01), 8)
        self._ask(
            "Day as an animation", DayOptions("view", self._view(), scale), write, _ANIMATIONS
        )

    def again(self) -> None:
        if self.last:
            self._run(self.last)
        else:
            self.to(next(iter(registry.EXPORTERS)))

    def _ask(
        self, title: str, options: Record, write: Callable[[Any, Path, Progress], None], kinds: str
    ) -> None:
        """With no `kinds` of file, it goes into a folder."""

        def go(chosen: Record) -> None:
            if kinds:
                suffix = kinds.partition("*")[2].replace(")", " ").split()[0]
                path = prompts.file_to_save(
                    dialog, title, kinds, Path(self._window.files.stem + suffix)
                )
            else:
                path = prompts.folder(dialog, "Choose a folder to export into")
            if path is None:
                raise Cancelled
            self._run(_Export(title, chosen, path, write))

        if self.last and self.last.title == title and not isinstance(options, Framing):
            options = self.last.options
        heading = title, "Ctrl+E repeats this export, to the same place.", "Export…"
        dialog = RecordDialog(self._window, self._desk, heading, options, go)
        if isinstance(options, Framing):
            form = dialog.form
            form.reveal("region", False)
            form.edited.connect(lambda chosen: form.reveal("region", chosen.area == "region"))
        prompts.run(dialog)

    def _run(self, export: _Export) -> None:
        title = f"Exporting {export.path.name}"
        run_job(
            self._window, self._desk, title, lambda p: export.write(export.options, export.path, p)
        )
        self.last = export
        self._desk.noticed.emit(f"Exported to {export.path}")

    def _view(self) -> tuple[int, int, int, int]:
        world = self._desk.world
        seen = self._desk.workspace.view.clipped(world.bounds)
        x0, y0, x1, y1 = (world.bounds if seen.empty else seen).pixels()
        return x0, y0, x1 - x0, y1 - y0

    def _region(self, options: Framing) -> tuple[float, float, float, float] | None:
        return {"view": self._view(), "whole_world": None, "region": options.region}[options.area]

    def _touched(self, topic: str) -> None:
        if topic == "world":  # Or Ctrl+E would write this world over another's export.
            self.last = None
