"""The real window, driven by real input events. These tests need a display: see scripts/test."""

import os
import sys

import pytest

from tests.window.user import User


@pytest.fixture(scope="session")
def qapp_args():
    from editor.ui import app

    if sys.platform == "linux":
        if not os.environ.get("DISPLAY"):
            pytest.skip("no display: run scripts/test, or `xvfb-run -a pytest`")
        os.environ["QT_QPA_PLATFORM"] = "xcb"
    app.prepare()
    return ["gloaming"]


@pytest.fixture(scope="session")
def themed(qapp):
    from editor.ui import theme

    theme.apply(qapp)


@pytest.fixture
def private_folders(tmp_path, monkeypatch):
    """Keeps settings and journals out of the real home."""
    from PySide6.QtCore import QSettings

    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    QSettings.setPath(QSettings.IniFormat, QSettings.UserScope, str(tmp_path / "settings"))


@pytest.fixture
def launch(themed, private_folders, qtbot):
    """`launch(world)` opens a window. A fault that no test took from `user.faults` fails it."""
    users = []

    def launch(world=None):
        users.append(User(world))
        return users[-1]

    yield launch
    for user in users:
        user.quit()
    assert not [fault for user in users for fault in user.faults]


@pytest.fixture
def user(launch):
    """A window on a level 1024 px world of grass, at zoom 1, with (0, 0) at the canvas's corner."""
    return launch()
