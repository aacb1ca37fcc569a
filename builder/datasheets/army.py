"""A force's datasheets together: their order, their names, and the rules that they share."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import count

from builder.datasheets.abilities import A_RULE_SHARED_BY, SHARED_BY, Ability, ability_of
from builder.datasheets.datasheet import Datasheet, armoury_of, datasheet_of
from builder.model.force import Force
from builder.model.guide import OWN_RULES
from builder.model.stats import Stat
from builder.model.unit import Gear, Rule, Unit
from builder.model.words import listed


class Army:
    def __init__(self, force: Force) -> None:
        """Units that are alike share a datasheet, unless one of them leads or is led."""
        self.force, self.guide = force, force.game.guide
        self.armoury = armoury_of(force.walk(), self.guide)
        here = {unit.number for unit in force.units}
        leaders: dict[int, list[Unit]] = defaultdict(list)
        for unit in force.units:
            if unit.leads is not None and unit.leads in here:
                leaders[unit.leads].append(unit)
        alike: dict[Hashable, list[Unit]] = defaultdict(list)
        for unit in sorted(force.units, key=lambda unit: _place(unit, here)):
            is_tied = unit.leads in here or unit.number in leaders
            alike[unit.number if is_tied else unit.likeness].append(unit)
        names = _told_apart([same[0] for same in alike.values()])
        self.sheets = [
            replace(
                datasheet_of(same[0], self.armoury, self.guide),
                name=names[same[0].number],
                copies=tuple(same),
                ties=tuple(_ties(same[0], leaders.get(same[0].number, []), names)),
            )
            for same in alike.values()
        ]
        self.units = [sheet for sheet in self.sheets if not sheet.is_the_armys]
        lines = [line for sheet in self.sheets for line in sheet.lines]
        had = {lifted.save.id for line in lines for lifted in line.saves}
        columns = {stat.name for line in lines for stat in line.stats}
        self.names_its_lines = any(sheet.lines[1:] for sheet in self.sheets)
        self.saves = [
            s for s in self.guide.saves if s.id in had or any(map(s.column.match, columns))
        ]

    def sheet_of(self, unit: Unit) -> Datasheet:
        return next(s for s in self.sheets if any(c.number == unit.number for c in s.copies))

    def lines_of(self, sheet: Datasheet) -> list[tuple[str, tuple[Stat, ...]]]:
        """As they are printed, each with whose it is, if any unit in the army has several."""
        return [
            (listed(line.names) if self.names_its_lines else "", line.with_saves(self.saves))
            for line in sheet.lines
        ]

    def remarks_of(self, sheet: Datasheet) -> list[Gear]:
        """What its stat lines say that the saves lifted into them do not."""
        remarks = (stat for line in sheet.lines for stat in line.remarks(self.saves))
        return list(dict.fromkeys(Gear("", stat.name, (stat.text,)) for stat in remarks))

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
    def army_wide(self) -> set[Ability]:
        return {each for sheet in self.sheets if sheet.is_the_armys for each in sheet.abilities}

    @cached_property
    def _generic(self) -> set[tuple[str, ...]]:
        holders: dict[tuple[str, ...], set[str]] = defaultdict(set)
        generic = {each.likeness for sheet in self.sheets for each in sheet.weapon_rules}
        for sheet in self.units:
            for ability in (each for each in sheet.abilities if not each.is_brief):
                holders[ability.likeness].add(sheet.unit.name)
                is_a_rule = ability.rule.kind == OWN_RULES
                least = A_RULE_SHARED_BY if is_a_rule else SHARED_BY
                is_shared = len(holders[ability.likeness]) >= least
                if (
                    is_shared
                    or self._is_called_generic(ability)
                    or ability.name in sheet.plain_saves
                ):
                    generic.add(ability.likeness)
        # What a star on a card means is said on that card, unless it is a rule of the game's.
        return generic - {
            each.likeness
            for sheet in self.units
            for each in sheet.abilities
            if each.name in sheet.starred_saves and not self._is_called_generic(each)
        }

    def _is_called_generic(self, ability: Ability) -> bool:
        return any(map(self.guide.generic.match, (ability.name, ability.rule.kind)))


def _place(unit: Unit, here: set[int]) -> tuple[int, bool]:
    """A leader stands right before the unit that it joins."""
    return (unit.leads, False) if unit.leads in here else (unit.number, True)


def _told_apart(units: list[Unit]) -> dict[int, str]:
    """Those of one name are numbered, past any that a player has numbered."""
    alike, names = Counter(unit.name for unit in units), {}
    numbers = {name: count(1) for name in alike}
    for unit in units:
        free = (n for number in numbers[unit.name] if (n := f"{unit.name} {number}") not in alike)
        names[unit.number] = next(free) if alike[unit.name] > 1 else unit.name
    return names


def _ties(unit: Unit, leaders: list[Unit], names: dict[int, str]) -> Iterator[str]:
    if unit.leads in names:
        yield f"Joins {names[unit.leads]}"
    if leaders:
        yield f"Joined by {listed([names[leader.number] for leader in leaders])}"
