"""Tiled's maps, tilesets and templates, from XML or JSON. XML is first given the JSON's shape."""

import json
from pathlib import Path
from typing import Any, TypeVar
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

import msgspec
from defusedxml import DefusedXmlException, ElementTree

from editor.document.errors import Error

T = TypeVar("T")

FILE_BYTES = 512 * 2**20
_PIECE = 1 << 20  # Other threads get their turn between pieces.
JSON_SUFFIXES = (".json", ".tmj", ".tsj", ".tj")
_LAYER_TYPES = {"layer": "tilelayer"} | {tag: tag for tag in ("objectgroup", "imagelayer", "group")}


def beside(file: Path, reference: str) -> Path:
    """The file that another names."""
    return (file.parent / reference.replace("\\", "/")).resolve()


def read_file(path: Path, kind: type[T]) -> T:
    """Errors name the cause, and leave the file's name to the caller."""
    what = kind.__name__.lower()
    try:
        if not path.is_file():
            raise Error(f"no such {what} file")
        if path.stat().st_size > FILE_BYTES:
            raise Error(f"a {what} file may be at most {FILE_BYTES >> 20} MiB")
        content = path.read_bytes()
        if path.suffix.lower() in JSON_SUFFIXES:
            tree = json.loads(content)
            found = tree.get("type", what) if isinstance(tree, dict) else "list"
        else:
            root = _parsed(content)
            tree, found = _as_json(root), root.tag
        if found != what:
            raise Error(f"not a Tiled {what}: it holds a {found!r}")
        return converted(tree, kind)
    except OSError as error:
        raise Error(f"cannot be read: {error.strerror}") from None
    except DefusedXmlException:
        raise Error("it declares XML entities, which are refused") from None
    except (ParseError, ValueError, LookupError) as error:
        raise Error(f"the {what} is damaged or cut short: {error}") from None
    except RecursionError:
        raise Error(f"the {what} is nested too deeply") from None


def converted(tree: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(tree, kind, strict=False)
    except msgspec.ValidationError as error:
        raise Error(f"not valid for Tiled: {str(error).replace('`$.', '`')}") from None


def _parsed(content: bytes) -> Element:
    """The parser keeps its guards, but hands elements straight to the builder, which is in C."""
    builder = TreeBuilder()
    parser = ElementTree.DefusedXMLParser(target=builder)
    expat = parser.parser
    expat.ordered_attributes = False
    expat.StartElementHandler, expat.EndElementHandler = builder.start, builder.end
    for start in range(0, len(content), _PIECE):
        parser.feed(content[start : start + _PIECE])
    root: Element = parser.close()
    return root


def _as_json(element: Element) -> dict[str, Any]:
    tree: dict[str, Any] = element.attrib
    for child in element:
        match child.tag:
            case "objectgroup" if element.tag == "tile":
                tree["objectgroup"] = _as_json(child)
            case tag if tag in _LAYER_TYPES:
                tree.setdefault("layers", []).append(_as_json(child) | {"type": _LAYER_TYPES[tag]})
            case "tileset" | "object" if element.tag == "template":
                tree[child.tag] = _as_json(child)
            case "tileset" | "object" | "tile":
                tree.setdefault(child.tag + "s", []).append(_as_json(child))
            case "properties":
                tree["properties"] = [_property(item) for item in child]
            case "image":
                if "source" not in child.attrib and len(child):
                    raise Error("an image is embedded in the file: save it as a file of its own")
                tree["image"] = child.get("source", "")
                tree["transparentcolor"] = child.get("trans", "")
            case "data":
                chunks = [chunk.attrib | {"data": _data(chunk)} for chunk in child.iter("chunk")]
                tree |= child.attrib | ({"chunks": chunks} if chunks else {"data": _data(child)})
            case "polygon" | "polyline":
                pairs = (pair.split(",") for pair in child.get("points", "").split())
                tree[child.tag] = [dict(zip("xy", pair, strict=True)) for pair in pairs]
            case "point" | "ellipse":
                tree[child.tag] = True
            case "text":
                tree["text"] = {"text": child.text or ""}
            case "tileoffset":
                tree["tileoffset"] = child.attrib
            case "animation" | "wangsets":
                tree[child.tag] = [item.attrib for item in child]
    return tree


def _data(element: Element) -> str | list[str]:
    return [tile.get("gid", "0") for tile in element.iter("tile")] or element.text or ""


def _property(element: Element) -> dict[str, Any]:
    value: Any = element.get("value", element.text or "")
    if element.get("type") == "class":
        value = [_property(member) for member in element.findall("properties/property")]
    elif element.get("type") == "list":
        value = [_property(item) | {"name": str(n)} for n, item in enumerate(element)]
    return element.attrib | {"value": value}
