"""Reads `fielded` on a list's entries."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from builder.documents.army_list import ArmyList, Entry, Word
from builder.model.findings import Address, Finding
from builder.model.words import fold
from builder.rules.native.catalog.catalog import Catalog
from builder.rules.unfielded import FIELDED, is_fielded


def can_leave_out(catalog: Catalog) -> bool:
    """A catalog may have a slot of that name, and its lists must keep their meaning."""
    return FIELDED not in catalog.slot_by_spelling


def read_fielding(army: ArmyList, catalog: Catalog) -> tuple[ArmyList, set[Address]]:
    """The list without that key, and the entries that it leaves out."""
    unfielded: set[Address] = set()
    findings: list[Finding] = []

    def read(entry: Entry) -> Entry:
        slots = tuple(each for each in entry.slots if fold(each.key.text) != FIELDED)
        for key, words in (each for each in entry.slots if each not in slots):
            typed = Word(" ".join(word.text for word in words), key.place)
            if not is_fielded(typed, entry.address, findings):
                unfielded.add(entry.address)
        return replace(entry, slots=slots, units=entry.units and tuple(map(read, entry.units)))

    if not can_leave_out(catalog) or FIELDED not in _keys_in(army.units):
        return army, unfielded
    units = tuple(map(read, army.units))
    return replace(army, units=units, findings=(*army.findings, *findings)), unfielded


def without(entries: Sequence[Entry], unfielded: set[Address]) -> tuple[Entry, ...]:
    kept = (entry for entry in entries if entry.address not in unfielded)
    return tuple(replace(e, units=without(e.units, unfielded)) if e.units else e for e in kept)


def _keys_in(entries: Sequence[Entry]) -> Iterator[str]:
    for entry in entries:
        yield from (fold(setting.key.text) for setting in entry.slots)
        yield from _keys_in(entry.units or ())
