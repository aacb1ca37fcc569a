"""House points from fighting strength. docs/house-points.md gives the reasoning.

Strength is a product with one factor for each stat, and each factor rises with its stat, so a
soldier who is at least as good in everything can never cost less.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache

from benchmarks.soldiers import COVER, MODERN, beats, loadouts, reaches, soldiers, stats

# A weight is the power to which a chance, or a number of shots, is raised: Lanchester's square
# law would make them all a half. An allowance is how much more each inch or point is worth.
# `body` is what any model is worth for being there, and `scale` only keeps the prices small.
MODERN_TERMS = {
    "body": 0.6, "scale": 3.5,
    "accuracy": 1.1, "power": 0.9, "rate_of_fire": 0.26, "evasion": 0.47, "armour": 0.3,
    "range": 0.118, "movement": 0.06, "blast": 0.14,
}  # fmt: skip
SHANGHAI_TERMS = {
    "body": 2.7, "scale": 1.1,
    "shots": 0.8, "sweep": 0.18, "to_hit": 0.95,
    "short reach": 0.09, "reach": 0.076, "long reach": 0.007, "morale": 0.1,
}  # fmt: skip
_SHORT, _LONG, _LONGEST = 26, 42, 60  # inches of range and one move; more is of no use on a table


def _factor(index: str, worth: Callable[[int], float], weight: float, steps: Iterable[int]) -> str:
    table = ", ".join(str(round(100 * worth(step) ** weight)) for step in steps)
    return f"lookup({index}, {table}) / 100"


@cache
def _opponents(stat: str, weight: str) -> Counter[int]:
    """How often each value comes up among all legal loadouts."""
    tally: Counter[int] = Counter()
    for soldier in _everyone():
        tally[soldier[stat]] += soldier.get(weight, 1)
    return tally


@cache
def _everyone() -> list[dict]:
    return [stats(unit) for unit in soldiers(MODERN, loadouts(MODERN))]


def _succeeds(dice: int, against: str) -> float:
    tally = _opponents(against, "")
    return sum(beats(dice, other) * times for other, times in tally.items()) / tally.total()


def _shots_survived(dice: int, against: str) -> float:
    tally = _opponents(against, "rate-of-fire")
    return tally.total() / sum(beats(other, dice) * times for other, times in tally.items())


def modern_formula(terms: dict = MODERN_TERMS) -> str:
    factors = [
        _factor(stat, worth, terms[stat], range(most + 1))
        for stat, worth, most in (
            ("accuracy", lambda n: _succeeds(n, "evasion"), 12),
            ("power", lambda n: _succeeds(n, "armour"), 9),
            ("rate_of_fire", lambda n: n, 6),
            ("evasion", lambda n: _shots_survived(n, "accuracy"), 8),
            ("armour", lambda n: _shots_survived(n, "power"), 6),
        )
    ]
    for stat, least, most in (("range", 9, 18), ("movement", 5, 16), ("blast", 0, 10)):
        index = f"{stat} - {least}" if least else stat
        factors.append(_factor(index, (1 + terms[stat]).__pow__, 1, range(most - least + 1)))
    return " * ".join([f"{terms['body']} + {terms['scale']}", *factors])


def shanghai_formulas(terms: dict = SHANGHAI_TERMS) -> tuple[str, str]:
    """A weapon's firepower, and a figure's price."""

    def reach(inches: int) -> float:
        bands = {
            "short reach": (14, _SHORT),
            "reach": (_SHORT, _LONG),
            "long reach": (_LONG, _LONGEST),
        }
        return math.prod(
            (1 + terms[band]) ** max(min(inches, end) - start, 0)
            for band, (start, end) in bands.items()
        )

    def hits(score: int) -> float:
        return sum(reaches(score + cover) for cover in COVER)

    def volley(shots: int) -> float:
        """Past two, a shot needs another target in sight, and so has a weight of its own."""
        return min(shots / 3, 2) ** terms["shots"] * max(shots / 6, 1) ** terms["sweep"]

    # Two turns in three are spent standing still.
    turns = "average(shots) + 2 * average(shots_still)"
    firepower = [
        _factor(turns, volley, 1, range(22)),
        _factor("(range + movement) / 2 - 7", reach, 1, range(14, _LONGEST + 1, 2)),
    ]
    price = [
        f"{terms['body']} + {terms['scale']} * first(best(firepower), 0)",
        _factor("to_hit - 5", hits, terms["to_hit"], range(5, 9)),
        f"(1 + {terms['morale']} * (4 - morale))",
    ]
    return " * ".join(firepower), " * ".join(price)
