"""Makes each Edit as a change to the list's text. LookupError means that it names nothing."""

import json
from collections.abc import Iterable

from builder.documents import moves, text_edits
from builder.documents.print_options import worth_keeping
from builder.documents.splicer import path_to
from builder.documents.text_edits import Edited
from builder.model.edits import WHOLE_LIST, Action, Edit, Fix, Identity
from builder.model.values import typed
from builder.rules.bsdata.building import option_edits
from builder.rules.bsdata.building.cursor import Cursor
from builder.rules.bsdata.building.joining import joined, with_joins_kept
from builder.rules.bsdata.building.resizing import resized
from builder.rules.bsdata.data.entries import Child
from builder.rules.bsdata.engine.battle_size import size_chosen
from builder.rules.bsdata.game import budgets_of, main_currency
from builder.rules.bsdata.lists.factions import faction_named
from builder.rules.bsdata.lists.names import force_among
from builder.rules.bsdata.lists.offers import first_force, new_army
from builder.rules.bsdata.lists.outline import pick_at
from builder.rules.bsdata.lists.resolve import Resolved
from builder.rules.bsdata.lists.spelling import choice_of, data_of
from builder.rules.unfielded import FIELDED

_ONLY_ONE_HAS = ("id", "joins")


def applied(edit: Edit, before: Resolved) -> tuple[Resolved, Identity]:
    """With the entry to show afterwards."""
    cursor = Cursor(before, before.outline.lines[edit.unit])
    if cursor.line.address and edit.action not in (Action.ADD, Action.ADD_FORCE):
        cursor = cursor.written_down()
    edited = _made(edit, cursor)
    if edited.splicer.text == before.list_file.document.text:
        return before, edit.unit
    after = cursor.after(edited._replace(splicer=cursor.pinned(edited.splicer)))
    if edit.action in (Action.TOGGLE, Action.SET_COUNT):
        after = (
            _with_limit_following(cursor, after) if cursor.line.is_force else resized(cursor, after)
        )
    shown = after.line
    if shown.is_army_wide:
        shown = after.resolved.outline.at(shown.address[:-1])
    if edit.action is Action.JOIN:
        return after.resolved, shown.identity
    return with_joins_kept(before, after.resolved), shown.identity


def _made(edit: Edit, cursor: Cursor) -> Edited:
    key, value, splicer, at = edit.key, edit.value, cursor.splicer, cursor.line.address
    match edit.action:
        case Action.SET_HEADING:
            return _heading(cursor, key, value)
        case Action.SET_LIMIT:
            return _limit(cursor, key, value)
        case Action.SET_PRINT_OPTION:
            kept = worth_keeping(key, value, splicer.document.file)
            return Edited(text_edits.put_row(splicer, (), "print", key, kept), at)
        case Action.ADD:
            return _add(cursor.force, key)
        case Action.ADD_FORCE:
            return _add_force(cursor.force, key, value)
        case Action.ADD_ENTRIES:
            edited = Edited(splicer, at)
            for entry in json.loads(value):
                edited = text_edits.append(edited.splicer, (), entry)
            return edited._replace(moves=moves.unmoved)
        case Action.COPY:
            return text_edits.copy(splicer, at, _ONLY_ONE_HAS)
        case Action.SPLIT:
            return option_edits.split(cursor, key) if key else _split(cursor)
        case Action.REMOVE:
            return _remove(cursor)
        case Action.SHIFT:
            return text_edits.shift(splicer, at, cursor.siblings, key)
        case Action.MOVE:
            return _move(cursor, value)
        case Action.JOIN:
            lines = cursor.resolved.outline.lines
            return Edited(joined(cursor, lines[value] if value else None), at)
        case Action.SET_FIELD:
            return _field(cursor, key, value)
        case Action.TOGGLE:
            return option_edits.toggle(cursor, value)
        case Action.SET_COUNT:
            return option_edits.count(cursor, key, value)
        case Action.ERASE if edit.unit != WHOLE_LIST:
            return option_edits.erase(cursor, key)
        case Action.ERASE:
            return text_edits.erase(splicer, at, key)
        case Action.CORRECT:
            assert isinstance(edit, Fix)
            return Edited(splicer.put((), key, edit.values[0]).put((), edit.old, None), at)
    raise LookupError(edit.action)


def _heading(cursor: Cursor, key: str, value: str) -> Edited:
    if key not in ("name", "player", "faction", "force"):
        raise LookupError(key)
    splicer, resolved = cursor.splicer.put((), key, value or None), cursor.resolved
    if key == "faction" and (named := resolved.muster.choices.force):
        book = resolved.system.book(faction_named(resolved.system, value))
        if not force_among(new_army(book, ""), book.forces, named.text):
            splicer = splicer.put((), "force", first_force(book) or None)
    return Edited(splicer, cursor.line.address)


def _limit(cursor: Cursor, currency: str, value: str) -> Edited:
    splicer, types = cursor.splicer, cursor.resolved.book.cost_types
    if currency not in (each.name for each in types.values()):
        raise LookupError(currency)
    own = splicer.document.root.get("limit")
    if own and own.pairs:
        return Edited(text_edits.put_row(splicer, (), "limit", currency, value, [currency]), ())
    budgets, _ = budgets_of(cursor.resolved.muster.choices.heading.limits, types, "")
    limits = {name: typed(budget.amount) for name, budget in budgets.items() if budget}
    limits = {name: amount for name, amount in (limits | {currency: value}).items() if amount}
    main = main_currency(types.values())
    return Edited(
        splicer.put((), "limit", limits[main] if list(limits) == [main] else limits or None), ()
    )


def _with_limit_following(before: Cursor, after: Cursor) -> Cursor:
    """A battle size sets the limit, unless the player has typed another."""
    was, now = (size_chosen(each.resolved.muster.army) for each in (before, after))
    if not now or now == was:
        return after
    currency = main_currency(after.resolved.book.cost_types.values())
    if not currency or after.resolved.force.limits.get(currency) not in (None, was):
        return after
    return after.after(_limit(after, currency, str(now))._replace(selected=after.line.address))


def _add(force: Cursor, key: str) -> Edited:
    """A key of several steps adds a unit together with one of its options."""
    unit, _, option = key.partition("-")
    offer = force.pick.offer_at(pick_at(force.pick, unit).route)
    added = text_edits.append(force.splicer, force.line.address, data_of(choice_of(offer)))
    if not option:
        return added
    return option_edits.count(force.after(added), option, "1")._replace(moves=added.moves)


def _add_force(home: Cursor, id_: str, faction: str) -> Edited:
    """Inside the nearest force that offers it, and failing that beside them all."""
    outline, line = home.resolved.outline, home.line
    while line.address and not (line.pick and _offered(line.pick.entry.forces, id_)):
        line = outline.at(line.address[:-1])
    nested = _offered(line.pick.entry.forces, id_) if line.pick else None
    child = nested or _offered(home.resolved.book.forces, id_)
    if child is None:
        raise LookupError(id_)
    holder = line.pick if nested and line.pick else home.resolved.muster.army
    offered = line.pick.entry.forces if nested and line.pick else home.resolved.book.forces
    name = child.entry.name
    is_clear = name and (force_among(holder, offered, name) == child or faction)
    entry = {"type": name or "Force", "ref": "" if is_clear else id_, "faction": faction}
    said = {key: value for key, value in entry.items() if value}
    return text_edits.append(home.splicer, line.address, {**said, "units": []})


def _offered(forces: Iterable[Child], id_: str) -> Child | None:
    return next((child for child in forces if child.entry.id == id_), None)


def _split(cursor: Cursor) -> Edited:
    at, path = cursor.line.address, path_to(cursor.line.address)
    rest = _field(cursor, "count", str(max(len(cursor.line.picks) - 1, 1))).splicer
    copied = text_edits.copy(rest, at, _ONLY_ONE_HAS)
    if copied.splicer.node(path).pairs is None:
        return copied
    return copied._replace(splicer=copied.splicer.put(path_to(copied.selected), "count", None))


def _remove(cursor: Cursor) -> Edited:
    at = cursor.line.address
    above = [each for each in cursor.siblings if each < at]
    return text_edits.remove(cursor.splicer, at)._replace(selected=above[-1] if above else at[:-1])


def _move(cursor: Cursor, group: Identity) -> Edited:
    at, home = cursor.line.address, cursor.resolved.outline.lines[group]
    if not home.is_force:
        raise LookupError(group)
    if moves.is_within(home.address, at) or home.address == at[:-1]:
        return Edited(cursor.splicer, at)
    return text_edits.move(cursor.splicer, at, home.address)


def _field(cursor: Cursor, key: str, value: str) -> Edited:
    line = cursor.line
    own = "faction" if line.is_force else "image"
    if not line.address or key not in ("name", "count", "notes", FIELDED, own):
        raise LookupError(key)
    is_usual = not value or (key, value) == ("count", "1")
    splicer = cursor.with_keys().put(path_to(line.address), key, None if is_usual else value)
    return Edited(splicer, line.address)
