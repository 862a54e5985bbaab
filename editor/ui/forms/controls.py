"""One control for each kind of value."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QPoint, QRect, Qt, Signal, SignalInstance
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import (
    QCheckBox,
    QColorDialog,
    QComboBox,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from editor.document.artwork.art import color_bytes
from editor.document.artwork.library import BUILTIN
from editor.ui import prompts
from editor.ui.forms.number import NumberEdit, Scale
from editor.ui.widgets import button, column, icon_button, literal, row, tip

MIXED: Any = object()  # Shown where the things being edited disagree.

Choices = Callable[[], Mapping[Any, str]]  # Values, and their names on screen.


class Control(QWidget):
    edited = Signal(object)  # By the user, never by `show_value`.
    held = Signal(bool)  # Brackets the edits of one drag.
    abandoned = Signal(object)  # The held edits are to be taken back, to this value.
    wide = False  # It goes beneath its label.

    def __init__(self, layout: QLayout, focus: QWidget | None = None) -> None:
        super().__init__()
        self.setLayout(layout)
        if focus:
            self.setFocusProxy(focus)

    def show_value(self, value: Any) -> None:
        raise NotImplementedError


class Number(Control):
    def __init__(self, scale: Scale) -> None:
        self.edit = NumberEdit(scale)
        super().__init__(row(self.edit), self.edit)
        self.edit.edited.connect(self.edited)
        self.edit.held.connect(self.held)
        self.edit.abandoned.connect(self.abandoned)

    def show_value(self, value: Any) -> None:
        self.edit.show_value(None if value is MIXED else value)


class Switch(Control):
    def __init__(self) -> None:
        self.box = QCheckBox()
        super().__init__(row(self.box), self.box)
        self.box.clicked.connect(self._clicked)

    def show_value(self, value: Any) -> None:
        self.box.setTristate(value is MIXED)
        known = Qt.CheckState.Checked if value else Qt.CheckState.Unchecked
        self.box.setCheckState(Qt.CheckState.PartiallyChecked if value is MIXED else known)

    def _clicked(self, checked: bool) -> None:
        self.show_value(checked)
        self.edited.emit(checked)


class Text(Control):
    def __init__(self) -> None:
        self.edit = QLineEdit()
        super().__init__(row(self.edit), self.edit)
        self.edit.editingFinished.connect(self._finished)

    def show_value(self, value: Any) -> None:
        self.edit.setPlaceholderText("mixed" if value is MIXED else "")
        if not (self.edit.hasFocus() and self.edit.isModified()):
            self.edit.setText("" if value is MIXED else value)

    def _finished(self) -> None:
        if self.edit.isModified():
            self.edit.setModified(False)
            self.edited.emit(self.edit.text())


class Choice(Control):
    def __init__(self, choices: Choices) -> None:
        self.box = QComboBox(placeholderText="mixed", maxVisibleItems=20, minimumContentsLength=4)
        self.box.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        # Scrolling a panel past it must not change it.
        self.box.wheelEvent = lambda event: event.ignore()  # type: ignore[method-assign]
        super().__init__(row(self.box), self.box)
        self._choices = choices
        self._listed: dict[Any, str] = {}
        self.box.activated.connect(lambda index: self.edited.emit(list(self._listed)[index]))

    def show_value(self, value: Any) -> None:
        if (choices := dict(self._choices())) != self._listed:
            self._listed = choices
            self.box.clear()
            self.box.addItems(list(choices.values()))
        self.box.setCurrentIndex(list(self._listed).index(value) if value in choices else -1)


class Several(Control):
    """Any number of names out of a list."""

    def __init__(self, choices: Choices) -> None:
        self.button = _squeezable(button("", self._offer))
        super().__init__(row(self.button), self.button)
        self._choices = choices
        self._chosen: tuple[str, ...] = ()

    def show_value(self, value: Any) -> None:
        self._chosen = () if value is MIXED else tuple(value)
        self.button.setText(f"{len(self._chosen)} chosen" if self._chosen else "None")
        self.button.setToolTip(tip(", ".join(self._chosen) or "None"))

    def _offer(self) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for name in self._choices():
            action = menu.addAction(literal(name))
            action.setCheckable(True)
            action.setChecked(name in self._chosen)
            action.triggered.connect(lambda _=False, name=name: self._toggle(name))
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _toggle(self, name: str) -> None:
        self.show_value(sorted(set(self._chosen) ^ {name}))
        self.edited.emit(self._chosen)


class Swatch(Control):
    def __init__(self) -> None:
        self.button = _squeezable(button("", self._pick))
        super().__init__(row(self.button), self.button)
        self._color = "#ffffff"

    def show_value(self, value: Any) -> None:
        self._color = "#ffffff" if value is MIXED else value
        chip = QPixmap(32, 32)
        chip.fill(QColor(*color_bytes(self._color).tolist()))
        self.button.setIcon(QIcon() if value is MIXED else QIcon(chip))
        self.button.setText("mixed" if value is MIXED else f" {value}")

    def _pick(self) -> None:
        before = self._color
        dialog = QColorDialog(self)
        dialog.setOption(QColorDialog.ColorDialogOption.ShowAlphaChannel)
        dialog.setCurrentColor(QColor(*color_bytes(before).tolist()))
        dialog.currentColorChanged.connect(self._preview)
        # Over its own panel, to leave the preview in sight.
        place, room = QRect(QPoint(), dialog.sizeHint()), self.window().geometry()
        place.moveCenter(self.mapToGlobal(self.rect().center()))
        left = max(min(place.left(), room.right() - place.width()), room.left())
        dialog.move(left, max(min(place.top(), room.bottom() - place.height()), room.top()))
        self.held.emit(True)
        if not prompts.run(dialog):
            self.show_value(before)
            self.abandoned.emit(before)
        self.held.emit(False)

    def _preview(self, color: QColor) -> None:
        self.show_value(color.name() + f"{color.alpha():02x}".removesuffix("ff"))
        self.edited.emit(self._color)


class ImageLink(Control):
    def __init__(self) -> None:
        self.button = _squeezable(button("", self._browse))
        self._clear = icon_button("close", "Use no image", lambda: self.edited.emit(""))
        super().__init__(row(self.button, self._clear), self.button)

    def show_value(self, value: Any) -> None:
        link = "" if value is MIXED else value
        name = Path(link.removeprefix(BUILTIN)).name or "Choose…"
        self.button.setText(
            literal(self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, 104))
        )
        self.button.setToolTip(tip(link or "Choose an image"))
        self._clear.setVisible(bool(link))

    def _browse(self) -> None:
        if path := prompts.file_to_open(self, "Choose an image", prompts.IMAGES):
            self.edited.emit(str(path))


class Group(Control):
    """A tuple: a point, a range, a rectangle."""

    def __init__(self, parts: Sequence[Control]) -> None:
        super().__init__(row(*parts), parts[0])
        self.parts = parts
        self.wide = len(parts) > 2
        self._values: Any = MIXED
        for index, part in enumerate(parts):
            part.edited.connect(partial(self._pass_on, self.edited, index))
            part.abandoned.connect(partial(self._pass_on, self.abandoned, index))
            part.held.connect(self.held)

    def show_value(self, value: Any) -> None:
        self._values = value
        for index, part in enumerate(self.parts):
            part.show_value(MIXED if value is MIXED else value[index])

    def _pass_on(self, signal: SignalInstance, index: int, value: object) -> None:
        values = [value] * len(self.parts) if self._values is MIXED else list(self._values)
        values[index] = value
        self.show_value(tuple(values))
        signal.emit(self._values)


class Optional(Control):
    """A value that may be None. Switched on, it takes `initial()` or the last one it had."""

    def __init__(self, inner: Control, initial: Callable[[], object]) -> None:
        self.switch, self.inner = Switch(), inner
        layout = column(self.switch, inner) if inner.wide else row(self.switch, inner)
        layout.setStretch(1, 1)
        super().__init__(layout, self.switch)
        self.wide = inner.wide
        self.initial = initial
        self._last: object = None
        self.switch.edited.connect(self._switched)
        inner.edited.connect(self.edited)
        inner.held.connect(self.held)
        inner.abandoned.connect(self.abandoned)

    def show_value(self, value: Any) -> None:
        present = value is not None and value is not MIXED
        self.switch.show_value(value if value is MIXED else present)
        self.inner.setVisible(present)
        if present:
            self._last = value
            self.inner.show_value(value)

    def _switched(self, on: bool) -> None:
        value = (self._last or self.initial()) if on else None
        self.show_value(value)
        self.edited.emit(value)


def _squeezable(made: QPushButton) -> QPushButton:
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    made.setStyleSheet("padding: 3px 5px; text-align: left")
    made.setMinimumWidth(100)
    return made
