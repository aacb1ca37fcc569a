"""A first list for a faction: the least that its data will call legal, with a unit in it."""

import math
from collections.abc import Iterable, Iterator
from itertools import islice

from builder.rules.bsdata.data.book import Book
from builder.rules.bsdata.data.systems import System
from builder.rules.bsdata.engine.army import Army, Pick
from builder.rules.bsdata.engine.breaches import breaches_of
from builder.rules.bsdata.engine.defaults import Defaults
from builder.rules.bsdata.engine.limits import Tally
from builder.rules.bsdata.engine.menus import on_offer
from builder.rules.bsdata.engine.remedies import ways_to_meet
from builder.rules.bsdata.engine.totals import overspent
from builder.rules.bsdata.engine.ways import at_end_of, holders_in
from builder.rules.bsdata.lists.offers import nested_offers, new_army, take_back, with_defaults
from builder.rules.bsdata.lists.writing import list_of

_ADDED, _TRIED = 30, 12  # how hard to look for a legal list
_GUIDE = """\
# A unit is its name, or {type: NAME, with: [OPTION, 2x OPTION]}. What is left out takes the data's
# default. `muster games GAME --faction FACTION` lists the units, and with `--type NAME` one unit's
# options. Set `limit:` to the size of your game.
"""


def starter_list(system: System, book: Book) -> str:
    army = new_army(book, system.file.name)
    if not army.forces:
        return ""
    for _ in range(_ADDED):
        if not (_meet_a_minimum(army) or _reveal_units(army) or _add_a_first_unit(army)):
            break
        Defaults().fill(army)
    return _GUIDE + list_of(army, system, "My Force")[0]


def _faults(army: Army) -> tuple[int, int]:
    """Those that adding more cannot mend, and those that it can."""
    found = breaches_of(army)
    unmet = sum(tally.constraint.kind == "min" for tally in found.limits)
    broken = len(found.limits) - unmet + len(overspent(army)) + len(found.misplaced)
    errors = sum(message.severity == "error" for message in found.messages)
    return broken + len(found.barred) + len(found.barred_forces), unmet + errors


def _meet_a_minimum(army: Army) -> bool:
    for tally in breaches_of(army).limits:
        if tally.constraint.kind == "min":
            amount = math.ceil(tally.room) if tally.counts_selections else 1
            if _add_best(army, ways_to_meet(tally), amount) or _add_best(army, _bearers(tally), 1):
                return True
    return False


def _bearers(tally: Tally) -> Iterator[Pick]:
    """Units that could then take what is needed, as a hero can be made the general."""
    forces = list(tally.pick.army.all_forces())
    for offer in (each for force in reversed(forces) for each in on_offer(force)):
        holders = (at_end_of(offer, way) for way in holders_in(offer))
        if any(tally.counted_id in holder.entry.routes_by_keyword for holder in holders):
            yield offer


def _reveal_units(army: Army) -> bool:
    """Some factions offer their units only once a switch is set."""
    force = army.forces[0]
    if not _faults(army)[1]:
        return False
    before = on_offer(force)
    for switch in [each for each in before if each.entry.kind == "upgrade"][:_TRIED]:
        if not force.member_at(switch.route).amount:
            pick = with_defaults(switch)
            if len(on_offer(force)) > len(before):
                return True
            take_back(pick)
    return False


def _add_a_first_unit(army: Army) -> bool:
    forces = list(army.all_forces())
    if any(each.entry.kind != "upgrade" for force in forces for each in force.inside()):
        return False
    units = (o for force in forces for o in on_offer(force) if o.entry.kind != "upgrade")
    return _add_best(army, units, 1) or (
        not forces[1:] and _add_best(army, nested_offers(forces[0]), 1)
    )


def _add_best(army: Army, offers: Iterable[Pick], amount: int) -> bool:
    """Whichever leaves the fewest faults, so long as it breaks nothing."""
    broken, results = _faults(army)[0], {}
    for offer in list(islice(offers, _TRIED)):
        for count in dict.fromkeys((1 if offer.is_top else amount, 1)):
            pick = with_defaults(offer, count)
            results[offer, count] = _faults(army)
            take_back(pick)
    best = min(results, key=results.__getitem__, default=None)
    if best and results[best][0] <= broken:
        with_defaults(*best)
        return True
    return False
