"""Shares a stat line out among rows of tiles, so that a last row never has one tile alone."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from builder.model.stats import Stat

# In letters of a tile's label, on a phone of the usual width. A value's letters are wider.
_ROW, _PADDING, _NARROWEST, _VALUE_LETTER = 50, 1.5, 3, 1.7
_LONGEST_VALUE = 8


class Tiles(NamedTuple):
    stats: list[Stat]
    in_a_row: int  # 0 where they all fit in one
    long: list[Stat]  # each is a line of text instead
    blank: list[Stat]  # the player has not entered them


def tiles_of(line: Iterable[Stat]) -> Tiles:
    printed = [stat for stat in line if stat.printed]
    filled = [stat for stat in printed if not stat.blank]
    short = [stat for stat in filled if len(stat.label) <= _LONGEST_VALUE]
    width = sum(
        max(len(s.short), len(s.label) * _VALUE_LETTER, _NARROWEST) + _PADDING for s in short
    )
    rows = math.ceil(width / _ROW)
    return Tiles(
        short,
        math.ceil(len(short) / rows) if rows > 1 else 0,
        [stat for stat in filled if len(stat.label) > _LONGEST_VALUE],
        [stat for stat in printed if stat.blank],
    )
