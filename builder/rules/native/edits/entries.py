"""Adding, copying, moving and removing entries."""

import json
from dataclasses import replace
from typing import Any

from builder.documents import moves, text_edits
from builder.documents.splicer import path_to
from builder.documents.text_edits import Edited
from builder.model.entries import EntryData
from builder.model.findings import Address
from builder.rules.native.catalog.definitions import TypeDef
from builder.rules.native.edits.cursor import Cursor
from builder.rules.native.edits.loadout import fill_slot
from builder.rules.native.recruits import first_loadout


def add(cursor: Cursor, type_id: str) -> Edited:
    """Into the nearest entry that can hold it, starting with the selected one."""
    catalog = cursor.catalog
    type_ = catalog.types[type_id]
    while cursor.at and not type_.can_be_in(catalog.types.get(cursor.unit.type)):
        cursor = cursor.to(cursor.at[:-1])
    entry = _recruit(cursor, type_)
    return _append(cursor, entry if len(entry) > 1 else type_.name)


def enclose(cursor: Cursor, type_id: str) -> Edited:
    """In a new group, which takes its place."""
    parent, index = cursor.at[:-1], cursor.at[-1]
    group = {**_recruit(cursor.to(parent), cursor.catalog.types[type_id]), "units": []}
    splicer, made = cursor.splicer.insert(path_to(parent), index, group), moves.insertion(cursor.at)
    moved = move(cursor.after(splicer).to((*parent, index + 1)), cursor.at)
    return moved._replace(moves=lambda address: moved.moves(made(address) or ()))


def add_all(cursor: Cursor, entries: str) -> Edited:
    """`entries` is JSON, as a way to fill the list gives them."""
    edited = Edited(cursor.splicer, cursor.at)
    for entry in json.loads(entries):
        edited = _append(replace(cursor, splicer=edited.splicer, at=()), entry)
    return edited


def shift(cursor: Cursor, direction: str) -> Edited:
    """Swaps it with the entry above or below."""
    members = cursor.to(cursor.at[:-1]).unit.units if cursor.at[:-1] else cursor.force.outline
    siblings = [unit.address for unit in members]
    return text_edits.shift(cursor.splicer, cursor.at, siblings, direction)


def move(cursor: Cursor, home: Address) -> Edited:
    """To the end of another group, with its comments and with the gear that it had."""
    at = cursor.at
    if moves.is_within(home, at) or home == at[:-1]:
        return Edited(cursor.splicer, at)
    splicer, landed, transfer = text_edits.move(cursor.to(home).with_keys(), at, home)
    return Edited(_as_before(cursor, cursor.after(splicer).to(landed)).splicer, landed, transfer)


def _recruit(group: Cursor, type_: TypeDef) -> EntryData:
    """With a first choice only where the player's own will replace it, and not join it."""
    slots, defaulted = group.catalog.slots, group.defaulted()
    loadout = first_loadout(group.catalog, type_, group.force.faction_id)
    return {
        key: value
        for key, value in loadout.items()
        if key == "type" or (key not in defaulted and slots[key].most == 1)
    }


def _as_before(old: Cursor, new: Cursor) -> Cursor:
    """Writes out whatever the `defaults` of another group would have changed."""
    for before, after in list(zip(old.unit.walk(), new.unit.walk(), strict=True)):
        was, now = before.written, after.written
        new = new.to(after.address)
        for slot in {**was.slots, **now.slots}:
            if was.slots.get(slot) != now.slots.get(slot):
                new = new.after(fill_slot(new, slot, was.slots.get(slot, ())).splicer)
        for stat in {**was.stats, **now.stats}:
            if was.stats.get(stat) != now.stats.get(stat):
                row = new.catalog.stats[stat], was.stats.get(stat, "none")
                new = new.after(new.put_row("stats", *row).splicer)
    return new


def _append(group: Cursor, entry: Any) -> Edited:
    return text_edits.append(group.with_keys(), group.at, entry)
