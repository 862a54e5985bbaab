"""One module for each subcommand, with `HELP`, `add_arguments(parser)` and `run(arguments)`."""
