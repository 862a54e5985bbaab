"""The main window: it puts the parts together and owns none of their logic."""

from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QMainWindow

from editor.document.world import World
from editor.ui import prompts
from editor.ui.art import ArtKeeper
from editor.ui.banner import Banners
from editor.ui.canvas.canvas import Canvas
from editor.ui.canvas.input import Input
from editor.ui.canvas.motion import Motion
from editor.ui.desk import Desk
from editor.ui.docks.history import HistoryPanel
from editor.ui.docks.inspector import Inspector
from editor.ui.docks.layers import LayersPanel
from editor.ui.docks.layout import Docks
from editor.ui.docks.light import LightPanel
from editor.ui.docks.minimap import Minimap
from editor.ui.docks.options import OptionsPanel
from editor.ui.docks.palette import Palette
from editor.ui.docks.start import StartPanel
from editor.ui.docks.tiles import TilesPanel
from editor.ui.exports import Exports
from editor.ui.files import SUFFIXES, Files
from editor.ui.menus import edit, file, help, time, tools, view
from editor.ui.menus.command import Commands
from editor.ui.safety import Safety
from editor.ui.statusbar import StatusBar
from editor.ui.timebar import TimeBar
from editor.ui.toolbars import add_toolbars
from editor.ui.widgets import boxed, column

MENUS = [file.MENU, edit.MENU, view.MENU, tools.MENU, file.ART_MENU, time.MENU, help.MENU]


class MainWindow(QMainWindow):
    # What the commands work on.
    desk: Desk
    canvas: Canvas
    time_bar: TimeBar
    docks: Docks
    layers: LayersPanel
    files: Files
    art: ArtKeeper
    exports: Exports

    def __init__(self, world: World) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        room = self.screen().availableSize()
        self.resize(min(room.width(), 1720), min(room.height() - 30, 1040))
        self.desk = desk = Desk(world, self)
        self.banners, self.canvas, self.time_bar = Banners(), Canvas(desk), TimeBar(desk)
        centre = column(self.banners, self.canvas, self.time_bar, spacing=0)
        centre.setStretch(1, 1)
        self.setCentralWidget(boxed(centre))
        Input(self.canvas)
        self.motion = Motion(self.canvas)
        self.status = StatusBar(desk)
        self.setStatusBar(self.status)
        self.canvas.pointed.connect(self.status.point)

        self.options, self.art_palette = OptionsPanel(desk), Palette(desk)
        self.start, self.inspector, self.light = StartPanel(self), Inspector(desk), LightPanel(desk)
        self.tiles, self.layers = TilesPanel(self), LayersPanel(desk)
        self.history, self.minimap = HistoryPanel(desk), Minimap(desk)
        self.minimap.aimed.connect(self.canvas.center_on)
        panels = {
            "Tool": self.options,
            "Palette": self.art_palette,
            "Start": self.start,
            "Inspector": self.inspector,
            "Light": self.light,
            "Tiles": self.tiles,
            "Layers": self.layers,
            "History": self.history,
            "Map": self.minimap,
        }
        self.docks = Docks(self, panels)
        for dock in self.docks.docks.values():
            dock.visibilityChanged.connect(desk.refresh_soon)

        self.files, self.art, self.exports = Files(self), ArtKeeper(self), Exports(self)
        self.safety = Safety(self)
        self.commands = Commands(self, MENUS)
        add_toolbars(self)
        self.time_bar.play_with(self.commands["Play the day"])
        # Everywhere else, Tab moves between controls.
        self.removeAction(self.commands["Hide panels"])
        self.canvas.addAction(self.commands["Hide panels"])
        self.commands["Hide panels"].setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.docks.recall()
        self.canvas.setFocus()
        desk.touched.connect(self._follow)
        desk.faulted.connect(self._show_fault)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter or Esc in any panel comes back to the canvas."""
        if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.canvas.setFocus()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        spot = self.canvas.mapFrom(self, event.position())
        at = self.canvas.camera.to_picture(spot.x(), spot.y())
        on_canvas = self.canvas.rect().contains(spot.toPoint())
        # After the drop is over, so that a question does not hold up the program it came from.
        QTimer.singleShot(0, self, lambda: self._take(paths, at if on_canvas else None))
        event.accept()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.desk.lent or not self.files.may_leave():
            event.ignore()
            return
        self.desk.set_display(playing=False, walking=False)
        self.files.close(self.files.session)
        self.docks.remember()
        self.canvas.release()

    def _take(self, paths: list[Path], at: tuple[float, float] | None) -> None:
        with self.desk.guarded():
            if worlds := [path for path in paths if path.suffix.lower() in SUFFIXES]:
                self.files.open(worlds[0])
            elif not self.desk.busy:
                self.art.take(paths, at)

    def _follow(self, topic: str) -> None:
        """Brings up the panel that edits what was just chosen."""
        desk = self.desk
        if topic == "subject" or (topic == "selection" and len(desk.workspace.selection)):
            self.docks.bring_up("Inspector")
        elif topic == "key" and desk.key is not None:
            self.docks.bring_up("Light")

    def _show_fault(self, summary: str, details: str) -> None:
        title, advice = "Something went wrong", "The edit was undone, and the world can be saved."
        offers = {"Details…": lambda: prompts.tell(self, title, f"{summary}\n\n{advice}", details)}
        self.banners.post("fault", f"{title}. {advice} {summary}", offers)
