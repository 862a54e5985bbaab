"""Pointer input in, edits out. One module for each tool. No Qt, no GL."""
