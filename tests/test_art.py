"""The committed art matches its generator, and keeps the promises that library.json makes."""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import shaders
from resources.generator.air import noise_texture
from resources.generator.library import ART_FOLDER, MATERIALS, SPRITES, generate

LIBRARY = json.loads((ART_FOLDER / "library.json").read_text("utf-8"))


def pixels(file: str, folder: Path = ART_FOLDER) -> np.ndarray:
    with Image.open(folder / file) as image:
        return np.asarray(image).astype(int)


def files_of(entry: dict) -> list[str]:
    return [file for key, file in entry.items() if key == "image" or key.endswith("_map")]


def seam_stands_out(image: np.ndarray, axis: int) -> bool:
    """Whether the step from the last line round to the first is well beyond any other."""
    lines = np.moveaxis(image, axis, 0)
    steps = np.abs(lines - np.roll(lines, 1, axis=0)).reshape(len(lines), -1).mean(axis=1)
    return bool(steps[0] > 1.25 * steps[1:].max())


def test_the_library_lists_all_the_art_and_nothing_else() -> None:
    assert list(LIBRARY["materials"]) == list(MATERIALS)
    assert list(LIBRARY["sprites"]) == list(SPRITES)
    entries = [*LIBRARY["materials"].values(), *LIBRARY["sprites"].values()]
    listed = {file for entry in entries for file in files_of(entry)}
    assert listed == {path.name for path in ART_FOLDER.glob("*.png")}


def test_regenerating_gives_the_committed_noise() -> None:
    assert np.abs(pixels(shaders.NOISE.name, shaders.NOISE.parent) - noise_texture()).max() <= 1


@pytest.mark.parametrize("name", ["rock", "flowers"])
def test_regenerating_gives_the_committed_sprite(name: str, tmp_path: Path) -> None:
    generate(name, tmp_path)
    entry = json.loads((tmp_path / "library.json").read_text("utf-8"))["sprites"][name]
    assert entry == LIBRARY["sprites"][name]
    for file in files_of(entry):
        # Another machine's rounding may tip a few points into a neighbouring sample.
        assert (np.abs(pixels(file, tmp_path) - pixels(file)) <= 2).mean() > 0.99


@pytest.mark.parametrize("name", MATERIALS)
def test_materials_tile(name: str) -> None:
    for file in files_of(LIBRARY["materials"][name]):
        image = pixels(file)
        assert image.shape[:2] == (512, 512)
        assert not seam_stands_out(image, axis=0)
        assert not seam_stands_out(image, axis=1)


@pytest.mark.parametrize("name", ["fence", "wall"])
def test_segments_join_side_by_side(name: str) -> None:
    image = pixels(f"{name}.png")
    assert image[:, 0, 3].max() == image[:, -1, 3].max() == 255
    assert not seam_stands_out(image[..., :3] * image[..., 3:], axis=1)


@pytest.mark.parametrize("name", SPRITES)
def test_maps_fit_their_sprite(name: str) -> None:
    entry = LIBRARY["sprites"][name]
    alpha = pixels(entry["image"])[..., 3]
    assert all(pixels(file).shape[:2] == alpha.shape for file in files_of(entry))
    normals = pixels(entry["normal_map"])[alpha > 0] / 127.5 - 1
    assert np.allclose(np.linalg.norm(normals, axis=1), 1, atol=0.02)
    if "height_map" in entry:
        assert (pixels(entry["underside_map"]) <= pixels(entry["height_map"]))[alpha > 0].all()


def test_a_house_wall_stands_on_the_line_of_its_foot() -> None:
    entry = LIBRARY["sprites"]["cottage"]
    foot_x, foot_y = entry["foot"]
    height = foot_y - np.argmax((pixels(entry["image"])[..., 3] >= 128).any(axis=1))
    z = pixels(entry["height_map"])[foot_y - 10, foot_x + 30] / 255 * height
    assert z == pytest.approx(10, abs=2)
