"""Legal ways to spend what is left. A search proposes them, and the engine has the last word."""

import math
import random
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Protocol

from builder.analysis.collection import Collection, miniatures
from builder.analysis.growth import Growable, Growth, ways_to_grow
from builder.analysis.knapsack import Counts, Item, Search
from builder.model import input_bounds
from builder.model.entries import EntryData, times
from builder.model.findings import Finding, Hint, MusterError
from builder.model.force import Force
from builder.model.unit import Unit
from builder.model.words import series

WAYS = 5
# Work is bounded by counts and not by the clock, so the same list always gets the same answer.
_RECRUITS = 150
_TRIES = 25
_STEPS = 12_000
_FINEST = 50_000  # steps that the budget is divided into
_MENDED_BY_ADDING = ("too-few", "under-share", "over-share", "too-many")


@dataclass(frozen=True, slots=True)
class Way:
    add: list[EntryData]
    force: Force  # with the entries added
    units: Sequence[Unit] = ()  # that they come to


@dataclass(frozen=True, slots=True)
class Filling:
    ways: Sequence[Way] = ()
    remark: str = ""
    obstacles: Sequence[Finding] = ()
    growths: Sequence[Growth] = ()


class Fillable(Growable, Protocol):
    """The part of a Workbook that the search needs."""

    def recruits(self, owned: Iterable[Unit]) -> Sequence[EntryData]: ...

    def trial(self, entries: Sequence[EntryData], alone: bool = False) -> Force: ...


def fill(workbook: Fillable, collection: Collection | None = None, grow: bool = False) -> Filling:
    """With `grow`, also the ways that change what the list has, and so are no entries to add."""
    force = workbook.force
    if not force.limits:
        return Filling(
            remark=Hint(
                "This list has no limit to fill. Set one in the list, or use --limit.",
                "This list has no limit to fill. Set one in List settings.",
            )
        )
    errors = [f for f in force.findings if f.is_error and not f.question]
    if errors := [f for f in errors if f.code not in _MENDED_BY_ADDING]:
        is_over = any(error.code == "over-limit" for error in errors)
        remark = "It is already over its limit." if is_over else "Put its errors right first."
        return Filling(remark=f"This list cannot be filled. {remark}", obstacles=errors)
    ways, cut_short = _Filler(workbook, collection).search()
    growths = ways_to_grow(workbook, collection) if grow else []
    remarks = [] if ways or growths else [f"No legal way was found to add to it, at {force.total}."]
    remarks += ["The search was cut short, so a closer fit may exist."] if cut_short else []
    if not ways and (asked := force.questions):
        remarks.append(f"It may need you to choose first: {series(f.question for f in asked)}.")
    return Filling(ways, " ".join(remarks), growths=growths)


def _make_up(units: Iterable[Unit]) -> Hashable:
    """The same for two entries that differ only in a name, or in spelling out a default."""
    return tuple(
        (
            unit.type,
            unit.count,
            frozenset(unit.written.slots.items()),
            frozenset(unit.written.stats.items()),
            _make_up(unit.units),
        )
        for unit in units
    )


class _Filler:
    def __init__(self, workbook: Fillable, collection: Collection | None) -> None:
        self.workbook, self.collection = workbook, collection
        self.force = force = workbook.trial([])  # a trial has its allowances worked out
        # Settings that every trial comes with, which are no part of what a recruit uses.
        self.given = workbook.trial([], alone=True).allowances
        self.currency = next(c.id for c in force.currencies if c.id in force.limits)
        self.left = force.limits[self.currency] - force.costs[self.currency]
        self.room: dict[Hashable, float] = {
            id_: float(limit - force.costs[id_]) for id_, limit in force.limits.items()
        }
        del self.room[self.currency]
        self.needs: dict[Hashable, float] = {}
        self._learn(force, every=False)
        self.unowned = 0
        if collection:
            taken, short = collection.lend(force.outline)
            self.unowned = sum(missing for _, missing in short)
            self.room |= {i: miniatures(line) - taken[i] for i, line in enumerate(collection.lines)}

    def search(self) -> tuple[list[Way], bool]:
        """The ways found, and whether better ones may have been missed."""
        owned = self.collection.lines if self.collection else ()
        offered = self.workbook.recruits(owned)
        distinct: dict[Hashable, tuple[EntryData, Force]] = {}
        for entry, alone in filter(None, map(self._alone, offered[: _RECRUITS * 3])):
            distinct.setdefault(_make_up(alone.outline), (entry, alone))
            self._learn(alone, every=False)
        usable = list(distinct.values())
        cut_short = len(offered) > _RECRUITS * 3 or len(usable) > _RECRUITS
        usable = usable[:_RECRUITS]
        costs = [alone.costs[self.currency] for _, alone in usable]
        scale = Fraction(math.lcm(*(cost.denominator for cost in costs)))
        scale /= math.gcd(*(int(cost * scale) for cost in costs)) or 1
        if self.left * scale > _FINEST:
            scale, cut_short = Fraction(_FINEST) / self.left, True
        items = [
            Item(math.ceil(cost * scale), input_bounds.COUNT, self._uses(alone))
            for cost, (_, alone) in zip(costs, usable, strict=True)
        ]
        ways: list[Way] = []
        tried: set[Counts] = set()
        ceiling = math.floor(self.left * scale)
        for attempt in range(_TRIES):
            search = Search(items, self.room, self.needs, tried, random.Random(attempt), _STEPS)
            counts = search.run(ceiling)
            cut_short |= search.cut_short
            if counts:
                tried.add(counts)
                ways += self._tried([times(usable[i][0], count) for i, count in sorted(counts)])
            if len(ways) == WAYS or not (counts or search.cut_short):
                break
        else:
            cut_short = True
        ways.sort(
            key=lambda way: (-way.force.costs[self.currency], len(way.force.findings), len(way.add))
        )
        exact = (
            len(ways) == WAYS
            and ways[-1].force.costs[self.currency] == self.force.limits[self.currency]
        )
        return ways, cut_short and not exact

    def _alone(self, entry: EntryData) -> tuple[EntryData, Force] | None:
        alone = self.workbook.trial([entry], alone=True)
        faults = (f for f in alone.findings if f.is_error and f.address is not None)
        mendable = any(a.is_most and not a.settled for a in alone.allowances.values())
        if any(not (mendable and fault.code == "too-many") for fault in faults):
            return None
        if alone.costs[self.currency] <= 0 and not any(
            self._uses(alone).get(n) for n in self.needs
        ):
            return None
        if alone.costs[self.currency] < 0 or (
            self.collection and self.collection.lend(alone.outline)[1]
        ):
            return None
        return entry, alone

    def _uses(self, alone: Force) -> Mapping[Hashable, float]:
        uses: dict[Hashable, float] = {id_: float(cost) for id_, cost in alone.costs.items()}
        for key, allowance in alone.allowances.items():
            uses[key] = float(allowance.used - (self.given[key].used if key in self.given else 0))
        if self.collection:
            uses |= self.collection.lend(alone.outline)[0].items()
        return {key: use for key, use in uses.items() if use}

    def _tried(self, entries: list[EntryData]) -> list[Way]:
        try:
            force = self.workbook.trial(entries)
        except MusterError:  # past the limit on models
            return []
        short = self.collection.lend(force.outline)[1] if self.collection else []
        if force.legal and sum(missing for _, missing in short) <= self.unowned:
            last = max((unit.address[0] for unit in self.force.outline), default=-1)
            added = [unit for unit in force.outline if unit.address[0] > last]
            return [Way(entries, force, added[: len(entries)])]
        self._learn(force, every=True)
        return []

    def _learn(self, force: Force, every: bool) -> None:
        """A limit that moves with the force is pinned where a full force has just broken it."""
        for key, allowance in force.allowances.items():
            before = self.force.allowances.get(key)
            gap = float(allowance.allowed - (before.used if before else 0))
            over = allowance.used - allowance.allowed
            broken = over > 0 if allowance.is_most else over < 0
            if allowance.settled or (every and broken):
                (self.room if allowance.is_most else self.needs)[key] = gap
