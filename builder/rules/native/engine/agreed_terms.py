"""The limits, switches and faction that a list is played under."""

from collections.abc import Iterable
from typing import NamedTuple

from builder.documents.army_list import ArmyList, Setting
from builder.model.findings import Hint, Place
from builder.model.suggestions import suggest
from builder.model.values import NOTHING, Number, read_number
from builder.model.words import fold, series, shorten
from builder.rules.native.catalog.definitions import by_spelling
from builder.rules.native.engine.draft import Resolution

_TRUTH = dict.fromkeys(("true", "yes", "on", "1"), True)
_TRUTH |= dict.fromkeys(("false", "no", "off", "0"), False)


class Budget(NamedTuple):
    amount: Number
    place: Place


def read_budgets(resolution: Resolution, settings: Iterable[Setting]) -> dict[str, Budget]:
    """Later settings win."""
    catalog = resolution.catalog
    currencies = {fold(c.short or c.id): c for c in catalog.currencies.values()}
    currencies |= by_spelling(catalog.currencies.values())
    budgets: dict[str, Budget] = {}
    for key, words in settings:
        typed, name = " ".join(word.text for word in words), key.text
        number, _, after = typed.partition(" ")
        if not name and fold(after) in currencies:
            typed, name = number, after
        currency = currencies.get(fold(name or catalog.first_currency))
        if currency is None:
            message = f"{catalog.name} has no currency “{shorten(name)}”."
            resolution.report(
                "unknown-key", None, key.place, message, suggest(name, catalog.currencies)
            )
        elif typed.lower() in NOTHING:
            budgets.pop(currency.id, None)
        elif (amount := _amount(typed)) is not None:
            budgets[currency.id] = Budget(amount, key.place)
        else:
            message = f"A limit is a number from 0, and “{shorten(typed)}” is not."
            resolution.report("bad-value", None, key.place, message, "Give a number such as 500.")
    return budgets


def _amount(typed: str) -> Number | None:
    try:
        amount = read_number(typed)
    except ValueError:
        return None
    return amount if amount >= 0 else None


def read_switches(resolution: Resolution, settings: Iterable[Setting]) -> dict[str, bool]:
    catalog = resolution.catalog
    known = by_spelling(catalog.rulings[id_] for id_ in catalog.switches)
    switches = {}
    for key, words in settings:
        typed = " ".join(word.text for word in words)
        if (ruling := known.get(fold(key.text))) is None:
            message = f"{catalog.name} has no switch “{shorten(key.text)}”."
            resolution.report(
                "unknown-key", None, key.place, message, suggest(key.text, catalog.switches)
            )
        elif typed.lower() in _TRUTH:
            switches[ruling.id] = _TRUTH[typed.lower()]
        else:
            message = f"A switch is true or false, and “{shorten(typed)}” is neither."
            hint = Hint(f"Set {ruling.id} to true or false.", "Set it in List settings.")
            resolution.report("bad-value", None, key.place, message, hint)
    return switches


def read_faction(resolution: Resolution, army: ArmyList) -> str:
    factions = resolution.catalog.factions
    names = [faction.name for faction in factions.values()]
    if army.faction is None:
        if factions:
            hint = Hint(
                f"Add `faction:` with {series(names, 'or')}.", "Choose one in List settings."
            )
            resolution.report(
                "missing-faction", None, army.game.place, "The list has no faction.", hint
            )
        return ""
    typed, place = army.faction
    if faction := by_spelling(factions.values()).get(fold(typed)):
        return faction.id
    message = f"{resolution.catalog.name} has no faction “{shorten(typed)}”."
    resolution.report("unknown-choice", None, place, message, suggest(typed, names))
    return ""
