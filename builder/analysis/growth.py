"""Ways to spend what is left on the units and groups that a list already has."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Protocol, Self

from builder.analysis.collection import Collection
from builder.model.edits import Action, Edit, Identity
from builder.model.findings import MusterError
from builder.model.force import Force
from builder.model.unit import Unit
from builder.model.words import shorten

_SHOWN, _OF_ONE_UNIT = 6, 2
# Work is bounded by counts and not by the clock, so the same list always gets the same answer.
_TRIES, _ENTRIES_WORKED_OUT = 60, 3_000  # each try works out the whole list
_STEPS_DOWN = 3  # from the dearest that can be paid for, to find one that is legal


@dataclass(frozen=True, slots=True)
class Growth:
    edit: Edit
    text: str
    force: Force  # with the edit made


class Growable(Protocol):
    """The part of a Workbook that this needs."""

    @property
    def force(self) -> Force: ...

    @property
    def focus(self) -> Identity: ...

    def enlargements(self) -> Iterable[Sequence[Edit]]: ...

    def apply(self, edit: Edit) -> Self: ...


def ways_to_grow(workbook: Growable, collection: Collection | None = None) -> list[Growth]:
    """Each is one edit, and those that leave least unspent come first."""
    grower, found = _Grower(workbook, collection), dict[str, Growth]()
    entries = len(list(workbook.force.walk_outline()))
    for ladder in workbook.enlargements():
        if len(grower.tried) >= _TRIES or len(grower.tried) * entries >= _ENTRIES_WORKED_OUT:
            break
        if growth := grower.highest_on(ladder):
            found.setdefault(growth.text, growth)
    kept: list[Growth] = []
    for each in sorted(found.values(), key=lambda each: -each.force.costs[grower.currency]):
        if sum(other.edit.unit == each.edit.unit for other in kept) < _OF_ONE_UNIT:
            kept.append(each)
    return kept[:_SHOWN]


class _Grower:
    def __init__(self, workbook: Growable, collection: Collection | None) -> None:
        self._workbook, self._collection, self._force = workbook, collection, workbook.force
        self.currency = next(c.id for c in self._force.currencies if c.id in self._force.limits)
        self.tried: dict[Edit, Growable | None] = {}

    def highest_on(self, ladder: Sequence[Edit]) -> Growth | None:
        affordable = bisect_left(ladder, True, key=self._is_too_dear)
        for edit in islice(reversed(ladder[:affordable]), _STEPS_DOWN):
            after = self._after(edit)
            if after and self._is_better(after.force) and (text := self._said(edit, after)):
                return Growth(edit, text, after.force)
        return None

    def _after(self, edit: Edit) -> Growable | None:
        if edit not in self.tried:
            try:
                self.tried[edit] = self._workbook.apply(edit)
            except MusterError:  # past a limit on counts
                self.tried[edit] = None
        return self.tried[edit]

    def _is_too_dear(self, edit: Edit) -> bool:
        after, limits = self._after(edit), self._force.limits
        return not after or any(after.force.costs.get(c, 0) > most for c, most in limits.items())

    def _is_better(self, force: Force) -> bool:
        spends = force.costs[self.currency] > self._force.costs[self.currency]
        return force.legal and spends and self._unowned(force) <= self._unowned(self._force)

    def _unowned(self, force: Force) -> int:
        short = self._collection.lend(force.outline)[1] if self._collection else []
        return sum(missing for _, missing in short)

    def _name(self, unit: Unit) -> str:
        return shorten(self._force.told_apart([unit])[unit.identity])

    def _said(self, edit: Edit, after: Growable) -> str:
        """Empty if nothing has grown."""
        was, now = self._force.unit(edit.unit), after.force.unit(after.focus)
        if was is None or now is None:
            return ""
        name = self._name(was)
        if edit.action is Action.ADD:
            has_gear = now.outfit and not self._force.dense
            return f"Add {shorten(now.name)}{f' ({now.outfit})' * bool(has_gear)} to {name}"
        if holder := self._force.unit_at(was.address[:-1]):
            name += f" in {self._name(holder)}"
        if now.count > was.count:
            return f"{now.count}× {name}, in place of {was.count}"
        has_grown = now.models > was.models
        return f"{name}: {now.models} models, in place of {was.models}" if has_grown else ""
