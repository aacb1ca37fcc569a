"""From an army, whether a list's or a roster's, to a finished Force."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from builder.model.findings import Finding, Place, in_order
from builder.model.force import Force
from builder.model.unit import ARMY_WIDE
from builder.model.values import Number
from builder.rules.bsdata.engine.breaches import breaches_of
from builder.rules.bsdata.engine.limits import Tally
from builder.rules.bsdata.engine.totals import cost_types_of, overspent
from builder.rules.bsdata.telling.doubts import doubts_about, unlimited
from builder.rules.bsdata.telling.findings import findings_of
from builder.rules.bsdata.telling.told import Told
from builder.rules.bsdata.telling.units import Units
from builder.rules.budgets import Budget, over_limit
from builder.selections.game import currencies_called
from builder.selections.selection import added


def checked_in_full(
    heading: Force,
    units: Units,
    limit_places: Mapping[str, Place],
    placed: Callable[[Told], Finding],
) -> Force:
    """`heading` has all that does not rest on the army, and as `costs` the currencies that are to
    be reported even if nothing is spent in them, the main one first. `placed` gives a finding
    its address, and any fix."""
    army = units.army
    spent = added(unit.costs for unit in units.all)
    costs: dict[str, Number] = dict.fromkeys((*heading.costs, *heading.limits), 0)
    costs |= {name: cost for name, cost in spent.items() if cost}
    shown = [
        name for at, name in enumerate(costs) if not at or costs[name] or name in heading.limits
    ]
    breaches = breaches_of(army)
    breaches.limits = [each for each in breaches.limits if not _repeats_the_limit(each)]
    findings = list(map(placed, findings_of(breaches)))
    findings += (*_over_limits(units, limit_places), *unlimited(army))
    doubts = list(doubts_about(army))
    return replace(
        heading,
        game=replace(heading.game, currencies=currencies_called(shown)),
        units=units.all,
        chosen=units.chosen,
        costs=costs,
        findings=in_order([*heading.findings, *findings, *doubts]),
        checked="partly" if doubts or not army.forces else "all",
        dense=True,
    )


def _repeats_the_limit(broken: Tally) -> bool:
    """A battle size often has the same limit as the list, and the player need hear it once."""
    army, cost = broken.pick.army, broken.constraint.query.field
    excess = overspent(army).get(cost)
    return excess == -broken.room and army.limits[cost] == broken.allowed


def _over_limits(units: Units, places: Mapping[str, Place]) -> Iterator[Finding]:
    army = units.army
    types = cost_types_of(army)
    droppable = [unit for unit in units.all if unit.type != ARMY_WIDE]
    for id_, excess in overspent(army).items():
        (currency,) = currencies_called([types[id_].name])
        budget = Budget(army.limits[id_], places.get(currency.id, army.place))
        yield over_limit(droppable, currency, budget.amount + excess, budget)
