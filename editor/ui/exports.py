"""Exports: asks for the options and the place, runs the job, and can repeat the last."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from editor.document.fields import Record
from editor.document.light.day import format_time
from editor.document.progress import Cancelled
from editor.formats.registry import EXPORTERS
from editor.ui import prompts
from editor.ui.dialogs.record import RecordDialog
from editor.ui.forms.controls import Optional
from editor.ui.offscreen import shared_surface

if TYPE_CHECKING:
    from editor.ui.window import MainWindow


class Exports:
    def __init__(self, window: "MainWindow") -> None:
        self._window, self._desk = window, window.desk
        self._last: tuple[str, Record, Path] | None = None
        self._desk.touched.connect(self._touched)

    def ask(self, key: str) -> None:
        """The time, the sun, the pass and the region start as they are on screen."""
        exporter, note = EXPORTERS[key], "Ctrl+E repeats it, to the same place."
        options = self._last[1] if self._last and self._last[0] == key else exporter.options()
        workspace, show = self._desk.workspace, self._desk.display.show
        seen = {"time": format_time(workspace.hour), "sun": workspace.sun, "show": show}
        options = replace(options, **{k: v for k, v in seen.items() if hasattr(options, k)})
        if hasattr(options, "region"):
            note = f"It shows the whole world, or a region: x, y, width and height. {note}"
        heading = exporter.label, note, "Export…"
        dialog = RecordDialog(self._window, self._desk, heading, options, partial(self._go, key))
        if isinstance(region := dialog.form.controls.get("region"), Optional):
            region.initial = self._view
        if isinstance(sun := dialog.form.controls.get("sun"), Optional):
            sun.initial = lambda: (250.0, 25.0)
        prompts.run(dialog)

    def again(self) -> None:
        if self._last:
            self._run(*self._last)
        else:
            self.ask(next(iter(EXPORTERS)))

    def _go(self, key: str, options: Record) -> None:
        window, exporter = self._window, EXPORTERS[key]
        if exporter.suffixes:
            kinds = f"{exporter.label} ({' '.join('*' + it for it in exporter.suffixes)})"
            suggestion = Path(window.files.session.title + exporter.suffixes[0])
            path = prompts.file_to_save(window, exporter.label, kinds, suggestion)
        else:
            path = self._folder(f"{window.files.session.title}-{key}")
        if path is None:
            raise Cancelled
        self._run(key, options, path)

    def _folder(self, name: str) -> Path | None:
        """An export is many files, so it is not strewn among others unasked."""
        path = prompts.folder(self._window, "Choose a folder to export into")
        if path is None or path.name == name or not any(path.iterdir()):
            return path
        question = f"{path.name} is not empty", f"The export can go in a folder inside it, {name}."
        places = {"In its own folder": path / name, "Right here": path, "Cancel": None}
        return places[prompts.ask(self._window, *question, *places)]

    def _run(self, key: str, options: Record, path: Path) -> None:
        shared_surface()  # For the job's thread, which could not make it.
        write = partial(EXPORTERS[key].write, self._desk.world, path, options)
        self._desk.job(f"Exporting {path.name}", write)
        self._last = key, options, path
        self._desk.noticed.emit(f"Exported to {path}")

    def _view(self) -> tuple[int, int, int, int]:
        world = self._desk.world
        seen = self._desk.workspace.view.clipped(world.bounds)
        x0, y0, x1, y1 = (world.bounds if seen.empty else seen).pixels()
        return x0, y0, x1 - x0, y1 - y0

    def _touched(self, topic: str) -> None:
        if topic == "world":  # Or Ctrl+E would write this world over another's export.
            self._last = None
