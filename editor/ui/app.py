"""Starts the editor."""

import gc
import os
import signal
import sys

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QOpenGLContext, QSurfaceFormat
from PySide6.QtWidgets import QApplication

from editor.document.errors import Error
from editor.document.world import World
from editor.formats.opening import HeadStart
from editor.ui import prompts, theme
from editor.ui.offscreen import core_format
from editor.ui.window import MainWindow

_NO_OPENGL = (
    "This machine's graphics driver does not offer it. Update the driver; or on Linux install "
    "Mesa, whose software renderer is enough (libgl1-mesa-dri on Debian and Ubuntu)."
)


def prepare() -> None:
    """What must be set before the application exists."""
    sys.setswitchinterval(0.001)  # Beside a job, the window waits this long for each callback.
    gc.set_threshold(30_000, 5)  # Or a frame's lamps would be aged into a full sweep every second.
    form = core_format()
    form.setStencilBufferSize(8)  # QPainter fills polygons with it.
    QSurfaceFormat.setDefaultFormat(form)
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontCreateNativeWidgetSiblings)
    QApplication.setApplicationName("Gloaming")
    QApplication.setDesktopFileName("gloaming")


def main(begun: HeadStart) -> int:
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, screens)):
        raise Error("the editor needs a display; `gloaming render` works without one")
    prepare()
    application = QApplication(sys.argv[:1])
    theme.apply(application)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # The journal keeps what was not saved.
    if not _has_opengl():
        print(f"gloaming: OpenGL 3.3 is needed. {_NO_OPENGL}", file=sys.stderr)
        prompts.tell(None, "Gloaming needs OpenGL 3.3", _NO_OPENGL)
        return 1

    window = MainWindow(World(2048, 2048))
    sys.excepthook = lambda kind, error, trace: window.desk.report(error)
    window.files.start(begun)
    gc.freeze()  # Or each full sweep would go through all that start-up made.
    gc.enable()
    QTimer.singleShot(0, window.safety.offer_recovery)
    return application.exec()


def _has_opengl() -> bool:
    context = QOpenGLContext()
    return context.create() and not context.isOpenGLES() and context.format().version() >= (3, 3)
