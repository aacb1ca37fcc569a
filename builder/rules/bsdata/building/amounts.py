"""What else changes when a player takes more of an option, or less."""

from builder.rules.bsdata.engine.army import Pick
from builder.rules.bsdata.engine.defaults import default_of
from builder.rules.bsdata.engine.limits import Bounds, bounds_in, counts_of, own_bounds

Amounts = dict[Pick, int | None]
"""By what is taken or on offer. None is for what gives way, and need not be declined."""


def range_of(pick: Pick) -> Bounds:
    """How few and how many of an option a player can have, whatever else is taken."""
    around = (each for holder in (pick, *pick.groups()) for each in counts_of(holder))
    return Bounds(own_bounds(pick).least, bounds_in(around).most)


def one_of(pick: Pick) -> Pick | None:
    """The widest group around it of which only one thing can be taken."""
    single = [each for each in pick.groups() if bounds_in(counts_of(each)).most == 1]
    return single[-1] if single else None


def amounts_for(pick: Pick, amount: int) -> Amounts:
    more, changes = amount - int(pick.amount), Amounts()
    if group := one_of(pick):
        # Where the data changes the maximum, a default could find room beside the new choice.
        may_widen = any(each.constraint.id in group.entry.modifiers for each in counts_of(group))
        changes |= dict.fromkeys(group.members if amount else (), 0 if may_widen else None)
    elif more and (usual := _usual_beside(pick, more)):
        changes[usual] = max(int(usual.amount) - more, _fewest(usual))
    elif more > 0:
        # What the data made up would give way by itself, though the player has seen it taken.
        made_up = (each for g in pick.groups() for each in g.members if each.made_up)
        changes |= {each: int(each.amount) for each in made_up if _stands_in(each)}
    return changes | {pick: amount}


def _usual_beside(pick: Pick, more: int) -> Pick | None:
    """The default that makes room for it, or takes its place, so that the size stays the same."""
    for group in pick.groups():
        least, most = own_bounds(group)
        size = sum(each.amount for each in group.members)
        is_full = most is not None and size + more > most
        is_squad = size >= least and (least > 1 or (least and pick.entry.roster_kind == "model"))
        if not (is_full or is_squad or size + more < least):
            continue
        others = [e for e in group.members if not e.is_of(pick) and not _is_mandatory(e)]
        default = default_of(group)
        if default and default.is_of(pick):
            return None
        usual = [e for e in others if (default and e.is_of(default)) or _comes_by_itself(e)]
        if is_full and not usual:
            usual = [each for each in others if each.amount > 1]
        if usual:
            return max(usual, key=lambda each: each.amount)
        if default and size + more < least:
            return default
    return None


def _comes_by_itself(pick: Pick) -> bool:
    return pick.made_up or not _stands_in(pick)


def _stands_in(pick: Pick) -> bool:
    return not (pick.entry.starts_taken or own_bounds(pick).least)


def _is_mandatory(pick: Pick) -> bool:
    return _fewest(pick) == own_bounds(pick).most


def _fewest(pick: Pick) -> int:
    """A minimum that the data changes often falls as the alternatives are taken."""
    steady = (t for t in counts_of(pick) if t.constraint.id not in pick.entry.modifiers)
    return bounds_in(t for t in steady if t.scope is pick.owner).least
