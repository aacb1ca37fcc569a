"""Fits the weights and allowances in prices.py to fights between randomly themed forces.

If prices were right, only the points would say who wins. So take, for each fight, how the ratio of
the two sides' prices would move with each term, and regress the result on those and on the ratio
itself. A term that still helps to tell the winner is off, by its coefficient over the ratio's.
That is one Gauss-Newton step: put the fitted terms in prices.py, and run it again until they rest.
"""

import math
import random
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

import numpy

from benchmarks.fairness import BUDGETS, muster
from benchmarks.fights import fight
from benchmarks.prices import MODERN_TERMS, SHANGHAI_TERMS, modern_formula, shanghai_formulas
from benchmarks.soldiers import MODERN, SHANGHAI, loadouts, soldiers, stats
from builder.model.formula import Evaluator, parse

TERMS = {MODERN: MODERN_TERMS, SHANGHAI: SHANGHAI_TERMS}
PAIRS, FIGHTS = 4000, 4
_UNEVEN = 0.2  # budgets differ by up to this share, which shows what a point is worth
_NUDGE = 0.2  # of a term. The formulas' tables are in hundredths, and would hide much less.
_evaluate = Evaluator()


class _Soldier(NamedTuple):
    """What a price formula may ask of a soldier who has one weapon."""

    stats: dict

    def read(self, owner: str, stat: str) -> object:
        return self.stats[stat]

    def ask(self, question: str, stat: str) -> object:
        return self.stats[stat]


def pricer(game: str, terms: dict):
    """The price of a soldier under these terms, before rounding."""
    if game == MODERN:
        formula = parse(modern_formula(terms))
        return lambda soldier: float(_evaluate(formula, _Soldier(soldier)))
    firepower, formula = map(parse, shanghai_formulas(terms))

    def price(soldier: dict) -> float:
        armed = soldier | {"firepower": _evaluate(firepower, _Soldier(soldier))}
        return float(_evaluate(formula, _Soldier(armed)))

    return price


def fit(game: str) -> str:
    dice, terms = random.Random(f"fitting {game}"), TERMS[game]
    # `scale` is left out: to change it and `body` alike would change no ratio of prices.
    free = [name for name in terms if name != "scale"]
    nudged = [terms | {name: terms[name] * (1 + _NUDGE)} for name in free]
    pricers = [pricer(game, each) for each in (terms, *nudged)]
    everyone = [stats(unit) for unit in soldiers(game, loadouts(game))]
    for soldier in everyone:
        soldier["prices"] = numpy.array([price(soldier) for price in pricers])

    def themed_force() -> list[dict]:
        budget = round(BUDGETS[game] * dice.uniform(1 - _UNEVEN, 1 + _UNEVEN))
        return muster(dice.sample(everyone, dice.randint(1, 3)), budget, dice) or themed_force()

    features, results = [], []
    for _ in range(PAIRS):
        forces = themed_force(), themed_force()
        first, second = (sum(soldier["prices"] for soldier in force) for force in forces)
        ratio, *moved = numpy.log(first / second)
        features.append([ratio, *(each - ratio for each in moved)])
        results.append(sum(fight(game, forces, dice) for _ in range(FIGHTS)) / FIGHTS - 0.5)

    lines = [game, "", "| Term | In use | Fitted | Standard error |", "|---|---:|---:|---:|"]
    for name, (nudges, error) in zip(free, _steps(features, results), strict=True):
        step = terms[name] * _NUDGE
        lines.append(
            f"| {name} | {terms[name]} | {terms[name] + nudges * step:.3f} | {error * step:.3f} |"
        )
    return "\n".join([*lines, ""])


def _steps(features: list[list[float]], results: list[float]) -> list[tuple[float, float]]:
    """By least squares: each later coefficient over the first, with its standard error."""
    matrix = numpy.array(features)
    (worth, *pulls), (squares,), *_ = numpy.linalg.lstsq(matrix, results)
    _, *variances = numpy.diag(numpy.linalg.inv(matrix.T @ matrix)) * squares / len(results)
    return [
        (pull / worth, math.sqrt(variance) / worth)
        for pull, variance in zip(pulls, variances, strict=True)
    ]


if __name__ == "__main__":
    with ProcessPoolExecutor() as workers:
        print(*workers.map(fit, TERMS), sep="\n")
