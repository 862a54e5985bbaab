"""gloaming export"""

from argparse import SUPPRESS, ArgumentParser, Namespace
from pathlib import Path

from gloaming.terminal import progress_line, warn_of_placeholders

HELP = "write a world as a game bundle or as a Tiled map"


def add_arguments(parser: ArgumentParser) -> None:
    from msgspec.inspect import Metadata, StructType, type_info

    from editor.formats.registry import EXPORTERS

    folders = {name: exporter for name, exporter in EXPORTERS.items() if not exporter.suffixes}
    parser.add_argument("file", type=Path, metavar="FILE", help="the world")
    parser.add_argument("--to", required=True, choices=folders, help="the format")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR")
    for name, exporter in folders.items():
        group = parser.add_argument_group(f"--to {name}", argument_default=SUPPRESS)
        options = type_info(exporter.options)
        assert isinstance(options, StructType)
        for field in options.fields:
            schema = field.type.extra_json_schema if isinstance(field.type, Metadata) else None
            text = (schema or {}).get("description", "")
            if field.default is False:
                group.add_argument(f"--{field.name}", action="store_true", help=text)
            else:
                group.add_argument(f"--{field.name}", help=f"{text} (default: {field.default})")


def run(arguments: Namespace) -> int:
    from editor.formats.registry import export
    from editor.formats.world_file import read_world

    options = dict(vars(arguments))
    file, to, output = (options.pop(name) for name in ("file", "to", "output"))
    world = read_world(file)
    with progress_line(output.name) as progress:
        export(world, to, output, progress, **options)
    warn_of_placeholders(world.art.missing.values())
    return 0
