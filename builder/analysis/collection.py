"""Matches the models in a force to the miniatures that a player owns."""

from collections import Counter, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from builder.model.findings import Finding
from builder.model.force import Force
from builder.model.unit import Unit
from builder.model.words import fold, shorten


@dataclass(frozen=True, slots=True)
class Collection:
    """Each line is so many of a type, with whatever gear is modelled on them."""

    lines: tuple[Unit, ...]

    @classmethod
    def of(cls, owned: Force) -> "Collection":
        return cls(tuple(_models(owned.outline)))

    def suiting(self, unit: Unit) -> list[int]:
        """The lines that can stand for a unit, the most particular first."""
        lines = enumerate(self.lines)
        fitting = [
            i for i, line in lines if line.type == unit.type and _gear(line) <= _gear(unit, True)
        ]
        return sorted(fitting, key=lambda index: -len(_gear(self.lines[index])))

    def lend(self, units: Iterable[Unit]) -> tuple[Counter[int], list[tuple[Unit, int]]]:
        """How many of each line are taken, and the units left short, with by how many."""
        wanted = _models(units)
        suits = [self.suiting(unit) for unit in wanted]
        loans: list[Counter[int]] = [Counter() for _ in self.lines]
        short = []
        for index, unit in enumerate(wanted):
            missing = miniatures(unit)
            while missing and (lent := self._lend_more(index, missing, suits, loans)):
                missing -= lent
            if missing:
                short.append((unit, missing))
        return Counter({line: loan.total() for line, loan in enumerate(loans)}), short

    def warnings(self, force: Force) -> list[Finding]:
        return [
            Finding(
                "not-owned",
                unit.place,
                f"Your collection has {miniatures(unit) - missing} of the {miniatures(unit)} "
                f"needed for {shorten(unit.name)}.",
                f"Borrow {missing}, change the entry, or add them to the collection.",
                "warning",
                unit.address,
            )
            for unit, missing in self.lend(force.outline)[1]
        ]

    def _lend_more(
        self, unit: int, most: int, suits: Sequence[list[int]], loans: Sequence[Counter[int]]
    ) -> int:
        """Finds spare miniatures, moving earlier loans to other lines if that frees some."""
        routes = deque([[(unit, line)] for line in suits[unit]])
        seen = set(suits[unit])
        while routes:
            route = routes.popleft()
            last = route[-1][1]
            if spare := miniatures(self.lines[last]) - loans[last].total():
                swaps = [(b[0], a[1]) for a, b in pairwise(route)]
                moved = min(most, spare, *(loans[line][holder] for holder, line in swaps))
                for holder, line in route:
                    loans[line][holder] += moved
                for holder, line in swaps:
                    loans[line][holder] -= moved
                return moved
            for holder in +loans[last]:
                routes += ([*route, (holder, line)] for line in suits[holder] if line not in seen)
                seen.update(suits[holder])
        return 0


def miniatures(unit: Unit) -> int:
    return unit.copies * max(unit.models, 1)


def _models(units: Iterable[Unit]) -> list[Unit]:
    every = (unit for top in units for unit in top.walk() if unit.is_fielded)
    return [unit for unit in every if not (unit.is_group or unit.is_army_wide)]


def _gear(unit: Unit, with_standard: bool = False) -> set[tuple[str, str]]:
    """A miniature listed with no word on a slot can stand for any choice in it."""
    slots = unit.written.slots.items()
    given = (
        (id_, names) for id_, names in slots if with_standard or id_ not in unit.written.standard
    )
    return {(id_, fold(name)) for id_, names in given for name in names}
