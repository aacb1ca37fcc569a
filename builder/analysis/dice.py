"""The exact chance that one roll beats another."""

from bisect import bisect_left, bisect_right
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate

from builder.model.values import Dice


@lru_cache(maxsize=64)
def _ways(count: int, sides: int) -> tuple[int, ...]:
    """How many throws give each total, from the lowest."""
    ways = [1]
    for _ in range(count):
        running = [0, *accumulate(ways)]
        ways = [
            running[min(total + 1, len(ways))] - running[max(total + 1 - sides, 0)]
            for total in range(len(ways) + sides - 1)
        ]
    return tuple(ways)


def totals(dice: Dice) -> dict[int, int]:
    """Each natural total, without the bonus, and the number of throws that give it."""
    return dict(enumerate(_ways(dice.count, dice.sides), dice.count))


def chance_to_beat(roll: Dice, against: Dice, ties: bool, critical: int | None = None) -> Fraction:
    """A natural total of `critical` or more succeeds whatever it is against."""
    theirs = totals(against)
    scores = [total + against.bonus for total in theirs]
    below = [0, *accumulate(theirs.values())]
    beaten = bisect_right if ties else bisect_left
    wins = 0
    for total, ways in totals(roll).items():
        certain = critical is not None and total >= critical
        wins += ways * below[-1 if certain else beaten(scores, total + roll.bonus)]
    return Fraction(wins, roll.sides**roll.count * below[-1])


def chance_of_natural(roll: Dice, least: int) -> Fraction:
    return chance_to_beat(Dice(roll.count, roll.sides), Dice(0, 1, least), ties=True)
