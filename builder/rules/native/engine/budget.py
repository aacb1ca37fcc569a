"""Checks what a force costs against its limits."""

from collections.abc import Mapping

from builder.model.game import Currency
from builder.model.unit import Unit
from builder.model.values import Number, spell
from builder.model.words import shorten
from builder.rules.budgets import Budget, over_limit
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
    if spent > budget.amount:
        droppable = [unit for unit in units if not unit.units and LEADER not in unit.marks]
        resolution.findings.append(over_limit(droppable, currency, spent, budget))
