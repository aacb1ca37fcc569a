"""An army as the units that are printed, with every number's working."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import lru_cache

from builder.documents.printed_names import pinned_link
from builder.model.edits import WHOLE_LIST
from builder.model.links import family_of, numbered
from builder.model.stats import Part, Profile
from builder.model.unit import ARMY_WIDE, Rule, Unit, Written
from builder.model.words import printable
from builder.rules.bsdata.engine.army import Army, Label, Pick
from builder.rules.bsdata.engine.looks import Info, info_of, shown_name, title_of
from builder.rules.bsdata.engine.totals import cost_types_of, costs_of
from builder.rules.bsdata.telling.sums import cost_parts, stat_parts
from builder.rules.bsdata.telling.told import Spot
from builder.selections.profiles import profile_of, rule_of, stat_of
from builder.selections.selection import Costs, Selection, added
from builder.selections.units import chosen_in, units_of


class Units:
    def __init__(
        self, army: Army, also_shown: Collection[str] = (), spots: Mapping[Pick, Spot] | None = None
    ) -> None:
        """Costs in a hidden type are bookkeeping, unless its name is among those `also_shown`.
        `spots` says where in a list each unit stands."""
        self.army, self._spots = army, spots
        types = cost_types_of(army).values()
        self.currencies = {t.id: t.name for t in types if not t.hidden or t.name in also_shown}
        self.selections: dict[Pick, Selection] = {}
        forces = tuple(map(self._selection, army.forces))
        whole = Selection("", "", army.place.line, forces=forces)
        made = units_of(whole, army.place.file)
        tops = [top for force in army.all_forces() for top in force.members]
        units = {top: unit for top in tops if (unit := made.get(self.selections[top]))}
        wanted = [_wanted_link(top, unit) for top, unit in units.items()]
        links = dict(zip(units, numbered(wanted), strict=True))
        self.of = {top: self._finished(unit, top, links[top]) for top, unit in units.items()}
        rest = [
            *army.all_forces(),
            *(each for top in tops if top not in self.of for each in (top, *top.inside())),
        ]
        card = [replace(made[whole], price_parts=self._parts(rest))] if whole in made else []
        if spots is not None:
            card = [replace(each, address=(), identity=WHOLE_LIST) for each in card]
        self.all = (*card, *self.of.values())
        self.chosen = chosen_in(whole, {self.selections[top]: u for top, u in self.of.items()})

    def address_of(self, pick: Pick) -> tuple[int, ...] | None:
        if unit := self.of.get(pick.top):
            return unit.address
        return (0,) if pick.top.is_top and self.all and self.all[0].type == ARMY_WIDE else None

    def costs(self, pick: Pick) -> Costs:
        """With all that is in it."""
        return added([self.selections[pick].total, *map(self.costs, pick.forces)])

    def _selection(self, pick: Pick) -> Selection:
        book, infos = pick.entry.book, info_of(pick)
        keywords = filter(None, map(book.category, pick.categories or ()))
        costs = costs_of(pick).items()
        self.selections[pick] = selection = Selection(
            name=shown_name(pick),
            title=title_of(pick) or "Unnamed",
            line=pick.place.line,
            kind="mount" if pick.entry.kind == "mount" else pick.entry.roster_kind,
            count=int(pick.number),
            costs=added({self.currencies[id_]: n} for id_, n in costs if id_ in self.currencies),
            profiles=tuple(_profile(info, pick) for info in infos if info.is_profile),
            rules=tuple(
                _rule(each.name, each.description) for each in infos if not each.is_profile
            ),
            role=book.name_of(pick.primary),
            categories=tuple(keyword.name for keyword in keywords if not keyword.hidden),
            notes=pick.label.notes if pick.label else "",
            catalogue=book.name if pick.is_force else "",
            custom_name=pick.label.name if pick.label else "",
            id=str(id(pick)),
            joins=str(id(pick.joins)) if pick.joins else "",
            selections=tuple(map(self._selection, pick.members)),
            forces=tuple(map(self._selection, pick.forces)),
        )
        return selection

    def _finished(self, unit: Unit, top: Pick, link: str) -> Unit:
        label = top.label or Label(top.place)
        spot = self._spots.get(top) if self._spots else None
        return replace(
            unit,
            address=spot.address if spot else unit.address,
            identity=spot.identity if spot else unit.identity,
            place=top.place,
            link=link,
            image=label.image,
            written=Written(id=label.id),
            price_parts=self._parts([top, *top.inside()]),
        )

    def _parts(self, picks: list[Pick]) -> dict[str, tuple[Part, ...]]:
        parts: dict[str, tuple[Part, ...]] = {}
        for id_, name in self.currencies.items():
            parts[name] = (*parts.get(name, ()), *cost_parts(picks, id_))
        return parts


def _wanted_link(top: Pick, unit: Unit) -> tuple[str, bool]:
    id_ = top.label.id if top.label else ""
    return (pinned_link(id_), True) if id_ else (family_of(unit.link), False)


def _profile(info: Info, pick: Pick) -> Profile:
    stats = tuple(
        (s.name, s.text, stat_parts(s, pick) if s.steps else ()) for s in info.characteristics
    )
    return _profile_of(info.name, info.type_name, stats)


@lru_cache(maxsize=4096)
def _profile_of(
    name: str, kind: str, stats: tuple[tuple[str, str, tuple[Part, ...]], ...]
) -> Profile:
    line = (stat_of(stat, printable(text).strip(), parts) for stat, text, parts in stats)
    return profile_of(name, kind, line)


@lru_cache(maxsize=4096)
def _rule(name: str, description: str) -> Rule:
    return rule_of(name, printable(description).strip())
