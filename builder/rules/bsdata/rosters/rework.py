"""Works a saved roster out again from its choices."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from builder.documents.army_list import Word
from builder.model.findings import Finding, MusterError, Place
from builder.model.force import Force
from builder.model.words import series
from builder.rules.bsdata.data.systems import System
from builder.rules.bsdata.engine.army import Army, Pick
from builder.rules.bsdata.engine.defaults import add_free_gear
from builder.rules.bsdata.engine.taking import settle
from builder.rules.bsdata.engine.totals import cost_types_of
from builder.rules.bsdata.game import by_id, game_of
from builder.rules.bsdata.lists.factions import unfetched
from builder.rules.bsdata.rosters.changes import changes_since
from builder.rules.bsdata.rosters.reading import NotInTheData, army_of_roster
from builder.rules.bsdata.telling.told import Told
from builder.rules.bsdata.telling.units import Units
from builder.rules.bsdata.verdict import checked_in_full
from builder.selections.selection import Selection


@dataclass(frozen=True, slots=True)
class FoundRoster:
    """A roster whose every choice is in a game's data."""

    system: System
    army: Army
    whole: Selection
    saved: dict[Pick, Selection]
    as_saved: Force

    def force(self) -> Force:
        as_saved, today = self.as_saved, game_of(self.system)
        units = Units(self.army, also_shown=as_saved.costs)
        known = [name for name in as_saved.costs if name in units.currencies.values()]
        factions = dict.fromkeys(force.entry.book.name for force in self.army.forces)
        heading = replace(
            as_saved,
            game=replace(today, id=as_saved.game.id, origin="imported", look=as_saved.game.look),
            faction=series(factions),
            findings=tuple(changes_since(self.saved, units, known)),
        )

        def placed(told: Told) -> Finding:
            return replace(told.finding, address=units.address_of(told.pick), question="")

        return checked_in_full(heading, units, {}, placed)

    def list_text(self) -> tuple[str, bool]:
        """With whether it reads back as exactly this army."""
        from builder.rules.bsdata.lists.writing import list_of
        from builder.rules.bsdata.rosters.stacks import evenly_stacked

        army, file = self.army, self.as_saved.file
        if any(pick.amount.denominator != 1 for pick in army.everything()):
            army, _ = army_of_roster(evenly_stacked(self.whole), self.system, army.limits, file)
            add_free_gear(army)
        return list_of(army, self.system, self.as_saved.name)


def found_in(systems: Sequence[System], saved: Selection, as_saved: Force) -> FoundRoster:
    """In the first of these versions of its game that has all of it. Raises MusterError."""
    missing: Sequence[Selection] = [saved]
    for system in systems if saved.forces else ():
        try:
            army, picks = army_of_roster(saved, system, {}, as_saved.file)
        except NotInTheData as error:
            missing = error.missing
            absent = (e for e in missing if e.catalogue and not system.catalogue(e.catalogue_id))
            if system.repository.unfetched and (force := next(absent, None)):
                place = Place(as_saved.file, force.line)
                raise unfetched(system, Word(force.catalogue, place)) from None
            continue
        types = cost_types_of(army)
        if lost := [
            name for name in as_saved.limits if name not in (t.name for t in types.values())
        ]:
            missing = [replace(saved, name=f"the currency {name}") for name in lost]
            continue
        army.set_limits(by_id(as_saved.limits, types))
        settle(army)
        add_free_gear(army)
        return FoundRoster(system, army, saved, picks, as_saved)
    names = dict.fromkeys(each.catalogue or each.name for each in missing)
    message = f"The game's data at hand does not have {series(names, most=6)}."
    hint = "Open the roster where it was made, bring it up to date, and save it again."
    place = Place(as_saved.file, missing[0].line)
    raise MusterError(Finding("not-in-the-data", place, message, hint))
