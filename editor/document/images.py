"""Image files to arrays."""

import numpy as np
from PIL import Image

from editor.document import limits
from editor.document.errors import Error
from editor.document.library import locate
from renderer.model.arrays import Pixels


def read_image(link: str) -> Pixels:
    """Straight RGBA, top row first."""
    path = locate(link)
    if not path.is_file():
        raise Error(f"{path}: no such image file")
    try:
        with Image.open(path) as image:
            if max(image.size) > limits.IMAGE_SIDE:
                raise Error(f"{path}: images may be at most {limits.IMAGE_SIDE} px a side")
            return np.asarray(image.convert("RGBA"))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise Error(f"{path}: not a readable image: {error}") from None
