"""The world and its edits. No Qt, no GL."""
