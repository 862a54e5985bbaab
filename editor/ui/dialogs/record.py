"""A dialog that asks for the fields of any record."""

from collections.abc import Callable, Collection
from typing import Generic, TypeVar

from PySide6.QtWidgets import QWidget

from editor.document.fields import Record, checked
from editor.ui.desk import Desk
from editor.ui.dialogs.base import Dialog
from editor.ui.forms.form import Form
from editor.ui.widgets import label

R = TypeVar("R", bound=Record)


class RecordDialog(Dialog, Generic[R]):
    def __init__(
        self,
        parent: QWidget,
        desk: Desk | None,
        heading: tuple[str, str, str],
        record: R,
        use: Callable[[R], object],
        skip: Collection[str] = (),
    ) -> None:
        """`heading` is the title, a line of explanation and the button's verb."""
        title, note, verb = heading
        super().__init__(parent, title, verb)
        self._kind, self._use = type(record), use
        self.form = Form(type(record), desk, skip)
        self.form.show_value(record)
        self.fill(label(title, "title"), label(note, "dim", wrap=True), self.form, None)

    def apply(self) -> None:
        self._use(checked(self.form.record, self._kind, self.windowTitle()))
