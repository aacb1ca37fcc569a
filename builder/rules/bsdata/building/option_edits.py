"""Changes to the options of a unit, and to the choices that are made for a whole army."""

from collections.abc import Callable
from itertools import takewhile

from builder.documents import text_edits
from builder.documents.erasures import spelled
from builder.documents.splicer import path_to
from builder.documents.text_edits import Edited
from builder.model import input_bounds
from builder.model.findings import Address, refusal
from builder.model.words import shorten
from builder.rules.bsdata.building.amounts import amounts_for, one_of
from builder.rules.bsdata.building.cursor import Cursor
from builder.rules.bsdata.building.loadouts import (
    with_amounts,
    with_some_apart,
    without_option,
    would_come_back,
)
from builder.rules.bsdata.engine.army import Pick
from builder.rules.bsdata.engine.limits import own_bounds
from builder.rules.bsdata.lists.outline import pick_at
from builder.rules.bsdata.lists.spelling import choice_of, data_of


def toggle(cursor: Cursor, key: str) -> Edited:
    """Where one of a group must be taken, the one that is stays."""
    pick = pick_at(cursor.pick, key)
    group = one_of(pick)
    is_needed = group and own_bounds(group).least
    return count(cursor, key, "0" if pick.amount and not is_needed else "1")


def count(cursor: Cursor, key: str, typed: str) -> Edited:
    digits = typed.strip() or "0"
    if not (digits.isdecimal() and len(digits) < 9 and int(digits) <= input_bounds.COUNT):
        message = (
            f"A count is a whole number from 0 to {input_bounds.COUNT:,}, "
            f"and “{shorten(typed)}” is not."
        )
        raise refusal("bad-value", cursor.resolved.force.file, message, "")
    pick, amount, at = pick_at(cursor.pick, key), int(digits), cursor.line.address
    if amount == pick.amount:
        return Edited(cursor.splicer, at)
    if not cursor.line.is_force:
        amounts = amounts_for(pick, amount)
        changed = with_amounts(cursor.resolved.muster, cursor.choice, cursor.pick, amounts)
        return Edited(cursor.with_options(changed), at)
    if pick.is_top:
        return _count_setting(cursor, pick, amount)
    return _in_setting(cursor, pick.top, key, lambda inner, rest: count(inner, rest, digits))


def split(cursor: Cursor, key: str) -> Edited:
    stack = pick_at(cursor.pick, key)
    if stack.amount < 2 or stack.is_top:
        return Edited(cursor.splicer, cursor.line.address)
    if cursor.line.is_force:
        return _in_setting(cursor, stack.top, key, split)
    changed = with_some_apart(cursor.resolved.muster, cursor.choice, cursor.pick, stack, 1)
    return Edited(cursor.with_options(changed), cursor.line.address)


def erase(cursor: Cursor, erasure: str) -> Edited:
    places = {spelled(each.word.place): each.word.place for each in cursor.choice.inside()}
    changed = without_option(cursor.choice, places[erasure])
    return Edited(cursor.with_options(changed), cursor.line.address)


def _in_setting(
    force: Cursor, top: Pick, key: str, change: Callable[[Cursor, str], Edited]
) -> Edited:
    """A setting has an entry of its own in the file, though it is shown with its force."""
    line, rest = force.resolved.outline.entry_of(top), key.partition("-")[2]
    if line and line.choice:
        return change(force.to(line.address), rest)._replace(selected=force.line.address)
    added = _count_setting(force, top, 1)
    inner = force.after(added._replace(selected=_place_for_a_setting(force, top)))
    return added._replace(splicer=change(inner, rest).splicer)


def _count_setting(force: Cursor, top: Pick, amount: int) -> Edited:
    at, splicer = _place_for_a_setting(force, top), force.splicer
    entry = data_of(choice_of(top, amount))
    is_written = bool(_entries_for(force, top))
    if not amount and not would_come_back(top):
        edited = text_edits.remove(splicer, at) if is_written else Edited(splicer, at)
    elif is_written:
        edited = Edited(splicer.replace(path_to(at), entry), at)
    else:
        edited = text_edits.insert(splicer, at, entry)
    return edited._replace(selected=force.line.address)


def _place_for_a_setting(force: Cursor, top: Pick) -> Address:
    """That of its entry, if it has one. Otherwise, after the settings that come first."""
    if written := _entries_for(force, top):
        return written[0]
    leading = takewhile(lambda line: line.choice and line.is_army_wide, force.line.members)
    return (*force.line.address, max((line.address[-1] + 1 for line in leading), default=0))


def _entries_for(force: Cursor, top: Pick) -> list[Address]:
    offers = force.resolved.muster.offers.items()
    return [choice.address for choice, offer in offers if offer.is_of(top)]
