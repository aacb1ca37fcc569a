"""Writes who leads whom, and keeps it true as units come, go and are renamed."""

from itertools import count

from builder.documents.splicer import Splicer, path_to
from builder.documents.text_edits import Edited
from builder.model.words import fold, slug
from builder.rules.bsdata.building.cursor import Cursor
from builder.rules.bsdata.engine.looks import shown_name
from builder.rules.bsdata.lists.outline import Line
from builder.rules.bsdata.lists.resolve import Resolved


def joined(leader: Cursor, unit: Line | None) -> Splicer:
    """By the unit's id or its name. One that has no name of its own is given an id."""
    path = path_to(leader.line.address)
    if unit is None:
        return leader.with_keys().put(path, "joins", None)
    led = Cursor(leader.resolved, unit)
    if unit.is_force or unit is leader.line:
        raise LookupError(unit.identity)
    name = led.choice.id or led.choice.name or led.pick.entry.name
    others = _names_beside(leader.resolved, unit)
    if led.choice.id or fold(name) not in others:
        return leader.with_keys().put(path, "joins", name)
    ids = (f"{slug(name) or 'unit'}-{number}" for number in count(1))
    id_ = next(each for each in ids if fold(each) not in others)
    splicer = led.with_keys().put(path_to(unit.address), "id", id_)
    return leader.with_keys(splicer).put(path, "joins", id_)


def with_joins_kept(before: Resolved, after: Resolved) -> Resolved:
    for leader, unit in _joins_in(before).items():
        lines = after.outline.lines
        if leader in lines and _joins_in(after).get(leader) != unit:
            led = lines.get(unit)
            if led is None or (led.pick and lines[leader].pick):
                cursor = Cursor(after, lines[leader])
                after = cursor.after(Edited(joined(cursor, led), ())).resolved
    return after


def _joins_in(resolved: Resolved) -> dict[str, str]:
    """By identities."""
    outline = resolved.outline
    return {
        line.identity: unit.identity
        for line in outline.lines.values()
        if line.pick and line.pick.joins and (unit := outline.entry_of(line.pick.joins))
    }


def _names_beside(resolved: Resolved, unit: Line) -> set[str]:
    """Folded: all that any other unit answers to."""
    tops = (top for force in resolved.muster.army.all_forces() for top in force.members)
    others = [top for top in tops if top is not unit.pick]
    labels = (text for top in others if top.label for text in (top.label.id, top.label.name))
    names = (text for top in others for text in (top.entry.name, shown_name(top)))
    return set(map(fold, (*labels, *names)))
