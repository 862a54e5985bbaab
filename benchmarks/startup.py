"""From starting the process to the window's first frame."""

import os
import sys
from pathlib import Path

from benchmarks.scenes import forest
from benchmarks.timing import heading, process_cost, row

# The real command, ended as soon as a frame has been drawn.
_START = """import os, sys
from editor.ui.canvas.surface import Surface
from gloaming.cli import main
from renderer.gl import GL
draw = Surface.draw
def draw_once(*arguments, **options):
    draw(*arguments, **options)
    GL.glFinish()
    os._exit(0)
Surface.draw = draw_once
sys.exit(main() or 1)"""


def run(folder: Path) -> None:
    if "DISPLAY" in os.environ:
        heading("Start to a drawn world", "World", "ms", "MiB")
        row("The sample", *process_cost([sys.executable, "-c", _START], 5))
        path = folder / "start.world"
        forest(folder, (8192, 8192), 100_000).save(path, overwrite=True)
        row("100,000 trees", *process_cost([sys.executable, "-c", _START, path], 5))
