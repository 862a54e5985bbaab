"""Keeps unsaved work in the user's data folder, so that a crash loses none of it.

A journal is a run of checksummed frames: where the world came from, the whole world, and then one
delta for each step that is finished, undone or redone. It needs no other file to be read back.
"""

import os
import secrets
import struct
import zlib
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

import msgspec
import platformdirs

from editor.document.document import Document
from editor.document.errors import Error
from editor.document.progress import Progress, silently
from editor.document.store.events import Signal
from editor.document.store.history import Step
from editor.formats.atomic import explained
from editor.formats.delta import LAYOUT, Buffer, Delta, replay
from editor.formats.native.layout import D, blank

if TYPE_CHECKING:
    from filelock import BaseFileLock

_HEADER = struct.Struct("<QI?")  # The payload's length and CRC-32, and whether work is unsaved.


class Origin(msgspec.Struct, frozen=True):
    title: str
    path: bytes | None  # The world's file, and its digest when it was last read or written.
    digest: tuple[int, int] | None
    arrays: str = LAYOUT

    def encode(self) -> list[Buffer]:
        return [msgspec.msgpack.encode(self)]


def folder() -> Path:
    return platformdirs.user_data_path("gloaming", appauthor=False) / "journals"


class Journal:
    """Follows one world at a time. All writing happens on a thread of its own."""

    def __init__(self) -> None:
        self.file = folder() / f"{secrets.token_hex(8)}.journal"
        self.problem: str | None = None  # Why the latest edits are not on disk.
        self.failed: Signal[str] = Signal()  # Once for each outage, from the writing thread.
        self._writer = ThreadPoolExecutor(1, "journal")
        self._world: Document | None = None
        self._known_names = 0
        self._waiting: deque[tuple[Origin | Delta, bool]] = deque()
        self._lock: BaseFileLock | None = None
        self._length = 0

    def follow(self, world: Document, origin: Origin) -> None:
        """Starts afresh from a world as it is now. Nothing is written until it has unsaved work."""
        self._forget()
        self._world, self._known_names = world, len(world.objects.sprite_names)
        self._waiting += [(origin, False), (Delta.of_all(world), world.history.modified)]
        world.history.moved.connect(self._record)
        if world.history.modified:
            self._writer.submit(self._write_waiting)

    def flush(self) -> bool:
        """Waits for the writing thread. Tells whether every finished step is on disk."""
        self._writer.submit(self._write_waiting if self.problem else lambda: None).result()
        return self.problem is None

    def close(self) -> None:
        """Deletes the journal: its work is saved, or the user has let it go."""
        if self._world is not None:
            self._forget()
            self._writer.shutdown()

    def _record(self, step: Step) -> None:
        assert self._world is not None
        delta = Delta.of_edits(self._world, step.edits, self._known_names)
        self._known_names += len(delta.names)
        self._waiting.append((delta, self._world.history.modified))
        self._writer.submit(self._write_waiting)

    def _forget(self) -> None:
        if self._world is not None:
            self._world.history.moved.disconnect(self._record)
            self._writer.submit(self._delete).result()
            self._world = None

    def _write_waiting(self) -> None:
        """What cannot be written stays waiting, and is tried again with the next step."""
        try:
            if self._waiting:
                with explained(self.file, "keep unsaved work safe"):
                    self._append()
        except Exception as error:  # On this thread, anything not reported here would go unseen.
            first, self.problem = self.problem is None, str(error)
            if first:
                self.failed.emit(self.problem)
        else:
            self.problem = None

    def _append(self) -> None:
        if self._lock is None:
            self.file.parent.mkdir(0o700, parents=True, exist_ok=True)
            self._lock = _take_lock(self.file)
        self.file.touch(0o600)
        frames = self._waiting.copy()
        with self.file.open("r+b") as file:
            if file.seek(0, os.SEEK_END) < self._length:
                raise OSError("the journal was removed: save the world to start a new one")
            file.truncate(file.seek(self._length))
            for content, unsaved in frames:
                buffers, checksum = content.encode(), 0
                for buffer in buffers:
                    checksum = zlib.crc32(buffer, checksum)
                file.write(_HEADER.pack(sum(map(len, buffers)), checksum, unsaved))
                file.writelines(buffers)
            file.flush()
            os.fsync(file.fileno())
            self._length = file.tell()
        for _ in frames:
            self._waiting.popleft()

    def _delete(self) -> None:
        self._waiting.clear()
        if self._lock is not None:
            _remove(self.file, self._lock)
        self._lock, self._length, self.problem = None, 0, None


@dataclass(frozen=True)
class Unsaved:
    """Work that an editor left behind."""

    file: Path
    origin: Origin
    when: datetime

    @property
    def title(self) -> str:
        return self.origin.title

    @property
    def path(self) -> Path | None:
        return None if self.origin.path is None else Path(os.fsdecode(self.origin.path))

    @contextmanager
    def claimed(self) -> Iterator["BaseFileLock"]:
        """Keeps other editors from recovering or discarding it meanwhile."""
        with explained(self.file, "recover"):
            lock = _take_lock(self.file)
            try:
                yield lock
            finally:
                lock.release()

    def read(self, kind: type[D], progress: Progress = silently) -> D:
        """The world up to the last whole frame."""
        if self.origin.arrays != LAYOUT:
            raise Error(f"{self.file}: only the release of Gloaming that wrote this can recover it")
        world = blank(kind)
        with explained(self.file, "recover"), self.file.open("rb") as file:
            frames = _frames(file)[1:]
            for number, frame in enumerate(frames):
                progress(number / len(frames))
                if (payload := frame.payload(file)) is not None:
                    replay(world, payload)
                elif number:
                    break
                else:
                    raise Error(f"{self.file}: the journal is damaged")
        world.history.mark_unsaved()
        return world

    def discard(self) -> None:
        with self.claimed() as lock:
            _remove(self.file, lock)


def unsaved_work() -> list[Unsaved]:
    """Newest first. Leaves running editors' journals alone, and removes those with no work."""
    found = []
    for path in folder().glob("*.journal"):
        with suppress(OSError):
            lock = _take_lock(path)
            try:
                with path.open("rb") as file:
                    frames = _frames(file)
                    origin = frames[0].payload(file) if frames and frames[-1].unsaved else None
                if origin is None:
                    _remove(path, lock)
                else:
                    when = datetime.fromtimestamp(path.stat().st_mtime)
                    found.append(Unsaved(path, msgspec.msgpack.decode(origin, type=Origin), when))
            finally:
                lock.release()
    return sorted(found, key=lambda work: work.when, reverse=True)


class _Frame(NamedTuple):
    start: int
    length: int
    checksum: int
    unsaved: bool

    def payload(self, file: BinaryIO) -> bytes | None:
        file.seek(self.start)
        payload = file.read(self.length)
        return payload if zlib.crc32(payload) == self.checksum else None


def _frames(file: BinaryIO) -> list[_Frame]:
    """Those that are all there. A crash may leave a torn one at the end, or a run of zeros."""
    frames: list[_Frame] = []
    size, position = file.seek(0, os.SEEK_END), 0
    while position + _HEADER.size <= size:
        file.seek(position)
        frame = _Frame(position + _HEADER.size, *_HEADER.unpack(file.read(_HEADER.size)))
        position = frame.start + frame.length
        if position > size or not frame.length:
            break
        frames.append(frame)
    return frames


def _take_lock(journal: Path) -> "BaseFileLock":
    """The system drops the lock when its process dies, however it dies."""
    from filelock import FileLock, Timeout  # Slow to import, and most starts need no lock.

    lock = FileLock(journal.with_suffix(".lock"), mode=0o600, thread_local=False, blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise OSError("another editor is using it") from None
    return lock


def _remove(journal: Path, lock: "BaseFileLock") -> None:
    with suppress(OSError):
        journal.unlink()
    lock.release()
    with suppress(OSError):
        journal.with_suffix(".lock").unlink()
