"""Image files to arrays, with their stored values: no gamma or colour profile is applied."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from PIL import Image, UnidentifiedImageError
from PIL.ImageFile import ImageFile

from editor.document import limits
from editor.document.artwork.library import locate
from editor.document.errors import Error
from renderer.model.arrays import Array, Pixels

FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TGA")
SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tga")

# Pillow keeps the high bytes of 16-bit colour. Told that a file is little-endian, it keeps the low.
_LOW_BYTES = {"RGB;16B": "RGB;16L", "RGBA;16B": "RGBA;16L", "LA;16B": "RGBA"}
# It widens shallow grey to 8 bits, but not the grey that the file names as transparent.
_GREY_STEPS = {"L;2": 85, "L;4": 17}


def read_image(link: str) -> Pixels:
    """Straight RGBA, top row first."""
    values = _stored(link)
    return (
        values if values.dtype == np.uint8 else np.rint(values / np.float32(257)).astype(np.uint8)
    )


def read_grey(link: str) -> Array:
    """The brightest channel, from 0 to 1, with all 16 bits where the file has them."""
    values = _stored(link)
    grey = np.maximum(np.maximum(values[..., 0], values[..., 1]), values[..., 2])
    return np.asarray(grey / np.float32(np.iinfo(values.dtype).max))


def _stored(link: str) -> Array:
    """RGBA, as uint8 or uint16."""
    with _opened(link) as image:
        layout = str(image.tile[0].args) if image.format == "PNG" and image.tile else ""
        transparent = image.info.get("transparency")
        if layout == "I;16B":
            values = np.asarray(image)[..., None].repeat(3, 2)
        elif layout in _LOW_BYTES:
            values = np.asarray(image).astype(np.uint16) << 8 | _low_bytes(link, layout)
        else:
            if transparent is not None and layout in _GREY_STEPS:
                image.info["transparency"] = transparent * _GREY_STEPS[layout]
            return np.asarray(image.convert("RGBA"))
    if values.shape[2] == 4:
        return values
    opaque = (values != (-1 if transparent is None else np.array(transparent))).any(2)
    return np.dstack([values, opaque * np.uint16(65535)])


def _low_bytes(link: str, layout: str) -> Array:
    with _opened(link) as image:
        image.tile = [tile._replace(args=_LOW_BYTES[layout]) for tile in image.tile]
        values = np.asarray(image)
    return values[..., [1, 1, 1, 3]] if layout == "LA;16B" else values


@contextmanager
def _opened(link: str) -> Iterator[ImageFile]:
    path = locate(link)
    too_large = Error(f"{path}: images may be at most {limits.IMAGE_SIDE:,} px a side")
    try:
        if not path.is_file():  # Opening a pipe or a device could wait for ever.
            raise Error(f"{path}: {'not a regular' if path.exists() else 'no such'} image file")
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(path, formats=FORMATS)
        with image:
            if max(image.size) > limits.IMAGE_SIDE:
                raise too_large
            yield image
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise Error(f"{path}: not an image in one of the formats {', '.join(FORMATS)}") from None
    except (OSError, ValueError, SyntaxError) as error:
        raise Error(f"{path}: not a readable image: {error}") from None
