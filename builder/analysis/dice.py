"""What dice can come to, and how likely each outcome is, in whole numbers."""

import enum
import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from typing import Generic, TypeVar

from builder.model.values import Dice, Number

Now = TypeVar("Now", bound=Hashable)
Next = TypeVar("Next", bound=Hashable)

# Past twice this, weights are cut back to it. That moves a chance by less than 1 in 10^100.
_BITS = 512


class Spread(Generic[Now]):
    """Each outcome, with the number of equally likely ways to get it."""

    __slots__ = ("ways", "whole")

    def __init__(self, ways: Mapping[Now, int]) -> None:
        self.ways = {outcome: count for outcome, count in ways.items() if count}
        self.whole = sum(self.ways.values())
        if (bits := self.whole.bit_length()) > 2 * _BITS:
            self.ways = {each: count >> bits - _BITS or 1 for each, count in self.ways.items()}
            self.whole = sum(self.ways.values())

    def then(self, following: Callable[[Now], "Spread[Next]"]) -> "Spread[Next]":
        return mixed((count, following(outcome)) for outcome, count in self.ways.items())

    def read_as(self, meaning: Callable[[Now], Next]) -> "Spread[Next]":
        ways: dict[Next, int] = defaultdict(int)
        for outcome, count in self.ways.items():
            ways[meaning(outcome)] += count
        return Spread(ways)

    @property
    def size(self) -> int:
        """The steps that it takes to go through, since long numbers are slower to work with."""
        return len(self.ways) * (1 + self.whole.bit_length() // _BITS)

    def mean(self, size: Callable[[Now], int]) -> Fraction:
        """Of something true or false, this is its chance."""
        return Fraction(sum(size(each) * count for each, count in self.ways.items()), self.whole)


def certain(outcome: Now) -> Spread[Now]:
    return Spread({outcome: 1})


def mixed(branches: Iterable[tuple[int, Spread[Now]]]) -> Spread[Now]:
    """One of several spreads, each with the number of ways that lead to it."""
    every = list(branches)
    common = _common_whole({spread.whole for _, spread in every})
    ways: dict[Now, int] = defaultdict(int)
    for leading, spread in every:
        scale = leading * (common // spread.whole)
        for outcome, count in spread.ways.items():
            ways[outcome] += count * scale
    return Spread(ways)


def _common_whole(wholes: Iterable[int]) -> int:
    """Those that were cut back share no factors, and their multiple would grow without end."""
    common = 1
    for whole in wholes:
        common = math.lcm(common, whole)
        if common.bit_length() > 4 * _BITS:
            return 1 << 4 * _BITS
    return common


@lru_cache(maxsize=64)
def _ways(count: int, sides: int) -> tuple[int, ...]:
    """How many throws give each total, from the lowest.

    These are the coefficients of ((1 − x^sides) / (1 − x))^count. Its derivative gives each from
    three earlier ones, in one pass, where adding a die at a time takes a pass for each die.
    """
    span = count * (sides - 1)
    ways = defaultdict(int, {0: 1})
    for over in range(1, span + 1):
        ways[over] = (
            (over + count - 1) * ways[over - 1]
            + (over - (count + 1) * sides) * ways[over - sides]
            + (span + sides + 1 - over) * ways[over - sides - 1]
        ) // over
    return tuple(ways[over] for over in range(span + 1))


def totals(dice: Dice) -> dict[int, int]:
    """Each natural total, without the bonus, and the number of throws that give it."""
    return dict(enumerate(_ways(dice.count, dice.sides), dice.count))


@lru_cache(maxsize=8)  # a volley asks again for each number of wounds that its target has lost
def how_many(dice: Dice) -> Spread[int]:
    """As a number of shots, hits or wounds, which is whole and never below 0."""
    return Spread(totals(dice)).read_as(lambda total: max(int(total + dice.bonus), 0))


class Outcome(enum.Enum):
    FAILURE = enum.auto()
    SUCCESS = enum.auto()
    CRITICAL = enum.auto()


@dataclass(frozen=True, slots=True)
class Contest:
    """One roll against a score, or against another roll. The last four go by natural totals."""

    roll: Dice
    against: Dice
    ties: bool
    critical: Number | None = None  # from this up, it succeeds whatever it is against
    fumble: Number | None = None  # up to this, it fails
    rerolled: Number | None = None  # up to this, it is rolled once more
    rerolls_failures: bool = False  # against the same opposing roll

    def outcomes(self) -> Spread[Outcome]:
        mine = self._totals()
        whole = sum(mine.values())
        critical = sum(ways for total, ways in mine.items() if self._is_critical(total))
        plain = {t: ways for t, ways in mine.items() if not self._is_settled(t)}
        scores = [total + self.roll.bonus for total in plain]
        below = [0, *accumulate(plain.values())]
        first_to_win = bisect_left if self.ties else bisect_right
        found = dict.fromkeys(Outcome, 0)
        for total, ways in totals(self.against).items():
            success = below[-1] - below[first_to_win(scores, total + self.against.bonus)]
            failure = whole - success - critical
            tries, fails = (whole + failure, failure) if self.rerolls_failures else (1, 1)
            found[Outcome.FAILURE] += ways * failure * fails
            found[Outcome.SUCCESS] += ways * success * tries
            found[Outcome.CRITICAL] += ways * critical * tries
        shared = math.gcd(*found.values())
        return Spread({outcome: ways // shared for outcome, ways in found.items()})

    def _totals(self) -> dict[int, int]:
        first = totals(self.roll)
        if self.rerolled is None:
            return first
        whole = sum(first.values())
        again = sum(ways for total, ways in first.items() if total <= self.rerolled)
        return {t: ways * (again + whole * (t > self.rerolled)) for t, ways in first.items()}

    def _is_critical(self, total: int) -> bool:
        return self.critical is not None and total >= self.critical

    def _is_settled(self, total: int) -> bool:
        return self._is_critical(total) or (self.fumble is not None and total <= self.fumble)
