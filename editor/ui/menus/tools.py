"""The Tools menu, from the registry."""

from typing import Any

from editor.tools import registry
from editor.tools.tool import Tool
from editor.ui.menus.command import Command, Menu


def _choose(tool: type[Tool[Any]]) -> Command:
    return Command(
        f"{tool.label} tool",
        lambda window: window.desk.choose_tool(tool.name),
        tool.shortcut,
        tool.name,
        checked=lambda window: window.desk.tool.name == tool.name,
    )


CHOICES = [entry for group in registry.GROUPS if group for entry in (*map(_choose, group), None)]

MENU = Menu(
    "&Tools",
    [
        *CHOICES,
        Command("Smaller", lambda window: window.desk.offer_key("["), "[", anytime=True),
        Command("Larger", lambda window: window.desk.offer_key("]"), "]", anytime=True),
        Command("Softer", lambda window: window.desk.offer_key("[", shift=True), "{"),
        Command("Harder", lambda window: window.desk.offer_key("]", shift=True), "}"),
    ],
)
