"""Any editor as a user meets it: a process, input through xdotool, and pixels on the screen."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.window import application
from renderer.model.arrays import Array

_PATCH = 700, 400, 200, 200  # The part of the screen that is watched. It is on either canvas.
_GIVE_UP_SECONDS = 60


class Started(NamedTuple):
    pid: int
    ms: float  # Until grass showed.
    mib: float


@contextmanager
def started(command: Sequence[str | Path], settings: Mapping[str, str]) -> Iterator[Started]:
    """Runs an editor with no settings but these, which are files' texts by their paths."""
    with tempfile.TemporaryDirectory() as home:
        for name, text in settings.items():
            Path(home, name).parent.mkdir(parents=True)
            Path(home, name).write_text(text)
        environment = os.environ | {"XDG_CONFIG_HOME": home, "XDG_DATA_HOME": home}
        _ms_until(lambda: not _green(_seen()).any())
        with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as process:
            try:
                ms = _ms_until(lambda: _green(_seen()).mean() > 0.2)
                peak = Path(f"/proc/{process.pid}/status").read_text().partition("VmHWM:")[2]
                yield Started(process.pid, ms, int(peak.split()[0]) / 1024)
            finally:
                process.kill()


def start_gloaming(*files: Path) -> AbstractContextManager[Started]:
    return started([sys.executable, "-m", "gloaming", *files], {})


class Hand:
    def __init__(self, xdotool: "subprocess.Popen[str]", window: str) -> None:
        self._xdotool, self._window = xdotool, window

    def focus(self) -> None:
        """With no window manager, nothing gives the keyboard back after a dialog."""
        self.do(f"windowfocus {self._window}")

    def do(self, command: str, rest: float = 0.7) -> None:
        print(command, file=self._xdotool.stdin, flush=True)
        time.sleep(rest)

    def ms_to_mark(self, command: str) -> float:
        """Until something is drawn over the picture."""
        return self._ms_to_show(command, lambda old, new: (old != new).any(2).mean() > 0.005)

    def ms_to_move(self, command: str) -> float:
        """Until the trees have moved. Outlines, which are not green, may crawl meanwhile."""

        def moved(old: Array, new: Array) -> bool:
            return bool(((old != new).any(2) & _green(old) & _green(new)).mean() > 0.1)

        return self._ms_to_show(command, moved)

    def _ms_to_show(self, command: str, shown: Callable[[Array, Array], bool]) -> float:
        self.focus()
        before = _seen()
        time.sleep(0.2)
        if shown(before, _seen()):
            raise RuntimeError(f"the picture changed by itself before {command!r}")
        self.do(command, rest=0)
        ms = _ms_until(lambda: shown(before, _seen()))
        time.sleep(0.3 + ms / 1000)  # Its panels may still be catching up.
        return ms


@contextmanager
def hand_on(editor: Started) -> Iterator[Hand]:
    """The editor's window is made 1920 x 1080, and has the keyboard and the pointer."""
    search = [
        "xdotool",
        "search",
        "--all",
        "--onlyvisible",
        "--pid",
        str(editor.pid),
        "--name",
        ".",
    ]
    window = subprocess.check_output(search, text=True).split()[0]
    with subprocess.Popen(["xdotool", "-"], stdin=subprocess.PIPE, text=True) as xdotool:
        hand = Hand(xdotool, window)
        hand.do(f"windowmove {window} 0 0 windowsize {window} 1920 1080", rest=3)
        hand.focus()
        hand.do("mousemove 1400 750 click 2")
        yield hand


def _seen() -> Array:
    image = application().primaryScreen().grabWindow(0, *_PATCH).toImage()
    return np.array(image.constBits()).reshape(image.height(), -1, 4)  # Blue, green, red, unused.


def _green(pixels: Array) -> Array:
    blue, green, red = (pixels[..., channel].astype(np.int16) for channel in range(3))
    return np.asarray((green > blue + 10) & (green > red - 10))


def _ms_until(happened: Callable[[], object]) -> float:
    """Looks often enough to be right within a millisecond, or else within a fiftieth."""
    start = time.perf_counter()
    while not happened():
        if (waited := time.perf_counter() - start) > _GIVE_UP_SECONDS:
            raise TimeoutError("the screen did not show what was expected")
        time.sleep(max(0.001, waited / 50))
    return 1000 * (time.perf_counter() - start)
