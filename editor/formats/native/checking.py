"""Proves chunks of ground sound on other threads, while the rest of a file is read."""

import os
from concurrent.futures import Future, ThreadPoolExecutor

from editor.document.document import Document
from editor.document.progress import Progress
from editor.document.store.chunks import Chunk, all_sound, inflate

_Key = tuple[int, bytes]

# The chunks that have proved sound. Ground that is filled repeats one chunk, and the sides of a
# merge share most of theirs.
KnownChunks = dict[_Key, Chunk]

_AT_ONCE = 128
_THREADS = min(max((os.cpu_count() or 1) - 1, 1), 4)  # One core is the reader's own.


class Checker:
    def __init__(self, document: Document, known: KnownChunks) -> None:
        self._sides = {it.name: it.side for it in (document.coverage, document.heights)}
        self._known, self._seen = known, set(known)
        self._pool = ThreadPoolExecutor(_THREADS, "chunk check")
        self._waiting: dict[int, list[bytes]] = {}  # By side, until there are enough.
        self._batches: list[tuple[Future[bool], list[bytes], int]] = []

    def add(self, section: str, packed: bytes) -> None:
        side = self._sides[section]
        if (key := _key(side, packed)) not in self._seen:
            self._seen.add(key)
            self._waiting.setdefault(side, []).append(packed)
            if len(self._waiting[side]) == _AT_ONCE:
                self._start(side)

    def finish(self, progress: Progress) -> None:
        """Lends a hand, from the far end of the queue."""
        for side in list(self._waiting):
            self._start(side)
        for done, (future, packs, side) in enumerate(reversed(self._batches)):
            progress(done / len(self._batches))
            if all_sound(packs, side) if future.cancel() else future.result():
                self._known |= {_key(side, packed): Chunk(side, packed) for packed in packs}

    def chunk(self, section: str, packed: bytes) -> Chunk:
        """Raises Error if it is damaged. One that has not yet proved sound is checked now."""
        side = self._sides[section]
        known = self._known.get(key := _key(side, packed))
        if known is None or known.packed != packed:
            inflate(packed, side)
            known = self._known[key] = Chunk(side, packed)
        return known

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _start(self, side: int) -> None:
        packs = self._waiting.pop(side)
        self._batches.append((self._pool.submit(all_sound, packs, side), packs, side))


def _key(side: int, packed: bytes) -> _Key:
    """A frame ends with its checksum, which saves hashing it. A damaged copy has the same key."""
    return side, packed[-8:]
