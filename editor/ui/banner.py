"""News that can wait for an answer, in strips above the canvas."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QFrame, QWidget

from editor.ui.widgets import ElidedLabel, button, column, icon_button, row


class Banner(QFrame):
    def __init__(
        self, text: str, offers: Mapping[str, Callable[[], object]], close: Callable[[], object]
    ) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.label = ElidedLabel()
        self.label.setText(text)
        self.buttons = {title: button(title, run) for title, run in offers.items()}
        layout = row(self.label, *self.buttons.values(), icon_button("close", "Dismiss", close))
        layout.setContentsMargins(10, 4, 4, 5)
        layout.setStretch(0, 1)
        self.setLayout(layout)


class Banners(QWidget):
    """One for each subject at most."""

    def __init__(self) -> None:
        super().__init__()
        self.shown: dict[str, Banner] = {}
        self._stack = column(spacing=0)
        self.setLayout(self._stack)

    def post(self, subject: str, text: str, offers: Mapping[str, Callable[[], object]]) -> None:
        if subject not in self.shown or self.shown[subject].label.text() != text:
            self.withdraw(subject)
            self.shown[subject] = Banner(text, offers, lambda: self.withdraw(subject))
            self._stack.addWidget(self.shown[subject])

    def withdraw(self, subject: str) -> None:
        if banner := self.shown.pop(subject, None):
            banner.hide()
            banner.deleteLater()
