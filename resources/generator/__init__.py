"""Makes the built-in art: ``python -m resources.generator [names...]``.

Sprites are modelled in 3D as dense clouds of surface points and baked in the engine's own
projection, which gives every pixel a true height and normal. Materials are stamped on a canvas
that wraps. Both are coloured as a pixel artist would: light picks a place on a ramp of colours.
"""
