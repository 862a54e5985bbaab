"""The open world as the desk wants it shown, with the tool's overlays."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QMoveEvent

from editor.document.things.actors import Actor
from editor.tools import scenery
from editor.tools.overlay import Overlay
from editor.tools.tool import Pointer
from editor.ui.canvas import overlays
from editor.ui.canvas.camera import Camera
from editor.ui.canvas.lines import Lines
from editor.ui.canvas.surface import Plan, Surface
from editor.ui.desk import Desk
from renderer.model.arrays import Array
from renderer.model.rect import Rect

_SETTLE_MS = 160
_UNSEEN_TOPICS = frozenset({"history", "subject", "key", "view", "zoom"})
_NO_GRID = np.zeros((0, 2, 2))


class Canvas(Surface):
    pointed = Signal(object)  # The Pointer, or None when it has left.

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.pointer: Pointer | None = None
        self.actors: Sequence[Actor] = ()
        self.seconds = 0.0
        self._lines: Lines | None = None
        self._unframed = True
        self._settling = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settling.timeout.connect(self.redraw)
        self.setMinimumSize(240, 160)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Canvas")
        desk.touched.connect(self._touched)
        self.reframed.connect(self._publish_view)

    @property
    def draft(self) -> bool:
        return self._settling.isActive() or self.desk.drafting

    def point(self, pointer: Pointer | None) -> None:
        self.pointer = pointer
        self.pointed.emit(pointer)
        self.redraw()

    def pan(self, dx: float, dy: float) -> None:
        self.camera.pan(dx, dy)
        self.camera.keep_near(self.desk.world.bounds)
        self._moved()

    def zoom_to(self, zoom: float, anchor: tuple[float, float] | None = None) -> None:
        self.camera.zoom_to(zoom, anchor)
        self._settling.start()
        self._moved()

    def center_on(self, x: float, y: float) -> None:
        self.camera.center = x, y
        self._moved()

    def fit(self, area: Rect, most: float = 8.0) -> None:
        self.camera.fit(area, most)
        self._moved()

    def moveEvent(self, event: QMoveEvent) -> None:
        """A banner takes room from the top. The picture stays put under the pointer."""
        self.camera.pan(0, (event.oldPos().y() - event.pos().y()) / 2)

    def initializeGL(self) -> None:
        super().initializeGL()
        self._lines = None

    def plan(self) -> Plan:
        desk, camera = self.desk, self.camera
        workspace, display = desk.workspace, desk.display
        if self._unframed:
            self._frame_world()
        marks: list[Overlay] = []
        ghosts: Sequence[Actor] = ()
        if not display.walking:
            with desk.guarded():  # A tool's fault must not blank the picture.
                marks += scenery.overlays(workspace, self.pointer) if display.scenery else ()
                marks += desk.tool.overlays(self.pointer)
                ghosts = desk.tool.ghosts(self.pointer)
        grid = _NO_GRID
        if display.grid and not display.walking:
            grid = overlays.grid_segments(camera, desk.world.bounds, desk.world.settings.grid)
        options = {
            "time": workspace.hour,
            "sun": workspace.sun,
            "show": display.show,
            "seconds": self.seconds,
            "actors": [*self.actors, *ghosts],
            "draft": self.draft,
            "contours": display.contours,
        }
        return Plan(desk.world, options, partial(self._overlay, replace(camera), marks, grid))

    def _overlay(self, camera: Camera, marks: list[Overlay], grid: Array) -> None:
        if marks or len(grid):
            self._lines = self._lines or Lines()
            overlays.draw_lines(self._lines, camera, marks, grid)
            overlays.draw_marks(camera, marks)

    def _frame_world(self) -> None:
        """A small world is shown whole, and a large one from its middle at full size."""
        self.camera.fit(self.desk.world.bounds, most=4)
        self.camera.zoom = max(float(int(self.camera.zoom)), 1.0)
        self._unframed = False
        self._publish_view()

    def _moved(self) -> None:
        self._unframed = False
        self._publish_view()
        self.redraw()

    def _publish_view(self) -> None:
        workspace = self.desk.workspace
        if workspace.zoom != self.camera.zoom:
            workspace.zoom = self.camera.zoom
        workspace.view = self.camera.view

    def _touched(self, topic: str) -> None:
        if topic == "world":
            self._unframed, self.pointer, self.seconds = True, None, 0.0
            self.start_over()
        elif topic not in _UNSEEN_TOPICS:
            self.redraw()
