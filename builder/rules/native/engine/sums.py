"""Applies changes to one stat in their fixed order, and keeps what each contributed."""

from collections import Counter
from fractions import Fraction
from typing import Literal, NamedTuple

from builder.model import input_bounds, values
from builder.model.stats import Part
from builder.model.values import BLANK, Value, magnitude, spell
from builder.model.words import fold
from builder.rules.native.catalog.definitions import OPERATIONS, StatDef

_RANK = {operation: index for index, operation in enumerate(OPERATIONS)}


class Change(NamedTuple):
    operation: str
    source: str
    amount: Value
    slot: str = ""  # tells apart two sources that share a name


class Worked(NamedTuple):
    value: Value
    parts: tuple[Part, ...] = ()
    change: Literal["better", "worse", ""] = ""


def spelled(stat: StatDef, value: Value) -> str:
    if isinstance(value, Fraction) and (value * 1000).denominator != 1:
        value = round(value, 1)  # a third is worked with exactly, but read as 0.3
    return spell(value) + ("+" if stat.kind == "target" and magnitude(value) is not None else "")


def work_out(stat: StatDef, source: str, start: Value, changes: list[Change]) -> Worked:
    value = base = start
    parts = [Part("+", source, spelled(stat, start))] if start else []
    for operation, name, amount, _ in _in_order(changes):
        if operation == "set":
            # The first value given to an empty stat is its base, not a change to it.
            base = base or amount
            parts.append(Part("→" if parts else "+", name, spelled(stat, amount)))
            value = amount
        elif stat.kind == "text":
            value = _with_traits(name, value, spell(amount), parts) if amount else value
        elif value is not None and amount is not None:
            value = _apply(stat, operation, name, value, amount, parts)
    for operation, bound in (("at_least", stat.min), ("at_most", stat.max)):
        value = _apply(stat, operation, "", value, bound, parts)
    size = magnitude(value)
    if size is None:
        return Worked(value, tuple(parts) if isinstance(value, str) else ())
    if values.unsigned(size) > input_bounds.NUMBER:
        raise ValueError(f"it comes to more than {input_bounds.NUMBER:,}")
    if size is value and (value := values.rounded(size, stat.round)) != size:
        parts.append(Part("→", "rounded to", spelled(stat, value)))
    before, after = magnitude(base), magnitude(value)
    if not changes or before is None or after is None or before == after:
        return Worked(value, tuple(parts))
    return Worked(
        value, tuple(parts), "better" if (after < before) == stat.low_is_better else "worse"
    )


def _with_traits(source: str, text: Value, added: str, parts: list[Part]) -> Value:
    """Each is said once."""
    had = [trait.strip() for trait in spell(text).split(",")] if text else []
    new = [t.strip() for t in added.split(",") if t.strip() and fold(t) not in map(fold, had)]
    if new:
        parts.append(Part("+", source, ", ".join(new)))
    return ", ".join([*had, *new]) or text


def _in_order(changes: list[Change]) -> list[Change]:
    if len(changes) < 2:
        return changes
    slots = Counter(source for source, _ in {(c.source, c.slot) for c in changes})
    named = (
        c._replace(source=f"{c.source} {c.slot}".strip()) if slots[c.source] > 1 else c
        for c in changes
    )
    return sorted(named, key=lambda change: _RANK[change.operation])


def _apply(
    stat: StatDef, operation: str, name: str, value: Value, amount: Value, parts: list[Part]
) -> Value:
    if operation == "multiply":
        if len(parts) > 1 and parts[-1].sign != "×":
            # Without a subtotal, `3 + 1 × 2` would read as 5.
            parts.append(Part("=", "", spelled(stat, value)))
        parts.append(Part("×", name, spell(amount)))
        return values.multiply(value, amount)
    size = magnitude(amount)
    if operation in ("add", "improve"):
        if operation == "improve" and stat.low_is_better:
            amount, size = values.multiply(amount, -1), size and -size
        if size:
            negative = size < 0 and size == amount
            parts.append(Part("−" if negative else "+", name, spell(-size if negative else amount)))
        return values.add(value, amount)
    if amount is BLANK:
        return BLANK
    current = magnitude(value)
    if size is None or current is None or (current < size) != (operation == "at_least"):
        return value
    if current != size:
        parts.append(Part("→", f"{name} {operation.replace('_', ' ')}".strip(), spell(amount)))
    return amount
