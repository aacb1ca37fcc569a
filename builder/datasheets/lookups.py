"""An army's abilities as a player looks them up: by phase, and in alphabetical order."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import NamedTuple

from builder.datasheets.abilities import Ability
from builder.datasheets.army import Army
from builder.datasheets.datasheet import Datasheet
from builder.model.guide import Guide
from builder.model.unit import Rule
from builder.model.words import fold, series

OTHER_TIMES, ALWAYS = "At other times", "Always, or when they say"


class Held(NamedTuple):
    """An ability, with every name that it goes by and every unit that has it."""

    ability: Ability
    names: dict[str, None]
    holders: dict[str, None]

    @property
    def name(self) -> str:
        return " / ".join(self.names)


def gathered(abilities: Iterable[tuple[Datasheet, Ability]]) -> list[Held]:
    """Each once."""
    found: dict[tuple[str, ...], Held] = {}
    for sheet, ability in abilities:
        held = found.setdefault(ability.likeness, Held(ability, {}, {}))
        held.names[ability.name] = held.holders[sheet.unit.name] = None
    return list(found.values())


def by_phase(army: Army) -> dict[str, list[Held]]:
    """In the order of play. Last come the units' own abilities that have no phase."""
    phases: dict[str, list[Held]] = defaultdict(list)
    every = ((sheet, each) for sheet in army.sheets for each in sheet.abilities)
    for held in gathered(every):
        for phase in listed_under(held.ability, army.guide, army.is_generic(held.ability)):
            phases[phase].append(held)
    return {name: phases[name] for name in in_order_of_play(phases, army.guide)}


def listed_under(ability: Ability, guide: Guide, is_generic: bool) -> list[str]:
    if ability.is_brief or guide.passive.match(ability.name):
        return []
    return [phase for phase in _phases_of(ability) if phase != ALWAYS or not is_generic]


def in_order_of_play(phases: Collection[str], guide: Guide) -> list[str]:
    known = [name for name, _ in guide.phases] or sorted(set(phases) - {OTHER_TIMES, ALWAYS})
    return [name for name in (*known, OTHER_TIMES, ALWAYS) if name in phases]


def _phases_of(ability: Ability) -> tuple[str, ...]:
    return ability.phases or (OTHER_TIMES if ability.is_timed else ALWAYS,)


def is_in_the_glossary(army: Army, ability: Ability) -> bool:
    """The generic rules, and those of the whole army that belong to no phase."""
    if army.is_generic(ability):
        return True
    return (
        bool(ability.rule.text) and _phases_of(ability) == (ALWAYS,) and ability in army.army_wide
    )


def glossary(army: Army) -> list[Rule]:
    every = ((s, each) for s in army.sheets for each in (*s.abilities, *s.weapon_rules))
    return in_alphabetical_order(gathered(e for e in every if is_in_the_glossary(army, e[1])))


def in_alphabetical_order(entries: list[Held], with_holders: bool = False) -> list[Rule]:
    """Two texts of one name each say whose they are."""
    alike = Counter(held.name for held in entries)
    rules = []
    for held in sorted(entries, key=lambda held: fold(held.name)):
        is_named = with_holders or alike[held.name] > 1
        whose = f" ({series(held.holders, most=4)})" if is_named else ""
        rules.append(replace(held.ability.in_one_text(), name=held.name + whose))
    return rules


def defences(enemy: Army) -> list[Rule]:
    """Its units' abilities that bear on an attack at them."""
    defence = enemy.guide.defence
    own = (
        (sheet, each)
        for sheet in enemy.units
        for each in sheet.abilities
        if not (each.is_brief or each.name in sheet.plain_saves)
        and (defence.find(each.name) or defence.find(each.rule.text))
    )
    return in_alphabetical_order(gathered(own), with_holders=True)
