"""Looks through the children of a unit that are mandatory and single, to their options."""

from collections.abc import Iterator

from builder.rules.bsdata.data.entries import Route
from builder.rules.bsdata.engine.army import Pick
from builder.rules.bsdata.engine.defaults import fixed_in

Way = tuple[Route, ...]
"""Through any children that are mandatory and single, and last to the option."""


def at_end_of(owner: Pick, way: Way) -> Pick:
    for route in way:
        owner = owner.member_at(route)
    return owner


def holders_in(owner: Pick, way: Way = ()) -> Iterator[Way]:
    """The ways to each place in which `with` looks for a name."""
    yield way
    holder = at_end_of(owner, way)
    around = {each.entry.target for each in holder.lineage()}
    for offer, amount in () if holder.is_force else fixed_in(holder).items():
        if amount == 1 and offer.entry.options and offer.entry.target not in around:
            yield from holders_in(owner, (*way, offer.route))
