"""The sample worlds, and the scripts that build them through the public interface."""

NAMES = ("glade", "valley", "village")
