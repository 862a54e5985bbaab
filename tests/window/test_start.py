"""What can only be set before Qt starts, each in a process of its own."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it sets Mesa's and X's variables")

BRUSH = """
import numpy as np
from PySide6.QtWidgets import QApplication
from editor.ui import app
from tests.window.user import User

app.prepare()
application = QApplication([])
user = User()
user.canvas.setFixedSize(333, 251)
user.settle()
user.look(37, 21, zoom=1.5)
user.key("2")
user.tool("brush", radius=12, hardness=1, crisp=True)
user.workspace.material = "snow"
user.click(*user.canvas.camera.to_picture(300, 220))
user.leave()
rows, columns = np.nonzero(user.picture()[..., 2] > 170)
print(user.canvas.camera.ratio, columns.mean() + 0.5, rows.mean() + 0.5, *user.faults)
user.quit()
"""

NO_OPENGL = """
import sys
from editor.ui import prompts
from gloaming import cli

prompts.run = lambda box: print(box.text())
sys.exit(cli.main([]))
"""


@pytest.fixture
def run(qapp_args, private_folders, tmp_path):
    def run(code, **variables):
        environment = os.environ | {"XDG_CONFIG_HOME": str(tmp_path)} | variables
        return subprocess.run(
            [sys.executable, "-c", code],
            cwd=Path(__file__).parents[2],
            env=environment,
            capture_output=True,
            text=True,
            timeout=60,
        )

    return run


@pytest.mark.parametrize("scale", [1.25, 1.5, 2])
def test_the_brush_lands_under_the_cursor(run, scale):
    result = run(BRUSH, QT_SCALE_FACTOR=str(scale))
    assert result.returncode == 0, result.stderr
    found = [float(word) for word in result.stdout.split()]
    assert found == pytest.approx([scale, 300 * scale, 220 * scale], abs=0.6)


def test_without_opengl_3_3_there_is_a_message_and_no_traceback(run):
    result = run(NO_OPENGL, MESA_GL_VERSION_OVERRIDE="2.1", LIBGL_ALWAYS_SOFTWARE="1")
    assert (result.returncode, result.stdout) == (1, "Gloaming needs OpenGL 3.3\n")
    assert "Traceback" not in result.stderr
