"""Work that goes on between events."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

Work = Callable[[], object]


class Turns(QObject):
    """One piece runs in each turn of the event loop, so that their waits do not add up."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._waiting: dict[Work, None] = {}
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._take)

    def ask(self, work: Work) -> None:
        """It runs once, however often it is asked for meanwhile."""
        self._waiting[work] = None
        if not self._timer.isActive():
            self._timer.start()

    def withdraw(self, work: Work) -> None:
        self._waiting.pop(work, None)

    def _take(self) -> None:
        if work := next(iter(self._waiting), None):
            self.withdraw(work)
            self._go_on()  # The work may run a dialog.
            work()
            self._go_on()  # Now behind the timers that fell due meanwhile.

    def _go_on(self) -> None:
        if self._waiting:
            self._timer.start()
