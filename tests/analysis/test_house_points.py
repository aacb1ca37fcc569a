import operator
import random

import pytest

from benchmarks.fairness import stale_formulas
from benchmarks.soldiers import MODERN, SHANGHAI, loadouts, soldiers, stats
from builder.model.values import magnitude


def test_the_catalogs_have_the_calibrated_formulas():
    assert stale_formulas() == []


@pytest.mark.parametrize("game", [MODERN, SHANGHAI])
def test_a_soldier_who_is_as_good_in_every_stat_never_costs_less(game):
    entries = random.Random(1).sample(loadouts(game), 500)
    lines = []
    for line in map(stats, soldiers(game, entries)):
        price = line.pop("points")
        assert price in range(1, 100)
        lines.append(
            (
                price,
                [magnitude(v) * (-1 if k in ("morale", "to-hit") else 1) for k, v in line.items()],
            )
        )
    pairs = [
        (a, b) for a, ours in lines for b, theirs in lines if all(map(operator.ge, ours, theirs))
    ]
    assert len(pairs) > 2000
    assert [pair for pair in pairs if pair[0] < pair[1]] == []
