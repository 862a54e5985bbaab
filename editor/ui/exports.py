"""Exports: asks for the options and the place, runs the job, and can repeat the last."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from editor.document.day import format_time
from editor.document.fields import Record
from editor.document.progress import Cancelled
from editor.formats.registry import EXPORTERS
from editor.ui import prompts
from editor.ui.dialogs.record import RecordDialog
from editor.ui.forms.controls import Optional
from editor.ui.jobs import run_job

if TYPE_CHECKING:
    from editor.ui.window import MainWindow


class Exports:
    def __init__(self, window: "MainWindow") -> None:
        self._window, self._desk = window, window.desk
        self._last: tuple[str, Record, Path] | None = None
        self._desk.touched.connect(self._touched)

    def ask(self, key: str) -> None:
        """The time starts as the clock's, and the region as what is on screen."""
        exporter, note = EXPORTERS[key], "Ctrl+E repeats it, to the same place."
        options = self._last[1] if self._last and self._last[0] == key else exporter.options()
        if hasattr(options, "time"):
            options = replace(options, time=format_time(self._desk.workspace.hour))
        if hasattr(options, "region"):
            note = f"It shows the whole world, or a region: x, y, width and height. {note}"
        heading = exporter.label, note, "Export…"
        dialog = RecordDialog(self._window, self._desk, heading, options, partial(self._go, key))
        if isinstance(region := dialog.form.controls.get("region"), Optional):
            region.initial = self._view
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
            path = prompts.folder(window, "Choose a folder to export into")
        if path is None:
            raise Cancelled
        self._run(key, options, path)

    def _run(self, key: str, options: Record, path: Path) -> None:
        write = partial(EXPORTERS[key].write, self._desk.world, path, options)
        run_job(self._window, self._desk, f"Exporting {path.name}", write)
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
