"""Every colour in the library. Each ramp runs from cool shadow to warm highlight."""

from dataclasses import dataclass

import numpy as np

from .vectors import Array


@dataclass(frozen=True)
class Paint:
    """A ramp of hex colours. Tone 0 is its middle; -0.5 and 0.5 are its ends."""

    ramp: str
    glow: float = 0.0

    def at(self, tone: Array) -> Array:
        """sRGB from 0 to 255, along a new last axis."""
        stops = np.array([list(bytes.fromhex(colour)) for colour in self.ramp.split()])
        places = np.linspace(-0.5, 0.5, len(stops))
        return np.stack([np.interp(tone, places, channel) for channel in stops.T], axis=-1)


def colourise(paints: list[Paint], which: Array, tone: Array) -> Array:
    """Look up each tone in the paint that `which` names."""
    colour = np.zeros((*tone.shape, 3), np.float32)
    for index, paint in enumerate(paints):
        chosen = which == index
        colour[chosen] = paint.at(tone[chosen])
    return colour


# Foliage
OAK = Paint("16302f 27523a 467c3e 7aa747 c0d26c")
OAK_OLIVE = Paint("1c302b 365434 5e7f38 93ab45 d2d673")
OAK_DEEP = Paint("142d31 214c3e 3a7345 669f50 a8cb72")
PINE = Paint("112630 1b4341 2e6650 55905c 9abf78")
SPRUCE = Paint("142637 1f424c 346664 5c917c a3c5a0")
BIRCH = Paint("27432f 487038 7a9e42 b0c556 e4e68a")
MAPLE = Paint("431e2c 822f2b c0552d e58d3a f7cc68")
MAPLE_GOLD = Paint("4b2a28 8c4e27 c8852e e8b542 f9e388")
WILLOW = Paint("173433 2f5a3e 5a884a 97b660 d8e092")
BLOSSOM = Paint("4e3450 915a78 cc8c9e ecbcc0 fdece2")
HERB = Paint("1d3c30 35633a 5a8f42 8db853 c9dd7e")
MOSS = Paint("26382c 455935 6a7d40 94a150 c2c674")
STRAW = Paint("47302a 836034 bb9448 dfbf68 f6e6a2")
THATCH = Paint("3a2828 6f5232 a68346 cdaf66 ecdb9e")

# Petals, fruit and cloth
RED = Paint("3e1826 7d232e b93c37 e06a4a f6a678")
WHITE = Paint("5e627e 9a9cb0 d2d0ce f0ecdf fffdf2")
YELLOW = Paint("6e4424 b87e28 e8b638 f8da5c fff3a8")
VIOLET = Paint("2c2858 4d4896 7672c8 a39fe4 d8d0f6")
TEAL = Paint("172736 224652 356f74 5a9a92 9cc8b0")
SKIN = Paint("6a3c3c ad6c58 dfa280 f2c6a0 fde6c8")

# Wood, stone and metal
BARK = Paint("211a22 40302d 674c39 8f7050 b99c72")
BIRCH_BARK = Paint("2a2832 77777f bdbab2 e2ded0 f8f4e6")
DEADWOOD = Paint("25222c 484048 726660 9c8f7e c8bda4")
TIMBER = Paint("20161c 3c2724 5e3e2e 835b3d ab8254")
WOOD = Paint("2e2024 5b3e30 8d663f b8915b dfc088")
STONE = Paint("282b3a 4e5361 7d7f83 a9a79d d6d1bc")
WARM_STONE = Paint("2c2a36 55515a 847e79 b0a694 dad0b4")
SANDSTONE = Paint("2f2832 594c4c 887764 b3a183 dccdaa")
IRON = Paint("12131c 23262f 3a3f4a 5d6570 929ba0")
PLASTER = Paint("5a4c52 998878 cfbd9c e9dbb8 faf2d8")
TERRACOTTA = Paint("30202c 633436 985441 c07d56 e2b080")
SLATE = Paint("1b2034 2e3c54 4a6179 728da0 a9bfc4")
WATER = Paint("0e1626 162a40 24485e 427888 8fbcc0")

# Things that shine
FLAME = Paint("b82e1c ec6420 fba12e ffd868 fff8d0", glow=1.0)
LIT_GLASS = Paint("7a4426 c67c34 efb352 fcd884 fff2c4", glow=1.0)

# Ground
GRASS = Paint("2c4a36 4a703e 6e9449 98b25a c8d27e")
DRY_GRASS = Paint("364e33 5a783e 829c4d abbb60 d8d888")
DIRT = Paint("463531 745845 9d7f5c bca074 dcc79a")
SAND = Paint("8e735c bb9f74 dac290 ead8a8 f8efcb")
LOAM = Paint("231e22 42352f 65503d 876e4e ad9468")
LITTER = Paint("2f2224 5a3c2a 886032 b08542 d4b165")
PUDDLE = Paint("2c2628 494039 675f56 858782 aebabb")
SNOW = Paint("8496bd b3c3dc dde6f0 f1f5f8 ffffff")
