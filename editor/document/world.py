"""The document with all its edits. Each call is one undo step."""

from editor.document.clipboard import Clipboard
from editor.document.coats import Sampling
from editor.document.fencing import Fencing
from editor.document.layering import Layering
from editor.document.lighting import Lighting
from editor.document.own_art import OwnArt
from editor.document.painting import Painting
from editor.document.resizing import Resizing
from editor.document.scatter import Scattering
from editor.document.sculpting import Sculpting
from editor.document.standing import Standing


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
