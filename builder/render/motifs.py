"""The patterns behind a heading. Each is strokes on a strip 100 wide and 60 high."""

import math
from functools import cache

from builder.model.game import Motif

WIDTH, HEIGHT = 100, 60
Stroke = tuple[tuple[float, float], ...]


def _ring(x: float, y: float, radius: float, corners: int) -> Stroke:
    turns = (math.tau * corner / corners for corner in range(corners + 1))
    return tuple((x + radius * math.cos(turn), y + radius * math.sin(turn)) for turn in turns)


@cache
def strokes(motif: Motif) -> tuple[float, tuple[Stroke, ...]]:
    """The width of the pen, and its strokes."""
    match motif:
        case "chevrons":
            return 4, tuple(((x - 16, -8), (x + 4, 14), (x - 48, 70)) for x in range(62, 150, 11))
        case "stripes":
            return 3, tuple(((x, -8), (x - 44, 68)) for x in range(62, 150, 7))
        case "hexes":
            cells = ((column, row) for column in range(6) for row in range(-1, 7))
            return 0.7, tuple(
                _ring(56 + column * 9.75, (row + column % 2 / 2) * 11.26, 6.5, 6)
                for column, row in cells
            )
        case "rings":
            return 1.6, tuple(_ring(88, 12, radius, 48) for radius in range(6, 44, 7))
        case "circuit":
            starts = [(48 + row * 17 % 23, 3 + row * 5.5, 3 - row % 2 * 5) for row in range(11)]
            return 0.7, tuple(
                stroke
                for x, y, step in starts
                for stroke in (
                    _ring(x - 1.2, y, 1.2, 12),
                    ((x, y), (x + 12, y), (x + 12 + abs(step), y + step / 2), (112, y + step / 2)),
                )
            )
    return 0, ()


def svg_path(motif: Motif) -> str:
    lines = strokes(motif)[1]
    return "".join("M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in line) for line in lines)
