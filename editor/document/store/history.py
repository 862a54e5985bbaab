"""One undo history for every kind of edit."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Protocol

from editor.document.errors import Error
from editor.document.progress import Cancelled, Progress, silently
from editor.document.store.events import Change, Signal


class Edit(Protocol):
    """Holds the other state of one part of the world, so one method serves do, undo and redo."""

    @property
    def target(self) -> Hashable:
        """The part it replaces. A step keeps only its first edit of each target."""

    @property
    def weight(self) -> int:
        """Roughly what it costs to swap and to record, where one object costs 1."""

    def swap(self) -> Change:
        """Exchanges what it holds with what the world holds."""

    def settle(self) -> None:
        """Its step is over: a chance to compress."""


@dataclass(eq=False)
class Step:
    label: str
    edits: list[Edit] = field(default_factory=list)


class History:
    def __init__(self, changed: Signal[Change]) -> None:
        self.steps: list[Step] = []
        self.position = 0  # How many of the steps are in force.
        self.moved: Signal[Step] = Signal()  # A step was finished, undone or redone.
        self._changed = changed
        self._open: Step | None = None
        self._targets: list[set[Hashable]] = []  # Those edited in each open block, outermost first.
        self._saved: Step | None = None

    @property
    def modified(self) -> bool:
        return self._latest is not self._saved

    @property
    def busy(self) -> bool:
        return self._open is not None

    @property
    def weight(self) -> int:
        """That of the open step's edits."""
        return sum(edit.weight for edit in self._open.edits) if self._open else 0

    def mark_saved(self) -> None:
        self._saved = self._latest

    def mark_unsaved(self) -> None:
        self._saved = Step("")

    def clear(self) -> None:
        self.steps, self.position, self._saved = [], 0, None

    @contextmanager
    def step(self, label: str) -> Iterator[None]:
        """Makes one undo step of the edits inside. Any exception rolls them back."""
        outermost = self._open is None
        step = self._open = self._open or Step(label)
        start = len(step.edits)
        self._targets.append(set())
        try:
            yield
        except BaseException:
            self.rewind(start)
            raise
        finally:
            own = self._targets.pop()
            if outermost:
                self._close(step)
            else:  # A block keeps what it alone needs to roll back only until it ends.
                earlier = self._targets[-1]
                if not own.isdisjoint(earlier):
                    step.edits[start:] = [
                        it for it in step.edits[start:] if it.target not in earlier
                    ]
                earlier |= own

    def relabel(self, label: str) -> None:
        """Renames the open step, once a gesture has shown what it is."""
        if self._open:
            self._open.label = label

    def apply(self, edit: Edit) -> None:
        assert self._open is not None, "edits are made inside history.step()"
        change = edit.swap()
        if (target := edit.target) not in self._targets[-1]:
            self._targets[-1].add(target)
            self._open.edits.append(edit)
        self._changed.emit(change)

    def rewind(self, keep: int = 0) -> None:
        """Takes back the open step's edits, so that a drag can lay them down afresh."""
        while self._open and len(self._open.edits) > keep:
            edit = self._open.edits.pop()
            target = edit.target
            next(block for block in reversed(self._targets) if target in block).remove(target)
            self._changed.emit(edit.swap())

    def undo(self, progress: Progress = silently) -> bool:
        if self.position == 0:
            return False
        self._replay(self.steps[self.position - 1], -1, progress)
        return True

    def redo(self, progress: Progress = silently) -> bool:
        if self.position == len(self.steps):
            return False
        self._replay(self.steps[self.position], 1, progress)
        return True

    def go_to(self, position: int, progress: Progress = silently) -> None:
        """If it is cancelled, it stays at the last whole step that it reached."""
        start, count = self.position, abs(position - self.position)
        move = self.undo if position < start else self.redo
        for _ in range(count):
            if not move(lambda part: progress((abs(self.position - start) + part) / count)):
                break

    @property
    def _latest(self) -> Step | None:
        return self.steps[self.position - 1] if self.position else None

    def _replay(self, step: Step, direction: int, progress: Progress) -> None:
        if self.busy:
            raise Error("cannot undo or redo in the middle of an edit")
        edits, changes = step.edits[::direction], []
        try:
            for edit in edits:
                changes.append(edit.swap())
                progress(len(changes) / len(edits))
        except BaseException:  # Nobody has been told yet, so swapping back leaves no trace.
            for edit in reversed(edits[: len(changes)]):
                edit.swap()
            raise
        self.position += direction
        for change in changes:
            self._changed.emit(change)
            with suppress(Cancelled):  # Too late to stop, but a window may want its turn.
                progress(1)
        self.moved.emit(step)

    def _close(self, step: Step) -> None:
        self._open = None
        if step.edits:
            for edit in step.edits:
                edit.settle()
            self.steps[self.position :] = [step]
            self.position += 1
            self.moved.emit(step)
