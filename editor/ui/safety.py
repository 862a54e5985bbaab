"""Offers work back after a crash, and notices when the open file changes on disk."""

from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from editor.document.errors import Error
from editor.document.progress import Cancelled, Progress
from editor.formats.journal import Unsaved, unsaved_work
from editor.formats.opening import make_ready
from editor.formats.session import Session
from editor.ui import prompts

if TYPE_CHECKING:
    from editor.ui.window import MainWindow

_POLL_MS = 800
_PATIENCE_SECONDS = 0.03


class Safety(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._files, self._banners = window, window.files, window.banners
        self._reported: object = None  # The state of the file that the user has been told of.
        self._problem: str | None = None
        self._reader = ThreadPoolExecutor(1, "file check")
        timer = QTimer(self, interval=_POLL_MS)
        timer.timeout.connect(self.check)
        timer.start()

    def offer_recovery(self) -> None:
        """The newest first. What is dismissed is offered again at the next start."""
        self._banners.withdraw("recovery")
        if found := unsaved_work():
            work, more = found[0], f" ({len(found) - 1} more after it)" if found[1:] else ""
            text = f"Unsaved work on {work.title} was kept, from {work.when:%d %b %H:%M}{more}."
            offers = {
                "Recover": lambda: self._recover(work),
                "Discard…": lambda: self._discard(work),
            }
            self._banners.post("recovery", text, offers)

    def check(self) -> None:
        session = self._files.session
        if self._window.desk.busy or QApplication.activeModalWidget():
            return
        if (problem := session.journal.problem) != self._problem:
            self._problem = problem
            self._banners.withdraw("journal")
            if problem:
                text = f"A crash now would lose your edits. {problem}"
                self._banners.post("journal", text, {"Save": self._files.save})
        try:
            changed = self._reader.submit(session.changed_on_disk).result(_PATIENCE_SECONDS)
        except TimeoutError:  # A large file is being read. The next look will find that done.
            return
        if not changed:
            self._banners.withdraw("disk")
        elif (
            session.path
            and (state := (session.path, session.path.stat().st_mtime_ns)) != self._reported
        ):
            self._reported = state
            if session.modified:
                text = f"{session.path.name} has changed on disk, and so has the world here."
                offers = {"Save mine as…": self._files.save_as, "Take the disk's": self._reload}
                self._banners.post("disk", text, offers)
            else:
                self._reload()

    def _reload(self) -> None:
        try:
            self._files.reload()
        except (Error, Cancelled) as error:
            text = f"The file has changed on disk, and was not reloaded. {error}"
            self._banners.post("disk", text, {"Try again": self._reload})
        else:
            self._banners.withdraw("disk")

    def _recover(self, work: Unsaved) -> None:
        def recover(progress: Progress) -> Session:
            session = Session.recover(work, progress)
            make_ready(session.world)
            return session

        if self._files.may_leave():
            with self._files.telling(f"{work.title} could not be recovered"):
                self._files.adopt(self._window.desk.job("Recovering", recover))
            self.offer_recovery()

    def _discard(self, work: Unsaved) -> None:
        question = f"Discard the unsaved work on {work.title}?", "This cannot be undone."
        if prompts.ask(self._window, *question, "Discard", "Cancel") == "Discard":
            with self._files.telling("The work could not be discarded"):
                work.discard()
            self.offer_recovery()
