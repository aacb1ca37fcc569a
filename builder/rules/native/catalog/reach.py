"""Warns a catalog's author of changes and formulas that name what their units can never have."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from builder.model.findings import Finding, Place
from builder.model.formula import MODELS, Formula
from builder.model.values import NOTHING
from builder.rules.fields import Amount, Path
from builder.rules.native.catalog.catalog import Catalog, parts_of
from builder.rules.native.catalog.definitions import (
    ChoiceDef,
    Effects,
    Modifier,
    Purchase,
    SlotDef,
    TypeDef,
)
from builder.rules.native.catalog.rulebook import Rulebook
from builder.rules.native.engine.attack import weapon_marks


class _Line(NamedTuple):
    marks: frozenset[str]
    stats: frozenset[str]


@dataclass
class _Reach:
    """All that units of some types could come to have."""

    marks: set[str] = field(default_factory=set)
    stats: set[str] = field(default_factory=set)
    valued: set[str] = field(default_factory=set)  # those of them that can be other than `none`
    lines: set[_Line] = field(default_factory=set)  # further ones, such as weapons'
    inside: set[str] = field(default_factory=set)  # the marks of what they could hold
    has_squads: bool = False

    def add(self, other: "_Reach") -> None:
        self.marks |= other.marks
        self.stats |= other.stats
        self.valued |= other.valued
        self.lines |= other.lines
        self.inside |= other.inside
        self.has_squads |= other.has_squads


class _Verdict(NamedTuple):
    path: Path
    can_apply: bool
    message: str
    hint: str


def out_of_reach(rulebook: Rulebook) -> Iterator[Finding]:
    """What several types share through an anchor is of use if it is to any of them."""
    idle: dict[tuple[Place, str, str], bool] = {}
    for path, can_apply, message, hint in _Survey(rulebook.catalog).verdicts():
        key = rulebook.root.find(path), message, hint
        idle[key] = idle.get(key, True) and not can_apply
    return (Finding("no-effect", *key, "warning") for key, is_idle in idle.items() if is_idle)


class _Survey:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog, self._of = catalog, cache(self._of_all)
        self._takers: dict[int, list[str]] = {}  # the types that can have each choice, by its id()
        self._set_by_factions = _set_in(catalog.factions)
        self._reach = {id_: self._of_one(type_) for id_, type_ in catalog.types.items()}
        self._everything = self._of_all(tuple(catalog.types))
        for id_, type_ in catalog.types.items():
            members = [each for each in catalog.types.values() if each.can_be_in(type_)]
            is_nested = any(each.group or each.holds for each in members)
            held = self._everything if is_nested else self._of_all(tuple(m.id for m in members))
            self._reach[id_].inside = held.marks

    def _of_one(self, type_: TypeDef) -> _Reach:
        catalog = self.catalog
        slots = [catalog.slots[id_] for id_ in (*type_.slots, *catalog.army)]
        picks = [(slot, choice) for slot in slots for choice in slot.choices.values()]
        picks += map(catalog.choice_by_mark.__getitem__, type_.all_gear)
        marks = {*type_.marks, *catalog.factions, *(slot.id for slot in slots)}
        reach = _Reach(
            marks,
            set(type_.stats),
            _valued(catalog, type_.stats),
            has_squads=type_.group or type_.models != 1,
        )
        _take_in(reach, type_, frozenset())
        reach.valued |= self._set_by_factions | _set_in(type_.includes)
        for slot, choice in picks:  # grows as it goes
            takers = self._takers.setdefault(id(choice), [])
            if takers[-1:] != [type_.id]:
                takers.append(type_.id)
                picks += map(catalog.choice_by_mark.__getitem__, choice.grants)
                _take_in_choice(reach, slot, choice)
        return reach

    def _of_all(self, types: tuple[str, ...]) -> _Reach:
        reach = _Reach()
        for id_ in types:
            reach.add(self._reach[id_])
        return reach

    def verdicts(self) -> Iterator[_Verdict]:
        catalog = self.catalog
        for type_ in catalog.types.values():
            path: Path = ("types", type_.id)
            reach = self._reach[type_.id]
            yield from _purchase(path, type_, reach)
            yield from _formulas((*path, "stats"), type_.stats, reach)
            yield from _formulas(path, {"models": type_.models}, reach)
            for man in type_.includes.values():
                here = (*path, "includes", man.id)
                yield from _effects(here, man, man.modifiers, reach)
                yield from _marks(here, "replaces", man.replaces, reach)
        for slot, choice in catalog.all_choices():
            if takers := self._takers.get(id(choice)):
                path = ("slots", slot.id, "choices", choice.id)
                yield from _choice(path, choice, self._of(tuple(takers)))
        for faction in catalog.factions.values():
            yield from _effects(
                ("factions", faction.id), faction, faction.modifiers, self._everything
            )
        yield from self._game_wide()

    def _game_wide(self) -> Iterator[_Verdict]:
        catalog, marks = self.catalog, self._everything.marks
        for table, key in (("limits", "of"), ("tracks", "of"), ("rulings", "touches")):
            for item in getattr(catalog, table).values():
                yield from _marks((table, item.id), key, getattr(item, key), self._everything)
        if catalog.attack and catalog.attack.weapon:
            armed = marks.union(*(line.marks for line in self._everything.lines))
            can_attack = not armed.isdisjoint(weapon_marks(catalog, catalog.attack))
            message = "No unit can have this weapon, so there are no odds."
            yield _Verdict(("attack", "weapon"), can_attack, message, "Name the slot that attacks.")


def _set_in(table: object) -> set[str]:
    return {stat for part in parts_of(table) if isinstance(part, Effects) for stat in part.set}


def _valued(catalog: Catalog, stats: Mapping[str, Amount]) -> set[str]:
    """A text stat that is `none` can still have a trait added."""
    empty = (id_ for id_, start in stats.items() if str(start).strip().lower() in NOTHING and start)
    return stats.keys() - {
        id_ for id_ in empty if catalog.stats[id_].kind != "text" and not catalog.stats[id_].entered
    }


def _take_in(reach: _Reach, item: Purchase, marks: frozenset[str]) -> None:
    effects = [*([item] if isinstance(item, Effects) else []), *item.modifiers]
    given = {stat for each in effects if not getattr(each, "to", None) for stat in each.set}
    reach.stats |= given
    reach.valued |= given
    for profile in item.profiles.values():
        its = marks | {profile.id, profile.kind, *profile.tags}
        reach.lines.add(_Line(its, frozenset(profile.stats)))


def _take_in_choice(reach: _Reach, slot: SlotDef, choice: ChoiceDef) -> None:
    marks = frozenset(slot.marks_of(choice))
    reach.marks |= marks
    reach.has_squads |= choice.times > 1
    if choice.profile:
        reach.lines.add(_Line(marks, frozenset(choice.profile)))
    _take_in(reach, choice, marks)


def _choice(path: Path, choice: ChoiceDef, reach: _Reach) -> Iterator[_Verdict]:
    yield from _purchase(path, choice, reach)
    yield from _effects(path, choice, (), reach)
    yield from _formulas((*path, "profile"), choice.profile, reach)
    for key in ("requires", "excludes", "replaces"):
        yield from _marks(path, key, getattr(choice, key), reach)
    if choice.one_model:
        message = "“one-model” has no effect: each unit that can take this is one model."
        yield _Verdict((*path, "one-model"), reach.has_squads, message, "Remove it.")


def _purchase(path: Path, item: Purchase, reach: _Reach) -> Iterator[_Verdict]:
    yield from _formulas((*path, "cost"), item.cost, reach)
    yield from _formulas((*path, "cost-per-model"), item.cost_per_model, reach)
    yield from _effects(path, Effects(), item.modifiers, reach)


def _effects(
    path: Path, own: Effects, modifiers: Iterable[Modifier], reach: _Reach
) -> Iterator[_Verdict]:
    yield from _changes(path, own, reach.valued, reach)
    for index, modifier in enumerate(modifiers):
        here, stats = (*path, "modifiers", index), reach.valued
        yield from _formulas(here, {"when": modifier.when}, reach)
        if modifier.to:
            lines = [line for line in reach.lines if modifier.to in line.marks]
            stats = {stat for line in lines for stat in line.stats}
            message = f"This has no effect: its units have no profile that is “{modifier.to}”."
            hint = "`to` names profiles, such as a weapon's. To pick units, write when: has('…')."
            yield _Verdict((*here, "to"), bool(lines), message, hint)
            if not lines:
                continue
        yield from _changes(here, modifier, stats, reach)


def _changes(path: Path, effects: Effects, stats: set[str], reach: _Reach) -> Iterator[_Verdict]:
    for operation, stat, amount in effects.changes:
        hint = "Give them the stat, or use `set`."
        if stat not in reach.stats and any(stat in line.stats for line in reach.lines):
            hint = "To change a weapon or another profile, use `modifiers` with `to`."
        elif stat in reach.stats - reach.valued:
            hint = (
                "Only `set` changes `none`. To improve a score that none can roll, start it at 7+."
            )
        message = f"This change has no effect: what it is for has no “{stat}”."
        yield _Verdict((*path, operation, stat), operation == "set" or stat in stats, message, hint)
        yield from _formulas((*path, operation), {stat: amount}, reach)


def _marks(path: Path, key: str, marks: Iterable[str], reach: _Reach) -> Iterator[_Verdict]:
    for index, mark in enumerate(marks):
        message = f"No unit that this is for can have “{mark}”."
        hint = f"Let one take it, or remove it from `{key}`."
        yield _Verdict((*path, key, index), mark in reach.marks, message, hint)


def _formulas(path: Path, amounts: Mapping[str, object], reach: _Reach) -> Iterator[_Verdict]:
    profiled = {stat for line in reach.lines for stat in line.stats}
    marks = reach.marks.union(*(line.marks for line in reach.lines))
    for key, formula in ((k, f) for k, f in amounts.items() if isinstance(f, Formula)):
        here, hint = (*path, key), "Give its units that, or change the formula."
        for stat in sorted(stat for owner, stat in formula.reads if owner in ("", "unit")):
            has_it = stat in reach.stats or stat in profiled or stat == MODELS
            yield _Verdict(here, has_it, f"This reads “{stat}”, which its units never have.", hint)
        for question, *ids in sorted(formula.asks):
            if question == "has":
                yield _Verdict(here, ids[0] in marks, f"has('{ids[0]}') is never true here.", hint)
            elif question in ("best", "sum"):
                message = f"{question}() finds no profile with “{ids[0]}” here."
                yield _Verdict(here, ids[0] in profiled, message, hint)
            elif question == "count" and ids:
                can_count = ids[0] in reach.marks or ids[0] in reach.inside
                yield _Verdict(here, can_count, f"count('{ids[0]}') is always 0 here.", hint)
            elif question != "ruling":
                message = f"{question}() is for units that hold others, and this holds none."
                yield _Verdict(here, bool(reach.inside), message, hint)
