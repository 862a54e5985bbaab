"""Godot 3's frame on the dense scene. Needs `godot3` and a display."""

import json
import os
import shutil
import statistics
import subprocess
from pathlib import Path

from PIL import Image, ImageOps

from benchmarks.scenes import SCREEN, feet, tree_image
from editor.document.artwork.library import locate, materials
from renderer.model.arrays import Array


def godot_frame(folder: Path, lights: Array, radius: float, frames: int) -> float | None:
    """Milliseconds, or None where Godot is not installed."""
    if not shutil.which("godot3") or "DISPLAY" not in os.environ:
        return None
    project = shutil.copytree(
        Path(__file__).parent / "godot_project", folder / "godot", dirs_exist_ok=True
    )
    ImageOps.invert(Image.radial_gradient("L")).convert("RGBA").save(project / "glow.png")
    job = {
        "ground": str(locate(materials()["grass"].image)),
        "tree": str(tree_image(folder)),
        "glow": str(project / "glow.png"),
        "feet": feet(2000, SCREEN).tolist(),
        "lights": lights.tolist(),
        "radius": radius,
        "frames": frames,
    }
    (project / "job.json").write_text(json.dumps(job))
    command = ["godot3", "--path", str(project), "--audio-driver", "Dummy"]
    output = subprocess.run(
        command, capture_output=True, text=True, timeout=600, check=False
    ).stdout
    return float(statistics.median(json.loads(output.partition("FRAMES ")[2].splitlines()[0])))
