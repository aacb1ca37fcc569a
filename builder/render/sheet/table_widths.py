"""Widths for the sheet's tables, since a page lets a table that is too wide run off its edge."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from builder.model.force import Force
from builder.model.game import Section
from builder.model.odds import Odds
from builder.render.columns import Bank, Column, banks, columns_of
from builder.render.fonts import Fonts, Weight
from builder.render.force_table import ForceTable
from builder.render.sheet.long_text import is_long_block

# In millimetres, as sheet.css has them.
_MARGIN, _GUTTER, _CELL_PAD, _UNIT_NAMES, _BOX = 10, 5, 2, 38, 6.4
_TYPE_SIZE = 8.6 * 25.4 / 72
_CROWDED = 6.8 / 8.6  # the size of a crowded roster's headings, against that of the text
_LINES_IN_A_CELL = 5  # past this, a cell is a paragraph, and reads badly in a narrow strip


class Fitted(NamedTuple):
    section: Section
    banks: list[Bank]
    is_wide: bool  # it takes the whole width of the page, and not one of three columns
    is_tall: bool  # so it may split between two pages


@dataclass(frozen=True, slots=True)
class SheetTables:
    fonts: Fonts
    paper_width: float
    scale: float

    @property
    def room(self) -> float:
        return self.paper_width - 2 * _MARGIN

    def reference(self, section: Section) -> Fitted:
        columns = columns_of(section.table, self._measure("Semibold"), _CELL_PAD)
        third = (self.room - 2 * _GUTTER) / 3
        is_wide = sum(column.least for column in columns) > third or any(
            columns[index].most > _LINES_IN_A_CELL * width
            for bank in banks(columns, third)
            for index, width in bank.items()
        )
        rows = (max(row, key=len, default="") for row in section.table)
        is_tall = is_long_block("\n".join((section.text, *section.steps, *rows)))
        is_wide = is_wide or is_tall
        return Fitted(section, banks(columns, self.room if is_wide else third), is_wide, is_tall)

    def odds(self, odds: Odds) -> list[Bank]:
        bold, small = self._measure("Bold"), self._measure("Regular", 0.84)
        columns = [Column(_UNIT_NAMES * (1.5 if odds.left_out else 1), self.room * 0.28)]
        for index, target in enumerate(odds.targets):
            chances = {row.chances[index] for row in odds.shooters}
            name = Column.of([target], self._measure("Bold", 0.93), _CELL_PAD)
            texts = Column.of((chance.text for chance in chances), bold, _CELL_PAD)
            detail = max((small(f"    {c.detail}") for c in chances if odds.is_small), default=0)
            least = max(name.least, texts.least + detail)
            columns.append(Column(least, max(least, name.most, texts.most)))
        return banks(columns, self.room)

    def roster(self, force: Force, roster: ForceTable) -> ForceTable:
        """The widest stats give up their columns, and follow the unit's name as text."""
        as_text: set[str] = set()
        room = self._room_for_stats(force, roster)
        while (widths := self._stat_widths(roster)) and sum(widths.values()) > room:
            as_text.add(max(widths, key=widths.__getitem__))
            roster = ForceTable.of(force, as_text)
        return roster

    def _stat_widths(self, roster: ForceTable) -> dict[str, float]:
        value = self._measure("Bold", 1.16)
        heading = self._measure("Bold", _CROWDED / self.scale if roster.is_crowded else 0.93)
        widths = {s.id: max(map(heading, s.short.split()), default=0) for s in roster.columns}
        for cell in (cell for line in roster.lines for cell in line.cells if cell):
            widths[cell.id] = max(
                widths[cell.id], _BOX if cell.blank else value(cell.label + cell.arrow)
            )
        pad = _CELL_PAD / 2 if roster.is_crowded else _CELL_PAD
        return {id_: width + pad for id_, width in widths.items()}

    def _room_for_stats(self, force: Force, roster: ForceTable) -> float:
        costs = {line.price(c) for c in force.currencies[:1] for line in roster.lines}
        costs |= {word for c in force.currencies[:1] for word in c.short.split()}
        widest = max(map(self._measure("Bold", 1.16), costs), default=0)
        return self.room - _UNIT_NAMES - widest - _CELL_PAD

    def _measure(self, weight: Weight, rem: float = 1) -> Callable[[str], float]:
        return lambda text: self.fonts.width(text, weight, _TYPE_SIZE * self.scale * rem)
