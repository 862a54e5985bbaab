"""Each object tool, through the real window's mouse and keys."""

import numpy as np
import pytest

from editor.document.records import Mix


def only(table):
    (record,) = table.values()
    return record


def test_place_shows_a_ghost_with_its_shadow_and_then_the_same_tree(user):
    user.workspace.sun = (270, 45)
    user.leave()
    bare = user.pixel(400, 300)
    user.key("O")
    user.move(300, 300)
    ghost = user.pixel(300, 200), user.pixel(400, 300)
    assert not user.world.objects and ghost[1].sum() < 0.9 * bare.sum()
    user.click(300, 300)
    user.leave()
    assert np.abs(np.subtract(ghost, [user.pixel(300, 200), user.pixel(400, 300)])).max() <= 3
    assert (only(user.world.objects).x, only(user.world.objects).y) == (300, 300)


def test_place_flips_sizes_and_erases(user):
    for key in ("O", "X", "]"):
        user.key(key)
    user.click(300, 300)
    tree = only(user.world.objects)
    assert tree.flip and tree.height == pytest.approx(1.1 * user.world.art_height("oak"))
    user.drag([(150, 200), (450, 200)], "right")
    assert not user.world.objects


def test_select_moves_stretches_nudges_copies_and_deletes(user):
    key = user.world.place("oak", 200, 300, height=150)
    user.key("V")
    user.drag([(200, 210), (250, 240)])
    user.drag([(250, 180), (250, 150)])
    user.key("Right")
    tree = user.world.objects[key]
    assert (tree.x, tree.y, tree.height) == (251, 330, 180)
    user.drag([(250, 240), (450, 240)], alt=True)
    user.key("Ctrl+D")
    assert len(user.world.objects) == 3
    user.drag([(20, 20), (620, 400)])
    user.key("Del")
    assert not user.world.objects
    user.key("Ctrl+Z")
    assert len(user.world.objects) == 3


def test_cut_and_paste_go_through_the_clipboard(user):
    user.world.set_properties(user.world.place("oak", 200, 300), {"gold": 3})
    for key in ("Ctrl+A", "Ctrl+X"):
        user.key(key)
    assert not user.world.objects
    user.move(400, 350)
    user.key("Ctrl+V")
    tree = only(user.world.objects)
    assert (tree.x, tree.y, user.world.properties(tree.id)) == (400, 350, {"gold": 3})


def test_scatter_is_one_step_and_escape_cancels_it(user):
    user.workspace.mix = Mix({"pine": 1})
    user.key("S")
    user.press(100, 300)
    user.move(500, 300)
    assert len(user.world.objects) > 10
    user.key("Esc")
    user.release()
    assert not user.world.objects
    user.drag([(100, 300), (300, 300), (500, 300)])
    assert len(user.world.objects) > 10 and len(user.world.history.steps) == 1
    user.drag([(100, 300), (500, 300)], "right")
    assert not user.world.objects


def test_grow_and_shrink(user):
    key = user.world.place("pine", 300, 300, height=100)
    user.key("G")
    user.drag([(220, 300), (380, 300)])
    grown = user.world.objects[key].height
    user.click(300, 300, "right")
    assert 100 < user.world.objects[key].height < grown


def test_a_fence_runs_north_and_can_be_seen(user):
    user.leave()
    user.key("N")
    user.drag([(300, 400), (300, 250), (300, 112)])
    user.leave()
    assert {it.sprite for it in user.world.objects.values()} == {"fence", "fence_post"}
    user.desk.set_display(show="albedo")
    red, green, _ = np.moveaxis(user.picture()[110:390, 285:315].astype(int), 2, 0)
    assert (red > green).any(1).mean() > 0.9


def test_a_lamp_lights_the_night_before_and_after_the_click(user):
    user.workspace.hour = 0
    user.leave()
    dark = user.pixel(340, 330)
    user.key("L")
    user.move(300, 300)
    ghost = user.pixel(340, 330)
    user.click(300, 300)
    assert ghost.sum() > 1.3 * dark.sum()
    assert np.abs(user.pixel(340, 330) - ghost).max() <= 3
    user.drag([(600, 300), (400, 300)])
    assert only(user.world.lamps).radius == 100


def test_markers_are_drawn_and_reshaped(user):
    user.tool("marker", kind="polygon")
    user.click(100, 100)
    user.click(300, 100)
    user.double_click(300, 300)
    user.drag([(300, 300), (350, 320)])
    area = only(user.world.markers)
    assert (area.name, area.points) == ("polygon", ((100, 100), (300, 100), (350, 320)))


def test_the_probe_draws_its_line_and_changes_nothing(user):
    user.world.place("oak", 200, 300)
    user.workspace.sun = (270, 45)
    user.leave()
    plain = user.picture()
    user.key("Q")
    user.move(200, 200)
    changed = (user.picture() != plain).any(2)
    assert changed[230:330, 250:360].any()
    user.click(200, 200)
    user.leave()
    assert ((user.picture() != plain).any(2) == changed).all()
    assert len(user.world.history.steps) == 1
