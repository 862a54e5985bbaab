"""Regenerate the built-in art."""

import argparse
from pathlib import Path

from .library import ART_FOLDER, MATERIALS, SPRITES, generate


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m resources.generator", description=__doc__)
    parser.add_argument("names", nargs="*", help="materials and sprites to make (default: all)")
    parser.add_argument("-o", "--output", type=Path, default=ART_FOLDER, help="folder to write to")
    arguments = parser.parse_args()
    known = [*MATERIALS, *SPRITES]
    if unknown := [name for name in arguments.names if name not in known]:
        parser.error(f"no art named {', '.join(unknown)}; choose from {', '.join(known)}")
    for name in arguments.names or known:
        generate(name, arguments.output)
        print(name, flush=True)


if __name__ == "__main__":
    main()
