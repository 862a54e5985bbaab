"""Whole jobs in the real window, each up to the frame that shows it."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

import gloaming
from benchmarks.window import application
from editor.document.progress import Progress
from editor.ui.offscreen import shared_surface
from editor.ui.window import MainWindow

_MOVES = 20


class Hands:
    def __init__(self) -> None:
        application()
        self.window = MainWindow(gloaming.World(1, 1))
        self.window.show()
        QTest.qWaitForWindowExposed(self.window)

    def open(self, path: Path) -> None:
        """With the whole world in view."""
        self.window.desk.world.history.mark_saved()
        self.window.files.open(path)
        self.window.canvas.fit(self.window.desk.world.bounds)
        self.show()

    def use(self, tool: str, line: list[tuple[int, int]]) -> None:
        """Drags from the line's start to its end, or clicks its one point."""
        canvas, left = self.window.canvas, Qt.MouseButton.LeftButton
        self.window.commands[f"{tool} tool"].trigger()
        points = np.linspace(line[0], line[-1], _MOVES + 1) if line[1:] else line
        spots = [QPointF(*canvas.camera.to_screen(*point)).toPoint() for point in points]
        QTest.mousePress(canvas, left, pos=spots[0])
        for spot in spots[1:]:
            QTest.mouseMove(canvas, spot)
        QTest.mouseRelease(canvas, left, pos=spots[-1])
        self.show()

    def job(self, work: Callable[[Progress], object]) -> None:
        """As a menu runs it once its dialogs are answered."""
        shared_surface()
        self.window.desk.job("Working", work)
        self.show()

    def show(self) -> None:
        canvas = self.window.canvas
        canvas.redraw()
        frames = canvas.frames + canvas.mid_frame
        while canvas.frames <= frames:
            application().processEvents()

    def settle(self) -> None:
        """Waits until a sketched picture has been filled in."""
        QTest.qWait(100)
        while self.window.canvas.behind:
            QTest.qWait(100)

    def close(self) -> None:
        self.window.desk.world.history.mark_saved()
        self.window.close()
