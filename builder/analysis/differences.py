"""What was added, removed, renamed, re-equipped and repriced between two forces of one game."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal

from builder.model.findings import Finding
from builder.model.force import Force
from builder.model.unit import ARMY_WIDE, JOINS, NOT_GEAR, Unit, Written
from builder.model.values import Number, exact, spell
from builder.model.words import fold, series, shorten, times, titled

Kind = Literal["added", "removed", "renamed", "re-equipped", "repriced", "restatted", "fielding"]
Costs = Mapping[str, Number]

_COUNTED = re.compile(r"(\d{1,9})× (.+)")
_SHORT_VALUE, _MOST_TOLD = 12, 6


@dataclass(frozen=True, slots=True)
class Difference:
    kind: Kind
    name: str
    count: int  # of the units that it is true of
    text: str
    old_costs: Costs | None = None  # of one
    new_costs: Costs | None = None


@dataclass(frozen=True, slots=True)
class Comparison:
    old: Force
    new: Force
    differences: tuple[Difference, ...]
    missing: Counter[str]  # the names of the units that were removed

    @property
    def new_errors(self) -> list[Finding]:
        known = {finding.message for finding in self.old.findings}
        return [f for f in self.new.findings if f.is_error and f.message not in known]

    @property
    def summary(self) -> str:
        old, new = self.old, self.new
        totals = _repricing(new, old.costs, new.costs)
        verdict = f"{'Still' if old.verdict == new.verdict else 'Now'} {new.verdict}."
        return (
            f"Total {totals}. {verdict}" if totals else f"The total stays at {new.total}. {verdict}"
        )

    @property
    def lines(self) -> list[str]:
        errors = (finding.message for finding in self.new_errors)
        return [*(each.text for each in self.differences), *errors, self.summary]


@dataclass(eq=False)
class _Entry:
    """So many alike, of which `left` have yet to be paired."""

    unit: Unit
    type: str
    left: int
    costs: Costs = field(init=False)  # of one, without its members
    gear: Counter[str] = field(init=False)

    def __post_init__(self) -> None:
        unit = self.unit
        self.costs = {
            id_: exact(Fraction(cost) / unit.count - sum(m.costs.get(id_, 0) for m in unit.units))
            for id_, cost in unit.costs.items()
        }
        self.gear = Counter()
        for gear in (each for each in unit.gear if each.slot not in NOT_GEAR):
            for name in gear.names:
                counted = _COUNTED.fullmatch(name)
                self.gear[counted[2] if counted else name] += int(counted[1]) if counted else 1

    @property
    def name(self) -> str:
        return shorten(self.unit.name)

    @property
    def title(self) -> str:
        """As a unit that joins it calls it."""
        return titled(self.unit.type_name, self.unit.name)

    @property
    def joins(self) -> str:
        return next((gear.names[0] for gear in self.unit.gear if gear.slot == JOINS), "")


def compare(old: Force, new: Force, is_one_list: bool = False) -> Comparison:
    """With `is_one_list`, they are one file under two versions of its game."""
    # A roster has no entries, so beside one a list too goes by its printed units.
    has_a_roster = any(force.dense and force.entries is None for force in (old, new))
    before, after = map(_as_printed if has_a_roster else _entries, (old, new))
    signs = [lambda entry: entry.unit.identity] if is_one_list else []
    pairs = [pair for sign in (*signs, *_SIGNS) for pair in _paired(before, after, sign)]
    pairs.sort(key=lambda pair: pair[1].unit.address)
    titles = {was.title: now.title for was, now, _ in pairs}
    found = [
        *_other_faction(old, new),
        *(_gone_or_come("removed", "Removed", each, old) for each in before if each.left),
        *(_gone_or_come("added", "Added", each, new) for each in after if each.left),
        *(each for pair in pairs for each in _changes(*pair, new, titles)),
    ]
    gone = (each for each in before if each.left and each.unit.fights)
    missing = Counter(each.name for each in gone for _ in range(each.left))
    return Comparison(old, new, tuple(_gathered(found)), missing)


# The surest sign that two entries are one comes first. An empty one is no sign.
_SIGNS: tuple[Callable[[_Entry], Hashable], ...] = (
    lambda each: each.unit.written.id and (each.unit.written.id, each.type),
    lambda each: (fold(each.unit.name), each.type, frozenset(each.gear.items()), each.unit.groups),
    lambda each: (fold(each.unit.name), each.type, frozenset(each.gear.items())),
    lambda each: (fold(each.unit.name), each.type, each.unit.groups),
    lambda each: (fold(each.unit.name), each.type),
    lambda each: (each.type, frozenset(each.gear.items())),
    lambda each: next(iter(each.unit.written.refs), ""),
)


def _entries(force: Force) -> list[_Entry]:
    settings = [unit for unit in force.settings if not unit.address]  # which are no entries
    units = (*settings, *force.walk_outline())
    return [_Entry(unit, fold(unit.type_name), unit.copies) for unit in units]


def _as_printed(force: Force) -> list[_Entry]:
    """A printed unit has only its role for a type, and its type in its name."""
    cards = (unit for unit in force.units if unit.type == ARMY_WIDE)
    units = [replace(e, gear=tuple(g for g in e.gear if g.slot != "forces")) for e in cards]
    for top in force.tops:
        if top.unit:
            own = Written(refs={fold(top.name): top.name})
            name = top.custom_name or top.name
            units.append(replace(top.unit, name=name, type_name=top.name, written=own))
    resting = (each for each in force.walk_outline() if not each.is_fielded and each.fights)
    units += (replace(e, written=Written(refs={fold(e.type_name): e.type_name})) for e in resting)
    return [_Entry(unit, fold(unit.type_name), unit.copies) for unit in units]


def _paired(
    before: list[_Entry], after: list[_Entry], sign: Callable[[_Entry], Hashable]
) -> Iterator[tuple[_Entry, _Entry, int]]:
    waiting: dict[Hashable, deque[_Entry]] = defaultdict(deque)
    for entry in (each for each in before if each.left and sign(each)):
        waiting[sign(entry)].append(entry)
    for new in after:
        olds = waiting.get(sign(new))
        while olds and new.left:
            count = min(olds[0].left, new.left)
            olds[0].left, new.left = olds[0].left - count, new.left - count
            yield olds[0] if olds[0].left else olds.popleft(), new, count


def _gone_or_come(kind: Kind, verb: str, entry: _Entry, force: Force) -> Difference:
    prices = (c.amount(entry.costs[c.id]) for c in force.currencies if entry.costs.get(c.id))
    note = ", ".join(prices) if entry.unit.is_fielded else "not fielded"
    text = f"{verb} {entry.name}" + (f" ({note})" if note else "")
    costs = (entry.costs, None) if kind == "removed" else (None, entry.costs)
    return Difference(kind, entry.unit.name, entry.left, text, *costs)


def _other_faction(old: Force, new: Force) -> Iterator[Difference]:
    if old.faction and new.faction and old.faction != new.faction:
        yield Difference("renamed", new.faction, 1, f"Faction {old.faction} → {new.faction}")


def _changes(
    old: _Entry, new: _Entry, count: int, force: Force, titles: Mapping[str, str]
) -> Iterator[Difference]:
    """`titles` gives what each unit of the old force is called in the new."""

    def said(kind: Kind, text: str) -> Difference:
        return Difference(kind, new.unit.name, count, text, old.costs, new.costs)

    if old.unit.type and not new.unit.type:
        yield said("removed", f"{old.name} is no longer in the game's data")
        return
    if old.unit.name != new.unit.name or old.type != new.type:
        is_named = old.unit.name == new.unit.name
        was, now = (each.unit.type_name if is_named else each.name for each in (old, new))
        yield said("renamed", f"{was} is now called {now}")
    had, refs = old.gear.copy(), new.unit.written.refs
    for id_, name in list(old.unit.written.refs.items())[1:]:
        if refs.get(id_, name) != name:
            had[refs[id_]] += had.pop(name, 0)
            if fold(name) != fold(refs[id_]):
                yield said("renamed", f"{new.name}: {name} is now called {refs[id_]}")
    changes = (("gains", new.gear - had), ("loses", had - new.gear))
    told = [
        f"{verb} {series(times(count, name) for name, count in gear.items())}"
        for verb, gear in changes
        if gear
    ]
    if told:
        yield said("re-equipped", f"{new.name} {', and '.join(told)}")
    elif _has_changed_hands(old.unit, new.unit):
        yield said("re-equipped", f"{new.name} now has {new.unit.who_carries_what}")
    elif stats := list(dict.fromkeys(_restatted(old.unit, new.unit))):
        yield said("restatted", f"{new.name}: {series(stats, most=_MOST_TOLD)}")
    if new.joins not in (old.joins, titles.get(old.joins)):
        how = f"now joins {new.joins}" if new.joins else f"no longer joins {old.joins}"
        yield said("re-equipped", f"{new.name} {how}")
    if old.unit.is_fielded != new.unit.is_fielded:
        how = "is fielded again" if new.unit.is_fielded else "is not fielded"
        yield said("fielding", f"{new.name} {how}")
    elif prices := _repricing(force, old.costs, new.costs):
        yield said("repriced", f"{new.name} {prices}")


def _has_changed_hands(old: Unit, new: Unit) -> bool:
    """Whether other models now carry the same gear."""
    was, now = ({(m.name, m.count, frozenset(m.gear)) for m in u.lineup} for u in (old, new))
    return was != now and _pool(old) == _pool(new) and bool(new.who_carries_what)


def _pool(unit: Unit) -> set[str]:
    return {name for gear in unit.gear if gear.slot not in NOT_GEAR for name in gear.names}


def _restatted(old: Unit, new: Unit) -> Iterator[str]:
    before, after = _values(old), _values(new)
    reworded: dict[str, None] = {}
    for key, now in after.items():
        was, text = (each.replace("–", "-") for each in (before.get(key, now), now))
        if max(len(was), len(text)) > _SHORT_VALUE and fold(was) != fold(text):
            reworded[key[0] or key[1]] = None
        elif max(len(was), len(text)) <= _SHORT_VALUE and was != text:
            yield f"{' '.join(filter(None, key))} {was} → {text}"
    if reworded:
        yield f"new wording in {series(reworded, most=_MOST_TOLD)}"


def _values(unit: Unit) -> dict[tuple[str, str], str]:
    """A group's own stats are left out: they only follow from its members'."""
    lines = [("", () if unit.units else unit.stats), *((p.title, p.stats) for p in unit.profiles)]
    stats = {(name, s.name): s.label for name, line in lines for s in line if s.printed}
    return stats | {(rule.name, ""): rule.text for rule in unit.rules}


def _repricing(force: Force, old: Costs, new: Costs) -> str:
    names = {currency.id: currency.name for currency in force.game.currencies}
    changed = (id_ for id_ in {**old, **new} if old.get(id_, 0) != new.get(id_, 0))
    return ", ".join(
        f"{spell(old.get(id_, 0))} → {spell(new.get(id_, 0))} {names.get(id_, id_)}"
        for id_ in changed
    )


def _gathered(found: list[Difference]) -> Iterator[Difference]:
    counts = Counter[str]()
    for each in found:
        counts[each.text] += each.count
    for text, each in {each.text: each for each in found}.items():
        often = f" (×{counts[text]})" if counts[text] > 1 else ""
        yield replace(each, count=counts[text], text=text + often)
