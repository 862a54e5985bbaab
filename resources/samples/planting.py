"""Ways of planting and painting that the samples share."""

from collections.abc import Mapping, Sequence

import gloaming

Line = Sequence[tuple[float, float]]
BARE = ("water", "dirt", "farmland", "sand", "cobblestone", "gravel")


def stand(world: gloaming.World, sprites: Mapping[str, Sequence[tuple[int, int, int]]]) -> None:
    """Places each sprite at its rows of x, y and height."""
    for sprite, rows in sprites.items():
        world.place_many(sprite, [row[:2] for row in rows], [row[2] for row in rows])


def sow(world: gloaming.World, drifts: Sequence[tuple[str, Line, int]]) -> None:
    """Drifts of one flower each, along a line: thick in the middle, with strays around."""
    for seed, (sprite, line, radius) in enumerate(drifts):
        world.scatter(sprite, line, radius, seed, spacing=14, size=(0.65, 1), avoid=BARE)
        world.scatter(sprite, line, 2 * radius, seed, spacing=34, size=(0.5, 0.75), avoid=BARE)


def wash(world: gloaming.World, name: str, tint: str) -> int:
    """A ground layer beneath the rest, whose tint makes new colours of the built-in materials."""
    layer = world.add_layer(name, "ground")
    world.edit_layer(layer, tint=tint)
    world.move_layer(layer, 0)
    return layer


def open_view(world: gloaming.World, road: Line) -> None:
    """Fells what would hide a road. A tree covers the ground to its north."""
    world.erase_objects([(x, y + 50) for x, y in road], radius=85)
