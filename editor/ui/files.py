"""New, Open and Save, and the questions that keep work from being lost."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from editor.document.errors import Error
from editor.document.progress import Cancelled, Progress
from editor.document.world import World
from editor.formats import registry
from editor.formats.gather import gather
from editor.formats.opening import HeadStart, make_ready, open_world
from editor.formats.session import Session
from editor.formats.world_file import ChangedOnDisk
from editor.ui import prompts, recent
from editor.ui.jobs import run_job
from editor.ui.widgets import spoken
from resources import DEFAULT_SAMPLE

if TYPE_CHECKING:
    from editor.ui.window import MainWindow

SUFFIXES = (".world", *(suffix for it in registry.IMPORTERS for suffix in it.suffixes))


class Files:
    """Whatever fails here is told to the user, and leaves the open world as it was."""

    def __init__(self, window: "MainWindow") -> None:
        self._window, self._desk = window, window.desk
        self.session = Session(window.desk.world)
        self._show_title()
        self._desk.touched.connect(self._touched)

    def start(self, begun: HeadStart) -> None:
        """Shows the window on a file, or failing that on the sample."""
        if not self._open(begun.path, begun.finish) and begun.path != DEFAULT_SAMPLE:
            self.open(DEFAULT_SAMPLE)
        self._window.show()

    def new(self) -> None:
        from editor.ui.dialogs.size import new_dialog

        if self.may_leave():
            prompts.run(new_dialog(self._window, lambda world: self.adopt(Session(world))))

    def browse(self) -> None:
        kinds = f"Worlds and maps ({' '.join('*' + suffix for suffix in SUFFIXES)});;All files (*)"
        if path := prompts.file_to_open(self._window, "Open", kinds):
            self.open(path)

    def open(self, path: Path) -> bool:
        """A sample opens as an untitled copy, and a map is imported."""
        return self.may_leave() and self._open(path, partial(open_world, path))

    def _open(self, path: Path, read: Callable[[Progress], World]) -> bool:
        sample, importer = path in recent.samples(), registry.importer_for(path)
        with self.telling(f"{path.name} could not be opened"):
            title = spoken(path.stem) if sample else path.stem

            def load(progress: Progress) -> Session:
                world = read(progress)
                if not sample:
                    recent.note(path)
                return Session(world, None if sample or importer else path, title)

            self.adopt(self._desk.job(f"Opening {path.name}", load))
            if importer:
                self._window.tiles.welcome()
            return True
        return False

    def save(self) -> bool:
        return self._write(self.session.path) if self.session.path else self.save_as()

    def save_as(self) -> bool:
        suggestion = self.session.path or Path(f"{self.session.title}.world")
        path = prompts.file_to_save(self._window, "Save as", "Worlds (*.world)", suggestion)
        return path is not None and self._write(path)

    def reload(self) -> None:
        """The view stays where it is."""
        canvas = self._window.canvas
        center = canvas.camera.center

        def load(progress: Progress) -> None:
            self.session.reload(progress)
            make_ready(self.session.world)

        self._desk.job(f"Reloading {self.session.title}", load)
        self._desk.open(self.session.world)
        canvas.center_on(*center)
        self._desk.noticed.emit("Reloaded from disk")

    def import_again(self) -> None:
        with self.telling("The map could not be imported again"):
            self._desk.workspace.job(
                "Importing", partial(registry.import_again, self._desk.world, None)
            )
            self._desk.noticed.emit("Imported again")

    def gather(self) -> None:
        if folder := prompts.folder(
            self._window, "Choose an empty folder for the world and its art"
        ):
            with self.telling("The world could not be gathered"):
                work = partial(gather, self._desk.world, folder, self.session.title)
                if left_out := self._desk.job("Gathering", work):
                    prompts.tell(self._window, "Some art was left out", "\n".join(left_out[:12]))
                self._desk.noticed.emit(f"Gathered into {folder}")

    def may_leave(self) -> bool:
        """Whether the open world is saved, or the user lets its edits go."""
        self._desk.driver.release()
        if not self.session.modified:
            return True
        question = f"Save the changes to {self.session.title}?", "Otherwise they will be lost."
        answer = prompts.ask(self._window, *question, "Save", "Discard", "Cancel")
        return self.save() if answer == "Save" else answer == "Discard"

    def adopt(self, session: Session) -> None:
        self._desk.open(session.world)
        old, self.session = self.session, session
        self._desk.touched.emit("file")
        self.close(old)

    def close(self, session: Session) -> None:
        """Its journal may be in the middle of a long write."""
        run_job(self._window, "Closing", lambda _: session.close(), stoppable=False)

    @contextmanager
    def telling(self, title: str) -> Iterator[None]:
        try:
            with suppress(Cancelled):
                yield
        except Error as error:
            prompts.tell(self._window, title, str(error))

    def _write(self, path: Path, overwrite: bool = False) -> bool:
        def save(progress: Progress) -> None:
            self.session.save_as(path, overwrite, progress)
            recent.note(path)

        with self.telling(f"{path.name} was not saved"):
            try:
                self._desk.job(f"Saving {path.name}", save)
            except ChangedOnDisk:
                question = f"{path.name} has changed on disk", "Overwriting it loses those changes."
                answer = prompts.ask(self._window, *question, "Save as…", "Overwrite", "Cancel")
                if answer == "Overwrite":
                    return self._write(path, overwrite=True)
                return answer != "Cancel" and self.save_as()
            self._desk.touched.emit("file")
            self._desk.noticed.emit(f"Saved {path}")
            return True
        return False

    def _touched(self, topic: str) -> None:
        if topic in ("history", "file", "world"):
            self._show_title()

    def _show_title(self) -> None:
        mark = " •" if self._desk.world.history.modified else ""
        self._window.setWindowTitle(f"{self.session.title}{mark} - Gloaming")
