"""Checks what a force costs against its limits, and works out what could go."""

import math
from collections import Counter
from collections.abc import Mapping

from builder.model.force import Currency, Unit
from builder.model.values import Number, spell
from builder.model.words import series, shorten
from builder.rules.native.engine.agreed_terms import Budget
from builder.rules.native.engine.calculator import LEADER
from builder.rules.native.engine.draft import Resolution


def check_budget(
    resolution: Resolution,
    units: list[Unit],
    currency: Currency,
    costs: Mapping[str, Number],
    budget: Budget,
) -> None:
    spent = costs[currency.id]
    for unit in units:
        if currency.id in unit.unpriced and not any(currency.id in u.unpriced for u in unit.units):
            message = (
                f"{shorten(unit.name)} has no {currency.name} entered, "
                f"so the limit of {spell(budget.amount)} cannot be checked."
            )
            hint = f"Enter them among its stats, or remove the limit on {currency.name}."
            resolution.report("blank-cost", unit.address, unit.place, message, hint)
    if (excess := spent - budget.amount) > 0:
        message = (
            f"The force costs {currency.amount(spent)}, "
            f"{spell(excess)} over its limit of {spell(budget.amount)}."
        )
        resolution.report(
            "over-limit", None, budget.place, message, _to_drop(units, currency, excess)
        )


def _to_drop(units: list[Unit], currency: Currency, excess: Number) -> str:
    """The cheapest one unit that would do; failing that, the dearest until one will."""
    # Dropping one from an entry drops it from every copy of the groups around it.
    savings = [
        (unit.price.get(currency.id, 0) * (unit.copies // unit.count), unit)
        for unit in units
        if unit.price.get(currency.id, 0) > 0 and not unit.units and LEADER not in unit.marks
    ]
    savings.sort(key=lambda saving: saving[0])
    dropped: Counter[tuple[str, str]] = Counter()
    saved: Number = 0
    while savings and saved < excess:
        enough = (index for index, (each, _) in enumerate(savings) if each >= excess - saved)
        each, unit = savings.pop(next(enough, -1))
        times = min(unit.count, math.ceil((excess - saved) / each))
        saved += each * times
        in_each = " from each group" if unit.copies > unit.count else ""
        dropped[shorten(unit.name), in_each] += times
    if saved < excess:
        return "Raise the limit, or drop whole groups."
    names = (f"{'one' if n == 1 else n} {name}{where}" for (name, where), n in dropped.items())
    return f"Dropping {series(names, most=6)} ({currency.amount(saved)}) would fit."
