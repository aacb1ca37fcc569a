"""The kinds of value that a stat can have, with their exact arithmetic and their spelling."""

import enum
import math
import re
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from builder.model import input_bounds
from builder.model.words import shorten

Number = int | Fraction
Kind = Literal["number", "dice", "target", "range", "text", "any"]
Rounding = Literal["nearest", "up", "down"]


class Blank(enum.Enum):
    """A value that the player has yet to enter, unlike None, which does not apply at all."""

    BLANK = enum.auto()

    def __bool__(self) -> bool:
        return False


BLANK = Blank.BLANK


@dataclass(frozen=True, slots=True)
class Dice:
    count: int
    sides: int
    bonus: Number = 0

    def __post_init__(self) -> None:
        if not (0 <= self.count <= input_bounds.DICE and 1 <= self.sides <= input_bounds.DIE_SIDES):
            raise ValueError(
                f"a roll has up to {input_bounds.DICE} dice of up to {input_bounds.DIE_SIDES} sides"
            )

    @property
    def average(self) -> Number:
        return Fraction(self.count * (self.sides + 1), 2) + self.bonus

    def __str__(self) -> str:
        bonus = signed(self.bonus, minus="-") if self.bonus else ""
        return f"{'' if self.count == 1 else self.count}D{self.sides}{bonus}"


@dataclass(frozen=True, slots=True)
class Span:
    near: Number
    far: Number

    def __str__(self) -> str:
        return f"{spell(self.near)}–{spell(self.far)}"


Value = Number | Dice | Span | str | Blank | None

NOTHING = frozenset({"none", "null", "~", "-", "–", "—", "n/a"})
TRUTH = dict.fromkeys(("true", "yes", "on", "1"), True)
TRUTH |= dict.fromkeys(("false", "no", "off", "0"), False)
_DIGITS = r"\d{1,10}(?:\.\d{1,9})?"
_NUMBER = re.compile(rf"[+-]?(?:{_DIGITS}|\.\d{{1,9}}|\d{{1,9}}/[1-9]\d{{0,8}})")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[, _\u00a0]\d{3})+")
_DECIMAL_COMMA = re.compile(r"[+-]?\d+,\d{1,2}")
_DICE = re.compile(r"(\d{0,4})d(\d{1,4})([+-]\d{1,6})?")
_SPAN = re.compile(rf"({_DIGITS})(?:-|–|to)({_DIGITS})")
_EXAMPLES = {
    "number": "a number, such as 3 or 1.5",
    "dice": "a number or dice, such as 2D6+1",
    "target": "a score to roll, such as 4+",
    "range": "a number or a range, such as 4-10",
}


def exact(number: Number) -> Number:
    """Whole numbers as `int`, which is many times quicker than Fraction."""
    return number.numerator if number.denominator == 1 else number


def read_number(text: str) -> Number:
    digits = text.strip().replace("−", "-")
    if _THOUSANDS.fullmatch(digits):
        digits = re.sub(r"\D", "", digits)
    elif _DECIMAL_COMMA.fullmatch(digits):
        digits = digits.replace(",", ".")
    if not _NUMBER.fullmatch(digits) or abs(number := Fraction(digits)) > input_bounds.NUMBER:
        raise ValueError(f"“{shorten(text)}” is not a number of up to {input_bounds.NUMBER:,}")
    return exact(number)


@lru_cache(maxsize=4096)
def read_value(text: str, kind: Kind, unit: str = "") -> Value:
    """A stat as a catalog or a player typed it."""
    if text.strip().lower() in NOTHING:
        return None
    if kind == "text":
        return text
    bare = text.strip().removesuffix(unit).rstrip('"″”').strip().lower()
    if kind == "any":
        return read_number(bare) if _NUMBER.fullmatch(bare) else text
    if kind == "dice" and (dice := _DICE.fullmatch(bare.replace(" ", ""))):
        return Dice(int(dice[1] or 1), int(dice[2]), int(dice[3] or 0))
    if kind == "range" and (span := _SPAN.fullmatch(bare.replace(" ", ""))):
        return Span(read_number(span[1]), read_number(span[2]))
    try:
        return read_number(bare.removesuffix("+") if kind == "target" else bare)
    except ValueError:
        if bare.removeprefix("-").isdecimal():  # so it is only too large
            raise
        raise ValueError(f"“{shorten(text)}” is not {_EXAMPLES[kind]}") from None


def read_loosely(text: str) -> Value:
    """A number, dice or a score to roll, from community data. Anything else is not known."""
    kinds: tuple[Kind, ...] = ("dice", "target")
    for kind in kinds:
        with suppress(ValueError):
            return read_value(text.rstrip("*") or text, kind) if text.strip() else None
    return BLANK


def add(left: Value, right: Value) -> Value:
    match left, right:
        case int() | Fraction(), int() | Fraction():
            return left + right
        case (None, _) | (_, None):
            return None
        case (Blank(), _) | (_, Blank()):
            return BLANK
        case Dice(), int() | Fraction():
            return Dice(left.count, left.sides, left.bonus + right)
        case Dice(), Dice() if left.sides == right.sides:
            return Dice(left.count + right.count, left.sides, left.bonus + right.bonus)
        case Span(), int() | Fraction():
            return Span(left.near, left.far + right)
        case int() | Fraction(), Dice() | Span():
            return add(right, left)
    raise ValueError(f"{spell(right)} cannot be added to {spell(left)}")


def multiply(left: Value, right: Value) -> Value:
    match left, right:
        case int() | Fraction(), int() | Fraction():
            return left * right
        case (None, _) | (_, None):
            return None
        case (Blank(), _) | (_, Blank()):
            return BLANK
        case Dice(), int():
            return Dice(left.count * right, left.sides, left.bonus * right)
        case Span(), int() | Fraction():
            return Span(left.near, left.far * right)
        case int() | Fraction(), Dice() | Span():
            return multiply(right, left)
    raise ValueError(f"{spell(left)} cannot be multiplied by {spell(right)}")


def magnitude(value: Value) -> Number | None:
    """The number by which two values of one stat are compared."""
    match value:
        case int() | Fraction():
            return value
        case Dice():
            return value.average
        case Span():
            return value.far
    return None


def rounded(number: Number, way: Rounding | None) -> Number:
    """Halves go up, as they do at the table."""
    match way:
        case "nearest":
            return math.floor(number + Fraction(1, 2))
        case "up":
            return math.ceil(number)
        case "down":
            return math.floor(number)
    return exact(number)


def spell(value: Value) -> str:
    if value is None:
        return "–"
    if value is BLANK:
        return ""
    if isinstance(value, Fraction):
        return f"{float(value):.3f}".rstrip("0").rstrip(".")
    return str(int(value) if isinstance(value, bool) else value)


def typed(value: Value) -> str:
    """A spelling that reads back as exactly this value."""
    is_rounded = isinstance(value, Fraction) and Fraction(spell(value)) != value
    return str(value) if is_rounded else spell(value)


def unsigned(number: Number) -> Number:
    return -number if number < 0 else number


def signed(number: Number, minus: str = "−") -> str:
    return f"{minus if number < 0 else '+'}{spell(unsigned(number))}"


def as_json(value: Value) -> int | float | str | None:
    if value is None or value is BLANK:
        return None
    if isinstance(value, int | Fraction):
        return int(value) if value.denominator == 1 else float(value)
    return str(value)
