"""A PNG written strip by strip.

Imaging libraries want the whole picture in memory at once, and compress several times as slowly.
"""

import struct
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import BinaryIO

import numpy as np
from isal import isal_zlib

from renderer.model.arrays import Pixels

_COLOR_TYPES, _FILTER_UP = {3: 2, 4: 6}, 2


def write_png(
    file: BinaryIO, size: tuple[int, int], strips: Iterable[Pixels], channels: int = 4
) -> None:
    """Each strip is compressed on a second thread while the next is being made."""
    stream = isal_zlib.compressobj(1)
    above = np.zeros(size[0] * channels, np.uint8)

    def write_chunk(kind: bytes, data: bytes) -> None:
        checksum = isal_zlib.crc32(data, isal_zlib.crc32(kind))
        file.writelines([struct.pack(">I", len(data)), kind, data, struct.pack(">I", checksum)])

    def write_strip(strip: Pixels) -> None:
        rows = strip.reshape(len(strip), -1)
        filtered = np.empty((len(rows), rows.shape[1] + 1), np.uint8)
        filtered[:, 0] = _FILTER_UP
        np.subtract(rows[0], above, out=filtered[0, 1:])
        np.subtract(rows[1:], rows[:-1], out=filtered[1:, 1:])
        above[:] = rows[-1]
        write_chunk(b"IDAT", stream.compress(filtered.data))

    file.write(b"\x89PNG\r\n\x1a\n")
    write_chunk(b"IHDR", struct.pack(">IIBBBBB", *size, 8, _COLOR_TYPES[channels], 0, 0, 0))
    with ThreadPoolExecutor(1) as compressor:
        writing = None
        for strip in strips:
            if writing:
                writing.result()
            writing = compressor.submit(write_strip, strip)
        if writing:
            writing.result()
    write_chunk(b"IDAT", stream.flush())
    write_chunk(b"IEND", b"")
