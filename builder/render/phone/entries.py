"""A force as the entries of its page. Units that are alike share one, as they share a card."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from builder.datasheets.abilities import SHARED_BY, Ability, ability_of, remark_on
from builder.datasheets.army import Army
from builder.datasheets.datasheet import Datasheet
from builder.datasheets.weapons import TableKind, Weapon
from builder.model import input_bounds
from builder.model.findings import Place
from builder.model.force import Force
from builder.model.game import Currency
from builder.model.stats import Profile, Stat
from builder.model.unit import ARMY_LINK, ARMY_WIDE, Gear, Unit, by_likeness
from builder.model.words import times
from builder.render.phone.glossary import Glossary, Term
from builder.render.phone.trackers import Trackers, trackers_of, wound_trackers


class Copy(NamedTuple):
    unit: Unit
    number: int  # among those of its unit
    name: str
    tag: str  # tells it from the other copies in its entry


class Arm(NamedTuple):
    weapon: Weapon
    terms: list[Term]


@dataclass(frozen=True, slots=True)
class Entry:
    units: Sequence[Unit]
    title: str
    kind: str
    copies: Sequence[Copy]  # empty for what never stands on the table
    trackers: Trackers
    lines: Sequence[tuple[str, Sequence[Stat]]]  # each with whose it is
    abilities: Sequence[Term]
    keywords: Sequence[Term]
    gear: Sequence[Gear]
    holder: int | None = None  # the place of the entry that it is inside
    ties: Sequence[str] = ()
    tables: Sequence[tuple[TableKind, list[Arm]]] = ()
    profiles: Sequence[Profile] = ()

    @property
    def unit(self) -> Unit:
        return self.units[0]

    @property
    def count(self) -> int:
        return sum(unit.copies for unit in self.units)

    def price(self, currencies: Sequence[Currency]) -> str:
        if not (currencies and self.unit.costs.get(currencies[0].id)):
            return ""
        price = self.unit.price_tag(currencies[0], self.count)
        return f"{price} {currencies[0].short_after(price)}"


def entries_of(force: Force, glossary: Glossary) -> list[Entry]:
    """It fills the glossary too. The army's own entry comes last, since it is seldom wanted."""
    return list((_from_datasheets if force.dense else _from_units)(force, glossary))


def _from_datasheets(force: Force, glossary: Glossary) -> Iterator[Entry]:
    army = Army(force)
    # What is free, such as terrain, is seldom what a player is looking for.
    sheets = sorted(army.sheets, key=lambda s: (s.is_the_armys, not any(s.unit.costs.values())))
    for place, sheet in enumerate(sheets):
        for ability in sheet.abilities:
            glossary.add(ability, place, army.is_generic(ability))
        for ability in sheet.weapon_rules:
            glossary.add(ability, place, is_generic=True, is_own=False)
    for place, sheet in enumerate(sheets):
        arms = [Arm(weapon, _terms_of(weapon, place, glossary)) for weapon in sheet.weapons]
        yield Entry(
            units=sheet.copies,
            title=times(sheet.count, sheet.name),
            kind=sheet.role,
            copies=_copies_of(sheet),
            trackers=wound_trackers(sheet.unit, army.guide),
            lines=army.lines_of(sheet),
            abilities=[glossary.term_for(each, place) for each in sheet.abilities],
            keywords=[glossary.keyword(name, place) for name in sheet.keywords],
            gear=[*army.remarks_of(sheet), *sheet.gear],
            ties=sheet.ties,
            tables=[(kind, list(its)) for kind, its in groupby(arms, lambda a: a.weapon.kind)],
        )


def _terms_of(weapon: Weapon, place: int, glossary: Glossary) -> list[Term]:
    keywords = [glossary.weapon_keyword(name, place) for name in weapon.keywords]
    remarks = (remark_on(weapon.profile, stat) for stat in weapon.generic)
    return keywords + [glossary.term_for(remark, place) for remark in remarks]


def _copies_of(sheet: Datasheet) -> list[Copy]:
    return [
        Copy(unit, 1, sheet.name_of_copy(number), str(number) if sheet.count > 1 else "")
        for number, unit in enumerate(sheet.copies, 1)
        if not sheet.is_the_armys
    ]


def _from_units(force: Force, glossary: Glossary) -> Iterator[Entry]:
    gathered: list[tuple[list[Unit], int | None]] = []
    _gather([unit for unit in force.units if not unit.is_army_wide], None, gathered)
    gathered += (([unit], None) for unit in _the_army(force))
    guide = force.game.guide
    abilities = [[ability_of(rule, guide) for rule in same[0].rules] for same, _ in gathered]
    _add_rules(abilities, glossary)
    namesakes, numbered = Counter[str](), Counter[str]()
    for same, _ in gathered:
        namesakes[same[0].name] += sum(unit.copies for unit in same)
    for place, (same, holder) in enumerate(gathered):
        unit, count = same[0], sum(each.copies for each in same)
        first = numbered[unit.name] + 1 if namesakes[unit.name] > 1 else None
        numbered[unit.name] += count
        trackers = trackers_of(unit)
        is_pooled = any(u.copies * trackers.boxes > input_bounds.TICK_BOXES_ON_A_CARD for u in same)
        is_fielded = unit.tracks or not (unit.is_group or unit.is_army_wide)
        stats = [s for s in unit.printed_stats if s.value is not None or not unit.is_group]
        is_all = count == namesakes[unit.name]
        yield Entry(
            units=same,
            title=times(count, unit.name) if is_all else _called(unit, first, count),
            kind=unit.kind,
            copies=list(_copies(same, first, is_pooled)) if is_fielded else [],
            trackers=trackers.pooled() if is_pooled else trackers,
            lines=[("", stats)] if stats else [],
            abilities=[glossary.term_for(each, place) for each in abilities[place]],
            keywords=[glossary.keyword(name, place) for name in unit.keywords],
            gear=[replace(gear, label=gear.caption) for gear in unit.printed_gear if gear.names],
            holder=holder,
            profiles=unit.profiles,
        )


def _gather(
    units: Sequence[Unit], holder: int | None, gathered: list[tuple[list[Unit], int | None]]
) -> None:
    """Each is followed by its members."""
    for same in by_likeness(units):
        gathered.append((same, holder))
        _gather([member for unit in same for member in unit.units], len(gathered) - 1, gathered)


def _the_army(force: Force) -> Iterator[Unit]:
    name = force.faction or force.name
    if choices := next((unit for unit in force.units if unit.is_army_wide), None):
        yield replace(choices, name=force.faction or choices.name, rules=force.rules)
    elif force.rules:
        place = Place(force.file)
        yield Unit(
            name, ARMY_WIDE, "Army rules", place, ARMY_LINK, rules=force.rules, is_army_wide=True
        )


def _add_rules(abilities: Sequence[Sequence[Ability]], glossary: Glossary) -> None:
    holders = Counter(ability.likeness for own in abilities for ability in own)
    for place, own in enumerate(abilities):
        for ability in own:
            glossary.add(ability, place, is_generic=holders[ability.likeness] >= SHARED_BY)


def _copies(same: Sequence[Unit], first: int | None, is_pooled: bool) -> Iterator[Copy]:
    is_alone = len(same) == 1 and (is_pooled or same[0].copies == 1)
    for unit in same:
        size = unit.copies if is_pooled else 1
        for number in range(1, unit.copies + 1, size):
            tag = "" if is_alone else _numbers(first, size)
            yield Copy(unit, number, _called(unit, first, size), tag)
            first = first and first + size


def _called(unit: Unit, first: int | None, count: int) -> str:
    return f"{unit.name} {_numbers(first, count)}".strip()


def _numbers(first: int | None, count: int) -> str:
    if first is None:
        return ""
    return f"{first}–{first + count - 1}" if count > 1 else str(first)
