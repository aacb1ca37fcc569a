"""What selections cost, in every cost type."""

from collections.abc import Iterable

from builder.model.values import Number, exact
from builder.rules.bsdata.data.book import CostType
from builder.rules.bsdata.engine.army import Army, Pick
from builder.rules.bsdata.engine.evaluation import applied, price
from builder.rules.bsdata.engine.hiding import modified_flag
from builder.selections.selection import Costs, added


def costs_of(pick: Pick) -> Costs:
    """By cost type, for its whole number and without what is inside it."""
    entry, types = pick.entry, pick.entry.book.cost_types
    relayed = (field for field, to_profiles in pick.army.relayed_fields if not to_profiles)
    priced = (id_ for id_, cost in entry.costs.items() if cost)
    ids = dict.fromkeys((*priced, *entry.modifiers, *relayed))
    costs = {id_: exact(price(pick, id_) * pick.number) for id_ in ids if id_ in types}
    return {id_: cost for id_, cost in costs.items() if cost}


def total_of(picks: Iterable[Pick]) -> Costs:
    return added(map(costs_of, picks))


def cost_types_of(army: Army) -> dict[str, CostType]:
    """Each hidden or not as the army stands."""
    types: dict[str, CostType] = {}
    for force in army.all_forces():
        book = force.entry.book
        for id_, kind in [each for each in book.cost_types.items() if each[0] not in types]:
            army.touched[linked := book.linked(kind)] = None
            effects = [(force, modifier) for modifier in linked.modifiers.get("hidden", ())]
            types[id_] = kind._replace(hidden=modified_flag(kind.hidden, applied(effects)))
    return types


def overspent(army: Army) -> dict[str, Number]:
    """How far over its limit each cost type is, if it is."""
    total = total_of(army.everything())
    excess = {id_: total.get(id_, 0) - limit for id_, limit in army.limits.items()}
    return {id_: amount for id_, amount in excess.items() if amount > 0}
