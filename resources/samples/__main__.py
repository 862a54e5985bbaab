"""`python -m resources.samples [NAME]` writes the sample worlds and their covers."""

import argparse
from importlib import import_module
from pathlib import Path

import gloaming
from resources.samples import NAMES

# What the Start panel shows of each: a region, and the time.
COVERS = {
    "glade": ((780, 530, 900, 300), "17:30"),
    "valley": ((1000, 660, 1500, 500), "8:00"),
    "village": ((560, 450, 1080, 360), "19:00"),
}
COVER_WIDTH = 540

parser = argparse.ArgumentParser(prog="python -m resources.samples", description=__doc__)
parser.add_argument("name", nargs="?", choices=NAMES, help="the default is all of them")
chosen = parser.parse_args().name
for name in [chosen] if chosen else NAMES:
    path = Path(__file__).with_name(f"{name}.world")
    world = import_module(f"resources.samples.{name}").build()
    world.save(path)
    region, time = COVERS[name]
    gloaming.write_picture(world, path.with_suffix(".jpg"), region, COVER_WIDTH / region[2], time)
    print(path)
