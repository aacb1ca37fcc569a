"""What a roster's file saved, as selections, whichever version of the format it is in."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from builder.exchange.roster_file import Element
from builder.model import input_bounds
from builder.model.findings import unreadable
from builder.model.stats import Profile
from builder.model.unit import Rule
from builder.model.values import Number, exact
from builder.model.words import one_line, titled
from builder.selections.markup import plain_name
from builder.selections.profiles import profile_of, rule_of, stat_of
from builder.selections.selection import JOINS_TAG, Costs, Selection, added

_FINEST_SHARE = 360


@dataclass(frozen=True, slots=True)
class SavedRoster:
    army: Selection
    system_id: str
    system_name: str
    system_revision: str
    total: Costs  # as the file gives it, which may be stale
    limits: Costs


def saved_roster(root: Element, file: str) -> SavedRoster:
    if _units_in(root) > input_bounds.ENTRIES:
        raise unreadable(file, f"A roster has at most {input_bounds.ENTRIES:,} units.", "Split it.")
    total = _costs(root)
    army = replace(_Reader(root, total).force(root), costs={})
    forces = list(army.all_forces())
    tops = [top for force in (army, *forces) for top in force.selections]
    # Some programs save each unit's cost with that of its parts already added in.
    own = [force.costs for force in forces]
    whole = added([*own, *(top.total for top in tops)])
    shallow = added([*own, *(top.costs for top in tops)])
    if _agrees(shallow, total) and not _agrees(whole, total):
        army = _with_free_parts(army)
    limits = _costs(root, "costLimits", "pointsLimit")
    id_, name = root.text("gameSystemId"), one_line(root.text("gameSystemName"))
    return SavedRoster(army, id_, name, root.text("gameSystemRevision"), total, limits)


def _forces_in(force: Element) -> list[Element]:
    return [*force.all("forces"), *force.all("catalogueLinks")]


def _units_in(force: Element) -> int:
    own = sum(len(holder.all("selections")) for holder in (force, *force.all("categories")))
    return own + sum(map(_units_in, _forces_in(force)))


def _agrees(costs: Costs, total: Costs) -> bool:
    return all(costs.get(name, 0) == saved for name, saved in total.items())


def _with_free_parts(force: Selection) -> Selection:
    def free(part: Selection) -> Selection:
        return replace(part, costs={}, selections=tuple(map(free, part.selections)))

    tops = (replace(free(top), costs=top.costs) for top in force.selections)
    return replace(force, selections=tuple(tops), forces=tuple(map(_with_free_parts, force.forces)))


class _Reader:
    def __init__(self, root: Element, total: Costs) -> None:
        self.total = total
        tags = (tag.text("id") for tag in root.all("tags") if tag.text("name") == JOINS_TAG)
        self.roles: dict[str, str] = {}  # by their ids in the game's data
        self.joins = dict(tag.partition("::")[::2] for tag in tags)

    def force(self, element: Element) -> Selection:
        """Older versions file each selection under a category, which is then its role."""
        self.roles |= {each.text("entryId"): name_of(each) for each in element.all("categories")}
        force = self._selection(element)
        filed = (
            self._selection(selection, name_of(category))
            for category in element.all("categories")
            for selection in category.all("selections")
        )
        return replace(
            force,
            costs={name: cost for name, cost in force.costs.items() if name in self.total},
            selections=(*force.selections, *filed),
            forces=tuple(map(self.force, _forces_in(element))),
        )

    def _selection(self, element: Element, filed_under: str = "") -> Selection:
        categories = element.all("categories")
        primary = [name_of(each) for each in categories if _is_primary(each)]
        # Version 2.01 has only links, whose names are those of its force's categories.
        links = filter(_is_primary, element.all("categoryLinks"))
        primary += filter(None, (self.roles.get(link.text("targetId")) for link in links))
        led = (association.text("to") for association in element.all("associations"))
        return Selection(
            name=name_of(element),
            title=_title(element),
            line=element.line,
            kind=element.text("type"),
            count=max(int(_number(element.text("number") or "1")), 0),
            costs=_costs(element),
            profiles=tuple(map(saved_profile, element.visible("profiles"))),
            rules=tuple(map(saved_rule, element.visible("rules"))),
            role=next(iter(primary), filed_under),
            categories=tuple(map(name_of, categories)),
            notes=element.text("customNotes"),
            catalogue=element.text("catalogueName"),
            selections=tuple(map(self._selection, element.all("selections"))),
            id=element.text("id"),
            ref=element.text("entryId"),
            group_ref=element.text("entryGroupId"),
            catalogue_id=element.text("catalogueId"),
            custom_name=one_line(element.text("customName")),
            joins=next(led, "") or self.joins.get(element.text("id"), ""),
        )


def _is_primary(category: Element) -> bool:
    return category.text("primary").lower() == "true"


def _title(element: Element) -> str:
    name = name_of(element) or one_line(element.text("forceTypeName")) or "Unnamed"
    return titled(name, one_line(element.text("customName")))


@lru_cache(maxsize=4096)
def _number(text: str) -> Number:
    """A third is saved as a double, and three of them must add up to one."""
    try:
        saved = min(max(float(text), -input_bounds.NUMBER), input_bounds.NUMBER)
        simple = Fraction(saved).limit_denominator(_FINEST_SHARE)
    except ValueError:
        return 0
    return exact(simple if abs(simple - saved) < 1e-6 else Fraction(f"{saved:.6f}"))


def _costs(element: Element, key: str = "costs", old_key: str = "points") -> Costs:
    if element.text(old_key):
        return {"points": _number(element.text(old_key))}
    return added({name_of(cost): _number(cost.text("value"))} for cost in element.all(key))


def name_of(element: Element) -> str:
    return one_line(plain_name(element.text("name")))


def saved_profile(element: Element) -> Profile:
    stats = (
        stat_of(name_of(each), each.text("$text", "value"))
        for each in element.all("characteristics")
    )
    return profile_of(name_of(element), element.text("typeName", "profileTypeName", "type"), stats)


def saved_rule(element: Element) -> Rule:
    return rule_of(name_of(element), element.text("description"))
