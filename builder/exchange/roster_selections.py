"""What a roster's file saved, as selections, whichever version of the format it is in."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from builder.exchange.roster_file import Element
from builder.model import input_bounds
from builder.model.findings import unreadable
from builder.model.force import Profile, Rule, Stat
from builder.model.values import Number, exact
from builder.model.words import one_line, slug
from builder.selections.markup import unmarked
from builder.selections.selection import Costs, Selection, added


@dataclass(frozen=True, slots=True)
class SavedRoster:
    army: Selection
    forces: list[Selection]
    total: Costs  # as the file gives it, which may be stale
    limits: Costs


def saved_roster(root: Element, file: str) -> SavedRoster:
    total = _costs(root)
    army = _force(root, {})
    forces = [
        _force(force, {name: cost for name, cost in _costs(force).items() if name in total})
        for force in _forces(root)
    ]
    tops = [top for force in (army, *forces) for top in force.selections]
    if len(tops) > input_bounds.ENTRIES:
        raise unreadable(file, f"A roster has at most {input_bounds.ENTRIES:,} units.", "Split it.")
    # Some programs save each unit's cost with that of its parts already added in.
    own = [force.costs for force in forces]
    whole = added([*own, *(top.total for top in tops)])
    shallow = added([*own, *(top.costs for top in tops)])
    if _agrees(shallow, total) and not _agrees(whole, total):
        army, *forces = map(_with_free_parts, (army, *forces))
    return SavedRoster(army, forces, total, _costs(root, "costLimits", "pointsLimit"))


def _agrees(costs: Costs, total: Costs) -> bool:
    return all(costs.get(name, 0) == saved for name, saved in total.items())


def _with_free_parts(force: Selection) -> Selection:
    def free(part: Selection) -> Selection:
        return replace(part, costs={}, selections=tuple(map(free, part.selections)))

    tops = (replace(free(top), costs=top.costs) for top in force.selections)
    return replace(force, selections=tuple(tops))


def _forces(element: Element) -> Iterator[Element]:
    for force in (*element.all("forces"), *element.all("catalogueLinks")):
        yield force
        yield from _forces(force)


def _force(element: Element, costs: Mapping[str, Number]) -> Selection:
    """Older versions file each selection under a category, which is then its role."""
    force = _selection(element)
    filed = (
        _selection(selection, name_of(category))
        for category in element.all("categories")
        for selection in category.all("selections")
    )
    return replace(force, costs=costs, selections=(*force.selections, *filed))


def _selection(element: Element, filed_under: str = "") -> Selection:
    categories = element.all("categories")
    primary = (name_of(each) for each in categories if each.text("primary").lower() == "true")
    return Selection(
        name=name_of(element),
        title=_title(element),
        line=element.line,
        kind=element.text("type"),
        count=max(int(_number(element.text("number") or "1")), 0),
        costs=_costs(element),
        profiles=tuple(map(profile_of, element.visible("profiles"))),
        rules=tuple(map(rule_of, element.visible("rules"))),
        role=next(primary, filed_under),
        categories=tuple(map(name_of, categories)),
        notes=element.text("customNotes"),
        catalogue=element.text("catalogueName"),
        selections=tuple(map(_selection, element.all("selections"))),
    )


def _title(element: Element) -> str:
    """A custom name is often only a tag, so the entry's own name stays beside it."""
    name = name_of(element) or one_line(element.text("forceTypeName")) or "Unnamed"
    custom = one_line(element.text("customName"))
    return f"{custom} ({name})" if custom and custom != name else name


def _number(text: str) -> Number:
    try:
        return exact(
            Fraction(f"{min(max(float(text), -input_bounds.NUMBER), input_bounds.NUMBER):.6f}")
        )
    except ValueError:
        return 0


def _costs(element: Element, key: str = "costs", old_key: str = "points") -> Costs:
    if element.text(old_key):
        return {"points": _number(element.text(old_key))}
    return added({name_of(cost): _number(cost.text("value"))} for cost in element.all(key))


def name_of(element: Element) -> str:
    return one_line(unmarked(element.text("name"))[0])


def profile_of(element: Element) -> Profile:
    heading = one_line(element.text("typeName", "profileTypeName", "type")) or "Profile"
    stats: dict[str, Stat] = {}
    for number, characteristic in enumerate(element.all("characteristics"), 1):
        name = name_of(characteristic)
        text, strong = unmarked(characteristic.text("$text", "value"))
        id_ = name if name not in stats else f"{name} ({number})"
        stats[id_] = Stat(id_, name, name, text or None, text or "–", strong=strong)
    return Profile(name_of(element), slug(heading), heading, tuple(stats.values()))


def rule_of(element: Element) -> Rule:
    return Rule(name_of(element), *unmarked(element.text("description")))
