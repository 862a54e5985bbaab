import re
from collections import Counter
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QScrollArea, QToolBar

from editor.document.world import World
from editor.formats.session import Session
from editor.tools.workspace import Selection
from editor.ui.desk import TOOLS
from editor.ui.docks.layout import PANELS
from editor.ui.theme import icon

MANUAL = Path(__file__).parents[2] / "docs" / "window.md"


def test_shortcuts_are_distinct_and_documented_and_icons_exist(user):
    commands = [command for _, command in user.window.commands.listed()]
    keys = [key for command in commands for key in command.keys.split("; ") if key]
    assert [key for key, count in Counter(keys).items() if count > 1] == []
    assert all(QKeySequence(key).toString() == key for key in keys)
    assert set(keys) <= set(re.findall("`(.+?)`", MANUAL.read_text("utf-8")))
    assert [c.icon for c in commands if c.icon and icon(c.icon).pixmap(16).isNull()] == []


def test_the_command_palette_runs_what_is_typed(user):
    def search(dialog):
        QTest.keyClicks(dialog.search, "grid")
        QTest.keyClick(dialog.search, Qt.Key_Down)
        QTest.keyClick(dialog.search, Qt.Key_Return)

    user.answer(search)
    user.key("Ctrl+K")
    assert user.workspace.snap
    assert user.window.commands["Snap to grid"].isChecked()


def test_copy_and_paste_between_worlds(user):
    user.world.place("oak", 100, 200, height=90)
    user.key("Ctrl+A")
    user.key("Ctrl+D")
    user.key("X")
    user.key("Right")
    user.key("Ctrl+C")
    user.window.files.adopt(Session(World(600, 600)))
    user.look(0, 0)
    user.move(320, 240)
    user.key("Ctrl+V")
    [tree] = user.world.objects.values()
    assert (tree.x, tree.y, tree.height, tree.flip) == (320, 240, 90, True)
    user.key("Del")
    assert not len(user.world.objects)


def test_tab_hides_the_panels_and_their_places_are_remembered(launch):
    user = launch()
    user.key("Alt+8")
    assert user.window.history.hasFocus()
    user.key("Esc")
    user.key("Tab")
    assert not any(dock.isVisible() for dock in user.window.docks.docks.values())
    user.window.close()
    docks = launch().window.docks.docks
    assert docks["History"].x() > 0 > docks["Layers"].x()


def test_every_tool_is_on_the_bar_of_a_low_window(user):
    bar = user.window.findChild(QToolBar, "tools")
    user.settle()
    assert user.window.height() == 660
    assert all(bar.widgetForAction(action).isVisible() for action in bar.actions())


def test_no_label_is_clipped_on_a_small_screen(user):
    world, window = user.world, user.window
    lamps, markers = {world.add_lamp(9, 9)}, {world.add_marker("point", [(5, 5)], "x" * 200)}
    user.workspace.selection = Selection(world.place_many("oak", [(9, 9)]), lamps, markers)
    user.desk.choose_key(2)
    views = [lambda title=title: user.panel(title) for title in PANELS]
    views += [lambda tool=tool: user.desk.choose_tool(tool.name) for tool in TOOLS]
    for show in views:
        show()
        user.settle()
        QApplication.processEvents()
        assert window.width() <= 1366
        assert window.height() <= 720
        for part in [*window.findChildren(QLabel), *window.findChildren(QAbstractButton)]:
            elides = part.sizePolicy().horizontalPolicy() == part.sizePolicy().Policy.Ignored
            if part.isVisible() and part.text() and not elides and not part.property("wordWrap"):
                assert part.width() >= part.sizeHint().width(), part.text()
        for area in window.findChildren(QScrollArea):
            if area.isVisible() and area.widget():
                assert area.widget().width() <= area.viewport().width()
