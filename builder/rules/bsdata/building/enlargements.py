"""The edits that could make a list's own units and forces larger, from what its forms offer."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from builder.model.edits import Edit, Identity
from builder.model.force import Force
from builder.model.form import Counter, Form, Option, Picker
from builder.model.unit import Unit
from builder.model.words import fold

_MOST_ADDED = 20  # models in one edit, where the data sets no limit
_MORE_MODELS = ("reinforce", "combined", "models", "double")  # in the name of a single option


def enlargements(
    force: Force, form_of: Callable[[Identity], Form], picker_for: Callable[[Identity], Picker]
) -> Iterator[list[Edit]]:
    printed = force.all_printed()
    fielded = (each for each in force.walk_outline() if each.is_fielded)
    for entry in (each for each in fielded if each.type and not each.is_army_wide):
        if entry.is_group:
            yield _recruits(force, picker_for(entry.identity))
        elif unit := printed.get(entry.identity):
            yield from _sizes(unit, form_of(entry.identity))


def _recruits(force: Force, picker: Picker) -> list[Edit]:
    currency = next(each.id for each in force.currencies if each.id in force.limits)
    left = force.limits[currency] - force.costs[currency]
    able = [
        each
        for each in picker.recruits
        if 0 < each.costs.get(currency, 0) <= left
        and (each.allowed is None or each.taken < each.allowed)
    ]
    return [each.option.edit for each in sorted(able, key=lambda each: each.costs[currency])]


def _sizes(unit: Unit, form: Form) -> Iterator[list[Edit]]:
    """Of its commonest model, since that is the one that a squad has more or fewer of."""
    counters = [each for each in form.controls() if isinstance(each, Counter) and each.edit.key]
    counted = [c for c in counters if c.id != "count" and c.value.isdecimal() and int(c.value)]
    for counter in sorted(counted, key=lambda each: -int(each.value))[:1]:
        now = int(counter.value)
        sizes = range(now + 1, min(counter.most or now + _MOST_ADDED, now + _MOST_ADDED**2) + 1)
        yield [replace(counter.edit, value=str(size)) for size in sizes]
    for option in (each for each in form.controls() if isinstance(each, Option)):
        if unit.models and option.taken == 0 and any(w in fold(option.label) for w in _MORE_MODELS):
            yield [option.edit]
