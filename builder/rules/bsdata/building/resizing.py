"""Keeps a unit whole when an option changes how many models it must have."""

from builder.rules.bsdata.building import option_edits
from builder.rules.bsdata.building.cursor import Cursor
from builder.rules.bsdata.engine.army import Pick
from builder.rules.bsdata.engine.limits import own_bounds
from builder.rules.bsdata.lists.outline import key_to


def resized(before: Cursor, after: Cursor) -> Cursor:
    """A size that the list leaves unsaid follows by itself. One that it gives is changed here."""
    if not (after.line.pick and after.line.choice) or after.line.is_force:
        return after
    sizes = {stack.entry: own_bounds(stack) for stack in _largest_stacks(before.pick)}
    for stack in _largest_stacks(after.pick):
        bounds = own_bounds(stack)
        there = sum(int(each.amount) for each in stack.stacks())
        amount = int(stack.amount) + bounds.least - there
        has_moved = bounds.is_fixed and bounds != sizes.get(stack.entry, bounds)
        if has_moved and there != bounds.least and amount >= 0:
            return after.after(option_edits.count(after, key_to(stack, after.pick), str(amount)))
    return after


def _largest_stacks(unit: Pick) -> list[Pick]:
    """One for each kind of model."""
    models = (each for each in unit.members if each.entry.roster_kind == "model")
    return list({each.entry: each for each in sorted(models, key=lambda m: m.amount)}.values())
