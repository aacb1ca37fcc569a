"""Entries that stay on a list without being fielded, in any kind of game.

Such a list is worked out twice. The game is played with the force that lacks them, so no rule can
count them. The force that has them only says what they are.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from builder.documents.army_list import Word
from builder.documents.moves import is_within
from builder.model.findings import MISTYPED, Address, Finding, Hint, in_order
from builder.model.force import Force
from builder.model.unit import Unit
from builder.model.values import TRUTH
from builder.model.words import shorten

FIELDED = "fielded"


def is_fielded(typed: Word, address: Address, findings: list[Finding]) -> bool:
    if typed.text.lower() not in TRUTH:
        message = f"“{FIELDED}” is true or false, and “{shorten(typed.text)}” is neither."
        hint = Hint(f"Write {FIELDED}: false, or remove it.", "Press Leave out, or Field it.")
        findings.append(Finding("bad-value", typed.place, message, hint, address=address))
    return TRUTH.get(typed.text.lower(), True)


def with_unfielded(fielded: Force, everyone: Force, unfielded: Collection[Address]) -> Force:
    """A word that is mistyped in one of them is still an error."""

    def merged(units: Sequence[Unit], with_them: Sequence[Unit]) -> tuple[Unit, ...]:
        inside = {unit.address: unit.units for unit in with_them}
        kept = (
            replace(unit, units=merged(unit.units, inside.get(unit.address, ())))
            for unit in units
            if unit.address not in unfielded
        )
        others = (_as_unfielded(unit) for unit in with_them if unit.address in unfielded)
        return tuple(sorted((*kept, *others), key=lambda unit: unit.address))

    findings = in_order([*fielded.findings, *_mistakes_in(everyone, unfielded)])
    return replace(fielded, entries=merged(fielded.outline, everyone.outline), findings=findings)


def _as_unfielded(unit: Unit) -> Unit:
    return replace(
        unit,
        is_fielded=False,
        costs=dict.fromkeys(unit.costs, 0),
        unpriced=frozenset(),
        units=tuple(map(_as_unfielded, unit.units)),
    )


def _mistakes_in(force: Force, entries: Collection[Address]) -> Iterator[Finding]:
    for finding in (each for each in force.findings if each.code in MISTYPED):
        if any(is_within(finding.address or (), entry) for entry in entries):
            yield finding
