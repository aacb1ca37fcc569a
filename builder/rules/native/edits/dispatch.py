"""Hands an Edit to the function that makes it."""

from typing import assert_never

from builder.documents import text_edits
from builder.documents.text_edits import Edited
from builder.model.edits import Action, Edit, Fix
from builder.rules.native.edits import defaults, entries, loadout, settings
from builder.rules.native.edits.cursor import Cursor


def make(edit: Edit, cursor: Cursor) -> Edited:
    key, value = edit.key, edit.value
    match edit.action:
        case Action.SET_HEADING:
            return settings.heading(cursor, key, value)
        case Action.SET_LIMIT:
            return settings.limit(cursor, key, value)
        case Action.SET_RULING:
            return settings.ruling(cursor, key, value)
        case Action.SET_PRINT_OPTION:
            return settings.layout(cursor, key, value)
        case Action.ADD:
            return entries.add(cursor, key)
        case Action.ADD_ENTRIES:
            return entries.add_all(cursor, value)
        case Action.COPY:
            return text_edits.copy(cursor.splicer, cursor.at)
        case Action.REMOVE:
            return text_edits.remove(cursor.splicer, cursor.at)
        case Action.SHIFT:
            return entries.shift(cursor, key)
        case Action.MOVE:
            return entries.move(cursor, cursor.list_file.address_of(value))
        case Action.ENCLOSE:
            return entries.enclose(cursor, key)
        case Action.SET_FIELD:
            return loadout.field(cursor, key, value)
        case Action.TOGGLE | Action.TAKE_ANOTHER if not cursor.at:
            return settings.army_choice(cursor, key, value, edit.action is Action.TAKE_ANOTHER)
        case Action.WRITE_IN if not cursor.at:
            return settings.army_text(cursor, key, value)
        case Action.TOGGLE:
            return loadout.toggle(cursor, key, value)
        case Action.TAKE_ANOTHER:
            return loadout.toggle(cursor, key, value, again=True)
        case Action.WRITE_IN:
            return loadout.free_text(cursor, key, value)
        case Action.ENTER_STAT:
            return loadout.stat(cursor, key, value)
        case Action.TOGGLE_DEFAULT:
            return defaults.toggle(cursor, key, value)
        case Action.SET_DEFAULT:
            return defaults.write(cursor, key, value)
        case Action.ERASE:
            return text_edits.erase(cursor.splicer, cursor.at, key)
        case Action.CORRECT:
            assert isinstance(edit, Fix)
            return loadout.correct(cursor, edit)
        case Action.ADD_FORCE | Action.SPLIT | Action.JOIN | Action.SET_COUNT | Action.UPDATE:
            raise LookupError(edit.action)
    assert_never(edit.action)
