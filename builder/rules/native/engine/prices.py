"""What one copy of a unit costs, without its members, and why."""

from collections import defaultdict

from builder.model.force import Part
from builder.model.values import BLANK, Number, magnitude, rounded, spell, unsigned
from builder.rules.native.catalog.definitions import Purchase
from builder.rules.native.engine.calculator import Calculator
from builder.rules.native.engine.draft import Draft, Priced


def price_of(calculator: Calculator, draft: Draft) -> Priced:
    catalog, line = calculator.resolution.catalog, calculator.line(draft)
    bought: list[tuple[Purchase, bool]] = [(draft.type, False)]
    bought += ((pick.choice, pick.choice.one_model) for pick in draft.picks if not pick.free)
    totals: dict[str, Number] = defaultdict(int)
    parts: dict[str, list[Part]] = defaultdict(list)
    blank = set()
    for item, one_model in bought:
        models = calculator.models(draft) if item.cost_per_model and not one_model else 1
        if not models and calculator.value(draft.type.models, line) is BLANK:
            blank |= {currency or catalog.first_currency for currency in item.cost_per_model}
        for price, times in ((item.cost, 1), (item.cost_per_model, models)):
            for currency, quantity in price.items():
                currency = currency or catalog.first_currency
                value = calculator.value(quantity, line)
                if value is BLANK:
                    blank.add(currency)
                elif (amount := magnitude(value)) is not None:
                    totals[currency] += amount * times
                    each = (f"{times} × " if times != 1 else "") + spell(unsigned(amount))
                    if amount:
                        parts[currency].append(Part("−" if amount < 0 else "+", item.name, each))
    amounts = {id_: rounded(total, catalog.currencies[id_].round) for id_, total in totals.items()}
    for id_, total in totals.items():
        if amounts[id_] != total:
            parts[id_].append(Part("→", "rounded to", spell(amounts[id_])))
    return Priced(amounts, {id_: tuple(terms) for id_, terms in parts.items()}, frozenset(blank))
