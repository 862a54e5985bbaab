"""Writes that land whole or not at all."""

import errno
import os
import secrets
import shutil
import stat
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from editor.document.arguments import PathLike
from editor.document.errors import Error


def real_path(path: PathLike) -> Path:
    """The absolute path, with symlinks followed."""
    try:
        return Path(os.path.realpath(os.fsdecode(path)))
    except (TypeError, ValueError):
        raise Error(f"{path!r} is not a path") from None


@contextmanager
def explained(path: PathLike, verb: str) -> Iterator[None]:
    """Turns the system's refusals into Errors that name the file."""
    try:
        yield
    except OSError as error:
        raise Error(f"{os.fspath(path)}: cannot {verb}: {error.strerror or error}") from None
    except MemoryError:
        raise Error(f"{os.fspath(path)}: cannot {verb}: not enough memory") from None


@contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    """A new file that takes the place of `path` if the block succeeds.

    A symlink is written through, and the old file's permissions are kept.
    """
    target = real_path(path)
    with explained(path, "write"), _staged(target) as draft, draft.open("wb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def replacing_folder(path: PathLike) -> Iterator[Path]:
    """A scratch folder whose files land in `path` if the block succeeds. Other files there stay."""
    target = real_path(path)
    with explained(path, "write"):
        scratch = _draft_in(next(place for place in (target, *target.parents) if place.exists()))
        scratch.mkdir()
        try:
            yield scratch
            _land(scratch, target)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


def _land(scratch: Path, target: Path) -> None:
    files = sorted(file for file in scratch.rglob("*") if file.is_file())
    for file in files:
        with file.open("r+b") as opened:
            os.fsync(opened.fileno())
    if not target.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        scratch.replace(target)
        _sync_folder(target.parent)
        return
    # Every file waits beside its place before the first one is replaced.
    with ExitStack() as rollback:
        with ExitStack() as waiting:
            for file in files:
                place = real_path(target / file.relative_to(scratch))
                place.parent.mkdir(parents=True, exist_ok=True)
                draft = waiting.enter_context(_staged(place))
                shutil.copymode(draft, file)
                shutil.move(file, draft)
                rollback.callback(_restorer(place, spare=file))
        rollback.pop_all()


def _restorer(place: Path, spare: Path) -> Callable[[], None]:
    """A function that makes `place` as it is now, where the disk has hard links to keep it by."""
    existed = place.exists()
    with suppress(OSError):
        spare.hardlink_to(place)

    def restore() -> None:
        with suppress(OSError):
            if existed:
                spare.replace(place)
            else:
                place.unlink()

    return restore


@contextmanager
def _staged(target: Path) -> Iterator[Path]:
    """An empty file with the permissions of `target`, renamed over it if the block succeeds."""
    old = None
    with suppress(FileNotFoundError):
        old = target.stat()
    if old and not stat.S_ISREG(old.st_mode):
        raise OSError(f"{target.name} is not a regular file")
    if old and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, f"{target.name} is read-only")
    draft = _draft_in(target.parent)
    draft.touch(0o600 if old else 0o666, exist_ok=False)
    try:
        if old:
            if hasattr(os, "chown"):
                with suppress(OSError):  # Only root may give a file away, but anyone may share it.
                    os.chown(draft, old.st_uid if os.geteuid() == 0 else -1, old.st_gid)
            draft.chmod(stat.S_IMODE(old.st_mode))
        yield draft
        draft.replace(target)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    _sync_folder(target.parent)


def _draft_in(folder: Path) -> Path:
    return folder / f".gloaming-{secrets.token_hex(6)}.tmp"


def _sync_folder(folder: Path) -> None:
    """Makes a rename outlast a power cut, on the systems that can."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
