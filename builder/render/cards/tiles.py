"""A unit's own stats, as tiles with numerals as large as the card allows."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from builder.model.stats import Stat
from builder.render.cards.shapes import Box, Row, Shape
from builder.render.cards.text import LEADING, SMALLEST, Pen, Run
from builder.render.fonts import CAP_HEIGHT
from builder.render.palette import INK, MUTED, RULE, WHITE

_GUTTER = 2.5
_NUMERAL_ROOM = 1.12  # a tile's height for its numeral, as a share of the numeral's size
_LONGEST_VALUE = 3.6  # in ems


def suits_a_tile(pen: Pen, stat: Stat) -> bool:
    """Anything longer is set as a line of text."""
    label = max(pen.fonts.width(word, "Semibold", SMALLEST) for word in stat.short.split() or [""])
    value = pen.fonts.width(stat.label, "Bold", 1)
    return (
        value <= _LONGEST_VALUE and label <= 42 and len(stat.short) <= 16 and "\n" not in stat.text
    )


@dataclass(frozen=True, slots=True)
class Grid:
    columns: int
    rows: int
    label_size: float
    label_lines: int
    widest_numeral: float

    @property
    def trim(self) -> float:
        return self.label_lines * self.label_size * LEADING + 3

    def height(self, numeral: float) -> float:
        return self.rows * (self.trim + numeral * _NUMERAL_ROOM + _GUTTER) - _GUTTER

    def numeral(self, room: float) -> float:
        by_height = ((room + _GUTTER) / self.rows - _GUTTER - self.trim) / _NUMERAL_ROOM
        return min(by_height, self.widest_numeral)


class Tiles:
    def __init__(self, pen: Pen, stats: Sequence[Stat], largest: float) -> None:
        self.pen, self.stats, self.largest = pen, stats, largest
        width = pen.fonts.width
        self._value = max([1.25, *(self._ems(stat) for stat in stats)])
        self._word = max([0, *(width(w, "Semibold", 1) for s in stats for w in s.short.split())])
        self._label = max([0, *(width(stat.short, "Semibold", 1) for stat in stats)])
        counts = {math.ceil(len(stats) / rows) for rows in range(1, len(stats) + 1)}
        self.grids = [grid for count in sorted(counts) if (grid := self._grid(count))]

    def least_height(self, numeral: float) -> float:
        """The room they need for numerals of this size, or as near it as the width allows."""
        numeral = min(numeral, max((grid.widest_numeral for grid in self.grids), default=0))
        heights = (g.height(numeral) for g in self.grids if g.widest_numeral >= numeral * 0.8)
        return min(heights, default=0)

    def rows(self, room: float, stretch: bool = False) -> list[Row]:
        if not self.stats:
            return []
        grid = max(self.grids, key=lambda grid: self._appeal(grid, room))
        numeral = max(min(grid.numeral(room), self.largest), SMALLEST)
        # Where width holds the numerals back, a little of the spare height still goes to them.
        used = room if stretch else min(room, grid.height(numeral * 1.25))
        height = (used + _GUTTER) / grid.rows - _GUTTER
        height = max(height, grid.trim + numeral * _NUMERAL_ROOM)
        rows = []
        for width, stats in self._shared_out(grid.rows):
            shapes: list[Shape] = []
            for column, stat in enumerate(stats):
                tile = Box(column * (width + _GUTTER), 0, width, height)
                shapes += self._tile(stat, tile, grid, numeral)
            rows.append(Row(height, shapes, _GUTTER))
        return rows

    def _shared_out(self, rows: int) -> Iterator[tuple[float, list[Stat]]]:
        """Each row's stats, with the width of its tiles."""
        fewest, extra = divmod(len(self.stats), rows)
        stats = iter(self.stats)
        for index in range(rows):
            count = fewest + (index < extra)
            yield (self.pen.width + _GUTTER) / count - _GUTTER, list(islice(stats, count))

    def _appeal(self, grid: Grid, room: float) -> tuple[float, int]:
        """Large numerals first, though an even grid is worth slightly smaller ones."""
        ragged = grid.columns * grid.rows > len(self.stats)
        numeral = min(grid.numeral(room), self.largest)
        return round(numeral * (0.87 if ragged else 1), 1), grid.columns

    def _ems(self, stat: Stat) -> float:
        width = self.pen.fonts.width
        after = width(stat.unit, "Semibold", 0.55) + width(stat.arrow, "Regular", 0.3)
        return width(stat.text, "Bold", 1) + after

    def _grid(self, columns: int) -> Grid | None:
        inside = (self.pen.width + _GUTTER) / columns - _GUTTER - 3
        size = min(self.pen.small * 1.05, inside / max(self._word, 1))
        numeral = (inside - 2) / self._value
        if columns > 1 and (size < SMALLEST or numeral < SMALLEST * 1.5):
            return None
        rows, lines = math.ceil(len(self.stats) / columns), 1
        if self._label * SMALLEST <= inside:
            size = min(size, inside / max(self._label, 1))
        else:
            lines = max(
                len(self.pen.at(size, width - 3).lines(Run(stat.short, "Semibold")))
                for width, stats in self._shared_out(rows)
                for stat in stats
            )
        return Grid(columns, rows, size, lines, numeral)

    def _tile(self, stat: Stat, tile: Box, grid: Grid, numeral: float) -> list[Shape]:
        pen, palette = self.pen, self.pen.palette
        outlined = stat.blank or palette.tint == WHITE
        edge = MUTED if stat.blank else RULE
        shapes: list[Shape] = [
            Box(*tile[:4], None if outlined else palette.tint, edge if outlined else None, 2.5)
        ]
        middle, labels = tile.x + tile.width / 2, pen.at(grid.label_size, tile.width - 2.99)
        label = Run(stat.short, "Semibold", palette.deep)
        lines = [label]
        if grid.label_lines > 1:
            texts = (s for row in labels.lines(label) for s in row.shapes)
            lines = [label._replace(text=getattr(text, "text", "")) for text in texts]
        for index, line in enumerate(lines):
            shapes.append(
                labels.place(line, middle, 2 + (index + 0.5) * labels.size * LEADING, 0.5)
            )
        if stat.blank:
            return shapes
        centre = (grid.trim - 2 + tile.height) / 2 - 0.5
        value = pen.at(numeral).place(Run(stat.text, "Bold", INK), middle, centre, 0.5)
        unit, arrow = Run(stat.unit, "Semibold", MUTED), Run(stat.arrow, "Regular", palette.deep)
        units, arrows = pen.at(max(numeral * 0.55, SMALLEST)), pen.at(max(numeral * 0.3, SMALLEST))
        # The unit is raised, and the arrow goes under it where the numeral is tall enough.
        indent = (
            0
            if (numeral - units.size - arrows.size) * CAP_HEIGHT > units.size * 0.15
            else units.measure(unit)
        )
        overhang = max(units.measure(unit), indent + arrows.measure(arrow))
        value = value._replace(x=value.x - overhang / 2)
        right = value.x + value.width
        shapes.append(value)
        if stat.unit:
            shapes.append(
                units.place(unit, right, centre - (numeral - units.size) * CAP_HEIGHT / 2)
            )
        if stat.arrow:
            shapes.append(arrows.place(arrow, right + indent, 0)._replace(y=value.y))
        return shapes
