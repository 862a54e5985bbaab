"""`python -m resources.samples [NAME]` writes the sample worlds beside their scripts."""

import argparse
from importlib import import_module
from pathlib import Path

from resources.samples import NAMES

parser = argparse.ArgumentParser(prog="python -m resources.samples", description=__doc__)
parser.add_argument("name", nargs="?", choices=NAMES, help="the default is all of them")
chosen = parser.parse_args().name
for name in [chosen] if chosen else NAMES:
    path = Path(__file__).with_name(f"{name}.world")
    import_module(f"resources.samples.{name}").build().save(path)
    print(path)
