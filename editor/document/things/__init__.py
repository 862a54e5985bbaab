"""Objects, lamps and markers: placing them, and finding them in space."""
