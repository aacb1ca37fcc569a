"""What a modifier does to a number, and to a stat that is written as text."""

import math
import re
from collections.abc import Callable
from fractions import Fraction

from builder.model import input_bounds
from builder.model.values import Number, exact, signed, spell
from builder.rules.bsdata.data.elements import bounded, number_in
from builder.rules.bsdata.data.logic import Modifier
from builder.rules.bsdata.data.vocabulary import ARITHMETIC

# Doubling more often than this passes the bound on numbers, from the finest number there is.
_MOST_POWER = 64
_ADDING = ("increment", "decrement", "triangular", "cumulative-add")
# A sign straight after a digit is a range's dash, unless it starts a die's bonus.
_TERM = re.compile(
    r"(?P<count>\d{1,9})?(?P<die>(?<![A-Za-z])[dD])(?P<sides>\d{1,9})(?P<bonus>[+-]\d{1,9}(?![dD\d]))?"
    r'|(?P<number>(?:(?<![\w"+])[+-])?\d{1,12}(?:\.\d{1,9})?)'
)


def changed_number(number: Number, modifier: Modifier, times: Number) -> Number:
    value = number_in(modifier.value)
    return number if value is None else bounded(_worked(modifier.kind, number, value, times))


def _worked(kind: str, number: Number, value: Number, times: Number) -> Number:
    match kind:
        case "set":
            return value
        case "increment":
            return number + value * times
        case "decrement":
            return number - value * times
        case "multiply" | "exponent":
            return number * power(value, times)
        case "divide" if value:
            return number * power(1 / Fraction(value), times)
        case "modulo" if value:
            return number % value
        case "power":
            return power(number, power(value, times))
        case "triangular":
            return number + value * Fraction(times * (times + 1), 2)
        case "floor":
            return max(number, value)
        case "ceil":
            return min(number, value)
        # The first and last of these give the mean price, where each copy is dearer than the last.
        case "cumulative-add":
            return number + value * Fraction(times + 1, 2)
        case "cumulative-multiply":
            return number * value * _series(value, times)
        case "cumulative-power":
            return number * _series(value, times) / Fraction(times)
    return number


def power(base: Number, exponent: Number) -> Number:
    whole = max(-_MOST_POWER, min(int(exponent), _MOST_POWER))
    if base < 0 or exponent.denominator == 1:
        return exact(Fraction(base) ** whole) if base or whole >= 0 else 0
    # In logarithms, since the result may be too large for a float before it is bounded.
    digits = math.log10(base) * (whole + float(exponent - int(exponent))) if base else -math.inf
    return number_in(str(10 ** min(digits, _MOST_POWER))) or 0


def _series(ratio: Number, terms: Number) -> Number:
    """1 + ratio + ratio² and so on."""
    return terms if ratio == 1 else Fraction(power(ratio, terms) - 1, 1) / (ratio - 1)


def changed_text(text: str, modifier: Modifier, times: Number) -> str:
    value, kind = modifier.value, modifier.kind
    if kind == "set":
        text = value
    elif kind in ("append", "prepend") and not (modifier.skip_if_present and value in text):
        pieces = (text, value) if kind == "append" else (value, text)
        text = modifier.join.join(filter(None, pieces))
    elif kind == "replace":
        text = _replaced(text, modifier)
    elif kind in ARITHMETIC:
        text = _with_numbers_changed(text or ("0" if kind in _ADDING else ""), modifier, times)
    return text[: input_bounds.TEXT_LENGTH]


def _replaced(text: str, modifier: Modifier) -> str:
    old = modifier.old_text
    if not old:
        return text or modifier.value
    first, *rest = text.split(old)
    chosen, pieces, length = _chosen(len(rest), modifier.position), [first], 0
    for index, piece in enumerate(rest):
        pieces.append((modifier.value if index in chosen else old) + piece)
        length += len(pieces[-1])
        if length > input_bounds.TEXT_LENGTH:
            break
    return "".join(pieces)


def _chosen(among: int, position: int) -> range:
    if position == 0:
        return range(among)
    index = position - 1 if position > 0 else among + position
    return range(index, index + 1)


def _with_numbers_changed(text: str, modifier: Modifier, times: Number) -> str:
    def change(number: Number) -> Number:
        return changed_number(number, modifier, times)

    parts = ("count", "sides", "bonus", "number")
    numbers = [(term.start(), p) for term in _TERM.finditer(text) for p in parts if term[p]]
    chosen = {numbers[i] for i in _chosen(len(numbers), modifier.position) if 0 <= i < len(numbers)}

    def rewritten(term: re.Match[str]) -> str:
        wanted = {part for part in parts if (term.start(), part) in chosen}
        if not wanted:
            return term[0]
        if term["die"]:
            return _changed_dice(term, wanted if modifier.position else None, modifier, change)
        number = change(number_in(term[0]) or 0)
        return signed(number, "-") if term[0].startswith("+") else spell(number)

    return _TERM.sub(rewritten, text)


def _changed_dice(
    dice: re.Match[str],
    wanted: set[str] | None,
    modifier: Modifier,
    change: Callable[[Number], Number],
) -> str:
    """D6 + 1 is D6+1, and D6 × 2 is 2D6. A die changes its sides only where the data points at
    them and not at the bonus beside them."""
    count: Number = int(dice["count"] or 1)
    sides: Number = int(dice["sides"])
    bonus: Number = int(dice["bonus"] or 0)
    if wanted == {"count"}:
        count = change(count)
    elif wanted == {"sides"} and dice["bonus"]:
        sides = change(sides)
    elif wanted == {"bonus"} or modifier.kind in _ADDING:
        bonus = change(bonus)
    elif modifier.kind in ("multiply", "exponent") and change(count).denominator == 1:
        count, bonus = change(count), change(bonus)
    before = spell(count) if dice["count"] or count != 1 else ""
    return f"{before}{dice['die']}{spell(sides)}{signed(bonus, '-') if bonus else ''}"
