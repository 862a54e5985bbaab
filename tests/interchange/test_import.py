import json
import os
import re
import shutil
import subprocess
import zlib
from base64 import b64encode

import numpy as np
import pytest
from PIL import Image, ImageDraw

from editor.document.errors import Error
from editor.document.fields import Property
from editor.document.tiling.tiles import draw_tiles
from editor.formats.registry import import_again, import_map
from editor.formats.world_file import read_world, write_world
from gloaming.cli import main
from renderer.model.rect import Rect
from tests.interchange.maps import (
    ACROSS,
    ARROW,
    DIAGONAL,
    DOWN,
    GRASS,
    PACKERS,
    TILESET,
    albedo,
    alike,
    layer,
    rasterized,
    write_map,
    write_sheet,
)

GIDS = np.random.default_rng(3).integers(0, 13, (6, 8))
FLIPS = [a | b | c for a in (0, ACROSS) for b in (0, DOWN) for c in (0, DIAGONAL)]
FLOOR = layer("Floor", np.full((6, 8), GRASS))


def tiles_of(world):
    return [draw_tiles(world, key, world.bounds) for key in world.tiles]


def agreement(path, folder):
    expected = rasterized(path, folder)
    world = import_map(path)
    assert (world.height, world.width) == expected.shape[:2]
    return alike(albedo(world), expected).mean()


@pytest.mark.parametrize("compression", PACKERS)
def test_every_compression_gives_the_tiles_that_csv_does(tmp_path, compression):
    plain = tiles_of(import_map(write_map(tmp_path, layer("A", GIDS))))
    packed = tiles_of(import_map(write_map(tmp_path, layer("A", GIDS, compression))))
    assert np.array_equal(plain, packed)


def test_json_and_one_element_per_tile_give_the_same_tiles(tmp_path):
    expected = tiles_of(import_map(write_map(tmp_path, layer("A", GIDS))))
    cells = "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in GIDS.ravel())
    path = write_map(tmp_path, f'<layer width="8" height="6"><data>{cells}</data></layer>')
    assert np.array_equal(tiles_of(import_map(path)), expected)
    size, cell = {"width": 8, "height": 6}, {"tilewidth": 16, "tileheight": 16}
    layers = [{"type": "tilelayer", "data": GIDS.ravel().tolist()} | size]
    tree = size | cell | {"layers": layers, "tilesets": [{"image": ".\\sheet.png"} | cell]}
    (tmp_path / "map.tmj").write_text(json.dumps(tree), "utf-8-sig")
    assert np.array_equal(tiles_of(import_map(tmp_path / "map.tmj")), expected)


@pytest.mark.parametrize(
    "attributes",
    [
        {"renderorder": "left-up", "tilewidth": 12, "tileheight": 10},
        {"orientation": "isometric", "tileheight": 8},
        {"orientation": "staggered", "tileheight": 8, "staggeraxis": "x", "staggerindex": "even"},
        {"orientation": "staggered", "tileheight": 8, "staggeraxis": "y", "staggerindex": "odd"},
        {"orientation": "hexagonal", "hexsidelength": 6, "staggeraxis": "x", "staggerindex": "odd"},
        {
            "orientation": "hexagonal",
            "hexsidelength": 8,
            "staggeraxis": "y",
            "staggerindex": "even",
        },
    ],
    ids=str,
)
def test_each_orientation_is_drawn_as_tiled_draws_it(tmp_path, attributes):
    tree = (
        '<objectgroup><object id="1" gid="7" x="24" y="32" width="16" height="16"/></objectgroup>'
    )
    path = write_map(tmp_path, layer("A", GIDS | (GIDS > 6) * ACROSS), tree, **attributes)
    assert agreement(path, tmp_path) > 0.995


def test_flips_groups_tint_and_image_layers_are_drawn_as_tiled_draws_them(tmp_path):
    arrows = layer("Arrows", np.tile([ARROW | flip for flip in FLIPS], (6, 1)), offsetx=3)
    group = f'<group name="G" opacity="0.8" offsety="2">{arrows}</group>'
    floor = f'<group tintcolor="#ffc080">{FLOOR}</group>'
    image = '<image source="sheet.png" trans="146e5a"/>'
    images = f'<imagelayer name="I" offsetx="2" offsety="1" repeatx="1">{image}</imagelayer>'
    assert agreement(write_map(tmp_path, floor, group, images), tmp_path) > 0.995


def test_objects_are_drawn_as_tiled_draws_them(tmp_path):
    objects = "".join(
        f'<object id="{n + 1}" gid="{ARROW | flip}" x="{20 + 24 * n}" y="{40 + 3 * n}" '
        f'width="16" height="16" rotation="{90 * n}"/>'
        for n, flip in enumerate((0, ACROSS, DOWN, ACROSS | DOWN))
    )
    objects += '<object id="9" gid="1" x="5" y="90" width="16" height="16" visible="0"/>'
    tileset = TILESET.replace("<image", '<tileoffset x="2" y="-3"/><image')
    tileset = tileset.replace('name="sheet"', 'name="sheet" objectalignment="center"')
    path = write_map(tmp_path, f"<objectgroup>{objects}</objectgroup>", tileset=tileset)
    assert agreement(path, tmp_path) == 1


def infinite(folder, *corners):
    ones = ",".join(["1"] * 256)
    chunks = [f'<chunk x="{x}" y="{y}" width="16" height="16">{ones}</chunk>' for x, y in corners]
    data = f'<data encoding="csv">{"".join(chunks)}</data>'
    return write_map(folder, f'<layer width="8" height="6">{data}</layer>', infinite=1)


def test_an_infinite_map_that_grows_west_takes_the_lamps_along(tmp_path):
    world = import_map(infinite(tmp_path, (0, -16)))
    lamp = world.add_lamp(10, 20)
    assert (world.width, world.height) == (256, 256)
    infinite(tmp_path, (0, -16), (-16, -16))
    import_again(world)
    assert (world.width, world.lamps[lamp].x, world.lamps[lamp].y) == (512, 266, 20)


def test_importing_again_keeps_the_ground_that_was_painted_round_the_map(tmp_path):
    world = import_map(write_map(tmp_path, FLOOR))
    world.resize(256, 256, anchor=(0.5, 0.5))
    world.paint("sand", [(20, 20)], radius=12)
    before = albedo(world)
    import_again(world)
    assert np.array_equal(albedo(world), before)


def test_shapes_properties_and_templates_are_kept(tmp_path):
    (tmp_path / "sheet.tsx").write_text(TILESET.replace('firstgid="1" ', ""))
    (tmp_path / "chest.tx").write_text(
        '<template><tileset firstgid="5" source="sheet.tsx"/><object name="chest" gid="10">'
        '<properties><property name="gold" type="int" value="5"/><property name="key" value="red"/>'
        "</properties></object></template>"
    )
    path = write_map(
        tmp_path,
        '<properties><property name="music" value="Été &amp; co"/>'
        '<property name="glow" type="color" value="#80102030"/>'
        '<property name="stats" type="class"><properties>'
        '<property name="speed" type="float" value="2"/></properties></property></properties>',
        '<objectgroup name="Play" offsetx="1" parallaxx="2">'
        '<object id="4" template="chest.tx" x="32" y="48"><properties>'
        '<property name="gold" type="int" value="9"/>'
        '<property name="opens" type="object" value="7"/></properties></object>'
        '<object id="7" name="door" type="Portal" x="5" y="6" width="10" height="20"/>'
        '<object id="8" x="10" y="10" rotation="90"><polygon points="0,0 4,0 0,2"/></object>'
        '<object id="9" x="3" y="4"><point/></object></objectgroup>',
    )
    write_world(import_map(path), tmp_path / "map.world")
    world = read_world(tmp_path / "map.world")
    assert world.properties() == {"music": "Été & co", "glow": "#10203080", "stats.speed": 2}
    assert world.properties(4) == {"name": "chest", "gold": 9, "key": "red", "opens": 7}
    chest = world.objects[4]
    assert (chest.x, chest.y, chest.height) == (41, 47, 14)
    door = world.markers[7]
    assert (door.kind, door.name, door.points) == ("rectangle", "door", ((6, 6), (16, 26)))
    assert door.properties["class"] == Property("string", "Portal")
    assert world.markers[8].points == ((11, 10), (11, 14), (9, 10))
    assert world.markers[9].kind == "point"
    assert world.source.notes == ("Layer 'Play' loses its parallax.",)


def test_paint_and_trees_land_on_the_map_and_beneath_its_roofs(tmp_path):
    world = import_map(write_map(tmp_path, FLOOR, layer("Roofs", np.zeros((6, 8)))))
    names = [world.layers[key].name for key in world.layer_order()]
    assert names == ["Floor", "Objects", "Roofs"]
    before = albedo(world)
    world.paint("sand", [(30, 30)], radius=12, hardness=1)
    assert not alike(albedo(world), before)[30, 30]
    assert world.layers[world.objects[world.place("bush", 90, 80)].layer].name == "Objects"


@pytest.mark.parametrize("step", [1, 2, 8])
def test_pages_of_tiles_join_up(tmp_path, step):
    world = import_map(write_map(tmp_path, layer("A", GIDS), tilewidth=12, tileheight=10))
    (key,) = world.tiles
    whole = draw_tiles(world, key, Rect(-16, -16, 112, 80), step)
    part = draw_tiles(world, key, Rect(24, 8, 72, 48), step)
    assert np.array_equal(part, whole[24 // step : 64 // step, 40 // step : 88 // step])
    assert draw_tiles(world, key, Rect(512, 0, 768, 256), step) is None


LAUGHS = '<!DOCTYPE map [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]>'
TOO_MUCH = b64encode(zlib.compress(bytes(4_000_000))).decode()
BREAKAGES = {
    "cut short": lambda text: text[: len(text) // 2],
    "no such tileset": lambda text: text.replace(TILESET, '<tileset source="gone.tsx"/>'),
    "gone.png": lambda text: text.replace("sheet.png", "gone.png"),
    "262,144 px": lambda text: text.replace('width="8"', 'width="9000000"', 1),
    "layers declare": lambda text: text.replace('"A" width="8"', '"A" width="99999999"'),
    "entities": lambda text: LAUGHS + text.replace('name="A"', 'name="&b;"'),
    "8 x 6 tiles declared": lambda text: re.sub('(?<="zlib">)[^<]*', TOO_MUCH, text),
    "data is damaged": lambda text: re.sub('(?<="zlib">)[^<]*', "AAAA", text),
    "tilewidth": lambda text: text.replace('tilewidth="16"', 'tilewidth="wide"', 1),
    "none of the map's tilesets": lambda text: text.replace('firstgid="1"', 'firstgid="50"'),
    "not a Tiled map": lambda text: TILESET,
}


@pytest.mark.parametrize("cause", BREAKAGES)
def test_a_bad_map_names_its_cause_and_changes_nothing(tmp_path, capsys, cause):
    path = write_map(tmp_path, layer("A", GIDS, "zlib"))
    world = import_map(path)
    before = tiles_of(world)
    path.write_text(BREAKAGES[cause](path.read_text()))
    with pytest.raises(Error, match=cause):
        import_again(world)
    assert np.array_equal(tiles_of(world), before)
    assert main(["import", str(path), "-o", str(tmp_path / "out.world")]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "map.tmx" in line
    assert not (tmp_path / "out.world").exists()


def test_the_command_updates_its_own_world_and_keeps_a_copy_of_any_other(tmp_path):
    write_sheet(tmp_path)
    output = tmp_path / "out.world"
    output.write_text("notes")
    command = ["import", str(write_map(tmp_path, FLOOR)), "-o", str(output)]
    assert main(command) == 0
    assert (tmp_path / "out.world.bak").read_text() == "notes"
    world = read_world(output)
    world.add_lamp(5, 5)
    write_world(world, output)
    saved = output.read_bytes()
    assert main(command) == 0
    assert output.read_bytes() == saved


def clear_of_shapes(world):
    """Tiled tints the inside of a shape, as well as outlining it."""
    mask = Image.new("1", (world.width, world.height), 1)
    for marker in world.markers.values():
        margin = 32 if marker.kind == "point" else 4
        corners = np.min(marker.points, 0) - margin, np.max(marker.points, 0) + margin
        ImageDraw.Draw(mask).rectangle(np.ravel(corners).tolist(), 0)
    return np.asarray(mask)


@pytest.mark.parametrize(
    "name",
    [
        "masamune/maps/village.tmx",
        "ponytiled/external/outdoor.json",
        "pytiled-parser/layer_tests/all_layer_types/map.tmx",
        "rs-tiled/tiled_base64_zlib_infinite.tmx",
        "ponytiled/objects/sandbox.tmj",
        "tiled-examples/hexagonal-mini.tmx",
        "tiled-examples/isometric_grass_and_water.tmx",
        "tiled-examples/sewers.tmx",
        "tuxemon/maps/route2.tmx",
    ],
)
def test_real_maps_are_drawn_as_tiled_draws_them(corpus, tmp_path, name):
    world = import_map(corpus / "tiled" / name)
    same = alike(albedo(world), rasterized(corpus / "tiled" / name, tmp_path))
    assert same[clear_of_shapes(world)].mean() >= 0.99


def test_templates_are_drawn_as_tiled_draws_them_once_it_has_applied_them(corpus, tmp_path):
    """`tmxrasterizer` loads no templates, but the editor can write their objects out in full."""
    if not shutil.which("tiled"):
        pytest.skip("Tiled is not installed")
    path, detached = corpus / "tiled/sticker-knight/map/sandbox.tmx", tmp_path / "detached.tmx"
    homes = dict.fromkeys(["XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(tmp_path))
    subprocess.run(
        ["tiled", "--export-map", "tmx", "--detach-templates", path, detached],
        env=os.environ | homes | {"QT_QPA_PLATFORM": "offscreen"},
        check=True,
        capture_output=True,
    )
    assert alike(albedo(import_map(path)), rasterized(detached, tmp_path)).mean() >= 0.99


def test_a_json_map_repeats_its_images_as_its_xml_twin_does(corpus, tmp_path):
    """Tiled 1.8.2 reads `repeatx` and `repeaty` from XML only."""
    folder = corpus / "tiled/pytiled-parser/layer_tests/all_layer_types"
    world = import_map(folder / "map.json")
    same = alike(albedo(world), rasterized(folder / "map.tmx", tmp_path))
    assert same[clear_of_shapes(world)].mean() >= 0.99
