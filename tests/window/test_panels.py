import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from editor.document.fields import Property
from editor.document.things.scatter import PRESETS
from editor.tools.workspace import Selection
from editor.ui.desk import TOOLS
from editor.ui.docks.layers import LOCKED, NAME, VISIBLE
from tests.window.user import choose, click, click_item, scrub


@pytest.fixture
def two_trees(user):
    ids = user.world.place_many("oak", [(150, 300), (400, 300)], height=[100, 160])
    user.world.history.clear()
    user.key("Ctrl+A")
    return ids


def form_of(user, section, index=0):
    user.settle()
    return user.window.inspector.sections[section].forms[index]


def test_the_inspector_edits_many_objects_at_once(user, two_trees):
    controls = form_of(user, "objects").controls
    assert (controls["height"].edit.text(), controls["y"].edit.text()) == ("", "300")
    user.type_into(controls["height"], "120,5")
    choose(controls["sprite"], "pine")
    assert {(o.height, o.sprite) for o in user.world.objects.values()} == {(120.5, "pine")}
    assert user.canvas.hasFocus()


def test_a_slider_previews_live_and_is_one_step(user, two_trees):
    slider = form_of(user, "objects").controls["darkness"].edit
    scrub(slider, (100, 8), (80, 8), (25, 8), release=False)
    assert user.world.objects[two_trees[0]].darkness == 0.5
    assert user.canvas.draft
    QTest.mouseRelease(slider, Qt.LeftButton, pos=QPoint(25, 8))
    assert not user.canvas.draft
    assert len(user.world.history.steps) == 1
    user.key("Ctrl+Z")
    assert user.world.objects[two_trees[1]].darkness == 1


def test_escape_takes_a_slider_drag_back(user, two_trees):
    slider = form_of(user, "objects").controls["height"].edit
    scrub(slider, (20, 8), (60, 8), (110, 8), release=False)
    QTest.keyClick(slider.keyboardGrabber(), Qt.Key_Escape)
    QTest.mouseRelease(slider, Qt.LeftButton)
    assert user.world.objects.rows(two_trees)["height"].tolist() == [100, 160]
    assert not user.world.history.steps
    assert not user.desk.busy


@pytest.mark.parametrize(("typed", "kept"), [("nan", 1), ("tall", 1), ("7", 1), ("-3", 0)])
def test_typed_numbers_stay_in_range(user, two_trees, typed, kept):
    control = form_of(user, "objects").controls["darkness"]
    user.type_into(control, typed)
    assert user.world.objects[two_trees[0]].darkness == kept
    assert control.edit.text() == str(kept)


@pytest.mark.parametrize(("accept", "color", "steps"), [(1, "#2040ff", 2), (0, "#ffb060", 1)])
def test_a_colour_previews_and_can_be_cancelled(user, accept, color, steps):
    lamp = user.world.add_lamp(200, 200)
    user.workspace.selection = Selection(lamps=frozenset([lamp]))

    def pick(dialog):
        dialog.setCurrentColor(QColor("#2040ff"))
        assert user.world.lamps[lamp].color == "#2040ff"
        dialog.done(accept)

    swatch = form_of(user, "lamps").controls["color"]
    user.answer(pick)
    click(swatch.button)
    assert user.world.lamps[lamp].color == color
    assert len(user.world.history.steps) == steps


def test_properties_are_added_renamed_and_removed(user, two_trees):
    editor = form_of(user, "objects", 1).controls["properties"]
    editor.menu.actions()[2].trigger()
    user.type_into(editor.rows["property_1"][0], "<b>wood</b>")
    user.type_into(editor.rows["<b>wood</b>"][1], "12")
    for key in two_trees:
        assert user.world.typed_properties(key) == {"<b>wood</b>": Property("int", 12)}
    assert "<b>" not in editor.rows["<b>wood</b>"][0].toolTip()
    user.settle()
    click(editor.findChildren(type(user.window.time_bar.play))[-1])
    assert not user.world.object_properties


def test_with_nothing_selected_the_inspector_edits_the_world(user):
    user.panel("Inspector")
    controls = form_of(user, "settings").controls
    choose(controls["ground"].inner, "sand")
    click(controls["pixel_art"].box, QPoint(6, 10))
    assert (user.world.settings.ground, user.world.settings.pixel_art) == ("sand", True)


def test_a_material_is_edited_from_the_palette(user):
    user.window.art_palette.materials.asked.emit("edit", "dirt")
    choose(form_of(user, "materials").controls["edge"], "Crisp")
    assert user.world.material("dirt").edge == "crisp"


def test_every_option_of_every_tool_has_a_control_that_fits(user):
    for tool in TOOLS:
        user.key(tool.shortcut)
        panel = user.panel("Tool")
        assert user.desk.tool.name == tool.name
        assert set(panel.form.controls) == set(tool.options.__struct_fields__)
        assert panel.widget().width() <= panel.viewport().width()


def test_tool_options_follow_the_keys_and_the_form(user):
    brush = user.tool("brush", radius=10)
    user.key("]")
    radius = user.panel("Tool").form.controls["radius"]
    assert radius.edit.text() == "12"
    user.type_into(radius, "64")
    assert brush.options.radius == 64


def test_slow_thumbnails_are_all_made_in_the_end(user, qtbot, monkeypatch):
    user.key("B")
    gallery = user.panel("Palette").materials.gallery
    monkeypatch.setattr("editor.ui.docks.gallery._SLICE_SECONDS", 60)
    whole = gallery.grab().toImage()
    monkeypatch.setattr("editor.ui.docks.gallery._SLICE_SECONDS", -1)
    gallery.forget()
    assert gallery.grab().toImage() != whole
    qtbot.waitUntil(lambda: gallery.grab().toImage() == whole)


def test_the_palette_searches_and_hands_over_a_tool(user):
    page = user.panel("Palette").sprites
    QTest.keyClicks(page.search, "pine")
    assert all("pine" in name for name in page.gallery.names)
    click_item(page.gallery, page.gallery.index_of("pine_2"))
    user.click(200, 300)
    assert [it.sprite for it in user.world.objects.values()] == ["pine_2"]


def test_a_mix_is_weighted_and_saved(user):
    palette = user.panel("Palette")
    click(palette.tabs, palette.tabs.tabRect(2).center())
    user.settle()
    choose(palette.mix.presets, "pines")
    assert user.workspace.mix == PRESETS["pines"]
    user.settle()
    user.type_into(palette.mix.weights["pine"], "9")
    user.answer(lambda dialog: (dialog.setTextValue("mine"), dialog.accept()))
    click(palette.mix.keep)
    assert user.world.mixes["mine"].species["pine"] == 9


def test_layers_hide_lock_rename_and_move(user):
    panel, world = user.panel("Layers"), user.world
    panel.add("objects")
    user.tool("place")
    user.click(200, 300)
    [tree] = world.objects.values()
    assert world.layers[tree.layer].name == "Objects 2"

    for place in (VISIBLE, LOCKED):
        click_item(panel.list, panel.list.model().index(0, place))
    panel.list.topLevelItem(0).setText(NAME, "Canopy")
    user.type_into(panel.opacity, "0.5")
    panel.list.move_to(1)
    layer = world.layers[tree.layer]
    assert (layer.name, layer.visible, layer.locked, layer.opacity) == ("Canopy", False, True, 0.5)
    assert world.layer_order().index(tree.layer) == 1


def test_the_history_panel_goes_back_and_drops_what_was_replaced(user):
    for name in ("oak", "pine", "birch"):
        user.world.place(name, 100, 100)
    panel = user.panel("History")
    click_item(panel, panel.model().index(1, 0))
    assert len(user.world.objects) == 1
    user.world.add_lamp(5, 5)
    user.settle()
    assert [panel.item(i).text() for i in range(1, panel.count())] == ["Place oak", "Add lamp"]


def test_the_map_shows_paint_and_moves_the_view(user, qtbot):
    minimap = user.panel("Map")
    user.world.paint("snow", [(800, 200)], radius=100, hardness=1)
    qtbot.waitUntil(lambda: minimap.image.pixelColor(200, 50).blue() > 200)
    assert minimap.image.pixelColor(50, 200).blue() < 120
    click(minimap)
    assert np.allclose(user.canvas.camera.center, 512, atol=16)
