"""Limits on what a force may cost, and what could go when it is over one."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from builder.documents.army_list import Setting
from builder.model.findings import Finding, Place
from builder.model.game import Currency
from builder.model.suggestions import suggest
from builder.model.unit import Unit
from builder.model.values import NOTHING, Number, read_number, spell
from builder.model.words import fold, series, shorten


class Budget(NamedTuple):
    amount: Number
    place: Place


def budgets_in(
    settings: Iterable[Setting], currencies: Mapping[str, str], game: str
) -> tuple[dict[str, Budget | None], list[Finding]]:
    """Later settings win, and None lifts a limit. `currencies` gives ids by their folded names,
    and under no name the one that a bare number means."""
    budgets: dict[str, Budget | None] = {}
    findings = []
    for key, words in settings:
        typed, name = " ".join(word.text for word in words), key.text
        number, _, after = typed.partition(" ")
        if not name and fold(after) in currencies:
            typed, name = number, after
        currency = currencies.get(fold(name))
        if not currencies:
            message = f"{game} has no points, so a limit does nothing."
            findings.append(Finding("unknown-key", key.place, message, "Remove it.", "warning"))
        elif currency is None:
            message = f"{game} has no currency “{shorten(name)}”."
            hint = suggest(name, dict.fromkeys(currencies.values()))
            findings.append(Finding("unknown-key", key.place, message, hint))
        elif typed.lower() in NOTHING:
            budgets[currency] = None
        elif (amount := _amount(typed)) is not None:
            budgets[currency] = Budget(amount, key.place)
        else:
            message = f"A limit is a number from 0, and “{shorten(typed)}” is not."
            findings.append(Finding("bad-value", key.place, message, "Give a number such as 500."))
    return budgets, findings


def _amount(typed: str) -> Number | None:
    try:
        amount = read_number(typed)
    except ValueError:
        return None
    return amount if amount >= 0 else None


def over_limit(
    droppable: Iterable[Unit], currency: Currency, spent: Number, budget: Budget
) -> Finding:
    excess = spent - budget.amount
    message = (
        f"The force costs {currency.amount(spent)}, "
        f"{spell(excess)} over its limit of {spell(budget.amount)}."
    )
    return Finding("over-limit", budget.place, message, _to_drop(droppable, currency, excess))


def _to_drop(units: Iterable[Unit], currency: Currency, excess: Number) -> str:
    """The cheapest one unit that would do; failing that, the dearest until one will."""
    # Dropping one from an entry drops it from every copy of the groups around it.
    savings = [
        (unit.price.get(currency.id, 0) * (unit.copies // unit.count), unit)
        for unit in units
        if unit.price.get(currency.id, 0) > 0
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
