"""What each option would do to a unit, found by trying it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from builder.documents.army_list import ArmyList, Entry, Setting, Word
from builder.documents.moves import is_within
from builder.documents.terms import Terms
from builder.model.findings import Address, Finding
from builder.model.force import Force
from builder.model.form import Preview
from builder.model.stats import Stat
from builder.model.unit import Unit
from builder.model.values import Number, signed
from builder.model.words import fold
from builder.rules.native.catalog.catalog import Catalog
from builder.rules.native.catalog.definitions import SlotDef
from builder.rules.native.catalog.rulebook import Rulebook
from builder.rules.native.edits.loadout import toggled
from builder.rules.native.engine.resolve import resolve
from builder.rules.native.forms import offered, option_id, takes_another


def previews(
    army: ArmyList, rulebook: Rulebook, terms: Terms, force: Force, unit: Unit
) -> dict[str, Preview]:
    """Each trial is of the whole list, since any limit or formula may reach any other unit."""
    catalog = rulebook.catalog
    army = replace(army, data={})  # a trial needs no fingerprint
    found = {}
    slots = catalog.types[unit.type].slots if unit.type else ()
    for slot in (catalog.slots[id_] for id_ in slots):
        for choice, taken in offered(catalog, force, unit, slot):
            again = taken > 0
            if again and not takes_another(unit, slot):
                continue
            names = toggled(unit, slot, choice, again)
            units = _equipped(catalog, army.units, unit.address, slot, names)
            after = resolve(replace(army, units=units), rulebook, terms)
            found[option_id(slot, choice, again)] = Preview(
                tuple(_changes(unit, after.unit_at(unit.address) or unit)),
                tuple(_prices(force, after)),
                _problem(force, after),
            )
    return found


def _equipped(
    catalog: Catalog, entries: Sequence[Entry], at: Address, slot: SlotDef, names: Sequence[str]
) -> tuple[Entry, ...]:
    """The entries, where the one at an address has just these choices in a slot."""

    def changed(entry: Entry) -> Entry:
        if entry.address != at:
            return replace(entry, units=_equipped(catalog, entry.units or (), at, slot, names))
        kept = (
            s for s in entry.slots if catalog.slot_by_spelling.get(fold(s.key.text)) is not slot
        )
        words = tuple(Word(name, entry.place) for name in names)
        return replace(entry, slots=(*kept, Setting(Word(slot.id, entry.place), words)))

    return tuple(changed(entry) if is_within(at, entry.address) else entry for entry in entries)


def _changes(old: Unit, new: Unit) -> Iterator[str]:
    was = {stat.id: stat for stat in old.stats}
    yield from filter(None, (_change(was.get(stat.id), stat) for stat in new.printed_stats))
    known = {profile.name for profile in old.profiles}
    for profile in new.profiles:
        if profile.name not in known:
            yield from (f"{stat.short} {stat.label}" for stat in profile.stats if stat.printed)
    yield from (r.name for r in new.rules if r not in old.rules and fold(r.name) not in was)


def _prices(before: Force, after: Force) -> Iterator[str]:
    for currency in before.game.currencies:
        if more := after.costs.get(currency.id, 0) - before.costs.get(currency.id, 0):
            yield f"{signed(more)} {currency.one if abs(more) == 1 else currency.name}"


def _problem(before: Force, after: Force) -> str:
    old = set(map(_gist, before.findings))
    for finding in after.findings:
        if finding.is_error and finding.code != "over-limit" and _gist(finding) not in old:
            return finding.message
    for currency in (each for each in before.currencies if each.id in before.limits):
        cost, limit = after.costs[currency.id], before.limits[currency.id]
        if cost > max(before.costs[currency.id], limit):
            return f"That goes {currency.amount(cost - limit)} over the limit."
    return ""


def _gist(finding: Finding) -> tuple[Address | None, str]:
    """A finding that has only changed its numbers is not a new one."""
    return finding.address, re.sub(r"[\d.]+", "", finding.message)


def _change(old: Stat | None, new: Stat) -> str:
    if old and old.value == new.value:
        return ""
    is_score = new.text.endswith("+")
    if old and isinstance(old.value, Number) and isinstance(new.value, Number) and not is_score:
        return f"{signed(new.value - old.value)} {new.name}"
    return f"{new.name} {new.label}"
