"""Long work, on another thread, with progress and a way to stop."""

import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from threading import Lock
from typing import Any, TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QDialog, QProgressBar, QWidget

from editor.document.progress import Cancelled, Progress
from editor.ui import prompts
from editor.ui.widgets import button, column, label, row

T = TypeVar("T")

# The dialog must be up within a tenth of a second. Work that says it is long waits only a glance.
_GLANCE_SECONDS, _PATIENCE_SECONDS = 0.015, 0.04
_STARTING_SECONDS = 0.7  # Before there is a window, nothing is held up.


class JobDialog(QDialog):
    """It stays until the work has really stopped."""

    def __init__(self, parent: QWidget, title: str, stoppable: bool) -> None:
        super().__init__(parent)
        self.setWindowTitle("Gloaming")
        self.setMinimumWidth(380)
        self.bar = QProgressBar(textVisible=False, maximum=0)
        self.cancelled = False
        self._cancel = button("Cancel", self.reject)
        self._cancel.setEnabled(stoppable)
        parts = label(title, wrap=True), self.bar, row(None, self._cancel)
        self.setLayout(column(*parts, margin=16, spacing=12))

    def reject(self) -> None:
        if self._cancel.isEnabled():
            self.cancelled = True
            self._cancel.setText("Stopping…")
            self._cancel.setEnabled(False)


def run_job(window: QWidget, title: str, work: Callable[[Progress], T], stoppable: bool) -> T:
    """What `work` returns or raises. A dialog shows if it is not done at once."""
    dialog: Any = None
    done: list[float] = []  # The latest fraction, once there is one.
    opening = Lock()  # Showing a dialog calls into Python many times, and each would wait its turn.

    def progress(fraction: float) -> None:
        with opening:
            done[:] = [fraction]
        if dialog and dialog.cancelled:
            raise Cancelled

    def poll() -> None:
        held.close()
        if future.done():
            dialog.accept()
        elif any(done):
            dialog.bar.setMaximum(1000)
            dialog.bar.setValue(round(done[0] * 1000))

    with ThreadPoolExecutor(1) as pool, ExitStack() as held:
        future = pool.submit(work, progress)
        wait([future], _GLANCE_SECONDS if window.isVisible() else _STARTING_SECONDS)
        if not done or done[0] > _GLANCE_SECONDS / _PATIENCE_SECONDS:
            wait([future], _PATIENCE_SECONDS - _GLANCE_SECONDS)
        if not future.done():
            held.enter_context(opening)
            held.callback(sys.setswitchinterval, sys.getswitchinterval())
            sys.setswitchinterval(1e-4)  # For work that reports no progress, and so does not rest.
            dialog = JobDialog(QApplication.activeModalWidget() or window, title, stoppable)
            timer = QTimer(dialog, interval=8)
            timer.timeout.connect(poll)
            timer.start()
            if future.done():  # It would only flash.
                dialog.deleteLater()
            else:
                prompts.run(dialog)
            timer.stop()
    return future.result()
