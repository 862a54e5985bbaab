"""Things that are drawn without entering the document or its history."""

from dataclasses import dataclass

from editor.document.records import Light


@dataclass(frozen=True)
class Actor:
    """A moving figure that casts and receives shadows. Its fields are an object's."""

    sprite: str
    x: float
    y: float
    height: float | None = None
    altitude: float = 0.0
    darkness: float = 1.0
    flip: bool = False
    width: float = 1.0
    rotation: float = 0.0
    facing: float = 180.0
    tint: str = "#ffffff"
    layer: int | str | None = None
    light: Light | None = None  # A torch, in place of any light that the sprite carries.
    revealed: bool = False  # Whatever hides it turns see-through.
