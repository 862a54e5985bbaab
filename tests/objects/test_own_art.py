import gc
import os
import shutil
import struct
import subprocess
import weakref
import zlib

import numpy as np
import pytest
from msgspec.structs import replace

from editor.document.artwork.guessing import guess_color_key, guess_sprite
from editor.document.artwork.images import read_grey, read_image
from editor.document.artwork.slicing import by_grid, by_islands, islands
from editor.document.errors import Error

MAGENTA, GREEN = (255, 0, 255, 255), (60, 160, 70, 255)
CHANNELS = {0: 1, 2: 3, 4: 2, 6: 4}


def ball(side):
    return np.hypot(*(np.indices((side, side)) + 0.5 - side / 2)) <= side / 2


def tree():
    """On a canvas of 100 by 120, with the foot of its trunk at (44, 100)."""
    pixels = np.zeros((120, 100, 4), np.uint8)
    pixels[20:70, 25:75][ball(50)] = GREEN
    pixels[60:100, 40:48] = (110, 70, 30, 255)
    return pixels


def write_png(path, values, depth, kind, transparent=None):
    def chunk(name, data):
        return (
            struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        )

    bits = (values.reshape(len(values), -1, 1) >> np.arange(depth)[::-1] & 1).astype(np.uint8)
    lines = np.pad(np.packbits(bits.reshape(len(values), -1), axis=1), ((0, 0), (1, 0)))
    header = struct.pack(">IIBBBBB", *values.shape[1::-1], depth, kind, 0, 0, 0)
    key = b"" if transparent is None else chunk(b"tRNS", transparent.astype(">u2").tobytes())
    body = key + chunk(b"IDAT", zlib.compress(lines.tobytes())) + chunk(b"IEND", b"")
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + body)
    return str(path)


@pytest.mark.skipif(not shutil.which("convert"), reason="needs ImageMagick")
def test_the_png_suite_reads_as_imagemagick_reads_it(corpus):
    files = sorted((corpus / "png").glob("*.png"))
    assert files
    for path in files:
        options = ["-set", "colorspace", "sRGB", "-depth", "16", "-endian", "LSB", "rgba:-"]
        stored = np.frombuffer(subprocess.check_output(["convert", path, *options]), "<u2")
        assert np.array_equal(read_image(str(path)).ravel(), np.rint(stored / 257)), path.name


@pytest.mark.parametrize(
    ("kind", "depth"),
    [(0, 1), (0, 2), (0, 4), *((kind, depth) for kind in CHANNELS for depth in (8, 16))],
)
def test_every_depth_keeps_its_values_and_its_transparent_colour(tmp_path, kind, depth):
    values = np.random.default_rng(1).integers(0, 2**depth, (5, 7, CHANNELS[kind]))
    values[0, 0], values[0, 1] = 1, 0
    has_alpha, most = kind >= 4, 2**depth - 1
    path = write_png(tmp_path / "a.png", values, depth, kind, None if has_alpha else values[0, 0])
    colors = values[..., : CHANNELS[kind] - has_alpha] / most
    alpha = values[..., -1] / most if has_alpha else (values != 1).any(2)
    expected = np.dstack([np.broadcast_to(colors, (5, 7, 3)), alpha])
    assert np.array_equal(read_image(path), np.rint(expected * 255))
    assert read_grey(path) == pytest.approx(colors.max(2), abs=1e-6)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_what_is_not_an_image_is_refused(world, tmp_path, png):
    os.mkfifo(tmp_path / "pipe.png")
    (tmp_path / "text.png").write_text("hello")
    noise = np.random.default_rng(1).integers(0, 255, (40, 40, 4), np.uint8)
    (tmp_path / "cut.png").write_bytes(png("whole", noise).read_bytes()[:900])
    png("wide", np.ones((1, 9000), bool))
    causes = {"pipe": "not a regular", "text": "not an image", "cut": "truncated"}
    for name, cause in (causes | {"wide": "at most 8,192", "gone": "no such"}).items():
        with pytest.raises(Error, match=rf"{name}\.png: .*{cause}"):
            world.add_sprite("bad", tmp_path / f"{name}.png")
    assert not world.history.steps and not world.art.missing


@pytest.mark.parametrize("shape", [None, "round", "flat", "box", "lying"])
@pytest.mark.parametrize(
    "mask", [np.ones((50, 31), bool), np.ones((1, 1), bool), ball(9), ball(64), ball(301)]
)
@pytest.mark.parametrize("color", [GREEN, (0, 0, 0, 255), (20, 20, 20, 90)])
def test_plain_art_stands_on_its_bottom_centre(world, png, shape, mask, color):
    pixels = mask[..., None] * np.array(color, np.uint8)
    world.add_sprite("plain", png("plain", pixels), shape)
    assert world.sprite("plain").foot == (mask.shape[1] / 2, len(mask))
    assert np.array_equal(world.art.pixels(world.sprite("plain")), pixels)


@pytest.mark.parametrize(
    "shadow", [(0, 0, 0, 0), (0, 0, 0, 90), (10, 10, 30, 170), (40, 44, 40, 255)]
)
def test_the_foot_is_found_past_padding_specks_and_a_painted_shadow(world, png, shadow):
    pixels = tree()
    y, x = np.indices(pixels.shape[:2])
    pixels[(np.hypot((x - 56) / 32, (y - 100) / 10) < 1) & (pixels[..., 3] == 0)] = shadow
    pixels[118, 3] = GREEN
    sprite = guess_sprite(world.art, png("art", pixels))
    assert (sprite.shape, sprite.foot, sprite.footprint[0]) == ("round", (44, 100), 8)


def test_shapes_are_guessed_from_outlines_and_names(world, png):
    rails, hut = np.zeros((24, 48), bool), np.ones((60, 50), bool)
    rails[4:8] = rails[:, :5] = rails[:, -5:] = True
    hut[:25] = ball(50)[:25]
    drawn = {
        "a": rails,
        "b": hut,
        "c": ball(40),
        "house": ball(40),
        "StoneWalls": rails,
        "old_rug": hut,
    }
    shapes = [guess_sprite(world.art, png(name, mask)).shape for name, mask in drawn.items()]
    assert shapes == ["flat", "box", "round", "round", "box", "lying"]


def test_the_corpus_gets_the_feet_that_its_pictures_show(world, corpus):
    for name, foot, smooth in [
        ("unknown-horizons/spruce", (34, 116), True),
        ("unknown-horizons/birch", (36.5, 123), True),
        ("superpowers/western-tree", (55, 97), False),
        ("dust-racing/rock", (33, 58), True),
    ]:
        sprite = guess_sprite(world.art, corpus / "sprites" / f"{name}.png")
        assert (sprite.foot, sprite.smooth) == (pytest.approx(foot, abs=3), smooth)


def test_a_colour_key_is_used_only_when_asked_for(world, png):
    pixels = tree()
    pixels[pixels[..., 3] == 0] = MAGENTA
    world.add_sprite("kept", png("keyed", pixels))
    world.add_sprite("keyed", png("keyed", pixels), color_key="auto")
    assert np.array_equal(world.art.pixels(world.sprite("kept")), pixels)
    assert np.array_equal(world.art.pixels(world.sprite("keyed")), tree())
    assert world.sprite("keyed").foot == (44, 100)


def test_an_outline_is_not_a_backdrop():
    crate = np.full((16, 16, 4), (0, 0, 0, 255), np.uint8)
    crate[1:-1, 1:-1] = GREEN
    assert guess_color_key(crate) is None


def test_maps_beside_the_image_are_found_and_keep_16_bits(world, png, tmp_path):
    heights = np.arange(30000, 30064).reshape(8, 8, 1)
    write_png(tmp_path / "post.height.png", heights, 16, 0)
    png("post.normal", np.ones((16, 16), bool))
    world.add_sprite("post", png("post", np.ones((8, 8), bool)))
    figure = world.art.figure(world.sprite("post"))
    assert np.array_equal(np.rint(figure.height_map * 65535), heights[..., 0])
    assert figure.normal_map.shape == (8, 8, 4)


@pytest.mark.parametrize("seed", range(5))
def test_islands_agree_with_a_plain_flood_fill(seed):
    mask = np.random.default_rng(seed).random((30, 40)) < 0.38
    labels, unseen, count = islands(mask), set(map(tuple, np.argwhere(mask))), 0
    while unseen:
        patch, count = [unseen.pop()], count + 1
        for y, x in patch:
            near = unseen & {(y + dy, x + dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1)}
            unseen -= near
            patch += near
        assert len({labels[place] for place in patch}) == 1
    assert set(labels[mask]) == set(range(1, count + 1)) and not labels[~mask].any()


def test_sheets_are_sliced_by_grid_and_by_islands(world, png):
    sheet = np.zeros((36, 53, 4), np.uint8)
    sheet[4:15, 2:10] = sheet[2:16, 20:30] = sheet[22:30, 38:44] = sheet[22:30, 46:50] = GREEN
    assert by_grid(sheet, (16, 16), 1, 1) == [(1, 1, 16, 16), (18, 1, 16, 16), (35, 18, 16, 16)]
    assert by_islands(sheet, gap=2) == [(2, 4, 8, 11), (20, 2, 10, 14), (38, 22, 12, 8)]
    names = world.add_sheet("props", png("sheet", sheet))
    assert names == [f"props_{number}" for number in (1, 2, 3, 4)]
    assert world.sprite("props_2").foot == (5, 14) and len(world.history.steps) == 1
    with pytest.raises(Error, match="no sprites"):
        world.add_sheet("none", png("sheet", sheet), (64, 64))
    with pytest.raises(Error, match="not within the image"):
        world.edit_sprite("props_1", region=(50, 0, 16, 16))


def test_a_folder_adds_each_image_once_and_replaces_nothing(world, png, tmp_path):
    for name in ("pack/oak", "pack/oak.height", "pack/deep/élm tree", "pack/._oak"):
        png(name, ball(16))
    assert world.add_folder(tmp_path / "pack") == ["élm tree", "oak_4"]
    assert world.add_folder(tmp_path / "pack") == []


def test_missing_art_keeps_its_size_and_relinks_with_its_neighbours(world, png, tmp_path):
    for name in ("a", "b"):
        world.add_sprite(name, png(f"old/{name}", np.ones((50, 30), bool)))
    (tmp_path / "old").rename(tmp_path / "new")
    for link in world.linked_files():
        world.reload_art(link)
    assert len(world.missing_art()) == 2
    assert world.art.pixels(world.sprite("a")).shape == (50, 30, 4)
    world.relink(tmp_path / "old/a.png", tmp_path / "new/a.png")
    assert world.missing_art() == []
    world.undo()
    world.relink(tmp_path / "old", tmp_path / "new")
    assert (world.art.pixels(world.sprite("b")) == GREEN).all()


def test_adding_a_file_that_has_changed_reads_it_again(world, png):
    for side in (8, 20):
        world.add_sprite("ball", png("ball", ball(side)))
        assert world.art_height("ball") == side


def test_drafts_of_a_sprite_do_not_pile_up(world):
    kept = world.art.figure(world.sprite("slab"))
    drafts = [replace(world.sprite("slab"), depth=depth) for depth in range(300)]
    figures = [weakref.ref(world.art.figure(draft)) for draft in drafts]
    gc.collect()
    assert sum(figure() is not None for figure in figures) < 40
    assert world.art.figure(world.sprite("slab")) is kept
