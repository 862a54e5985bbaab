"""Dusk blues and violets with an amber accent; and the icons."""

from functools import cache
from pathlib import Path
from string import Template

from PySide6.QtGui import QColor, QIcon, QPalette
from PySide6.QtWidgets import QApplication

import resources

NIGHT = "#131427"
PANEL = "#1c1e36"
FIELD = "#282b4a"
RAISED = "#373b63"
VIOLET = "#4d4791"
TEXT = "#dfe1f6"
DIM = "#979cc6"
AMBER = "#ffb454"

_ICONS = resources.ROOT / "icons"


@cache
def icon(name: str) -> QIcon:
    return QIcon(str(_ICONS / f"{name}.svg"))


def apply(application: QApplication) -> None:
    role = QPalette.ColorRole
    palette = QPalette(QColor(FIELD), QColor(PANEL))
    for color, roles in {
        TEXT: (role.WindowText, role.Text, role.ButtonText, role.HighlightedText, role.ToolTipText),
        FIELD: (role.Base, role.AlternateBase, role.ToolTipBase),
        VIOLET: (role.Highlight,),
        DIM: (role.PlaceholderText,),
        AMBER: (role.Link, role.Accent),
    }.items():
        for each in roles:
            palette.setColor(each, QColor(color))
    application.setStyle("Fusion")
    application.setPalette(palette)
    colors = {name: value for name, value in globals().items() if name.isupper()}
    sheet = Template(Path(__file__).with_suffix(".qss").read_text("utf-8"))
    application.setStyleSheet(sheet.substitute(colors, ICONS=_ICONS.as_posix()))
    application.setWindowIcon(icon("gloaming"))
