"""What each option would do to a unit, found by trying it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from builder.documents.army_list import ArmyList, Entry, Setting, Word
from builder.documents.terms import Terms
from builder.model.findings import Address, Finding
from builder.model.force import Force, Stat, Unit
from builder.model.values import signed
from builder.model.words import fold
from builder.rules.native.catalog.definitions import Catalog, ChoiceDef, SlotDef
from builder.rules.native.catalog.rulebook import Rulebook
from builder.rules.native.engine.calculator import LEADER
from builder.rules.native.engine.resolve import resolve


@dataclass(frozen=True, slots=True)
class Option:
    choice: ChoiceDef
    taken: int
    changes: tuple[str, ...] = ()
    prices: tuple[str, ...] = ()
    problem: str = ""


def toggled(unit: Unit, slot: SlotDef, choice: ChoiceDef, again: bool = False) -> list[str]:
    """What the slot holds once this choice is pressed."""
    typed = unit.written.slots.get(slot.id, ())
    held = [taken for name in typed if (taken := slot.choice_by_spelling.get(fold(name)))]
    is_single = slot.most == 1 and not choice.stacks
    if choice in held and not again:
        if not (is_single and slot.min):
            held.remove(choice)
    elif is_single:
        held = [choice, *(other for other in held if other.stacks)]
    else:
        held.append(choice)
    return [each.name for each in held]


class Previews:
    def __init__(
        self, army: ArmyList, rulebook: Rulebook, terms: Terms, force: Force, unit: Unit
    ) -> None:
        self.rulebook, self.terms, self.force, self.unit = rulebook, terms, force, unit
        self.army = army = replace(army, data={})  # a trial needs no fingerprint
        if _stands_alone(rulebook.catalog):
            leaders = {
                u.address
                for u in force.walk()
                if LEADER in u.marks and u.address[:-1] == unit.address[:-1]
            }
            self.army = replace(army, units=_pruned(army.units, unit.address, leaders))
        self.before = resolve(self.army, rulebook, terms)

    def options(self, slot: SlotDef) -> Iterator[Option]:
        held = self.unit.written.slots.get(slot.id, ())
        ours = self.force.faction_id
        catalog = self.rulebook.catalog
        fixed = [catalog.choice_by_mark[mark][1] for mark in catalog.types[self.unit.type].gear]
        for choice in slot.choices.values():
            if choice.name in held:
                yield Option(choice, held.count(choice.name))
            elif any(choice is gear for gear in fixed) and not slot.repeats:
                continue
            elif not (choice.factions and ours) or ours in choice.factions:
                after = self._with(slot, toggled(self.unit, slot, choice))
                yield Option(
                    choice,
                    0,
                    tuple(self._changes(after)),
                    tuple(self._prices(after)),
                    self._problem(after),
                )

    def _with(self, slot: SlotDef, names: list[str]) -> Force:
        catalog, address = self.rulebook.catalog, self.unit.address

        def changed(entries: Sequence[Entry]) -> tuple[Entry, ...]:
            return tuple(
                change(e) if e.address == address[: len(e.address)] else e for e in entries
            )

        def change(entry: Entry) -> Entry:
            if entry.address != address:
                return replace(entry, units=changed(entry.units or ()))
            kept = (
                s for s in entry.slots if catalog.slot_by_spelling.get(fold(s.key.text)) is not slot
            )
            words = tuple(Word(name, entry.place) for name in names)
            return replace(entry, slots=(*kept, Setting(Word(slot.id, entry.place), words)))

        return resolve(
            replace(self.army, units=changed(self.army.units)), self.rulebook, self.terms
        )

    def _changes(self, after: Force) -> Iterator[str]:
        old = self.unit
        new = next(unit for unit in after.walk() if unit.address == old.address)
        was = {stat.id: stat for stat in old.stats}
        yield from filter(None, (_change(was.get(stat.id), stat) for stat in new.printed_stats))
        known = {profile.name for profile in old.profiles}
        yield from (
            f"{s.short} {s.label}"
            for p in new.profiles
            if p.name not in known
            for s in p.stats
            if s.printed
        )
        yield from (
            rule.name for rule in new.rules if rule not in old.rules and fold(rule.name) not in was
        )

    def _prices(self, after: Force) -> Iterator[str]:
        for currency in self.force.game.currencies:
            if more := after.costs.get(currency.id, 0) - self.before.costs.get(currency.id, 0):
                yield f"{signed(more)} {currency.one if abs(more) == 1 else currency.name}"

    def _problem(self, after: Force) -> str:
        old = set(map(_gist, self.before.findings))
        new = (
            f
            for f in after.findings
            if f.is_error and f.code != "over-limit" and _gist(f) not in old
        )
        if finding := next(new, None):
            return finding.message
        for currency in (c for c in self.force.currencies if c.id in self.force.limits):
            more = after.costs[currency.id] - self.before.costs[currency.id]
            over = self.force.costs[currency.id] + more - self.force.limits[currency.id]
            if more > 0 and over > 0:
                return f"That goes {currency.amount(over)} over the limit."
        return ""


def _gist(finding: Finding) -> tuple[Address | None, str]:
    """A finding that has only changed its numbers is not a new one."""
    return finding.address, re.sub(r"[\d.]+", "", finding.message)


def _change(old: Stat | None, new: Stat) -> str:
    if old and old.value == new.value:
        return ""
    is_plain = isinstance(new.value, int | Fraction) and not new.text.endswith("+")
    if (
        old
        and is_plain
        and isinstance(old.value, int | Fraction)
        and isinstance(new.value, int | Fraction)
    ):
        return f"{signed(new.value - old.value)} {new.name}"
    return f"{new.name} {new.label}"


def _stands_alone(catalog: Catalog) -> bool:
    """Whether a unit's options can be tried without the rest of the force, which is quick."""
    types = {mark for type_ in catalog.types.values() for mark in type_.marks}
    wide = [limit for limit in catalog.limits.values() if limit.scope != "entry"]
    shares = any(b and b.is_share for limit in wide for b in (limit.min, limit.max))
    formulas = [
        amount
        for type_ in catalog.types.values()
        for amount in (*type_.cost.values(), *type_.cost_per_model.values())
        if type_.group
    ]
    reads_parent = any(owner == "parent" for f in catalog.formulas for owner, _ in f.reads)
    return not (shares or formulas or reads_parent) and all(
        types.issuperset(limit.of) for limit in wide
    )


def _pruned(entries: Sequence[Entry], address: Address, also: set[Address]) -> tuple[Entry, ...]:
    kept = []
    for entry in entries:
        if entry.address == address or entry.address in also:
            kept.append(entry)
        elif entry.address == address[: len(entry.address)]:
            kept.append(replace(entry, units=_pruned(entry.units or (), address, also)))
    return tuple(kept)
