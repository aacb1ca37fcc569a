"""Every text that a list has lately had, and the steps between them that Undo and Redo take.

The texts are a log that only grows, even by an Undo. It holds the newest whole, and for each before
it the patch that leads back there. A step names its text by its number in the log.
"""

from typing import Literal, NamedTuple, Self

from pydantic import model_validator

from builder.app.papers import Paper
from builder.documents.shared_ends import shared_ends
from builder.model import input_bounds
from builder.model.edits import WHOLE_LIST, Identity

Way = Literal["undo", "redo"]


class Snapshot(NamedTuple):
    version: str = ""
    text: str = ""
    identities: str = ""  # of its entries in order, parted by spaces


class Step(NamedTuple):
    id: str  # shared by changes that are undone together, such as the letters of a word
    label: str
    shows: Identity = WHOLE_LIST  # the unit to show once the step is taken back
    showed: Identity = WHOLE_LIST  # the unit that was shown when it was taken
    turn: int = 0  # of the latest of its changes, by which one that was overtaken is known
    to: int = 0


class _Patch(NamedTuple):
    start: int
    end: int
    text: str

    @classmethod
    def between(cls, old: str, new: str) -> "_Patch":
        start, tail = shared_ends(old, new)
        return cls(start, len(old) - tail, new[start : len(new) - tail])

    def applied_to(self, old: str) -> str:
        return old[: self.start] + self.text + old[self.end :]


class _Earlier(NamedTuple):
    version: str
    text: _Patch
    identities: _Patch
    change: str  # the id of the change that replaced it


class History(Paper):
    FILE = "history.json"

    game: str = ""
    now: Snapshot = Snapshot()
    seed: str = ""  # from which its next entries get their identities
    number: int = 0  # of the text that it has now
    earlier: tuple[_Earlier, ...] = ()  # the latest first
    undo: tuple[Step, ...] = ()  # likewise
    redo: tuple[Step, ...] = ()

    @model_validator(mode="after")
    def _as_muster_writes_it(self) -> Self:
        """A folder may come from a stranger, and a patch that ran backwards would double a text."""
        patches = (patch for each in self.earlier for patch in (each.text, each.identities))
        is_sound = all(0 <= patch.start <= patch.end for patch in patches)
        if not (is_sound and _within_bounds(self.earlier) == self.earlier):
            raise ValueError("not a history")
        return self

    def has_had(self, change: str, step: str = "", turn: int = 0) -> bool:
        """This change, or a later one of the same step."""
        is_overtaken = self.is_in_step(step) and turn < self.undo[0].turn
        return is_overtaken or (bool(change) and any(e.change == change for e in self.earlier))

    def is_in_step(self, step: str) -> bool:
        """Whether the last thing done to the list was part of this step."""
        return bool(step) and not self.redo and [step] == [each.id for each in self.undo[:1]]

    def next_step(self, way: Way) -> Step | None:
        return next(iter(self.undo if way == "undo" else self.redo), None)

    def snapshot(self, number: int) -> Snapshot:
        version, text, identities = self.now
        for each in self.earlier[: self.number - number]:
            version, text = each.version, each.text.applied_to(text)
            identities = each.identities.applied_to(identities)
        return Snapshot(version, text, identities)

    def at_version(self, version: str) -> Snapshot | None:
        versions = [self.now.version, *(each.version for each in self.earlier)]
        return self.snapshot(self.number - versions.index(version)) if version in versions else None

    def after(self, new: Snapshot, change: str = "", step: Step | None = None) -> "History":
        """With no step, it is a change that Undo passes over."""
        undo, redo = self.undo, () if step else self.redo
        if step and not self.is_in_step(step.id):
            undo = (step._replace(to=self.number), *undo)
        elif step and self.snapshot(undo[0].to) == new:  # a letter typed, and deleted again
            undo = undo[1:]
        elif step:
            undo = (undo[0]._replace(turn=step.turn), *undo[1:])
        return self._logged(new, change, undo, redo)

    def after_taking(self, way: Way, new: Snapshot, change: str) -> "History":
        taken, *rest = self.undo if way == "undo" else self.redo
        back = Step("", taken.label, taken.showed, taken.shows, to=self.number)
        if way == "undo":
            return self._logged(new, change, tuple(rest), (back, *self.redo))
        return self._logged(new, change, (back, *self.undo), tuple(rest))

    def _logged(
        self, new: Snapshot, change: str, undo: tuple[Step, ...], redo: tuple[Step, ...]
    ) -> "History":
        text = _Patch.between(new.text, self.now.text)
        identities = _Patch.between(new.identities, self.now.identities)
        earlier = _within_bounds(
            (_Earlier(self.now.version, text, identities, change), *self.earlier)
        )
        oldest = self.number + 1 - len(earlier)
        return self.but(
            now=new,
            number=self.number + 1,
            earlier=earlier,
            undo=tuple(step for step in undo if step.to >= oldest),
            redo=tuple(step for step in redo if step.to >= oldest),
        )


def _within_bounds(earlier: tuple[_Earlier, ...]) -> tuple[_Earlier, ...]:
    room = input_bounds.HISTORY_TEXT
    for count, each in enumerate(earlier):
        room -= len(each.text.text) + len(each.identities.text)
        if room < 0 or count == input_bounds.HISTORY_CHANGES:
            return earlier[:count]
    return earlier
