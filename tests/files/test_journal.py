import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

import gloaming
from editor.document.progress import Cancelled
from editor.document.world import World
from editor.formats import journal
from editor.formats.journal import unsaved_work
from editor.formats.session import Session
from tests.files.everything import everything
from tests.files.helpers import contents, edit_at_random, fingerprint
from tests.files.test_saves import disk_full_after


@pytest.fixture
def closing():
    sessions = []
    yield lambda session: sessions.append(session) or session
    for session in sessions:
        session.close()


def left_behind(session, change=lambda data: data):
    """What a crash would leave: the journal's bytes, with no lock on them."""
    assert session.journal.flush()
    (journal.folder() / "dead.journal").write_bytes(change(session.journal.file.read_bytes()))
    return unsaved_work()


def test_every_step_undo_and_redo_is_recovered(closing):
    session, random = closing(Session(gloaming.World(512, 512))), np.random.default_rng(1)
    session.world.history.mark_unsaved()
    session.world.add_lamp(1, 1)
    for _ in range(12):
        for _ in range(7):
            edit_at_random(session.world, random)
        (work,) = left_behind(session)
        assert contents(work.read(World)) == contents(session.world)


def test_an_imported_world_is_safe_before_its_first_edit(tmp_path, closing):
    session = closing(Session(everything(tmp_path), title="Town"))
    (work,) = left_behind(session)
    recovered = closing(Session.recover(work))
    assert (recovered.title, recovered.path, recovered.modified) == ("Town", None, True)
    assert contents(recovered.world) == contents(session.world)
    assert unsaved_work() == []
    (again,) = left_behind(recovered)
    assert contents(again.read(World)) == contents(session.world)


@pytest.mark.parametrize("fate", ["kept", "changed", "gone"])
def test_recovery_needs_no_saved_file(saved, closing, fate):
    session = closing(Session.open(saved))
    if fate == "changed":
        gloaming.World(5, 5).save(saved)
    elif fate == "gone":
        saved.unlink()
    session.world.place("pine", 1, 2, 30)
    recovered = closing(Session.recover(*left_behind(session)))
    assert recovered.path == saved and contents(recovered.world) == contents(session.world)
    if fate == "changed":
        with pytest.raises(gloaming.ChangedOnDisk):
            recovered.save()
    else:
        recovered.save()


def test_a_torn_last_record_is_ignored(closing):
    session = closing(Session(gloaming.World(99, 99)))
    session.world.add_lamp(1, 1)
    session.journal.flush()
    whole, expected = session.journal.file.stat().st_size, contents(session.world)
    session.world.place("oak", 1, 1, 50)
    tears = [lambda data, size=size: data[: whole + size] for size in (0, 1, 13, 40, 150)]
    tears += [lambda data: data[:-9] + b"x" * 9, lambda data: data[:whole] + bytes(4096)]
    for tear in tears:
        (work,) = left_behind(session, tear)
        assert contents(work.read(World)) == expected


def test_only_unsaved_work_is_offered(saved, closing):
    session = closing(Session.open(saved))
    assert session.journal.flush() and not journal.folder().exists()
    session.world.add_lamp(1, 1)
    session.world.undo()
    assert left_behind(session) == []
    session.world.redo()
    session.save()
    assert not session.journal.file.exists()
    session.world.undo()
    (work,) = left_behind(session)
    work.discard()
    session.close()
    assert list(journal.folder().iterdir()) == []


def test_a_step_that_fails_leaves_no_trace(saved, closing):
    session = closing(Session.open(saved))
    session.world.add_lamp(1, 1)
    expected = contents(session.world)
    with pytest.raises(ZeroDivisionError), session.world.step("Broken tool"):
        session.world.place("birch", 1, 1, 50)
        raise ZeroDivisionError
    assert contents(left_behind(session)[0].read(World)) == expected
    session.save()
    assert contents(gloaming.load(saved)) == expected


def test_running_editors_keep_apart_and_journals_are_private(closing):
    sessions = [closing(Session(gloaming.World(99, 99))) for _ in range(2)]
    for session in sessions:
        session.world.add_lamp(1, 1)
        session.journal.flush()
    assert unsaved_work() == []
    assert len(list(journal.folder().glob("*.journal"))) == 2
    for path in (journal.folder(), *journal.folder().iterdir()):
        assert path.stat().st_mode & 0o077 == 0
    (work,) = left_behind(sessions[0])
    closing(Session.recover(work))
    with pytest.raises(gloaming.Error, match="cannot recover"):
        Session.recover(work)


def test_edits_reach_the_disk_unasked(closing):
    session = closing(Session(gloaming.World(99, 99)))
    session.world.add_marker("point", [(1, 1)], "needle")
    file, deadline = session.journal.file, time.monotonic() + 30
    while not (file.exists() and b"needle" in file.read_bytes()):
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_an_outage_is_reported_once_and_made_good(closing):
    session, reports = closing(Session(gloaming.World(99, 99))), []
    session.journal.failed.connect(reports.append)
    session.world.add_lamp(1, 1)
    session.journal.flush()
    with disk_full_after(session.journal.file.stat().st_size + 20):
        for _ in range(2):
            session.world.place("oak", 1, 1, 50)
            assert not session.journal.flush()
    assert len(reports) == 1 and "File too large" in reports[0]
    assert contents(left_behind(session)[0].read(World)) == contents(session.world)


def test_an_unusable_data_folder_is_reported(data_folder, closing, tmp_path):
    (data_folder / "gloaming").touch()
    session = closing(Session(gloaming.World(99, 99)))
    session.world.add_lamp(1, 1)
    assert not session.journal.flush() and "cannot keep unsaved work" in session.journal.problem
    assert unsaved_work() == []
    session.save_as(tmp_path / "a.world")


def states_since(said, *marks):
    """The state in force at the last of these marks, and all later ones."""
    states = []
    for word in said:
        if word in marks:
            del states[:-1]
        elif word not in ("saved", "journalled"):
            states.append(word)
    return states


def test_kills_lose_nothing_that_was_acknowledged(tmp_path, long):
    random = np.random.default_rng(0)
    for seed in range(200 if long else 5):
        path = tmp_path / f"{seed}.world"
        line = [sys.executable, "-m", "tests.files.victim", path, str(seed)]
        with subprocess.Popen(
            line, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]
        ) as victim:
            said = [victim.stdout.readline() for _ in range(random.integers(2, 40))]
            time.sleep(random.uniform(0, 0.05))
            victim.kill()
            said = [word.decode().strip() for word in said + victim.stdout.readlines()]
        assert victim.returncode == -9

        state = said[0]
        if "saved" in said or path.exists():
            state = fingerprint(gloaming.load(path))
            assert state in states_since(said, "saved"), seed
        for work in unsaved_work():
            recovered = Session.recover(work)
            state = fingerprint(recovered.world)
            recovered.close()
        assert state in states_since(said, "saved", "journalled"), seed


def test_a_cancelled_recovery_leaves_the_work_to_be_recovered(closing):
    session = closing(Session(gloaming.World(512, 512)))
    session.world.place("pine", 1, 2)

    def cancel(done):
        if done == 1:
            raise Cancelled

    with pytest.raises(Cancelled):
        Session.recover(*left_behind(session), cancel)
    assert contents(closing(Session.recover(*unsaved_work())).world) == contents(session.world)
