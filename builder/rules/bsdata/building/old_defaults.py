"""Keeps what an older version of the data gave unasked, since those are the player's models."""

from builder.model.edits import Action, Edit
from builder.model.words import fold
from builder.rules.bsdata.building.edits import applied
from builder.rules.bsdata.engine.army import Pick
from builder.rules.bsdata.engine.menus import is_shown
from builder.rules.bsdata.lists.outline import Line, key_to
from builder.rules.bsdata.lists.resolve import Resolved

_MOST_TRIED = 60  # each works the whole list out again


def with_defaults_kept(old: Resolved, new: Resolved) -> Resolved:
    """Each is written into the list where it is still on offer, and breaks no rule."""
    lines = (line for line in old.outline.lines.values() if line.pick and not line.is_force)
    given = [(line, each) for line in lines for each in line.picks[0].inside() if each.made_up]
    tried = 0
    for line, had in given:
        if tried < _MOST_TRIED and (edit := _to_keep(had, line, new)):
            tried, kept = tried + 1, applied(edit, new)[0]
            new = kept if _errors(kept) <= _errors(new) else new
    return new


def _to_keep(had: Pick, line: Line, new: Resolved) -> Edit | None:
    same = new.outline.lines.get(line.identity)
    if not (same and same.pick and (now := _counterpart(had, same.pick))):
        return None
    if _all_of(now) >= _all_of(had) or not is_shown(now):
        return None
    amount = now.amount + _all_of(had) - _all_of(now)
    return Edit(Action.SET_COUNT, same.identity, key_to(now, same.pick), str(amount))


def _counterpart(had: Pick, top: Pick) -> Pick | None:
    """What is taken or on offer in its place, by its id or else by its name. Where models are in
    several stacks, there is no telling whose gear it was."""
    if had.is_top or not had.owner:
        return top
    owner = _counterpart(had.owner, top)
    if not (owner and owner.amount) or _all_of(owner) != owner.amount:
        return None
    by_id = owner.entry.routes_by_id.get(had.entry.id)
    routes = by_id or owner.entry.routes_by_name.get(fold(had.entry.name), [])
    return owner.member_at(routes[0]) if len(routes) == 1 else None


def _all_of(pick: Pick) -> int:
    return sum(int(each.amount) for each in ([pick] if pick.is_top else pick.stacks()))


def _errors(resolved: Resolved) -> int:
    """A dearer list may pass its limit, which is the player's to settle."""
    return sum(f.is_error and f.code != "over-limit" for f in resolved.force.findings)
