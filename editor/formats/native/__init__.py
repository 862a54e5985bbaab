"""The parts of the .world format. `editor.formats.world_file` reads and writes the files."""
