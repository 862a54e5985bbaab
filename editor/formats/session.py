"""One open world, with its file and its journal."""

import os
from contextlib import suppress

from editor.document.arguments import PathLike
from editor.document.errors import Error
from editor.document.progress import Progress, silently
from editor.document.world import World
from editor.formats.atomic import real_path
from editor.formats.journal import Journal, Origin, Unsaved
from editor.formats.world_file import digest, read_world, write_world


class Session:
    def __init__(self, world: World, path: PathLike | None = None, title: str = "Untitled") -> None:
        """With no path, as for a new world, a sample or an import, `title` names it until saved."""
        self.world = world
        self.path = None if path is None else real_path(path)
        self.journal = Journal()
        self._title = title
        self._seen: tuple[object, tuple[int, int] | None] = None, None  # A file status, its digest.
        self._restart_journal()

    @staticmethod
    def open(path: PathLike, progress: Progress = silently) -> "Session":
        return Session(read_world(path, progress=progress), path)

    @staticmethod
    def recover(work: Unsaved, progress: Progress = silently) -> "Session":
        """Takes over one of `unsaved_work()`. Its old journal goes once the new one is on disk."""
        with work.claimed():
            world = work.read(World, progress)
            progress(1)  # The last chance to stop: from here on, the work changes hands.
            if work.path and work.origin.digest:
                world.digests[work.path] = work.origin.digest
            session = Session(world, work.path, work.title)
            safe = session.journal.flush()
        if safe:
            with suppress(Error):
                work.discard()
        return session

    @property
    def title(self) -> str:
        return self.path.stem if self.path else self._title

    @property
    def modified(self) -> bool:
        """Whether closing would lose anything: there are unsaved edits, or the file has gone."""
        gone = self.path is not None and not os.path.lexists(self.path)
        return self.world.history.modified or gone

    def changed_on_disk(self) -> bool:
        """Whether the file holds other bytes than were last read or written. Cheap to poll."""
        if self.path is None:
            return False
        try:
            status = self.path.stat()
            stamp = status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
            if stamp != self._seen[0]:
                self._seen = stamp, digest(self.path)
        except OSError:
            return False
        return self._seen[1] not in (None, self.world.digests.get(self.path))

    def save(self, overwrite: bool = False, progress: Progress = silently) -> None:
        """Raises ChangedOnDisk if someone else has written the file, unless `overwrite`."""
        if self.path is None:
            raise Error(f"{self.title} has no file yet")
        self.save_as(self.path, overwrite, progress)

    def save_as(
        self, path: PathLike, overwrite: bool = False, progress: Progress = silently
    ) -> None:
        """Replaces any other file there. The world's own file is guarded as in `save`."""
        if self.world.history.busy:
            raise Error("cannot save in the middle of an edit")
        real = real_path(path)
        self.journal.flush()  # A journal that outlives a crash here is then as new as the file.
        write_world(self.world, path, overwrite or real != self.path, progress)
        self.path, self._seen = real, (None, None)
        self._restart_journal()

    def reload(self, progress: Progress = silently) -> None:
        """Puts a new world in place of `world`. If the file cannot be read, nothing changes."""
        if self.path is None:
            raise Error(f"{self.title} has no file yet")
        self.world, self._seen = read_world(self.path, progress=progress), (None, None)
        self._restart_journal()

    def close(self) -> None:
        """Lets go of any unsaved work."""
        self.journal.close()

    def _restart_journal(self) -> None:
        path = self.path
        title = os.fsencode(self.title).decode(errors="replace")
        known = (os.fsencode(path), self.world.digests.get(path)) if path else (None, None)
        self.journal.follow(self.world, Origin(title, *known))
