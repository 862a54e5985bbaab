import json

import numpy as np
import pytest
import pytmx

import gloaming
from editor.document.progress import Cancelled
from editor.formats import baking
from gloaming.cli import main
from tests.interchange.maps import albedo, alike, rasterized, read_png, write_grove

AWKWARD = 'a <b> & "c"\nÉté'


def test_tiled_draws_the_export_as_the_editor_does(clearing, tmp_path):
    clearing.add_lamp(300, 300)
    clearing.add_marker("rectangle", [(10, 10), (400, 300)])
    clearing.export("tiled", tmp_path / "out")
    drawn = rasterized(tmp_path / "out" / "map.tmx", tmp_path)
    assert alike(drawn, albedo(clearing)).mean() >= 0.99


@pytest.mark.parametrize(("pixel_art", "scale"), [(False, 1), (False, 0.3), (True, 2)])
def test_a_thick_wood_matches_too(tmp_path, pixel_art, scale):
    world, random = gloaming.World(400, 400), np.random.default_rng(2)
    world.edit_settings(pixel_art=pixel_art)
    height = scale * world.art.figure(world.sprite("oak")).height
    world.place_many("oak", random.uniform(0, 400, (90, 2)), height, flip=random.random(90) < 0.5)
    world.export("tiled", tmp_path / "out")
    assert alike(rasterized(tmp_path / "out" / "map.tmx", tmp_path), albedo(world)).mean() >= 0.99


def test_layers_above_the_objects_stay_above_them(tmp_path):
    world = gloaming.import_map(write_grove(tmp_path, [(2, 1)]))
    world.place("bush", 48, 40)
    steps = len(world.history.steps)
    world.export("tiled", tmp_path / "out")
    assert alike(rasterized(tmp_path / "out" / "map.tmx", tmp_path), albedo(world)).all()
    assert len(world.history.steps) == steps


def test_pytmx_reads_the_properties_and_the_map_imports_again(tmp_path):
    world = gloaming.World(250, 131)
    oak = world.place("oak", 100, 120, altitude=4)
    gate = world.add_marker("polygon", [(5, 5), (50, 5), (20, 40)], name=AWKWARD)
    world.add_lamp(30, 40, radius=99)
    world.set_properties(None, {"music": AWKWARD, "gravity": 9.5})
    world.set_properties(oak, {"name": "Old oak", "wood": 12, "cut": False})
    world.set_properties(gate, {"open": True})
    world.export("tiled", tmp_path, shadows=True, time=17)

    tiled = pytmx.TiledMap(str(tmp_path / "map.tmx"))
    assert tiled.properties == {"music": AWKWARD, "gravity": 9.5}
    tree = tiled.get_object_by_name("Old oak").properties
    assert (tree["wood"], tree["cut"], tree["gloaming_altitude"]) == (12, False, 4)
    assert tiled.get_object_by_name(AWKWARD).properties == {"open": True}
    assert tiled.get_layer_by_name("Lamps")[0].properties["gloaming_radius"] == 99

    again = gloaming.import_map(tmp_path / "map.tmx")
    assert (again.width, again.height) == (250, 131)
    with gloaming.Viewer(world, (250, 131)) as viewer:
        shade = viewer.frame(time=17, show="shadow")
    darker = albedo(again)[..., 1] < 0.85 * albedo(world)[..., 1]
    assert darker[shade > 0.9].mean() > 0.9
    assert darker[shade == 0].mean() < 0.01


def joined(folder, pages, size):
    """The z and the blue of height pages, over a world."""
    pixels = np.full((*size[::-1], 3), (64, 0, 0))
    y, x = np.indices(size[::-1])
    for page in pages:
        i, j = x - page["x"], y - page["y"]
        inside = (i >= 0) & (j >= 0) & (i < page["width"]) & (j < page["height"])
        pixels[inside] = read_png(folder / page["image"])[j[inside], i[inside], :3]
    return (pixels[..., 0] * 256 + pixels[..., 1]) / 4 - 4096, pixels[..., 2] / 255


def test_a_bundle_holds_the_shadows_heights_and_data(tmp_path):
    world = gloaming.World(1100, 400)
    world.sculpt([(200, 250)], radius=80, level=40, hardness=0.5)
    pine = world.place("pine", 900, 380, height=330, darkness=0.5)
    world.set_properties(pine, {"wood": 3})
    world.add_lamp(10, 20)
    world.save(tmp_path / "a.world")
    out = tmp_path / "out"
    command = ["export", str(tmp_path / "a.world"), "--to", "bundle", "-o", str(out)]
    assert main([*command, "--hours", "2pm"]) == 0

    bundle = json.loads((out / "bundle.json").read_bytes())
    (shadows,) = bundle["shadows"]
    height, darkness = joined(out, shadows["pages"], (1100, 400))
    with gloaming.Viewer(world, (1100, 400)) as viewer:
        expected = viewer.frame(time=14, show="shadowmap")
    assert height.max() > 256
    assert (np.abs(height - expected[..., 0]) < 0.2).mean() > 0.999
    assert (np.abs(darkness - expected[..., 1]) < 0.01).mean() > 0.999
    assert joined(out, bundle["heights"]["posts"], (99, 99))[0][62, 50] == 40
    assert joined(out, bundle["heights"]["seen"], (400, 400))[0][210, 200] == 40

    objects = bundle["layers"][1]
    assert objects["objects"]["id"] == [pine]
    assert objects["object_properties"] == {str(pine): {"wood": {"type": "int", "value": 3}}}
    assert bundle["lamps"][0]["radius"] == 300
    assert sum(bundle["day"][48]["sky"]) > sum(bundle["day"][0]["sky"])
    sprite = bundle["sprites"]["pine"]
    x, y, width, rows = sprite["region"]
    art = read_png(out / bundle["atlas"][sprite["page"]]["color"])[y : y + rows, x : x + width]
    assert np.array_equal(art, world.art.pixels(world.sprite("pine")))


def test_a_picture_is_one_more_exporter(tmp_path):
    world = gloaming.World(200, 100)
    world.export("picture", tmp_path / "a.png", region=(0, 0, 50, 40), zoom=2, time=9)
    with gloaming.Viewer(world, (100, 80)) as viewer:
        assert alike(read_png(tmp_path / "a.png"), viewer.frame(zoom=2, time=9)).all()


@pytest.mark.parametrize("to", ["bundle", "tiled"])
def test_a_cancelled_export_leaves_nothing(tmp_path, to):
    def cancel(done):
        if done > 0.3:
            raise Cancelled

    with pytest.raises(Cancelled):
        gloaming.World(64, 64).export(to, tmp_path / "out", cancel)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("to", "options", "cause"),
    [
        ("godot", {}, "bundle, tiled"),
        ("bundle", {"hours": [8, "tea"]}, "tea"),
        ("bundle", {"actors": "hero"}, "hero"),
        ("tiled", {"hours": "8"}, "hours"),
    ],
)
def test_bad_options_are_named(tmp_path, to, options, cause):
    with pytest.raises(gloaming.Error, match=cause):
        gloaming.World(64, 64).export(to, tmp_path / "out", **options)
    assert not list(tmp_path.iterdir())


def test_an_object_far_outside_the_world_adds_no_pages_to_a_bundle(tmp_path):
    world = gloaming.World(256, 256)
    world.place_many("oak", [(100, 200), (900_000, 900_000)])
    world.export("bundle", tmp_path, hours="12:00")
    [shadows] = json.loads((tmp_path / "bundle.json").read_bytes())["shadows"]
    assert len(shadows["pages"]) == 1


@pytest.mark.parametrize(
    ("to", "options"), [("bundle", {"hours": "17:30"}), ("tiled", {"shadows": True})]
)
def test_the_pages_that_are_not_drawn_hold_nothing(tmp_path, monkeypatch, to, options):
    world = gloaming.World(5000, 64)
    world.raise_ground([(900, 30)], radius=40, amount=50)
    world.lower_ground([(700, 30)], radius=40)
    world.place("oak", 2990, 40, height=60)
    above = world.add_layer("Above", "ground", position=5)
    world.paint("sand", [(4400, 30)], layer=above)
    world.add_spline("dirt", [(2400, 0), (2450, 60)], layer=above)

    def exported(name):
        frames, frame = [], gloaming.Viewer.frame
        with monkeypatch.context() as patch:
            patch.setattr(
                gloaming.Viewer, "frame", lambda *a, **k: frames.append(1) or frame(*a, **k)
            )
            world.export(to, tmp_path / name, **options)
        files = sorted((tmp_path / name).rglob("*.*"))
        return {file.relative_to(tmp_path / name): file.read_bytes() for file in files}, len(frames)

    files, drawn = exported("some")
    monkeypatch.setattr(baking, "_NEAR", 10_000)
    every_file, all_drawn = exported("all")
    assert files == every_file
    assert drawn < all_drawn
