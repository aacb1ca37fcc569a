"""Works each loadout out once, since a force has few and an edit or a preview changes one.

A loadout is tried by itself, with no list around it. If that raises a finding, which must name its
own entry, or reads another unit, nothing is kept and each such entry is worked out in its place.
"""

from collections.abc import Hashable
from dataclasses import replace
from typing import NamedTuple

from builder.rules.native.engine.calculator import Calculator
from builder.rules.native.engine.choices import choose
from builder.rules.native.engine.draft import Draft, Resolution
from builder.rules.native.engine.figures import figures_of

_LEAST_WEIGHT = 100  # steps, so that loadouts that take none are still bounded in number


class _Tried(NamedTuple):
    alone: Draft | None
    steps: int


def recall_loadout(resolution: Resolution, draft: Draft) -> bool:
    """Gives a draft its picks and figures, if they rest on its loadout alone."""
    if draft.entry.units:
        return False
    memo, key = resolution.catalog.loadouts, _all_that_is_read(resolution, draft)
    tried: _Tried | None = memo.get(key)
    if tried is None:
        tried = _tried_alone(resolution, draft)
        memo.keep(key, tried, tried.steps + _LEAST_WEIGHT)
    alone = tried.alone
    if alone is None:
        return False
    # The same effort is counted either way, so what is refused never depends on what was kept.
    resolution.spend(tried.steps, draft.entry.place)
    draft.picks, draft.free_text = alone.picks, alone.free_text
    draft.marks, draft.figures = alone.marks, alone.figures
    return True


def _all_that_is_read(resolution: Resolution, draft: Draft) -> Hashable:
    """Besides the catalog, whose memo this is."""
    slots = [
        (slot, setting and tuple([word.text for word in setting.values]))
        for slot, setting in draft.given.items()
    ]
    army = [(pick.slot.id, pick.choice.id) for pick in resolution.army_picks]
    terms = (resolution.faction, *resolution.switches.items(), *army)
    return (draft.type.id, tuple(slots), tuple(draft.entered.items()), terms)


def _tried_alone(resolution: Resolution, draft: Draft) -> _Tried:
    scratch = Resolution(resolution.catalog, resolution.switches, resolution.faction)
    scratch.army_picks = resolution.army_picks
    alone = replace(draft, parent=None, free_text={})
    choose(scratch, alone)
    calculator = Calculator(scratch)
    alone.figures = figures_of(calculator, alone)
    stands = not (scratch.findings or calculator.has_looked_outwards)
    return _Tried(alone if stands else None, scratch.steps)
