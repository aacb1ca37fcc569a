"""A force as one table: which stats get columns, and what each row holds."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from builder.model.force import Force
from builder.model.game import Currency
from builder.model.stats import Profile, Stat, stat_line
from builder.model.unit import Rule, Unit
from builder.model.values import spell

_MOST_COLUMNS = 15
_LONGEST_CELL = 12


@dataclass(frozen=True, slots=True)
class Line:
    """A unit, or with `profile` one of its further stat lines."""

    unit: Unit
    depth: int
    cells: tuple[Stat | None, ...]
    rest: str  # the stats that have no column
    profile: Profile | None = None

    @property
    def title(self) -> str:
        return self.profile.title if self.profile else self.unit.title

    def price(self, currency: Currency) -> str:
        """Without the units inside it, which have lines of their own, so the column adds up."""
        unit = self.unit
        if self.profile or (unit.is_group and not unit.own_price(currency)):
            return ""
        return (
            spell(unit.own_price(currency) * unit.copies)
            if unit.is_group
            else unit.price_tag(currency)
        )

    def in_all(self, currency: Currency | None) -> str:
        """What its price leaves out, or what it is for besides the count in its title."""
        unit = self.unit
        if currency and unit.units:
            whole = Fraction(unit.costs.get(currency.id, 0) * unit.copies, unit.count)
            return (
                "at least " * (currency.id in unit.unpriced)
            ) + f"{currency.amount(whole)} in all"
        return f"{unit.copies} in the force" if unit.copies != unit.count else ""


@dataclass(frozen=True, slots=True)
class ForceTable:
    columns: tuple[Stat, ...]
    lines: tuple[Line, ...]

    @classmethod
    def of(cls, force: Force, as_text: Collection[str] = ()) -> "ForceTable":
        columns = tuple(stat for stat in _columns(force) if stat.id not in as_text)
        return cls(columns, tuple(_lines(force, force.units, [c.id for c in columns], 0)))

    @property
    def is_crowded(self) -> bool:
        return len(self.columns) > 9

    @property
    def has_arrows(self) -> bool:
        return any(cell and cell.arrow for line in self.lines for cell in line.cells)


def _is_model(profile: Profile) -> bool:
    return "model" in (profile.kind, *profile.marks)


def _models(unit: Unit) -> list[Profile]:
    return list(filter(_is_model, unit.profiles))


def _columns(force: Force) -> tuple[Stat, ...]:
    """The commonest kind of stat line first, then any others that there is room for."""
    lines = [
        [stat for stat in stats if stat.printed]
        for unit in force.walk()
        if not unit.is_group
        for stats in (unit.stats, *(profile.stats for profile in _models(unit)))
    ]
    wordy = {s.id for line in lines for s in line if len(s.label) > _LONGEST_CELL}
    examples = {stat.id: stat for line in lines for stat in line}
    kinds = Counter(tuple(s.id for s in line if s.id not in wordy) for line in lines)
    ids: list[str] = []
    for kind, _ in kinds.most_common():
        if len({*ids, *kind}) <= _MOST_COLUMNS:
            at = 0
            for id_ in kind:
                if id_ not in ids:
                    ids.insert(at if any(other in ids for other in kind) else len(ids), id_)
                at = ids.index(id_) + 1
    return tuple(examples[id_] for id_ in ids)


def _lines(force: Force, units: Sequence[Unit], ids: list[str], depth: int) -> Iterator[Line]:
    for unit in units:
        yield _line(unit, unit.stats, ids, depth)
        # A dense force's weapons and abilities would fill pages, and are all on its cards.
        for profile in _models(unit) if force.dense else unit.profiles:
            yield _line(unit, profile.stats, ids if _is_model(profile) else [], depth, profile)
        yield from _lines(force, unit.units, ids, depth + 1)


def _line(
    unit: Unit, stats: Sequence[Stat], ids: list[str], depth: int, profile: Profile | None = None
) -> Line:
    shown = {s.id: s for s in stats if s.printed and (s.value is not None or not unit.is_group)}
    cells = tuple(shown.pop(id_, None) for id_ in ids)
    return Line(unit, depth, cells, stat_line(shown.values()), profile)


def rules_in_use(force: Force) -> list[Rule]:
    rules = (rule for unit in force.walk() for rule in unit.rules)
    return [rule for rule in dict.fromkeys([*force.rules, *rules]) if rule.text]
