"""A force's datasheets together: their order, their names, and the rules that they share."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property

from builder.datasheets.abilities import Ability, ability_of
from builder.datasheets.datasheet import Datasheet, armoury_of, datasheet_of
from builder.datasheets.weapons import SHARED_BY
from builder.model.force import Force
from builder.model.guide import OWN_RULES
from builder.model.stats import Stat
from builder.model.unit import Chosen, Rule, Unit
from builder.model.words import listed

_A_RULE_SHARED_BY = 2  # what the data calls a rule is likelier to be generic than an ability is


class Army:
    def __init__(self, force: Force, card_each: bool = False) -> None:
        """Units that are alike share a datasheet, unless there is to be a card for each."""
        self.force, self.guide = force, force.game.guide
        self.armoury = armoury_of(force.walk(), self.guide)
        led = _who_leads_whom(force)
        alike: dict[Hashable, list[Unit]] = defaultdict(list)
        for unit in _leaders_first(force.units, led):
            is_tied = unit.link in led or unit.link in led.values()
            alike[unit.link if card_each or is_tied else unit.likeness].append(unit)
        names = _told_apart([same[0] for same in alike.values()])
        self._by_link: dict[str, Datasheet] = {}
        self.sheets: list[Datasheet] = []
        for same in alike.values():
            link, sheet = same[0].link, datasheet_of(same[0], self.armoury, self.guide)
            ties = tuple(_ties(link, led, names))
            self.sheets.append(replace(sheet, name=names[link], count=len(same), ties=ties))
            self._by_link |= dict.fromkeys((unit.link for unit in same), self.sheets[-1])
        self.units = [sheet for sheet in self.sheets if not sheet.is_the_armys]
        lines = [line for sheet in self.sheets for line in sheet.lines]
        had = {lifted.save.id for line in lines for lifted in line.saves}
        columns = {stat.name for line in lines for stat in line.stats}
        self.names_its_lines = any(sheet.lines[1:] for sheet in self.sheets)
        self.saves = [
            s for s in self.guide.saves if s.id in had or any(map(s.column.match, columns))
        ]

    def sheet_of(self, unit: Unit) -> Datasheet:
        return self._by_link[unit.link]

    def lines_of(self, sheet: Datasheet) -> list[tuple[str, tuple[Stat, ...]]]:
        """As they are printed, each with whose it is, if any unit in the army has several."""
        return [
            (listed(line.names) if self.names_its_lines else "", line.with_saves(self.saves))
            for line in sheet.lines
        ]

    def brief_rules(self, sheet: Datasheet) -> tuple[str, ...]:
        """Those that are no more than a name, or a name and a few words."""
        return tuple(dict.fromkeys(each.in_brief for each in sheet.abilities if each.is_brief))

    def generic_rules(self, sheet: Datasheet) -> tuple[str, ...]:
        names = [each.name for each in sheet.abilities if self.is_generic(each)]
        names += (weapon.profile.name for weapon in sheet.weapons if weapon.generic)
        return tuple(dict.fromkeys(names))

    def with_generic_rules_marked(self) -> Force:
        """For players' own templates, which know a unit's rules and not its datasheet."""

        def marked(rule: Rule) -> Rule:
            return replace(rule, on_sheet_only=self.is_generic(ability_of(rule, self.guide)))

        units = (replace(unit, rules=tuple(map(marked, unit.rules))) for unit in self.force.units)
        return replace(self.force, units=tuple(units))

    def is_generic(self, ability: Ability) -> bool:
        """Whether its text is left to the glossary, and the cards only name it."""
        return ability.likeness in self._generic

    @cached_property
    def _generic(self) -> set[tuple[str, ...]]:
        holders: dict[tuple[str, ...], set[str]] = defaultdict(set)
        generic = {each.likeness for sheet in self.sheets for each in sheet.weapon_rules}
        for sheet in self.units:
            for ability in (each for each in sheet.abilities if not each.is_brief):
                holders[ability.likeness].add(sheet.unit.name)
                is_a_rule = ability.rule.kind == OWN_RULES
                least = _A_RULE_SHARED_BY if is_a_rule else SHARED_BY
                is_shared = len(holders[ability.likeness]) >= least
                if is_shared or self._is_called_generic(ability) or sheet.has_in_its_stats(ability):
                    generic.add(ability.likeness)
        return generic

    def _is_called_generic(self, ability: Ability) -> bool:
        return any(map(self.guide.generic.match, (ability.name, ability.rule.kind)))


def _tops(chosen: Iterable[Chosen]) -> Iterator[Chosen]:
    for each in chosen:
        yield from [each] if each.faction is None else _tops(each.inside)


def _who_leads_whom(force: Force) -> dict[str, str]:
    """By their links."""
    tops = [(top, top.unit.link) for top in _tops(force.chosen) if top.unit]
    here = {unit.link for unit in force.units}
    links = {top.id: link for top, link in tops if top.id and link in here}
    pairs = ((link, links.get(top.joins, link)) for top, link in tops if link in here)
    return {leader: unit for leader, unit in pairs if leader != unit}


def _leaders_first(units: Iterable[Unit], led: dict[str, str]) -> list[Unit]:
    """Each stands right before the unit that it joins."""
    places = {unit.link: place for place, unit in enumerate(units)}
    return sorted(units, key=lambda u: (places[led.get(u.link, u.link)], u.link not in led))


def _told_apart(units: list[Unit]) -> dict[str, str]:
    """Names by links. Those of one name are numbered."""
    alike, seen, names = Counter(unit.name for unit in units), Counter[str](), {}
    for unit in units:
        seen[unit.name] += 1
        names[unit.link] = f"{unit.name} {seen[unit.name]}" if alike[unit.name] > 1 else unit.name
    return names


def _ties(link: str, led: dict[str, str], names: dict[str, str]) -> Iterator[str]:
    if link in led:
        yield f"Joins {names[led[link]]}"
    if leaders := [names[leader] for leader, unit in led.items() if unit == link]:
        yield f"Joined by {listed(leaders)}"
