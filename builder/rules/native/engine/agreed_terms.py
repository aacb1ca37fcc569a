"""The limits, switches and faction that a list is played under."""

from collections.abc import Iterable

from builder.documents.army_list import ArmyList, Setting, Word
from builder.model.findings import Hint, MusterError, Place, refusal
from builder.model.suggestions import suggest
from builder.model.values import TRUTH
from builder.model.words import fold, series, shorten
from builder.rules.budgets import Budget, budgets_in
from builder.rules.native.catalog.catalog import Catalog
from builder.rules.native.catalog.definitions import by_spelling
from builder.rules.native.engine.draft import Resolution


def read_budgets(resolution: Resolution, settings: Iterable[Setting]) -> dict[str, Budget]:
    catalog = resolution.catalog
    currencies = {fold(c.short or c.id): c for c in catalog.currencies.values()}
    currencies |= by_spelling(catalog.currencies.values())
    ids = {"": catalog.first_currency} | {name: each.id for name, each in currencies.items()}
    budgets, findings = budgets_in(settings, ids, catalog.name)
    resolution.findings += findings
    return {id_: budget for id_, budget in budgets.items() if budget}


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
        elif typed.lower() in TRUTH:
            switches[ruling.id] = TRUTH[typed.lower()]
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
    try:
        return _faction_called(resolution.catalog, army.faction)
    except MusterError as error:
        resolution.findings += error.findings
        return ""


def flagged_faction(catalog: Catalog, typed: str) -> str:
    return _faction_called(catalog, Word(typed, Place("--faction"))) if typed else ""


def _faction_called(catalog: Catalog, name: Word) -> str:
    factions = catalog.factions.values()
    if faction := by_spelling(factions).get(fold(name.text)):
        return faction.id
    message = f"{catalog.name} has no faction “{shorten(name.text)}”."
    hint = suggest(name.text, (each.name for each in factions))
    raise refusal("unknown-choice", name.place, message, hint)
