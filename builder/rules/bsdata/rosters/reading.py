"""Finds a saved roster's choices in a game's data. Nothing else that it saved is used."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from builder.model.findings import Place
from builder.model.values import Number
from builder.rules.bsdata.data.entries import Child, Route, likeliest
from builder.rules.bsdata.data.systems import System
from builder.rules.bsdata.engine.army import Army, Label, Pick
from builder.rules.bsdata.engine.taking import add_force, settle, take
from builder.selections.selection import Selection


class NotInTheData(Exception):
    def __init__(self, missing: Sequence[Selection]) -> None:
        super().__init__()
        self.missing = missing


def army_of_roster(
    saved: Selection, system: System, limits: Mapping[str, Number], file: str
) -> tuple[Army, dict[Pick, Selection]]:
    """With what was saved of each pick. Raises NotInTheData unless every one is found."""
    reader = _Reader(system, Army(Place(file, saved.line), limits))
    reader.missing += saved.selections
    for force in saved.forces:
        reader.force(force, reader.army)
    if reader.missing:
        raise NotInTheData(reader.missing)
    by_id = {selection.id: pick for pick, selection in reader.saved.items()}
    for pick, selection in reader.saved.items():
        if (
            selection.joins in by_id
            and selection.joins
            and pick.top is not by_id[selection.joins].top
        ):
            pick.top.joins = by_id[selection.joins].top
    settle(reader.army)
    return reader.army, reader.saved


class _Reader:
    def __init__(self, system: System, army: Army) -> None:
        self.system, self.army = system, army
        self.saved: dict[Pick, Selection] = {}
        self.missing: list[Selection] = []

    def force(self, saved: Selection, home: Army | Pick) -> None:
        catalogue = self.system.catalogue(saved.catalogue_id, saved.catalogue)
        if catalogue is None and saved.catalogue_id != self.system.id:
            self.missing.append(saved)
            return
        book = self.system.book(catalogue)
        nested = [each.under(book) for each in home.entry.forces] if isinstance(home, Pick) else []
        id_ = saved.ref.rpartition("::")[2]
        offered: list[Child] = [each for each in (*nested, *book.forces) if id_ in each.entry.ids]
        if not offered:
            self.missing.append(saved)
            return
        child = max(offered, key=lambda each: each.entry.id in saved.ref.split("::"))
        force = add_force(home, child, self._label(saved))
        self._fill(force, saved)
        for each in saved.forces:
            self.force(each, force)

    def _fill(self, owner: Pick, saved: Selection) -> None:
        self.saved[owner] = saved
        for selection in saved.selections:
            route = _route_to(selection, owner)
            if route is None:
                self.missing.append(selection)
            elif selection.count:
                amount = Fraction(selection.count) / owner.number
                self._fill(take(owner.offer_at(route), amount, self._label(selection)), selection)

    def _label(self, saved: Selection) -> Label:
        return Label(self.army.place._replace(line=saved.line), saved.custom_name, saved.notes)


def _route_to(saved: Selection, owner: Pick) -> Route | None:
    routes = owner.entry.routes_by_id.get(saved.ref.rpartition("::")[2], ())
    return likeliest(routes, {*saved.ref.split("::"), *saved.group_ref.split("::")})
