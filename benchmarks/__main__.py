"""Prints tables in Markdown. With a display, the window and Godot are measured too."""

import argparse
import os
import tempfile
from importlib import import_module
from pathlib import Path

PARTS = ["drawing", "samples", "hills", "editing", "scale", "jobs", "stalls", "startup"]

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("parts", nargs="*", default=PARTS, help=f"of {', '.join(PARTS)} and gpu")
with tempfile.TemporaryDirectory() as folder:
    for variable in (
        "XDG_CONFIG_HOME",
        "XDG_DATA_HOME",
    ):  # The user's own settings stay as they are.
        os.environ[variable] = folder
    for part in parser.parse_args().parts:
        import_module(f"benchmarks.{part}").run(Path(folder))
