"""Fresh pages of memory cost a fifth of the editor's start. An idle core can fetch them sooner."""

import numpy as np

from renderer.background import in_background

_BLOCK_BYTES = 30_000_000
_BLOCKS = 7  # About what the first frame's buffers take.

_fence: list[object] = []


def warm_heap() -> None:
    """Leaves touched memory in the main thread's heap. Only glibc is known to keep it."""
    bytes(_BLOCK_BYTES + 100_000)  # Having freed this, glibc takes smaller blocks from the heap.
    blocks = [np.empty(_BLOCK_BYTES, np.uint8) for _ in range(_BLOCKS)]
    _fence.append(np.empty(1_000_000, np.uint8))  # The heap's free end would be given back.

    def touch() -> None:
        while blocks:
            blocks.pop()[::4096] = 0

    in_background(touch)
