"""Worlds to offer: the samples, and those lately opened."""

from pathlib import Path

from editor.ui.prompts import settings
from resources import DEFAULT_SAMPLE

_MOST = 10


def samples() -> list[Path]:
    return sorted(DEFAULT_SAMPLE.parent.glob("*.world"))


def files() -> list[Path]:
    return [path for path in map(Path, _listed()) if path.is_file()]


def note(path: Path) -> None:
    """It waits for the disk, so call it inside a job."""
    settings().setValue("recent", list(dict.fromkeys([str(path.absolute()), *_listed()]))[:_MOST])


def _listed() -> list[str]:
    names = settings().value("recent", [], list)
    assert isinstance(names, list)
    return names
