import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtWidgets import QApplication

from tests.window.user import choose, click, drop, picture_of, scrub


def draw_tree(path, color=(200, 30, 30), copies=1):
    pixels = np.zeros((80, 64, 4), np.uint8)
    y, x = np.indices((80, 64))
    pixels[40:70, 29:35] = 90, 60, 30, 255
    pixels[np.hypot(x - 32, y - 28) < 22] = *color, 255
    Image.fromarray(np.tile(pixels, (1, copies, 1))).save(path)
    return path


@pytest.fixture
def elm(user, tmp_path):
    path = draw_tree(tmp_path / "elm.png")
    user.key("2")  # Unlit, so that the art shows in its own colours.
    drop(user.window, path, at=(300, 300))
    return path


def test_a_dropped_png_stands_where_it_lands(user, elm):
    [placed] = user.world.objects.values()
    assert (placed.sprite, placed.x, placed.y) == ("elm", 300, 300)
    assert user.pixel(300, 258).tolist() == [200, 30, 30]
    assert (user.desk.tool.name, user.workspace.sprite) == ("place", "elm")
    assert len(user.world.history.steps) == 1


def test_a_wrong_guess_is_one_click_from_right(user, elm):
    click(user.window.banners.shown["added"].buttons["It is ground"])
    assert (list(user.world.own_materials), list(user.world.own_sprites)) == (["elm"], [])
    assert user.desk.tool.name == "brush"


def test_art_reloads_goes_missing_and_is_relinked(user, elm, tmp_path):
    draw_tree(elm, (20, 40, 220))
    user.window.art.check()
    assert user.pixel(300, 258).tolist() == [20, 40, 220]

    moved = elm.rename(tmp_path / "moved.png")
    user.window.art.check()
    assert user.pixel(300, 258).tolist() != [20, 40, 220]
    user.answer(moved)
    click(user.window.banners.shown["missing"].buttons["Relink…"])
    assert user.pixel(300, 258).tolist() == [20, 40, 220]
    assert "missing" not in user.window.banners.shown


def test_the_sprite_dialog_sets_foot_shape_and_light(user, elm):
    def adjust(dialog):
        turntable = dialog.turntable
        before = picture_of(turntable)
        turntable.timer.timeout.emit()
        assert (picture_of(turntable) != before).any()
        click(dialog.foot, dialog.foot.transform.map(QPointF(20, 60)).toPoint())
        choose(dialog.form.controls["shape"], "Box")
        dialog.form.controls["light"].switch.box.click()
        dialog.form.controls["light"].inner.controls["radius"].edited.emit(90)
        click(dialog.go)

    user.answer(adjust)
    user.key("Ctrl+U")
    sprite = user.world.sprite("elm")
    assert (sprite.foot, sprite.shape, sprite.light.radius) == ((20, 60), "box", 90)
    assert sprite.depth > 0
    assert len(user.world.history.steps) == 2


@pytest.mark.parametrize("keys", ["Ctrl+U", "Ctrl+Shift+H"])
def test_the_canvas_outlives_a_dialog_that_draws(user, keys):
    window = user.window.winId()
    user.answer(lambda dialog: dialog.reject())
    user.key(keys)
    assert user.canvas.isVisible()
    assert user.window.winId() == window


def test_a_banner_does_not_move_the_picture(user, tmp_path):
    def place():
        user.settle()
        user.canvas.measure()
        return user.canvas.y() + user.canvas.camera.to_screen(0, 200)[1]

    user.canvas.setMinimumHeight(100)
    user.canvas.setMaximumHeight(2000)
    before = place()
    drop(user.window, draw_tree(tmp_path / "elm.png"))
    assert place() == pytest.approx(before, abs=1)
    assert user.canvas.y() > 20


def test_a_dropped_sheet_is_sliced(user, tmp_path):
    def by_grid(dialog):
        assert dialog.go.text() == "Add 5 sprites"
        choose(dialog.form.controls["cut_by"], "Grid")
        dialog.form.controls["cell"].edited.emit((64, 80))
        click(dialog.go)

    user.answer(by_grid)
    drop(user.window, draw_tree(tmp_path / "wood.png", copies=5))
    assert user.world.sprite("wood_5").region == (256, 0, 64, 80)


def test_one_sprite_is_cut_from_a_sheet_by_hand(user, tmp_path):
    def mark(dialog):
        corners = (dialog.view.transform.map(QPointF(*at)) for at in ((64.6, 0.6), (127.4, 99)))
        scrub(dialog.view, *(corner.toTuple() for corner in corners))
        click(dialog.go)

    user.answer(mark)
    drop(user.window, draw_tree(tmp_path / "wood.png", copies=5))
    assert [it.region for it in user.world.own_sprites.values()] == [(64, 0, 64, 80)]


def test_one_cell_of_a_sheet_becomes_ground(user, tmp_path):
    def pick(dialog):
        choose(dialog.form.controls["cut_by"], "Grid")
        dialog.form.controls["cell"].edited.emit((16, 16))
        click(dialog.view, dialog.view.transform.map(QPointF(24, 24)).toPoint())
        click(dialog.as_ground)

    user.answer(pick)
    drop(user.window, draw_tree(tmp_path / "wood.png", copies=5))
    assert user.world.material("wood").region == (16, 16, 16, 16)
    user.key("2")
    user.click(200, 200)
    assert user.pixel(203, 205).tolist() == [200, 30, 30]


def test_a_dropped_folder_and_a_file_that_is_no_image(user, tmp_path):
    (tmp_path / "trees").mkdir()
    for name in ("ash", "yew"):
        draw_tree(tmp_path / "trees" / f"{name}.png")
    drop(user.window, tmp_path / "trees")
    assert sorted(user.world.own_sprites) == ["ash", "yew"]
    user.settle()
    assert user.window.art_palette.sprites.gallery.names[:2] == ["ash", "yew"]

    (tmp_path / "notes.png").write_text("words")
    drop(user.window, tmp_path / "notes.png")
    assert "notes.png" in user.notices[-1]
    assert len(user.world.own_sprites) == 2


def test_own_art_is_scattered_from_its_menu(user, elm):
    page = user.panel("Palette").sprites
    page.gallery.customContextMenuRequested.emit(QPoint(9, 9))
    menu = QApplication.activePopupWidget()
    [action] = [action for action in menu.actions() if action.text() == "Scatter only this"]
    click(menu, menu.actionGeometry(action).center())
    user.drag([(100, 200), (500, 200)])
    assert len(user.world.objects) > 30
    assert {placed.sprite for placed in user.world.objects.values()} == {"elm"}
