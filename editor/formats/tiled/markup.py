"""Tiled's XML, as text."""

from collections.abc import Iterable, Mapping

from editor.document.fields import Properties
from editor.formats.tiled.properties import to_argb

# XML has no way to spell the other control characters.
_ESCAPES = dict.fromkeys([*range(32), 0xFFFE, 0xFFFF], "\ufffd")
_ESCAPES |= {code: f"&#{code};" for code in b'\t\n\r&<>"'}


def tag(kind: str, /, *children: str, **attributes: object) -> str:
    """Children are markup already. Attributes that are None are left out."""
    pairs = "".join(f" {name}={_quoted(it)}" for name, it in attributes.items() if it is not None)
    inside = "".join(children)
    return f"<{kind}{pairs}>\n{inside}</{kind}>\n" if inside else f"<{kind}{pairs}/>\n"


def properties_tag(properties: Properties, ids: Mapping[int, int]) -> str:
    """`ids` gives the number in Tiled of everything that a property may point at."""
    children = []
    for name, it in sorted(properties.items()):
        value: object = it.value
        if it.type == "color":
            value = to_argb(str(value).ljust(9, "f"))
        elif it.type == "object":
            value = ids.get(int(it.value), 0)
        elif it.type in ("bool", "float"):
            value = repr(value).lower()
        kind = None if it.type == "string" else it.type
        children.append(tag("property", name=name, type=kind, value=value))
    return tag("properties", *children) if children else ""


def points_text(points: Iterable[tuple[float, float]]) -> str:
    return " ".join(f"{x:.10g},{y:.10g}" for x, y in points)


def _quoted(value: object) -> str:
    if isinstance(value, str):
        return f'"{value.translate(_ESCAPES)}"'
    return f'"{round(value, 4):.10g}"' if isinstance(value, float) else f'"{value:d}"'
