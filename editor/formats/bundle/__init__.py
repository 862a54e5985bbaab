"""A world for any engine: PNG images and one JSON file."""
