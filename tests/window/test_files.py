import json

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from editor.document.world import World
from editor.formats.picture import write_picture
from editor.formats.world_file import read_world, write_world
from editor.ui import offscreen, recent
from editor.view.viewer import Viewer
from resources import DEFAULT_SAMPLE
from tests.interchange.maps import layer, write_map, write_sheet
from tests.window.user import click, click_item, drop, scrub


@pytest.fixture
def saved(user, tmp_path):
    path = tmp_path / "glade & <i>dale.world"
    user.world.place("oak", 100, 200)
    user.answer(path)
    user.key("Ctrl+S")
    return path


def edit_elsewhere(path):
    other = read_world(path)
    other.place("pine", 300, 300)
    write_world(other, path)


def test_paint_plant_change_the_time_save_and_reopen(launch, tmp_path):
    user = launch()
    bare = user.picture().astype(int)
    user.key("B")
    materials = user.panel("Palette").materials.gallery
    click_item(materials, materials.index_of("sand"))
    user.drag([(40, 420), (300, 430), (600, 420)])
    user.key("O")
    user.click(320, 260)
    user.key("Ctrl+Shift+A")
    user.leave()
    assert user.pixel(300, 430)[0] > bare[430, 300, 0] + 40

    timeline, light = user.window.time_bar.timeline, {}
    for hour in (7.5, 17):
        scrub(timeline, (timeline.x_of(12), 12), (timeline.x_of(hour), 12))
        picture = user.picture()
        light[hour] = picture[110:240, 40:220].mean() - picture[110:240, 420:600].mean()
    assert light[7.5] < -4  # The morning's shadow lies to the west, and the evening's to the east.
    assert light[17] > 4

    path = tmp_path / "first.world"
    assert "•" in user.window.windowTitle()
    user.answer(path.with_suffix(""))
    user.key("Ctrl+S")
    assert user.window.windowTitle() == "first - Gloaming"

    again = launch()
    again.answer(path)
    again.key("Ctrl+O")
    again.look(0, 0)
    again.workspace.hour = user.workspace.hour
    assert np.array_equal(again.picture(), picture)
    before = path.read_bytes()
    again.key("Ctrl+S")
    assert path.read_bytes() == before
    assert next(iter(again.panel("Start").links)) == path


def test_a_broken_file_names_its_cause_and_the_open_world_stays(user, saved, tmp_path):
    broken, world = tmp_path / "<b>broken.world", user.world
    broken.write_bytes(saved.read_bytes()[:-40])
    told = []

    def read(box):
        labels = [label for label in box.findChildren(QLabel) if label.text()]
        assert all(label.textFormat() == Qt.PlainText for label in labels)
        told.extend(label.text() for label in labels)
        box.accept()

    user.answer(read)
    drop(user.window, broken)
    assert "<b>broken.world could not be opened" in told
    assert any(str(broken) in text for text in told)
    assert user.world is world


def test_unsaved_work_is_asked_about(user, saved):
    user.world.place("pine", 5, 5)
    user.answer("Cancel")
    assert not user.window.close()

    def fill_in(dialog):
        user.type_into(dialog.form.controls["width"], "300")

    user.answer("Save", fill_in)
    user.key("Ctrl+N")
    assert len(read_world(saved).objects) == 2
    assert (user.world.width, len(user.world.objects)) == (300, 0)


def test_a_failed_save_keeps_the_unsaved_mark(user, saved):
    user.world.place("pine", 5, 5)
    saved.unlink()
    saved.mkdir()
    user.answer("OK")
    user.key("Ctrl+S")
    assert "•" in user.window.windowTitle()


def test_a_file_changed_on_disk_is_reloaded_in_place(user, saved):
    user.look(40, 60, zoom=2)
    edit_elsewhere(saved)
    user.window.safety.check()
    user.picture()
    assert len(user.world.objects) == 2
    assert (*user.workspace.view[:2], user.workspace.zoom) == (40, 60, 2)


def test_a_file_changed_on_disk_is_never_silently_overwritten(user, saved):
    user.world.add_lamp(5, 5)
    edit_elsewhere(saved)
    user.window.safety.check()
    assert "disk" in user.window.banners.shown
    user.answer("Cancel")
    user.key("Ctrl+S")
    assert not read_world(saved).lamps
    user.answer("Overwrite")
    user.key("Ctrl+S")
    assert read_world(saved).lamps


def test_work_is_offered_back_after_a_crash(launch):
    first = launch()
    first.tool("place")
    first.click(200, 200)
    journal = first.window.files.session.journal
    journal.flush()
    journal.file.with_name("killed.journal").write_bytes(journal.file.read_bytes())

    second = launch()
    second.window.safety.offer_recovery()
    click(second.window.banners.shown["recovery"].buttons["Recover"])
    assert dict(second.world.objects) == dict(first.world.objects)
    assert "•" in second.window.windowTitle()
    assert "recovery" not in second.window.banners.shown  # The first editor is still running.


def test_a_sample_opens_as_an_untitled_copy(user):
    click(user.panel("Start").links[DEFAULT_SAMPLE])
    assert len(user.world.objects)
    assert user.window.files.session.path is None
    assert not recent.files()


def test_an_export_is_repeated(launch, tmp_path):
    user, path = launch(World(200, 120)), tmp_path / "out.png"
    user.answer("Export…", path)
    user.window.commands["Picture…"].trigger()
    before = np.asarray(Image.open(path))
    assert before.shape[:2] == (120, 200)
    user.world.paint("snow", [(100, 60)])
    user.key("Ctrl+E")
    assert np.asarray(Image.open(path))[60, 100, 2] > before[60, 100, 2] + 50
    assert user.picture().any()


def test_a_world_is_gathered(user, saved, tmp_path):
    (tmp_path / "parcel").mkdir()
    user.answer(tmp_path / "parcel")
    user.window.commands["Gather into a folder…"].trigger()
    assert len(read_world(tmp_path / "parcel" / saved.name).objects) == 1


def test_a_picture_takes_the_compass_sun_and_the_pass(launch, tmp_path):
    user, path = launch(World(400, 300)), tmp_path / "out.png"
    user.world.place("oak", 300, 250)
    user.workspace.sun = 90, 40
    user.key("3")
    user.answer("Export…", path)
    user.window.commands["Picture…"].trigger()
    write_picture(user.world, tmp_path / "same.png", time=17, sun=(90, 40), show="shadow")
    assert path.read_bytes() == (tmp_path / "same.png").read_bytes()


def test_exports_draw_with_a_surface_of_the_main_thread(launch, tmp_path, monkeypatch):
    monkeypatch.setattr(Viewer, "new_context", offscreen.OffscreenContext)
    user = launch(World(64, 48))
    user.answer("Export…", tmp_path / "out.png")
    user.window.commands["Picture…"].trigger()
    user.key("Ctrl+E")
    assert np.asarray(Image.open(tmp_path / "out.png"))[..., 1].min() > 30
    assert offscreen.shared_surface().thread() is user.window.thread()


def test_an_export_keeps_out_of_a_folder_with_other_files(launch, tmp_path):
    user, folder = launch(World(64, 48)), tmp_path / "game"
    folder.mkdir()
    (folder / "notes.txt").touch()
    user.answer("Export…", folder, "In its own folder")
    user.window.commands["Game bundle…"].trigger()
    assert sorted(path.name for path in folder.iterdir()) == ["Untitled-bundle", "notes.txt"]
    assert (folder / "Untitled-bundle" / "bundle.json").is_file()


def test_a_maps_collision_layer_is_one_click_from_hidden(user, tmp_path):
    write_sheet(tmp_path)
    user.window.files.open(write_map(tmp_path, layer("Collision", np.ones((6, 8), int))))
    click(user.window.banners.shown["marks"].buttons["Hide it"])
    assert [it.name for it in user.world.layers.values() if not it.visible] == ["Collision"]
    assert not user.window.banners.shown
    user.settle()
    assert user.world.own_sprites
    assert user.world.own_sprites.keys().isdisjoint(user.window.art_palette.sprites.gallery.names)


def test_each_sample_has_a_cover(user):
    links = user.panel("Start").links
    assert [links[path].picture.width() for path in recent.samples()] == [540] * 3


def test_the_world_is_resized(user):
    def widen(dialog):
        dialog.form.controls["width"].edited.emit(2024)
        click(dialog.go)

    tree = user.world.place("oak", 100, 100)
    user.answer(widen)
    user.window.commands["Resize the world…"].trigger()
    assert (user.world.width, user.world.objects[tree].x) == (2024, 600)


def test_a_map_is_opened_stood_up_and_imported_again(user, tmp_path):
    tree = np.zeros((48, 32, 4), np.uint8)
    tree[:30, 2:30], tree[30:, 13:19] = (40, 130, 60, 255), (90, 60, 30, 255)
    Image.fromarray(tree).save(tmp_path / "tree.png")
    tileset = {"firstgid": 1, "name": "t", "tilewidth": 32, "tileheight": 48, "tilecount": 1}
    tileset |= {"image": "tree.png", "imagewidth": 32, "imageheight": 48, "columns": 1}
    layer = {"type": "tilelayer", "name": "Trees", "width": 12, "height": 8, "data": [0] * 96}
    tiled = {"width": 12, "height": 8, "tilewidth": 16, "tileheight": 16, "tilesets": [tileset]}
    tiled |= {"orientation": "orthogonal", "layers": [layer]}
    path = tmp_path / "wood.tmj"
    layer["data"][49] = layer["data"][53] = 1
    path.write_text(json.dumps(tiled))
    drop(user.window, path)
    user.settle()
    gallery = user.window.tiles.gallery
    click_item(gallery, gallery.index_of("0"))
    assert len(user.world.objects) == 2

    layer["data"][93] = 1
    path.write_text(json.dumps(tiled))
    user.key("Ctrl+R")
    assert len(user.world.objects) == 3
