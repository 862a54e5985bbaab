"""The bytes of a world file."""

from collections.abc import Iterator
from pathlib import Path

from isal.isal_zlib import crc32

BLOCK = 1 << 18  # Small enough to stay in the processor's cache while it is parsed.


class Text:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.size = path.stat().st_size
        self.digest = 0, 0  # The length and checksum of what was last read.

    def whole(self) -> bytes:
        text = self._path.read_bytes()
        self.digest = len(text), crc32(text)
        return text

    def blocks(self) -> Iterator[bytes]:
        """Each ends where a line does."""
        size = checksum = 0
        with self._path.open("rb") as file:
            while block := file.read(BLOCK) + file.readline():
                size, checksum = size + len(block), crc32(block, checksum)
                yield block
        self.digest = size, checksum
