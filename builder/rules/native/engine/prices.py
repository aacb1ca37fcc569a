"""What one copy of a unit costs, without its members, and why."""

from collections import defaultdict
from dataclasses import replace

from builder.model.stats import Part
from builder.model.values import BLANK, Number, magnitude, rounded, spell, unsigned
from builder.rules.native.catalog.definitions import Purchase
from builder.rules.native.engine.calculator import Calculator
from builder.rules.native.engine.draft import Draft, Priced


def price_of(calculator: Calculator, draft: Draft) -> Priced:
    catalog, line = calculator.resolution.catalog, calculator.line(draft)
    squad = calculator.squad(draft)
    usual = calculator.line(_at_its_usual_size(draft)) if draft.times > 1 else line
    size = calculator.models(draft)
    # Each with how many times its price is paid, and by how many models its price for each.
    bought: list[tuple[Purchase, int, int]] = [(draft.type, draft.times, size)]
    for pick in (pick for pick in draft.picks if not pick.free and squad.still_has(pick)):
        bought.append((pick.choice, 1, 1 if pick.one_model else size - squad.lost[id(pick)]))
    totals: dict[str, Number] = defaultdict(int)
    parts: dict[str, list[Part]] = defaultdict(list)
    blank = set()
    for item, once, models in bought:
        if not models and calculator.value(draft.type.models, line) is BLANK:
            blank |= {currency or catalog.first_currency for currency in item.cost_per_model}
        for price, times in ((item.cost, once), (item.cost_per_model, models)):
            for currency, quantity in price.items():
                currency = currency or catalog.first_currency
                value = calculator.value(quantity, usual if price is draft.type.cost else line)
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


def _at_its_usual_size(draft: Draft) -> Draft:
    picks = [p._replace(choice=p.choice.model_copy(update={"times": 1})) for p in draft.picks]
    return replace(draft, picks=picks, figures=None)
