"""What could be added to an army to meet a minimum."""

from collections.abc import Iterator
from itertools import islice

from builder.rules.bsdata.engine.army import Pick
from builder.rules.bsdata.engine.evaluation import is_a
from builder.rules.bsdata.engine.limits import Tally
from builder.rules.bsdata.engine.menus import is_shown, on_offer
from builder.rules.bsdata.engine.scopes import forces_in
from builder.rules.bsdata.engine.ways import at_end_of, holders_in


def ways_to_meet(tally: Tally) -> list[Pick]:
    """Offers. Those in units that the army has already come first."""
    pick, scope, id_ = tally.pick, tally.scope, tally.counted_id
    if pick.is_force and tally.constraint.query.field == "forces":
        return [(pick.parent or pick.army).offer(pick.child)]
    if pick.is_group or (scope is pick and not pick.is_category):
        return on_offer(pick)
    if not pick.is_category and pick.owner:
        return [pick.owner.offer_at(pick.route)]
    if isinstance(scope, Pick) and not scope.is_force:
        owners = [pick.force if scope.is_category else scope]
    else:
        forces = forces_in(scope, tally.constraint.query)
        owners = [*(each for force in forces for each in force.inside()), *forces]
    return [offer for owner in owners for offer in offers_with(owner, id_)]


def with_bearers(tally: Tally) -> Iterator[Pick]:
    """Options that would meet it, each in a unit that has yet to be added, as a general's is."""
    for force in reversed(list(tally.pick.army.all_forces())):
        for unit in on_offer(force):
            holders = (at_end_of(unit, way) for way in holders_in(unit))
            offers = (o for holder in holders for o in offers_with(holder, tally.counted_id))
            yield from islice(offers, 1)


def offers_with(owner: Pick, keyword: str) -> Iterator[Pick]:
    """Most are ruled out by what is written on them. A unit may be given it by its force, too."""
    is_open = owner.is_force and ("category", False) in owner.army.relayed_fields
    is_an_entry = owner.is_force and keyword in owner.entry.routes_by_id
    routes = owner.entry.routes_by_keyword.get(keyword, [])
    for route in owner.entry.routes if is_open or is_an_entry else routes:
        offer = owner.offer_at(route)
        if is_a(offer, keyword) and is_shown(offer):
            yield offer
