"""Tile art, and standing it up."""
