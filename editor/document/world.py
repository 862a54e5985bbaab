"""The document with all its edits. Each call is one undo step."""

from editor.document.artwork.own_art import OwnArt
from editor.document.ground.coats import Sampling
from editor.document.ground.painting import Painting
from editor.document.ground.sculpting import Sculpting
from editor.document.layering import Layering
from editor.document.light.lighting import Lighting
from editor.document.resizing import Resizing
from editor.document.things.clipboard import Clipboard
from editor.document.things.fencing import Fencing
from editor.document.things.scatter import Scattering
from editor.document.tiling.standing import Standing


class World(
    Standing,
    OwnArt,
    Clipboard,
    Fencing,
    Scattering,
    Lighting,
    Painting,
    Layering,
    Resizing,
    Sampling,
    Sculpting,
):
    """Its state is in `Document`, and each base adds the edits of one kind."""
