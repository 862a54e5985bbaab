"""Questions and messages that wait for an answer. Their text is never read as markup."""

from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QInputDialog, QMessageBox, QWidget

IMAGES = "Images (*.png *.jpg *.jpeg *.webp *.gif *.bmp *.tga)"


def settings() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "gloaming", "window")


def run(dialog: QDialog) -> bool:
    """Whether a dialog was accepted. It can be read until the event loop next turns."""
    accepted = bool(dialog.exec())
    dialog.deleteLater()
    return accepted


def ask(parent: QWidget | None, title: str, text: str, *answers: str, details: str = "") -> str:
    """The answer chosen. Enter gives the first and Esc the last."""
    box = QMessageBox(parent, text=title, informativeText=text, detailedText=details)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setWindowTitle("Gloaming")
    box.setStyleSheet("#qt_msgbox_label { font-weight: bold; min-width: 380px }")
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.ActionRole) for answer in answers]
    box.setDefaultButton(buttons[0])
    box.setEscapeButton(buttons[-1])
    run(box)
    return next((made.text() for made in buttons if made is box.clickedButton()), answers[-1])


def tell(parent: QWidget | None, title: str, text: str, details: str = "") -> None:
    ask(parent, title, text, "OK", details=details)


def name(parent: QWidget, title: str, initial: str = "") -> str:
    """A name that the user types, or "" if cancelled."""
    text, accepted = QInputDialog.getText(parent, title, "Name", text=initial)
    return text.strip() if accepted else ""


def file_to_open(parent: QWidget, title: str, kinds: str) -> Path | None:
    return _one_chosen(_dialog(parent, title, kinds, QFileDialog.FileMode.ExistingFile))


def files_to_open(parent: QWidget, title: str, kinds: str) -> list[Path]:
    paths = _chosen(_dialog(parent, title, kinds, QFileDialog.FileMode.ExistingFiles))
    return [path for path in paths if not path.is_dir()]


def folder(parent: QWidget, title: str) -> Path | None:
    return _one_chosen(_dialog(parent, title, "", QFileDialog.FileMode.Directory))


def file_to_save(parent: QWidget, title: str, kinds: str, suggestion: Path) -> Path | None:
    dialog = _dialog(parent, title, kinds, QFileDialog.FileMode.AnyFile)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suggestion.suffix)
    dialog.selectFile(str(suggestion))
    return _one_chosen(dialog)


def _dialog(parent: QWidget, title: str, kinds: str, mode: QFileDialog.FileMode) -> QFileDialog:
    dialog = QFileDialog(parent, title, str(settings().value("folder", str(Path.cwd()))), kinds)
    dialog.setFileMode(mode)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly, mode == QFileDialog.FileMode.Directory)
    return dialog


def _one_chosen(dialog: QFileDialog) -> Path | None:
    """When a whole path is typed, Qt's own dialog lists a folder on the way to it first."""
    return next(reversed(_chosen(dialog)), None)


def _chosen(dialog: QFileDialog) -> list[Path]:
    paths = [Path(name) for name in dialog.selectedFiles()] if run(dialog) else []
    if paths:
        settings().setValue("folder", str(paths[-1].parent))
    return paths
