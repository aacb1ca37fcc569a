"""A unit for each top-level selection that is one, and an army card for all the rest."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from builder.model import input_bounds
from builder.model.findings import Place
from builder.model.force import ARMY_WIDE, Chosen, Gear, Rule, Track, Unit
from builder.model.words import digest, slug
from builder.selections.profile_kinds import as_rule, is_stat_line, model_kinds
from builder.selections.selection import Costs, Selection, added

_SHARED_BY = 3  # units, before a rule moves to the sheet
_NO_CATEGORY = ("", "(No Category)", "Uncategorised", "Uncategorized")


def units_of(army: Selection, file: str) -> dict[Selection, Unit]:
    """By the selection that each was made from. The army's card is that of the army itself."""
    forces = list(army.all_forces())
    tops = [(top, force) for force in (army, *forces) for top in force.selections]
    maker = _UnitMaker(file, model_kinds([top for top, _ in tops], (army, *forces)))
    fielded = [(top, force) for top, force in tops if maker.is_unit(top)]
    several = len({force for _, force in fielded}) > 1
    units = {
        top: maker.unit(top, (force.title,) if several and force is not army else ())
        for top, force in fielded
    }
    card = maker.army_card(army, forces, [top for top, _ in tops if top not in units])
    units = {army: card, **units} if card else units
    return dict(zip(units, _with_shared_rules(list(units.values())), strict=True))


def chosen_in(army: Selection, units: Mapping[Selection, Unit]) -> tuple[Chosen, ...]:
    """Its forces, each with all that was chosen in it."""
    forces = set(army.all_forces())
    tops = [top for force in army.all_forces() for top in force.selections]
    # A roster's own ids are whatever its builder made up, and differ from one save to the next.
    numbers = {top.id: str(number) for number, top in enumerate(tops, 1) if top.id}

    def chosen(selection: Selection) -> Chosen:
        inside = tuple(map(chosen, (*selection.selections, *selection.forces)))
        return Chosen(
            selection.name,
            selection.count,
            selection.custom_name,
            selection.notes,
            added([selection.costs, *(each.costs for each in inside if each.costs)]),
            inside,
            selection.catalogue if selection in forces else None,
            units.get(selection),
            numbers.get(selection.id, ""),
            numbers.get(selection.joins, ""),
        )

    return tuple(map(chosen, (*army.selections, *army.forces)))


class _UnitMaker:
    def __init__(self, file: str, model_kinds: set[str]) -> None:
        self.file, self.model_kinds = file, model_kinds
        self.links: Counter[str] = Counter()

    def is_unit(self, top: Selection) -> bool:
        return any(
            part.is_body or any(profile.kind in self.model_kinds for profile in part.profiles)
            for part in top.walk()
        )

    def unit(self, top: Selection, groups: tuple[str, ...]) -> Unit:
        parts = list(top.walk())
        role = "" if top.role in _NO_CATEGORY else top.role
        categories = dict.fromkeys(name for part in parts for name in part.categories)
        keywords = tuple(name for name in categories if name not in (role, *_NO_CATEGORY))
        models = tally_of(part for part in parts[1:] if part.is_body)
        gear = [
            Gear("models", "Models", models),
            Gear("gear", "Gear", tally_of(part for part in parts[1:] if not part.is_body)),
            Gear("keywords", "Keywords", keywords),
        ]
        unit = self._gathered(top.title, parts, gear, top.total, groups)
        size = sum(part.count for part in parts if part.kind == "model") or top.count or 1
        casualties = Track("Casualties", size if size <= input_bounds.TICK_BOXES else None)
        return replace(
            self._with_stat_lines(unit, models),
            type=slug(role) or "unit",
            type_name=role,
            models=size,
            tracks=(casualties,) if size > 1 else (),
        )

    def _with_stat_lines(self, unit: Unit, models: Sequence[str]) -> Unit:
        """A lone model's line is the unit's own. Several stay profiles, and come first."""
        lines = [profile for profile in unit.profiles if profile.kind in self.model_kinds]
        others = [profile for profile in unit.profiles if profile.kind not in self.model_kinds]
        others.sort(key=lambda profile: not is_stat_line(profile))
        if len(lines) != 1:
            marked = (replace(line, marks=frozenset({"model"})) for line in lines)
            return replace(unit, profiles=(*marked, *others))
        (only,) = lines
        is_named = any(only.name in name for name in (unit.name, *models))
        named = () if is_named else (Gear("profile", "Profile", (only.name,)),)
        return replace(unit, stats=only.stats, profiles=tuple(others), gear=(*named, *unit.gear))

    def army_card(
        self, army: Selection, forces: Sequence[Selection], choices: Sequence[Selection]
    ) -> Unit | None:
        """One card for all that is not a unit: army-wide choices, and the forces' own rules."""
        parts = [army, *forces, *(part for top in choices for part in top.walk())]
        chosen = [
            Gear(slug(top.title), top.title, tally_of(list(top.walk())[1:])) for top in choices
        ]
        names = (" · ".join(filter(None, (force.title, force.catalogue))) for force in forces)
        gear = [
            Gear("forces", "Forces", tuple(dict.fromkeys(names))),
            Gear("choices", "Choices", tuple(item.label for item in chosen if not item.names)),
            *chosen,
        ]
        costs = {name: cost for name, cost in added(part.costs for part in parts).items() if cost}
        card = self._gathered("Army", parts, gear, costs, ())
        if not (choices or card.rules or card.profiles or card.notes or costs):
            return None
        return replace(card, type=ARMY_WIDE, type_name="Army-wide choices and rules", models=0)

    def _gathered(
        self,
        name: str,
        parts: Sequence[Selection],
        gear: Sequence[Gear],
        costs: Costs,
        groups: tuple[str, ...],
    ) -> Unit:
        profiles = list(dict.fromkeys(profile for part in parts for profile in part.profiles))
        abilities = [rule for profile in profiles if (rule := as_rule(profile))]
        link = digest(*groups, name)
        self.links[link] += 1
        return Unit(
            name=name,
            type="",
            type_name="",
            place=Place(self.file, parts[0].line),
            link=link if self.links[link] == 1 else f"{link}-{self.links[link]}",
            groups=groups,
            profiles=tuple(profile for profile in profiles if not as_rule(profile)),
            gear=tuple(item for item in gear if item.names),
            rules=tuple(dict.fromkeys([*abilities, *(r for part in parts for r in part.rules)])),
            costs=costs,
            price=costs,
            notes="\n".join(part.notes for part in parts if part.notes),
        )


def tally_of(selections: Iterable[Selection]) -> tuple[str, ...]:
    counts: Counter[str] = Counter()
    for selection in selections:
        counts[selection.title] += selection.count
    return tuple(f"{count}× {name}" if count > 1 else name for name, count in counts.items())


def _with_shared_rules(units: Sequence[Unit]) -> tuple[Unit, ...]:
    holders = Counter(
        rule for _, rule in {(unit.name, rule) for unit in units for rule in unit.rules}
    )

    def filed(rule: Rule) -> Rule:
        return replace(rule, on_sheet_only=bool(rule.text) and holders[rule] >= _SHARED_BY)

    return tuple(
        replace(unit, address=(index,), identity=unit.link, rules=tuple(map(filed, unit.rules)))
        for index, unit in enumerate(units)
    )
