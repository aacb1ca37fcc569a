"""A unit's own stats as tiles, which stand in the same places on every card of a deck."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from builder.model.stats import Stat
from builder.render.cards.shapes import Box, Row, Shape, Text
from builder.render.cards.text import LEADING, SMALLEST, Pen, Run
from builder.render.fonts import CAP_HEIGHT
from builder.render.palette import INK, MUTED, RULE, WHITE

Line = tuple[Stat, ...]
Ids = tuple[str, ...]

_GUTTER = 2.0
_NUMERAL_ROOM = 1.12  # a tile's height for its numeral, as a share of the numeral's size
# In ems. A value between these two is set smaller by itself, and does not shrink the whole deck's.
_WIDE_VALUE, _LONGEST_VALUE = 2.45, 3.6


def ids_of(line: Line) -> Ids:
    return tuple(stat.id for stat in line)


def suits_a_tile(pen: Pen, stat: Stat) -> bool:
    """Anything longer is set as a line of text."""
    label = max(pen.fonts.width(word, "Semibold", SMALLEST) for word in stat.short.split() or [""])
    is_short = label <= 42 and len(stat.short) <= 16 and "\n" not in stat.text
    return is_short and pen.fonts.width(stat.label, "Bold", 1) <= _LONGEST_VALUE


def _ems(pen: Pen, stat: Stat) -> float:
    width = pen.fonts.width
    after = width(stat.unit, "Semibold", 0.55) + width(stat.arrow, "Regular", 0.3)
    return width(stat.text, "Bold", 1) + after


@dataclass(frozen=True, slots=True)
class Grid:
    places: tuple[int, ...]  # in the line, of the stats that have tiles
    rows: int
    label_size: float
    label_lines: int
    widest_numeral: float

    def shared_out(self, width: float) -> Iterator[tuple[float, list[int]]]:
        """Each row's stats, with the width of its tiles."""
        fewest, extra = divmod(len(self.places), self.rows)
        places = iter(self.places)
        for index in range(self.rows):
            count = fewest + (index < extra)
            yield (width + _GUTTER) / count - _GUTTER, list(islice(places, count))


def grids_for(pen: Pen, lines: Sequence[Line]) -> list[Grid]:
    """The ways to set lines that have the same stats, from the fewest rows."""
    tiled, ems = {}, [1.0]
    for place, stats in enumerate(zip(*lines, strict=True)):
        suited = [stat for stat in stats if suits_a_tile(pen, stat)]
        if 2 * len(suited) > len(stats):
            tiled[place] = suited[0]
            ems += (_ems(pen, stat) for stat in suited)
    columns = {math.ceil(len(tiled) / rows) for rows in range(1, len(tiled) + 1)}
    grids = (_grid(pen, tiled, count, ems) for count in sorted(columns, reverse=True))
    return list(filter(None, grids))


def _grid(pen: Pen, tiled: dict[int, Stat], columns: int, ems: Sequence[float]) -> Grid | None:
    width, stats = pen.fonts.width, tiled.values()
    inside = (pen.width + _GUTTER) / columns - _GUTTER - 2
    word = max((width(w, "Semibold", 1) for stat in stats for w in stat.short.split()), default=1)
    size = min(pen.small * 1.05, inside / max(word, 1))
    numeral = (inside - 1) / max(each for each in ems if each <= _WIDE_VALUE)
    if columns > 1 and (size < SMALLEST or min(numeral / 1.3, inside / max(ems)) < SMALLEST):
        return None
    label, lines = max(width(stat.short, "Semibold", 1) for stat in stats), 1
    if label * SMALLEST <= inside:
        size = min(size, inside / max(label, 1))
    else:
        size, labels = SMALLEST, pen.at(SMALLEST, inside)
        lines = max(len(labels.lines(Run(stat.short, "Semibold"))) for stat in stats)
    return Grid(tuple(tiled), math.ceil(len(stats) / columns), size, lines, numeral)


@dataclass(frozen=True, slots=True)
class Tiling:
    """How one deck sets its stat lines."""

    grids: Mapping[Ids, Grid]  # by all the stats of a line, tiled or not
    numeral: float
    label_size: float
    trim: float  # a tile's height for its labels

    @classmethod
    def of(cls, ways: Mapping[Ids, Sequence[Grid]], numeral: float, least: float) -> "Tiling":
        """Each kind of line takes the fewest rows that leave room for numerals of size `least`."""
        grids = {ids: _best(its, least) for ids, its in ways.items() if its}
        numeral = min([numeral, *(grid.widest_numeral for grid in grids.values())])
        label_size = min((grid.label_size for grid in grids.values()), default=SMALLEST)
        lines = max((grid.label_lines for grid in grids.values()), default=1)
        return cls(grids, max(numeral, SMALLEST), label_size, lines * label_size * LEADING + 3)

    def _trim(self, is_labelled: bool) -> float:
        return self.trim if is_labelled else 2

    def _tile_height(self, is_labelled: bool) -> float:
        return self._trim(is_labelled) + self.numeral * _NUMERAL_ROOM

    def height(self, line: Line, is_labelled: bool = True) -> float:
        grid = self.grids.get(ids_of(line))
        return grid.rows * (self._tile_height(is_labelled) + _GUTTER) - _GUTTER if grid else 0

    def rows(self, pen: Pen, line: Line, is_labelled: bool = True) -> list[Row]:
        if not (grid := self.grids.get(ids_of(line))):
            return []
        rows = []
        height = self._tile_height(is_labelled)
        middle = (max(self._trim(is_labelled) - 2, 1) + height) / 2 - 0.5
        for width, places in grid.shared_out(pen.width):
            shapes: list[Shape] = []
            for column, stat in enumerate(line[place] for place in places):
                tile = Box(column * (width + _GUTTER), 0, width, height)
                shapes += _tile(pen, stat, tile)
                shapes += self._label(pen, stat, tile, grid) if is_labelled else ()
                value = stat if suits_a_tile(pen, stat) else stat.as_footnoted()
                shapes += () if stat.blank else self._value(pen, value, tile, middle)
            rows.append(Row(height, shapes, _GUTTER))
        return rows

    def _label(self, pen: Pen, stat: Stat, tile: Box, grid: Grid) -> Iterator[Shape]:
        labels = pen.at(self.label_size, tile.width - 1.99)
        lines = [label := Run(stat.short, "Semibold", pen.palette.deep)]
        if grid.label_lines > 1:
            texts = (s for row in labels.lines(label) for s in row.shapes if isinstance(s, Text))
            lines = [label._replace(text=text.text) for text in texts]
        for index, line in enumerate(lines):
            down = 2 + (index + 0.5) * labels.size * LEADING
            yield labels.place(line, tile.x + tile.width / 2, down, 0.5)

    def _value(self, pen: Pen, stat: Stat, tile: Box, centre: float) -> Iterator[Shape]:
        numeral = max(min(self.numeral, (tile.width - 2.99) / _ems(pen, stat)), SMALLEST)
        figure = Run(stat.text, "Bold", INK)
        value = pen.at(numeral).place(figure, tile.x + tile.width / 2, centre, 0.5)
        unit = Run(stat.unit, "Semibold", MUTED)
        arrow = Run(stat.arrow, "Regular", pen.palette.deep)
        units, arrows = pen.at(max(numeral * 0.55, SMALLEST)), pen.at(max(numeral * 0.3, SMALLEST))
        # The unit is raised, and the arrow goes under it where the numeral is tall enough.
        is_tall = (numeral - units.size - arrows.size) * CAP_HEIGHT > units.size * 0.15
        indent = 0 if is_tall else units.measure(unit)
        overhang = max(units.measure(unit), indent + arrows.measure(arrow))
        yield (value := value._replace(x=value.x - overhang / 2))
        right = value.x + value.width
        if stat.unit:
            yield units.place(unit, right, centre - (numeral - units.size) * CAP_HEIGHT / 2)
        if stat.arrow:
            yield arrows.place(arrow, right + indent, 0)._replace(y=value.y)


def as_text(pen: Pen, grids: Sequence[Grid], line: Line) -> list[Stat]:
    """The stats of a line that its tiles do not show."""
    tiled = grids[0].places if grids else ()
    return [s for place, s in enumerate(line) if place not in tiled or not suits_a_tile(pen, s)]


def _best(grids: Sequence[Grid], least: float) -> Grid:
    roomy = (grid for grid in grids if grid.widest_numeral >= least)
    return next(roomy, grids[-1])


def _tile(pen: Pen, stat: Stat, tile: Box) -> list[Shape]:
    if stat.blank or pen.palette.tint == WHITE:
        return [Box(*tile[:4], None, MUTED if stat.blank else RULE, 2.5)]
    return [Box(*tile[:4], pen.palette.tint, None, 2.5)]
