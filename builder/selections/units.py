"""A unit for each top-level selection that is one, and an army card for all the rest."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from builder.model import input_bounds
from builder.model.findings import Place
from builder.model.unit import ARMY_WIDE, JOINED_BY, JOINS, Chosen, Gear, Track, Unit
from builder.model.words import digest, slug, times
from builder.selections.models import Lineup
from builder.selections.profile_kinds import as_rule, is_stat_line, model_kinds, with_wounds
from builder.selections.selection import Costs, Selection, added

NO_CATEGORY = ("", "(No Category)", "Uncategorised", "Uncategorized")


def units_of(army: Selection, file: str) -> dict[Selection, Unit]:
    """By the selection that each was made from. The army's card is that of the army itself."""
    forces = list(army.all_forces())
    tops = [(top, force) for force in (army, *forces) for top in force.selections]
    chosen = [top for top, _ in tops]
    maker = _UnitMaker(file, model_kinds(chosen, (army, *forces)), chosen)
    fielded = [(top, force) for top, force in tops if maker.is_unit(top)]
    homes = list(dict.fromkeys(force for _, force in fielded))
    headings = _headings([home for home in homes if home is not army] if homes[1:] else [])
    led = _led_by_each(chosen)
    ties = _ties(led)
    units = {}
    for top, force in fielded:
        # Printed links rest on a force's own title, whatever number it is printed with.
        unit = maker.unit(top, (force.title,) if force in headings else (), ties.get(top, ()))
        units[top] = replace(unit, groups=(headings[force],)) if force in headings else unit
    card = maker.army_card(army, forces, [top for top, _ in tops if top not in units])
    units = {army: card, **units} if card else units
    numbers = {top: number for number, top in enumerate(units)}
    return {
        top: replace(
            unit,
            address=(numbers[top],),
            identity=unit.link,
            number=numbers[top],
            leads=numbers.get(led[top]) if top in led else None,
        )
        for top, unit in units.items()
    }


def _headings(forces: Sequence[Selection]) -> dict[Selection, str]:
    """Forces of one name are numbered."""
    alike, seen, headings = Counter(force.title for force in forces), Counter[str](), {}
    for force in forces:
        seen[force.title] += 1
        has_digits = any(map(str.isdigit, force.title))  # as in `Patrol -2CP`
        number = f" ({seen[force.title]})" if has_digits else f" {seen[force.title]}"
        headings[force] = force.title + (number if alike[force.title] > 1 else "")
    return headings


def _led_by_each(tops: Sequence[Selection]) -> dict[Selection, Selection]:
    """Either end of a join may be a model inside its unit."""
    by_id = {part.id: top for top in tops for part in top.walk() if part.id}
    led = {top: by_id[p.joins] for top in tops for p in top.walk() if p.joins in by_id}
    return {leader: unit for leader, unit in led.items() if unit is not leader}


def _ties(led: Mapping[Selection, Selection]) -> dict[Selection, tuple[Gear, ...]]:
    """Whom each leader joins, and by whom each unit is joined."""
    ties: dict[Selection, tuple[Gear, ...]] = {}
    leaders: dict[Selection, list[str]] = {}
    for leader, unit in led.items():
        ties[leader] = (Gear(JOINS, "Joins", (unit.title,)),)
        leaders.setdefault(unit, []).append(leader.title)
    for unit, names in leaders.items():
        ties[unit] = (*ties.get(unit, ()), Gear(JOINED_BY, "Joined by", tuple(names)))
    return ties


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
    def __init__(self, file: str, voted: set[str], tops: Sequence[Selection]) -> None:
        """Printed links and fingerprints rest on what is a unit, so that goes by the vote alone."""
        self.file, self.voted, self.model_kinds = file, voted, with_wounds(voted, tops)
        self.links: Counter[str] = Counter()

    def is_unit(self, top: Selection) -> bool:
        return any(
            part.is_body or any(profile.kind in self.voted for profile in part.profiles)
            for part in top.walk()
        )

    def unit(self, top: Selection, groups: tuple[str, ...], ties: Sequence[Gear]) -> Unit:
        parts, lineup = list(top.walk()), Lineup(top, self.model_kinds)
        role = "" if top.role in NO_CATEGORY else top.role
        categories = dict.fromkeys(self._categories(top))
        keywords = tuple(name for name in categories if name not in (role, *NO_CATEGORY))
        unit = self._gathered(top.title, parts, (), top.total, groups)
        unit = self._with_stat_lines(unit, lineup)
        profile = unnamed_profile(parts, self.model_kinds, [m.name for m in lineup.models])
        first, last = (*ties, *profile), Gear("keywords", "Keywords", keywords)
        is_one = [(m.count, m.name) for m in lineup.models] in ([(1, top.name)], [(1, top.title)])
        models = tally_of(*((m.name, m.count) for m in lineup.models if not is_one))
        spare = [(part.title, part.count) for part in lineup.spare_gear]
        carried = ((name, n * model.count) for model in lineup.models for name, n in model.gear)
        pooled = Gear("models", "Models", models), Gear("gear", "Gear", tally_of(*carried, *spare))
        shared = (*first, Gear("gear", "The unit", tally_of(*spare)), last)
        size = lineup.size
        casualties = Track("Casualties", size if size <= input_bounds.TICK_BOXES else None)
        return replace(
            unit,
            type=slug(role) or "unit",
            type_name=role,
            models=size,
            lineup=lineup.models,
            gear=tuple(gear for gear in (*first, *pooled, last) if gear.names),
            shared_gear=None if is_one else tuple(gear for gear in shared if gear.names),
            keywords=keywords,
            tracks=(casualties,) if size > 1 else (),
        )

    def _categories(self, part: Selection) -> Iterator[str]:
        yield from part.categories
        for each in part.selections:
            lines = [p for inner in each.walk() for p in inner.profiles if is_stat_line(p)]
            is_a_weapon = lines and not self.is_unit(each)
            yield from () if is_a_weapon else self._categories(each)

    def _with_stat_lines(self, unit: Unit, lineup: Lineup) -> Unit:
        """A lone model's line is the unit's own. Several stay profiles, and come first."""
        bearers, counts = lineup.bearers(), lineup.how_many()
        profiles = [replace(p, bearer=bearers.get(p, ""), count=counts[p]) for p in unit.profiles]
        lines = [profile for profile in profiles if profile.kind in self.model_kinds]
        others = [profile for profile in profiles if profile.kind not in self.model_kinds]
        others.sort(key=lambda profile: not is_stat_line(profile))
        if len(lines) == 1:
            return replace(
                unit, stats=lines[0].stats, line_name=lines[0].name, profiles=tuple(others)
            )
        marked = (replace(line, marks=frozenset({"model"})) for line in lines)
        return replace(unit, profiles=(*marked, *others))

    def army_card(
        self, army: Selection, forces: Sequence[Selection], choices: Sequence[Selection]
    ) -> Unit | None:
        """One card for all that is not a unit: army-wide choices, and the forces' own rules."""
        parts = [army, *forces, *(part for top in choices for part in top.walk())]
        chosen = [Gear(slug(top.title), top.title, tally_inside(top)) for top in choices]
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


def unnamed_profile(
    parts: Sequence[Selection], kinds: Collection[str], models: Iterable[str]
) -> tuple[Gear, ...]:
    """A unit's only stat line is printed with no name, so one that is said nowhere else is kept."""
    lines = list(dict.fromkeys(p for part in parts for p in part.profiles if p.kind in kinds))
    if len(lines) != 1 or any(lines[0].name in name for name in (parts[0].title, *models)):
        return ()
    return (Gear("profile", "Profile", (lines[0].name,)),)


def tally_of(*things: tuple[str, int]) -> tuple[str, ...]:
    counts: Counter[str] = Counter()
    for name, count in things:
        counts[name] += count
    return tuple(times(count, name) for name, count in counts.items())


def tally_inside(top: Selection) -> tuple[str, ...]:
    return tally_of(*((part.title, part.count) for part in list(top.walk())[1:]))
