"""The least that a unit's open choices will add to its price, such as for a tank's crew."""

from collections.abc import Iterator

from builder.model.values import Number
from builder.rules.bsdata.engine.army import Pick
from builder.rules.bsdata.engine.defaults import Defaults
from builder.rules.bsdata.engine.hiding import is_hidden_itself
from builder.rules.bsdata.engine.limits import options_that_matter, own_bounds
from builder.rules.bsdata.engine.menus import is_shown
from builder.rules.bsdata.engine.taking import remove, take
from builder.rules.bsdata.engine.totals import total_of
from builder.selections.selection import Costs, added

_DEEPEST, _MOST_TRIED = 3, 12  # choices inside one another, and options of each


def still_to_pay(taken: Pick, depth: int = _DEEPEST) -> Costs:
    """Nothing, where a choice is too wide or too deep to try in full."""
    wanting = [each for holder in (taken, *taken.inside()) for each in _wanting_in(holder)]
    return added([_cheapest(group, lack, depth) for group, lack in wanting if depth])


def _wanting_in(holder: Pick) -> Iterator[tuple[Pick, Number]]:
    for group in options_that_matter(holder):
        if group.is_group and not is_hidden_itself(group):
            lack = own_bounds(group).least - sum(each.amount for each in group.members)
            yield from [(group, lack)] if lack > 0 else _wanting_in(group)


def _cheapest(group: Pick, lack: Number, depth: int) -> Costs:
    offers = list(filter(is_shown, map(group.offer_at, group.entry.routes)))
    prices = []
    for offer in offers if len(offers) <= _MOST_TRIED else ():
        pick = take(offer, lack)
        Defaults().fill(pick.army, within=pick)
        prices.append(added([total_of([pick, *pick.inside()]), still_to_pay(pick, depth - 1)]))
        remove(pick)
        if not any(prices[-1].values()):
            break
    return min(prices, key=lambda costs: sum(costs.values()), default={})
