import errno
import itertools
import os
import resource
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

import gloaming
from editor.document import limits
from editor.document.progress import Cancelled
from editor.formats.atomic import replacing, replacing_folder
from editor.formats.session import Session


def listing(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@contextmanager
def disk_full_after(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def failing_call(number):
    """Makes one of the calls that touch the disk fail. Yields the names of those made."""
    calls = []

    def wrapped(name, real):
        def call(*arguments, **options):
            calls.append(name)
            if len(calls) == number + 1:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            return real(*arguments, **options)

        return call

    with pytest.MonkeyPatch.context() as patch:
        for name in ("open", "chown", "chmod", "fsync", "replace", "mkdir"):
            patch.setattr(os, name, wrapped(name, getattr(os, name)))
        patch.setattr(Path, "open", wrapped("file", Path.open))
        yield calls


@pytest.fixture
def edited(saved):
    world = gloaming.load(saved)
    world.place("pine", 5, 5, 50)
    return world


def test_a_failure_at_each_step_leaves_the_old_file(saved, edited):
    before, refused = listing(saved.parent), set()
    for number in itertools.count():
        world = gloaming.load(saved)
        world.place("pine", 5, 5, 50)
        try:
            with failing_call(number) as calls:
                world.save(saved)
        except gloaming.Error as error:
            refused.add(calls[number])
            assert str(error) == f"{saved}: cannot write: No space left on device"
            assert world.history.modified and listing(saved.parent) == before
        else:
            assert len(gloaming.load(saved).objects) == len(edited.objects)
            saved.write_bytes(before[saved.name])
        if len(calls) <= number:
            break
    assert refused == {"open", "chmod", "file", "fsync", "replace"}
    assert calls.index("fsync") < calls.index("replace")


def test_a_disk_that_fills_at_any_byte_leaves_the_old_file(saved, edited):
    before = listing(saved.parent)
    for size in range(0, saved.stat().st_size, 499):
        with pytest.raises(gloaming.Error, match="File too large"), disk_full_after(size):
            edited.save(saved)
        assert edited.history.modified and listing(saved.parent) == before
    edited.save(saved)
    assert not edited.history.modified


@pytest.mark.parametrize("locked", [".", "a.world"])
def test_read_only_places_are_respected(locked):
    world, ids = gloaming.World(9, 9), os.getresuid()
    with tempfile.TemporaryDirectory() as name:
        path = Path(name, "a.world")
        world.save(path)
        world.add_lamp(1, 1)
        path.parent.chmod(0o777)
        path.chmod(0o666)
        Path(name, locked).chmod(0o555)
        before = listing(path.parent)
        try:
            if ids[1] == 0:  # Permissions do not bind root.
                os.setresuid(65534, 65534, 0)
            with pytest.raises(gloaming.Error, match=r"Permission denied|read-only"):
                world.save(path)
        finally:
            os.setresuid(*ids)
        assert world.history.modified and listing(path.parent) == before


def test_permissions_survive(saved, edited):
    saved.chmod(0o640)
    edited.save(saved)
    assert saved.stat().st_mode & 0o777 == 0o640
    edited.save(saved.with_name("new.world"))
    saved.with_name("plain").touch()
    assert saved.with_name("new.world").stat().st_mode == saved.with_name("plain").stat().st_mode


def test_cancelling_or_passing_a_limit_writes_nothing(saved, edited, monkeypatch):
    def cancel(fraction):
        raise Cancelled

    before = listing(saved.parent)
    with pytest.raises(Cancelled):
        edited.save(saved, progress=cancel)
    monkeypatch.setattr(limits, "FILE_BYTES", 1000)
    with pytest.raises(gloaming.Error, match="at most 1,000 bytes"):
        edited.save(saved)
    assert edited.history.modified and listing(saved.parent) == before


def test_only_regular_files_are_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for path in (tmp_path, tmp_path / "pipe", tmp_path / "no" / "folder"):
        with pytest.raises(gloaming.Error, match="cannot write"), replacing(path):
            pass


def test_a_file_changed_on_disk_is_not_silently_overwritten(saved, edited):
    status, theirs = saved.stat(), saved.read_bytes().replace(b'"grid":16', b'"grid":17')
    saved.write_bytes(theirs)
    os.utime(saved, ns=(status.st_atime_ns, status.st_mtime_ns))
    with pytest.raises(gloaming.ChangedOnDisk):
        edited.save(saved)
    assert saved.read_bytes() == theirs and edited.history.modified
    edited.save(saved, overwrite=True)
    edited.save(saved)
    saved.unlink()
    edited.save(saved)
    assert gloaming.load(saved).settings.grid == 16


def test_a_session_notices_and_reloads(saved):
    session = Session.open(saved)
    saved.touch()
    assert not session.changed_on_disk()
    other = gloaming.load(saved)
    lamp = other.add_lamp(1, 1)
    other.save(saved)
    assert session.changed_on_disk()
    for save in (session.save, lambda: session.save_as(saved)):
        with pytest.raises(gloaming.ChangedOnDisk):
            save()
    session.reload()
    assert lamp in session.world.lamps and not session.changed_on_disk()

    world = session.world
    saved.write_text("{")
    with pytest.raises(gloaming.Error):
        session.reload()
    assert session.world is world
    saved.unlink()
    assert session.modified and not session.changed_on_disk()
    session.save()
    assert not session.modified and not session.changed_on_disk()
    session.close()


@pytest.mark.parametrize("existing", [False, True])
def test_a_folder_lands_whole_or_not_at_all(tmp_path, existing):
    target, new = tmp_path / "out", {"out/a": b"new", "out/deep/b": b"new"}
    for number in itertools.count():
        shutil.rmtree(target, ignore_errors=True)
        if existing:
            target.mkdir()
            (target / "a").write_bytes(b"old")
            (target / "notes").write_bytes(b"mine")
        before = listing(tmp_path)
        try:
            with failing_call(number) as calls, replacing_folder(target) as scratch:
                (scratch / "deep").mkdir()
                (scratch / "a").write_bytes(b"new")
                (scratch / "deep" / "b").write_bytes(b"new")
        except gloaming.Error:
            assert listing(tmp_path) == before, calls
        else:
            assert listing(tmp_path).items() >= (before | new).items()
        if len(calls) <= number:
            break
    assert listing(tmp_path) == before | new  # Unless its removal fails, no scratch is left.


def test_a_folder_keeps_symlinks_and_permissions(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "real").touch(0o600)
    (tmp_path / "out" / "a").symlink_to(tmp_path / "real")
    with replacing_folder(tmp_path / "out") as scratch:
        (scratch / "a").write_bytes(b"new")
    assert (tmp_path / "out" / "a").is_symlink() and (tmp_path / "real").read_bytes() == b"new"
    assert (tmp_path / "real").stat().st_mode & 0o777 == 0o600
