"""One unit, sorted into what a player looks for: stats, weapons, abilities and the rest."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from builder.datasheets.abilities import Ability, ability_from, ability_of, remark_on, stem_of
from builder.datasheets.stat_lines import StatLine, is_a_model, stat_lines_of
from builder.datasheets.weapons import Armoury, Weapon
from builder.datasheets.wounds import wound_tracks
from builder.model.guide import OWN_RULES, Guide
from builder.model.unit import ARMY_WIDE, NOT_GEAR, Gear, Track, Unit
from builder.model.words import fold, one_of, times

_KEYWORD_WORDS = 6
_MODE = re.compile(r" [-–] | \(")  # `Axe - sweep` is one way of using an Axe


@dataclass(frozen=True, slots=True)
class Datasheet:
    unit: Unit
    name: str
    role: str
    lines: tuple[StatLine, ...]
    plain_saves: frozenset[str]  # the abilities that say no more than those lines show
    starred_saves: frozenset[str]  # those that explain a star in them
    weapons: tuple[Weapon, ...]
    abilities: tuple[Ability, ...]
    weapon_rules: tuple[Ability, ...]  # the data's explanations of its weapons' keywords
    gear: tuple[Gear, ...]  # but for what is plain from its weapons and abilities
    keywords: tuple[str, ...]
    tracks: tuple[Track, ...]
    # The rest is known only beside the force's other units.
    copies: tuple[Unit, ...] = ()  # all those that are alike, and so share it
    ties: tuple[str, ...] = ()  # whom it joins, and by whom it is joined

    @property
    def count(self) -> int:
        return len(self.copies)

    def name_of_copy(self, number: int) -> str:
        between = " " if self.name == self.unit.name else "."
        return f"{self.name}{between}{number}" if self.count > 1 else self.name

    @property
    def is_the_armys(self) -> bool:
        return self.unit.type == ARMY_WIDE


def armoury_of(units: Iterator[Unit], guide: Guide) -> Armoury:
    return Armoury((p for unit in units for p in unit.profiles if not is_a_model(p)), guide)


def datasheet_of(unit: Unit, armoury: Armoury, guide: Guide) -> Datasheet:
    weapons, prose = [], []
    for profile in (profile for profile in unit.profiles if not is_a_model(profile)):
        if weapon := armoury.weapon(profile):
            weapons.append(weapon)
        else:
            prose.append(ability_from(profile, guide))
    weapons.sort(key=lambda weapon: armoury.places[weapon.kind])
    abilities = dict.fromkeys([*prose, *(ability_of(rule, guide) for rule in unit.rules)])
    starts = _starts_of_keywords(weapons)
    explains = [each for each in abilities if _explains_a_keyword(each, starts)]
    own = [each for each in abilities if not _explains_a_keyword(each, starts)]
    own.sort(key=lambda each: bool(guide.passive.match(each.name)))
    lines = stat_lines_of(unit, own, guide)
    saves = [lifted for line in lines for lifted in line.saves]
    starred = frozenset(lifted.source for lifted in saves if lifted.is_starred)
    keywords = (name.rstrip(":") for name in unit.keywords if not guide.bookkeeping.match(name))
    return Datasheet(
        unit=unit,
        name=unit.name,
        role="" if guide.bookkeeping.match(unit.kind) else unit.kind.rstrip(":"),
        lines=lines,
        plain_saves=frozenset(s.source for s in saves if s.save.named.match(s.source)) - starred,
        starred_saves=starred,
        weapons=tuple(weapons),
        abilities=tuple(own),
        weapon_rules=(*explains, *(remark_on(w.profile, s) for w in weapons for s in w.generic)),
        gear=tuple(_gear(unit, weapons, own, guide)),
        keywords=tuple(dict.fromkeys(keywords)),
        tracks=wound_tracks(unit, guide),
    )


def _starts_of_keywords(weapons: list[Weapon]) -> set[str]:
    """`Anti-Fly 4+` is explained by a rule called Anti."""
    stems = (stem_of(keyword).split() for weapon in weapons for keyword in weapon.keywords)
    return {" ".join(words[:count]) for words in stems for count in range(1, _KEYWORD_WORDS + 1)}


def _explains_a_keyword(ability: Ability, starts: set[str]) -> bool:
    is_a_rule = ability.rule.kind == OWN_RULES and not ability.is_brief
    return is_a_rule and stem_of(ability.name).strip() in starts


def _gear(
    unit: Unit, weapons: list[Weapon], abilities: list[Ability], guide: Guide
) -> Iterator[Gear]:
    """Who carries what is told in full. Other gear is left out where the card says it already."""
    said = set(map(fold, (*unit.keywords, *(each.name for each in abilities))))
    for profile in (weapon.profile for weapon in weapons if weapon.kind.reach):
        names = (profile.name, _MODE.split(profile.name)[0])
        said |= {fold(times(profile.count, name)) for name in names}
    for gear in unit.printed_gear:
        if gear.slot not in NOT_GEAR and not guide.bookkeeping.match(gear.label):
            kept = (name for name in gear.names if not guide.bookkeeping.match(one_of(name)))
            if gear.slot == "gear":
                kept = (name for name in kept if fold(name) not in said)
            if rest := tuple(kept):
                yield replace(gear, label=gear.caption, names=rest)
