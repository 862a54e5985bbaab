"""The picture of the world, and the input that lands on it."""
