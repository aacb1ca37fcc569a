"""One unit, sorted into what a player looks for: stats, weapons, abilities and the rest."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from builder.datasheets.abilities import Ability, ability_from, ability_of, remark_on, stem_of
from builder.datasheets.stat_lines import StatLine, is_a_model, stat_lines_of
from builder.datasheets.weapons import Armoury, Weapon
from builder.datasheets.wounds import wound_tracks
from builder.model.guide import OWN_RULES, Guide
from builder.model.unit import ARMY_WIDE, NOT_GEAR, Gear, Track, Unit
from builder.model.words import fold, one_of


@dataclass(frozen=True, slots=True)
class Datasheet:
    unit: Unit
    name: str
    role: str
    lines: tuple[StatLine, ...]
    weapons: tuple[Weapon, ...]
    abilities: tuple[Ability, ...]
    weapon_rules: tuple[Ability, ...]  # the data's explanations of its weapons' keywords
    gear: tuple[Gear, ...]  # but for what is plain from its weapons and abilities
    keywords: tuple[str, ...]
    tracks: tuple[Track, ...]
    # The rest is known only beside the force's other units.
    count: int = 1
    ties: tuple[str, ...] = ()  # whom it joins, and by whom it is joined

    @property
    def is_the_armys(self) -> bool:
        return self.unit.type == ARMY_WIDE

    def has_in_its_stats(self, ability: Ability) -> bool:
        """Whether that is only a save, which its stat line shows with no star."""
        saves = (lifted for line in self.lines for lifted in line.saves if not lifted.is_starred)
        return any(s.source == ability.name and s.save.named.match(s.source) for s in saves)


def armoury_of(units: Iterator[Unit], guide: Guide) -> Armoury:
    return Armoury((p for unit in units for p in unit.profiles if not is_a_model(p)), guide)


def datasheet_of(unit: Unit, armoury: Armoury, guide: Guide) -> Datasheet:
    weapons, prose = [], []
    for profile in (profile for profile in unit.profiles if not is_a_model(profile)):
        if weapon := armoury.weapon(profile):
            weapons.append(weapon)
        else:
            prose.append(ability_from(profile, guide))
    weapons.sort(key=lambda weapon: armoury.kinds.index(weapon.kind))
    abilities = list(dict.fromkeys([*prose, *(ability_of(rule, guide) for rule in unit.rules)]))
    stems = {stem_of(keyword) for weapon in weapons for keyword in weapon.keywords}
    explains = [each for each in abilities if _explains_a_keyword(each, stems)]
    own = [each for each in abilities if each not in explains]
    own.sort(key=lambda each: bool(guide.passive.match(each.name)))
    said = {fold(each.name) for each in own} | {fold(each.profile.name) for each in weapons}
    said |= set(map(fold, unit.keywords))
    keywords = (name.rstrip(":") for name in unit.keywords if not guide.bookkeeping.match(name))
    return Datasheet(
        unit=unit,
        name=unit.name,
        role="" if guide.bookkeeping.match(unit.kind) else unit.kind.rstrip(":"),
        lines=stat_lines_of(unit, own, guide),
        weapons=tuple(weapons),
        abilities=tuple(own),
        weapon_rules=(*explains, *(remark_on(w.profile, s) for w in weapons for s in w.generic)),
        gear=tuple(_gear(unit, said, guide)),
        keywords=tuple(dict.fromkeys(keywords)),
        tracks=wound_tracks(unit, guide),
    )


def _explains_a_keyword(ability: Ability, stems: set[str]) -> bool:
    rule, stem = ability.rule, stem_of(ability.name)
    is_a_rule = rule.kind == OWN_RULES and not ability.is_brief
    return is_a_rule and any(keyword.startswith(stem) for keyword in stems)


def _names_it(said: str, gear: str) -> bool:
    """`Axe - sweep` is one way of using an Axe."""
    return said.startswith(fold(one_of(gear)))


def _gear(unit: Unit, said: set[str], guide: Guide) -> Iterator[Gear]:
    """Where the models differ, who carries what is told in full."""
    for gear in unit.printed_gear:
        if gear.slot not in NOT_GEAR and not guide.bookkeeping.match(gear.label):
            names = (name for name in gear.names if not guide.bookkeeping.match(one_of(name)))
            if gear.slot == "gear":
                names = (name for name in names if not any(_names_it(s, name) for s in said))
            if kept := tuple(names):
                yield replace(gear, label=gear.caption, names=kept)
