"""The text of a world file, cut into entries that know their lines."""

import codecs
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import Any

import msgspec
import numpy as np
from msgspec import Raw

from editor.document.errors import Error
from editor.document.progress import Progress
from editor.formats.native.layout import FORMAT, VERSION, Section
from editor.formats.native.mending import UNREADABLE, Report, mended, whole_numbers
from renderer.model.arrays import Array

_BATCH = 2048
_HEADING = {"format": Raw, "version": Raw}
_CONFLICT = re.compile(rb"(?:<{7}|={7}|>{7}|\|{7})(?:\s|$)")
_CONFLICT_CAUSE = "a git conflict marker: merge worlds with `gloaming merge`"
_NOT_A_NUMBER = re.compile(rb"-?(?:nan|inf(?:inity)?)\b", re.IGNORECASE)
# An optional name, then an object that a formatter has spread over lines, or the rest of the line.
_STRETCH = re.compile(rb'^([ \t]*)(?:"(\w+)" *: *)?(\{\r?\n(?:\1[ \t].*\n)*+\1\}|.*)', re.MULTILINE)


class Source:
    def __init__(
        self, text: bytes, layout: dict[str, Section], report: Report, progress: Progress
    ) -> None:
        self._text = text.removeprefix(codecs.BOM_UTF8)
        self._layout, self._report, self._progress = layout, report, progress
        self.entries: dict[str, list[Raw]] = {name: [] for name in layout}
        try:
            parts = self._parts()
        except UNREADABLE as error:
            if FORMAT.encode() not in self._text and b'"settings"' not in self._text:
                raise _not_a_world(self._text) from None
            self._report_syntax(error, Raw(self._text))
            self._scavenge()
        else:
            self._divide(parts)
        for name, section in layout.items():
            if (count := self.most(name)) > section.most:
                raise Error(f"{name} has {count:,} entries, and the limit is {section.most:,}")
        if not self.entries["settings"]:
            report("the settings are missing")
        self._total, self._done = sum(map(self.most, layout)), 0

    def most(self, name: str) -> int:
        """No more entries than this will come of a section."""
        return len(self.entries[name])

    def batches(self, name: str) -> Iterator[tuple[Sequence[int], list[Any], int]]:
        """A section's sound entries with their indices, a few thousand at a time.

        With them comes a bound on how many fields they state: the number of colons in their text.
        """
        entries, decoder = self.entries[name], self._layout[name].list_decoder
        for start in range(0, len(entries), _BATCH):
            indices = range(start, min(start + _BATCH, len(entries)))
            text = msgspec.json.encode(entries[start : start + _BATCH])
            colons = occurrences(text, ":")
            try:
                batch = decoder.decode(text)
            except UNREADABLE:
                batch = []
            if len(batch) == len(indices):
                self._advance(len(batch))
                yield indices, batch, colons
            else:
                sound = dict(self.each(name, indices))
                yield list(sound), list(sound.values()), colons

    def each(self, name: str, indices: range | None = None) -> Iterator[tuple[int, Any]]:
        """A section's sound entries with their indices, one at a time."""
        decoder = msgspec.json.Decoder(self._layout[name].entry)
        for index in indices or range(len(self.entries[name])):
            try:
                entry = decoder.decode(self.entries[name][index])
            except UNREADABLE:
                entry = self._mend(name, index)
            self._advance(1)
            if entry is not None:
                yield index, entry

    def complain(self, name: str, index: int, cause: str) -> None:
        place = name if self._layout[name].single else f"{name}[{index}]"
        self._report(
            f"line {self._line(self._offset(self.entries[name][index]))}, {place}: {cause}"
        )

    def _advance(self, count: int) -> None:
        self._done += count
        if self._done % 256 < count:
            self._progress(self._done / self._total)

    def _parts(self) -> dict[str, Any]:
        """Each section, as a Raw or a list of them. A file of the right shape takes one pass."""
        shapes = {name: Raw if it.single else list[Raw] for name, it in self._layout.items()}
        declared = [(name, kind, None) for name, kind in (_HEADING | shapes).items()]
        try:
            kind = msgspec.defstruct("Parts", declared, forbid_unknown_fields=True)
            parts = msgspec.structs.asdict(msgspec.json.decode(self._text, type=kind))
            return {name: part for name, part in parts.items() if part is not None}
        except msgspec.ValidationError:
            return msgspec.json.decode(self._text, type=dict[str, Raw])

    def _divide(self, parts: dict[str, Any]) -> None:
        if bytes(parts.pop("format", b"")) != f'"{FORMAT}"'.encode():
            raise _not_a_world(self._text)
        self._check_version(bytes(parts.pop("version", b"")))
        self._notice_repeats(parts.values())
        for name, part in parts.items():
            if name not in self._layout:
                self._report_at(self._offset(part), f"there is no section {name!r:.80}")
            elif self._layout[name].single:
                self.entries[name] = [part]
            elif isinstance(part, list):
                self.entries[name] = part
            elif memoryview(part)[0] == ord("["):
                self.entries[name] = msgspec.json.decode(part, type=list[Raw])
            else:
                self._report_at(self._offset(part), f"{name} must be a list")

    def _notice_repeats(self, parts: Iterable[Any]) -> None:
        """JSON keeps the last of two sections with one name. The other lies between those kept."""
        runs = [part if isinstance(part, list) else [part] for part in parts if part]
        spans = [(self._offset(run[0]), self._offset(run[-1]) + len(run[-1])) for run in runs]
        gap = self._text.index(b"{") + 1
        for start, stop in [*sorted(spans), (len(self._text), 0)]:
            if (lost := self._text.find(b"{", gap, start)) >= 0:
                self._report_at(lost, "duplicate section: a later one of the same name hides this")
            gap = stop

    def _scavenge(self) -> None:
        """Finds the entries of a text that is no longer JSON, by its lines and indentation."""
        current = None
        for match in _STRETCH.finditer(self._text, 1):
            name, body = (match[2] or b"").decode(), match[3].rstrip(b", \t\r")
            start = match.start(3)
            entry = Raw(memoryview(self._text)[start : start + len(body)])
            if _CONFLICT.match(body):
                self._report_at(start, _CONFLICT_CAUSE)
            elif name == "version":
                self._check_version(body)
            elif name in self._layout and self._layout[name].single:
                self.entries[name].append(entry)
            elif name in self._layout and body in (b"[", b"[]"):
                current = name
            elif name == "format" or body in (b"", b"]", b"}"):
                pass
            elif current and not name:
                self.entries[current].append(entry)
            else:
                self._report_at(start, "this belongs to no section")

    def _check_version(self, version: bytes) -> None:
        text = whole_numbers(version[:20]).decode(errors="replace")
        if re.fullmatch(r"[0-9]+", text) and int(text) > VERSION:
            raise Error(
                f"format version {text} is newer than this Gloaming, which reads version {VERSION}"
            )
        if text != str(VERSION):
            self._report(f"the format version should be {VERSION}, but is {text or 'missing'}")

    def _mend(self, name: str, index: int) -> Any:
        entry = self.entries[name][index]
        try:
            return mended(entry, self._layout[name].entry, partial(self.complain, name, index))
        except UNREADABLE as error:
            return self._report_syntax(error, entry)

    def _report_syntax(self, error: Exception, part: Raw) -> None:
        start = self._offset(part)
        if isinstance(error, RecursionError):
            self._report_at(start, "values are nested too deeply")
        elif isinstance(error, UnicodeError):
            self._report_at(start, "a name is not UTF-8")
        elif found := re.fullmatch(r"(.*) \(byte (\d+)\)", str(error)):
            at, cause = start + int(found[2]), found[1]
            line_start = self._text.rfind(b"\n", 0, at) + 1
            if _CONFLICT.match(self._text, line_start):
                return self._report_at(at, _CONFLICT_CAUSE)
            if number := _NOT_A_NUMBER.search(self._text, max(at - 4, 0), at + 10):
                cause = f"{number[0].decode()} is not a finite number"
            self._report(f"line {self._line(at)}, column {at - line_start + 1}: {cause}")
        elif isinstance(error, msgspec.ValidationError):
            self._report_at(start, str(error))
        else:
            self._report_at(start + len(part) - 1, "the text is cut short (truncated)")

    def _report_at(self, offset: int, cause: str) -> None:
        self._report(f"line {self._line(offset)}: {cause}")

    def _offset(self, part: Raw) -> int:
        """A Raw is a view of the text, so its address tells its place."""
        text, view = np.frombuffer(self._text, np.uint8), np.frombuffer(part, np.uint8)
        return int(view.ctypes.data - text.ctypes.data)

    def _line(self, offset: int) -> int:
        return int(np.searchsorted(self._line_ends, offset)) + 1

    @cached_property
    def _line_ends(self) -> Array:
        return np.flatnonzero(np.frombuffer(self._text, np.uint8) == ord("\n"))


def occurrences(text: bytes, character: str) -> int:
    """As `text.count`, several times as fast."""
    return int(np.count_nonzero(np.frombuffer(text, np.uint8) == ord(character)))


def _not_a_world(text: bytes) -> Error:
    if not text or text.isspace():
        return Error("the file is empty")
    return Error(f'not a Gloaming world: expected UTF-8 JSON with "format": "{FORMAT}"')
