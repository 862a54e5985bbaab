"""Room for rectangles on a sheet."""

import math


class Shelves:
    """Fills rows from the left. A rectangle takes the first row that fits it snugly."""

    def __init__(self, width: int, most_height: float = math.inf) -> None:
        self.width, self.height, self._most_height = width, 0, most_height
        self.overflowed = False
        self._rows: list[list[int]] = []  # The top, the height and the width used.

    @property
    def size(self) -> tuple[int, int]:
        """Of the part that is in use."""
        return max((row[2] for row in self._rows), default=0), self.height

    def add(self, width: int, height: int) -> tuple[int, int]:
        for row in self._rows:
            if height <= row[1] <= 2 * height and row[2] + width <= self.width:
                row[2] += width
                return row[2] - width, row[0]
        self._rows.append([self.height, height, width])
        self.height += height
        self.overflowed |= width > self.width or self.height > self._most_height
        return 0, self.height - height
