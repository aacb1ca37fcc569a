"""What all the cards of one deck have in common."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from builder.render.cards.heads import Heads
from builder.render.cards.text import SMALLEST
from builder.render.cards.tiles import Grid, Ids, Tiling

_STEP = 0.92


class Plan(NamedTuple):
    """What is settled before any size of type is tried."""

    heads: Heads
    grids: Mapping[Ids, Sequence[Grid]]  # the ways to set each kind of stat line


class Style(NamedTuple):
    plan: Plan
    sizes: tuple[float, ...]  # of type: the usual one, and one step down for a full card
    tiling: Tiling


def sizes_from(largest: float) -> list[float]:
    """Down to the floor, by steps that are counted up from there."""
    steps = int(math.log(SMALLEST / (largest * 1.03), _STEP))
    return [SMALLEST / _STEP**step for step in range(max(steps, 0), -1, -1)]
