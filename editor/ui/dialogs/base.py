"""What the dialogs have in common."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QWidget

from editor.document.errors import Error
from editor.document.progress import Cancelled
from editor.ui.widgets import Part, column, finish_typing, label


class Dialog(QDialog):
    """It stays open, and says why, if `apply` refuses what was entered."""

    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(360)
        self.problem = label(role="warning", wrap=True)
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.go = self.buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    def fill(self, *parts: Part) -> None:
        self.setLayout(column(*parts, self.problem, self.buttons, margin=14, spacing=10))
        self.problem.hide()
        self.go.setDefault(True)

    def showEvent(self, event: QShowEvent) -> None:
        """Typing replaces the first field."""
        super().showEvent(event)
        if first := self.findChild(QLineEdit):
            first.selectAll()

    def complain(self, error: Error) -> None:
        self.problem.setText(str(error))
        self.problem.show()

    def apply(self) -> None:
        raise NotImplementedError

    def accept(self) -> None:
        finish_typing(self)
        try:
            self.apply()
        except Cancelled:
            return
        except Error as error:
            self.complain(error)
        else:
            super().accept()
