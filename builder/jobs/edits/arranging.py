"""Adding, copying, moving and removing entries."""

import json
from dataclasses import replace
from typing import Any

from builder.analysis.recruits import first_loadout
from builder.jobs.edits.equipping import fill_slot
from builder.jobs.edits.spot import Edited, Spot, address_from
from builder.model.words import fold
from builder.schema.editing import path_to


def add(spot: Spot, type_id: str, _: str) -> Edited:
    """Into the nearest entry that can hold it, starting with the selected one."""
    catalog = spot.catalog
    type_ = catalog.types[type_id]
    while spot.at and not type_.can_be_in(catalog.types.get(spot.unit.type)):
        spot = spot.to(spot.at[:-1])
    defaulted = spot.defaulted()
    entry = {key: v for key, v in first_loadout(catalog, type_).items() if key not in defaulted}
    return _append(spot, entry if len(entry) > 1 else type_.name)


def add_all(spot: Spot, _: str, entries: str) -> Edited:
    """`entries` is JSON, as a way to fill the list gives them."""
    edited = Edited(spot.editor, spot.at)
    for entry in json.loads(entries):
        edited = _append(replace(spot, editor=edited.editor, at=()), entry)
    return edited


def copy(spot: Spot, *_: str) -> Edited:
    parent, index = spot.at[:-1], spot.at[-1]
    data = _without_ids(spot.editor.node(spot.path).plain())
    return Edited(spot.editor.insert(path_to(parent), index + 1, data), (*parent, index + 1))


def remove(spot: Spot, *_: str) -> Edited:
    parent, index = spot.at[:-1], spot.at[-1]
    return Edited(spot.editor.remove(spot.path), (*parent, index - 1) if index else parent)


def shift(spot: Spot, direction: str, _: str) -> Edited:
    """Swaps it with the entry above or below."""
    members = spot.to(spot.at[:-1]).unit.units if spot.at[:-1] else spot.force.units
    position = [unit.address for unit in members].index(spot.at) + {"up": -1, "down": 1}[direction]
    if not 0 <= position < len(members):
        return Edited(spot.editor, spot.at)
    other = members[position].address
    return Edited(spot.editor.swap(spot.path, other[-1]), other)


def move(spot: Spot, _: str, destination: str) -> Edited:
    """To the end of another group, with its comments and with the gear that it had."""
    home, at = address_from(destination), spot.at
    if home[: len(at)] == at or home == at[:-1]:
        return Edited(spot.editor, at)
    editor, landed = _append(spot.to(home), spot.editor.node(spot.path).plain())
    editor = editor.laid_out_like(path_to(landed), spot.path).remove(spot.path)
    depth = len(at) - 1
    if landed[:depth] == at[:-1] and landed[depth:] > at[depth:]:
        landed = (*landed[:depth], landed[depth] - 1, *landed[depth + 1 :])
    return Edited(_as_before(spot, spot.after(editor).to(landed)).editor, landed)


def _as_before(old: Spot, new: Spot) -> Spot:
    """Writes out whatever the `defaults` of another group would have changed."""
    for before, after in list(zip(old.unit.walk(), new.unit.walk(), strict=True)):
        was, now = before.written, after.written
        new = new.to(after.address)
        for slot in {**was.slots, **now.slots}:
            if was.slots.get(slot) != now.slots.get(slot):
                new = new.after(fill_slot(new, slot, was.slots.get(slot, ())).editor)
        for stat in {**was.stats, **now.stats}:
            if was.stats.get(stat) != now.stats.get(stat):
                row = new.catalog.stats[stat], was.stats.get(stat, "none")
                new = new.after(new.put_row("stats", *row).editor)
    return new


def _append(group: Spot, entry: Any) -> Edited:
    editor = group.with_keys()
    units = editor.node(group.path).get("units")
    index = 0 if units is None else 1 if units.text else len(units.items or ())
    return Edited(editor.insert(group.path, index, entry), (*group.at, index))


def _without_ids(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _without_ids(value) for key, value in data.items() if fold(key) != "id"}
    return [_without_ids(item) for item in data] if isinstance(data, list) else data
