"""Long work leaves the window alive, and can be stopped."""

import threading

import numpy as np
import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from editor.tools.workspace import MANY


@pytest.fixture
def stall(user, monkeypatch):
    """Makes a method of the world last until the window has had its turn at the job's dialog."""

    def stall(name, meanwhile):
        method, done = getattr(user.world, name), threading.Event()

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

        monkeypatch.setattr(user.world, name, slow)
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
