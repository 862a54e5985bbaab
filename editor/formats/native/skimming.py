"""Reads the long lists of a sound file a block of lines at a time, never holding all its text.

It cannot say where a problem lies. It only raises Error, and leaves that to a plain Source.
"""

import binascii
import io
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NoReturn

import msgspec
from msgspec.structs import replace
from pybase64 import b64decode

from editor.document.errors import Error
from editor.document.progress import Progress, part_of
from editor.formats.native.layout import Section
from editor.formats.native.mending import UNREADABLE
from editor.formats.native.source import Source, occurrences
from editor.formats.native.text import Text

_HEADING = re.compile(rb'\n"(objects|paint|heights)": \[\r?\n')
_DATA = b',"data":"'


class SkimmedSource(Source):
    """Whole blocks from the front of each long list are taken out, and the rest is read as usual.

    The entries taken out have indices below 0. `on_chunk` gets each chunk's data at once. Objects
    wait as text, since they can be parsed while the chunks are being checked.
    """

    def __init__(
        self,
        text: Text,
        layout: dict[str, Section],
        on_chunk: Callable[[str, bytes], None],
        progress: Progress,
    ) -> None:
        self._layout, self._on_chunk = layout, on_chunk
        self._objects: list[bytes] = []  # JSON lists, the last first.
        self._chunks: dict[str, list[Any]] = defaultdict(list)
        self._most: dict[str, int] = defaultdict(int)
        rest, cuts = self._skim(text, part_of(progress, 0, 0.5))
        super().__init__(rest, layout, _give_up, part_of(progress, 0.5, 1))
        for name, place in cuts:  # What looked like a heading may have been deep in a record.
            if not self._list_starts_at(name, place - len(rest) + len(self._text)):
                _give_up()

    def most(self, name: str) -> int:
        return self._most[name] + super().most(name)

    def batches(self, name: str) -> Iterator[tuple[Sequence[int], list[Any], int]]:
        index = -self._most[name]
        while name == "objects" and self._objects:
            try:
                batch = self._layout[name].list_decoder.decode(text := self._objects.pop())
            except UNREADABLE:
                _give_up()
            self._advance(len(batch))
            yield range(index, index := index + len(batch)), batch, occurrences(text, ":")
        yield from super().batches(name)

    def each(self, name: str, indices: range | None = None) -> Iterator[tuple[int, Any]]:
        self._advance(len(self._chunks[name]))
        yield from enumerate(self._chunks[name], -self._most[name])
        yield from super().each(name, indices)

    def complain(self, name: str, index: int, cause: str) -> None:
        _give_up()

    def _skim(self, text: Text, progress: Progress) -> tuple[bytes, set[tuple[str, int]]]:
        """The text that is left, and the places in it where the front of a list was taken out."""
        rest, cuts, name, done = io.BytesIO(), set(), "", 0
        for block in text.blocks():
            progress(done / max(text.size, done := done + len(block)))
            while block:
                if name and self._ends_amid(name, block):
                    cuts.add((name, rest.tell()))
                    self._take(name, block)
                    break
                heading = _HEADING.search(b"\n" + block)
                name, end = (
                    (heading[1].decode(), heading.end() - 1) if heading else ("", len(block))
                )
                rest.write(block[:end])
                block = block[end:]
        self._objects.reverse()
        return rest.getvalue(), cuts

    def _ends_amid(self, name: str, block: bytes) -> bool:
        """Whether its last line is an entry of this list, with more to come."""
        line = block[block.rfind(b"\n", 0, -1) + 1 :].rstrip(b"\r\n")
        try:
            msgspec.json.decode(line[:-1], type=self._layout[name].entry)
        except UNREADABLE:
            return False
        return line.endswith(b",")

    def _take(self, name: str, block: bytes) -> None:
        if name == "objects":
            self._objects.append(b"".join([b"[", memoryview(block)[: block.rindex(b",")], b"]"]))
            self._most[name] += occurrences(block, "{")
        else:
            for line in io.BytesIO(block):
                entry = _chunk(line, self._layout[name])
                self._on_chunk(name, entry.data)
                self._chunks[name].append(entry)
                self._most[name] += 1
        if self._most[name] > self._layout[name].most:
            _give_up()

    def _list_starts_at(self, name: str, place: int) -> bool:
        firsts = map(self._offset, self.entries[name][:1])
        return any(first >= place and not self._text[place:first].strip() for first in firsts)


def _chunk(line: bytes, section: Section) -> Any:
    """Nearly all of the line is base64, which pybase64 reads in a quarter of msgspec's time."""
    start, stop = line.find(_DATA) + len(_DATA), line.rfind(b'"')
    if start < len(_DATA) or line[stop:].rstrip(b"\r\n") != b'"},':
        _give_up()
    try:
        entry = msgspec.json.decode(line[:start] + b'"}', type=section.entry)
        return replace(entry, data=b64decode(memoryview(line)[start:stop], validate=True))
    except (*UNREADABLE, binascii.Error):
        _give_up()


def _give_up(problem: str = "") -> NoReturn:
    raise Error("the file needs a closer look")
