"""Rows of text with headings, for a host to set out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

Grid = list[list[str]]  # a spreadsheet's cells, row by row


class Tab(list[list[str]]):
    """A Grid that is one of a workbook's sheets."""

    title = ""
    hidden_rows: frozenset[int] = frozenset()  # by the numbers that the workbook shows


class Uncomputed(str):
    """A cell with a formula whose value was never saved."""


@dataclass(frozen=True, slots=True)
class Table:
    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    title: str = ""
    numeric: range = range(0)  # the columns to set flush right
    shades: Mapping[tuple[int, int], float] = field(default_factory=dict)  # 0 to 1, by cell
