"""Long work leaves the window alive, and can be stopped."""

import threading

import numpy as np
import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.formats.registry import import_map
from editor.tools import survey
from editor.tools.workspace import MANY
from tests.interchange.maps import write_grove
from tests.window.user import click, scrub


@pytest.fixture
def stall(user, monkeypatch):
    """Makes a method, by default the world's, last until the window has met the job's dialog."""

    def stall(name, meanwhile, owner=None):
        owner = user.world if owner is None else owner
        method, done = getattr(owner, name), threading.Event()

        def slow(*arguments, **options):
            result = method(*arguments, **options)
            assert done.wait(5)
            return result

        def look():
            if dialog := QApplication.activeModalWidget():
                meanwhile(dialog)
                done.set()
            else:
                QTimer.singleShot(5, user.window, look)

        monkeypatch.setattr(owner, name, slow)
        look()

    return stall


@pytest.fixture
def crowd(user):
    user.world.place_many("tuft", [(100, 100)])
    user.world.place_many("tuft", np.random.default_rng(1).uniform(900, 1000, (MANY, 2)))
    user.key("Ctrl+A")
    return user.world.objects.ids.copy()


def test_a_cancelled_fill_leaves_nothing(user, stall):
    user.tool("fill")
    stall("flood_fill", lambda dialog: dialog.reject())
    user.click(100, 100)
    assert (user.world.material_at(100, 100), user.notices[-1]) == ("grass", "Cancelled")
    assert not user.desk.busy
    assert not user.world.history.steps


def test_a_fill_ends_though_its_release_came_during_the_job(user, stall):
    user.tool("fill")
    stall("flood_fill", lambda dialog: user.release())
    user.press(100, 100)
    assert not user.desk.busy
    assert [step.label for step in user.world.history.steps] == ["Fill"]


def test_deleting_a_crowd_can_be_cancelled(user, stall, crowd):
    stall("remove_objects", lambda dialog: dialog.reject())
    user.key("Del")
    assert len(user.world.objects) == len(user.workspace.selection) == len(crowd)


def test_a_crowd_moves_on_release_in_one_step(user, crowd):
    first = user.world.objects[crowd[0]]
    user.press(first.x, first.y - 4)
    user.move(first.x + 20, first.y - 4)
    assert user.world.objects[crowd[0]] == first
    user.release()
    assert user.world.objects[crowd[0]].x == first.x + 20
    user.key("Ctrl+Z")
    assert user.world.objects[crowd[0]] == first


def cancel(dialog):
    dialog.reject()


def control(user, name, form=0):
    user.settle()
    return user.window.inspector.sections["objects"].forms[form].controls[name]


def test_a_number_dragged_for_a_crowd_applies_on_release(user, crowd):
    slider, steps = control(user, "altitude").edit, user.world.history.position
    scrub(slider, (20, 8), (40, 8), (60, 8), release=False)
    assert not user.world.objects.column("altitude").any()
    QTest.mouseRelease(slider, Qt.LeftButton)
    assert set(user.world.objects.column("altitude")) == {40}
    assert user.world.history.position == steps + 1


def test_escape_drops_a_number_dragged_for_a_crowd(user, crowd):
    slider = control(user, "altitude").edit
    scrub(slider, (20, 8), (60, 8), release=False)
    QTest.keyClick(slider.keyboardGrabber(), Qt.Key_Escape)
    QTest.mouseRelease(slider, Qt.LeftButton)
    assert not user.world.objects.column("altitude").any()
    assert slider.text() == "0"


def test_a_cancelled_field_shows_its_old_value(user, stall, crowd):
    slider = control(user, "altitude").edit
    stall("edit_objects", cancel)
    scrub(slider, (20, 8), (60, 8))
    assert not user.world.objects.column("altitude").any()
    assert control(user, "altitude").edit.text() == "0"


def test_describing_a_crowd_can_be_cancelled(user, stall, crowd):
    properties = control(user, "properties", 1)
    stall("set_properties", cancel)
    properties.menu.actions()[0].trigger()
    assert not user.world.object_properties
    assert not control(user, "properties", 1).rows


def test_a_cancelled_undo_leaves_the_step_in_force(user, stall, crowd):
    user.key("Right")
    moved, position = user.world.objects.rows(), user.world.history.position
    stall("store", cancel, user.world.objects)
    user.key("Ctrl+Z")
    assert (user.world.history.position, user.notices[-1]) == (position, "Cancelled")
    assert np.array_equal(user.world.objects.rows(), moved)


def test_a_cancelled_jump_through_history_shows_where_it_is(user, stall, crowd):
    history = user.panel("History")
    stall("store", cancel, user.world.objects)
    history.setCurrentRow(0)
    user.settle()
    assert history.currentRow() == user.world.history.position == 2


def test_a_cancelled_survey_waits_to_be_asked_again(user, stall, tmp_path):
    user.desk.open(import_map(write_grove(tmp_path, [(2, 2), (6, 3)])))
    stall("Tiling", cancel, survey)
    panel = user.panel("Tiles")
    user.settle()
    assert not panel.candidates
    assert panel.look.isVisible()
    click(panel.look)
    user.settle()
    assert [found.count for found in panel.candidates.values() if found.likely][:1] == [2]
    assert not panel.look.isVisible()
