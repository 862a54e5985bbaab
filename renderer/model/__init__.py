"""The geometry that the passes draw, in plain numpy: usable with no GL."""
