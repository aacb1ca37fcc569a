"""The entries that could be added to a list: the catalog's units, and copies of its own."""

import json
import math
from collections.abc import Iterable, Iterator, Set
from itertools import chain, islice, product, zip_longest

from builder.model.entries import EntryData, times
from builder.model.force import Force
from builder.model.unit import Unit
from builder.rules.native.catalog.catalog import Catalog
from builder.rules.native.catalog.definitions import SlotDef, TypeDef

_LOADOUTS = 40  # of one type


def recruits(catalog: Catalog, force: Force, owned: Iterable[Unit] = ()) -> list[EntryData]:
    """The likeliest first, so that a caller with little time can stop early."""
    faction = force.faction_id
    types = [type_ for type_ in catalog.types.values() if type_.is_open_to(faction)]
    models = [type_ for type_ in types if not type_.group]
    own = [copy_of(unit) for unit in force.walk() if unit.address and unit.type]
    lent = [
        {**entry, **_gear_of(line, standard=False)}
        for line in owned
        for entry in islice(_loadouts(catalog, catalog.types[line.type], faction), _LOADOUTS // 2)
    ]
    by_type = [
        islice(_loadouts(catalog, t, faction), _LOADOUTS) for t in models if t.can_be_in(None)
    ]
    grouped = [_in_groups(catalog, t, types, faction) for t in models if not t.can_be_in(None)]
    sized = [islice(_sizes(catalog, t, faction), _LOADOUTS) for t in models if t.can_be_in(None)]
    mixed = filter(None, chain.from_iterable(zip_longest(own, lent, *by_type, *sized, *grouped)))
    return list({json.dumps(entry, sort_keys=True): entry for entry in mixed}.values())


def first_loadout(catalog: Catalog, type_: TypeDef, faction: str) -> EntryData:
    return next(_loadouts(catalog, type_, faction), {"type": type_.name})


def first_army_choices(catalog: Catalog, faction: str) -> EntryData:
    """For each that must be made and has no default."""
    slots = (catalog.slots[id_] for id_ in catalog.army)
    needed = (slot for slot in slots if slot.min and not slot.default)
    return dict(first for s in needed for first in _fillings({faction}, s, faction)[:1])


def copy_of(unit: Unit) -> EntryData:
    """One more of a unit, which needs no `defaults` from the groups around it.

    A name that only one unit has is a person's, and is not handed on.
    """
    entry: EntryData = {"name": unit.name} if unit.count > 1 and unit.name != unit.type_name else {}
    entry |= {"type": unit.type_name, **_gear_of(unit, standard=True)}
    if unit.written.stats:
        entry["stats"] = dict(unit.written.stats)
    if unit.units:
        entry["units"] = [times(copy_of(member), member.count) for member in unit.units]
    return entry


def _gear_of(unit: Unit, standard: bool) -> EntryData:
    return {
        slot: names[0] if len(names) == 1 else list(names)
        for slot, names in unit.written.slots.items()
        if standard or slot not in unit.written.standard
    }


def _loadouts(catalog: Catalog, type_: TypeDef, faction: str) -> Iterator[EntryData]:
    """Each way to meet its needs, and then those again with one option more."""
    slots = [catalog.slots[id_] for id_ in type_.slots if catalog.slots[id_].choices]
    weapon = catalog.attack.weapon if catalog.attack else ""
    needed = [slot for slot in slots if (slot.min or slot.id == weapon) and not slot.default]
    fillings = islice(
        product(*(_fillings(type_.marks, slot, faction) for slot in needed)), _LOADOUTS
    )
    plain = [{"type": type_.name, **dict(filling)} for filling in fillings]
    yield from plain
    options = [_fillings(type_.marks, slot, faction) for slot in slots if slot not in needed]
    extras = filter(None, chain.from_iterable(zip_longest(*options)))
    for index, (slot, choice) in enumerate(extras if plain else ()):
        yield {**plain[index % len(plain)], slot: choice}


def _sizes(catalog: Catalog, type_: TypeDef, faction: str) -> Iterator[EntryData]:
    """For a unit whose size the player picks: the largest and the smallest, and then inwards."""
    if stat := catalog.size_stat(type_):
        least = math.ceil(stat.min or 1)
        sizes = range(least, int(stat.max or least + _LOADOUTS // 2) + 1)
        plain = first_loadout(catalog, type_, faction)
        for size in chain.from_iterable(zip(reversed(sizes), sizes, strict=True)):
            yield {**plain, "stats": {stat.id: str(size)}}


def _fillings(marks: Set[str], slot: SlotDef, faction: str) -> list[tuple[str, str | list[str]]]:
    plain = [c for c in slot.choices.values() if not c.stacks and c.id not in slot.default]
    open_ = [
        c
        for c in plain
        if c.is_open_to(faction) and marks >= set(c.requires) and marks.isdisjoint(c.excludes)
    ]
    names = [choice.name for choice in sorted(open_, key=lambda choice: bool(choice.factions))]
    if slot.min < 2:
        return [(slot.id, name) for name in names]
    return [(slot.id, (names * slot.min)[at : at + slot.min]) for at in range(len(names))]


def _in_groups(
    catalog: Catalog, member: TypeDef, types: list[TypeDef], faction: str
) -> Iterator[EntryData]:
    """For a type that cannot stand alone: groups of it, each with whoever the group must have."""
    for group in (t for t in types if t.can_be_in(None) and member.can_be_in(t)):
        staff = [
            times(first_loadout(catalog, fitting[0], faction), int(limit.min.number))
            for limit in catalog.limits.values()
            if limit.min and limit.scope in {"group", *group.marks} and not limit.min.is_share
            if member.marks.isdisjoint(limit.of)
            if (fitting := [t for t in types if t.marks.intersection(limit.of)])
        ]
        for loadout, count in product(
            islice(_loadouts(catalog, member, faction), 3), (4, 3, 2, 1, 5)
        ):
            yield {"type": group.name, "units": [*staff, times(loadout, count)]}
