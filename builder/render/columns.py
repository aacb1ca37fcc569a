"""Fits a table to a width. One that is too wide goes on below, with its first column repeated."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

Bank = dict[int, float]  # the columns that stand side by side, each with its width
Grid = Sequence[Sequence[str]]
_PROSE = "m" * 6  # a column of sentences is no narrower, or it would have a word to a line


class Column(NamedTuple):
    least: float  # with no word broken
    most: float  # with no cell wrapped

    @classmethod
    def of(cls, cells: Iterable[str], measure: Callable[[str], float], pad: float) -> "Column":
        texts = set(cells)
        most = max(map(measure, texts), default=0)
        word = max((measure(word) for text in texts for word in text.split()), default=0)
        return cls(max(word, min(most, measure(_PROSE))) + pad, most + pad)


def columns_of(table: Grid, measure: Callable[[str], float], pad: float) -> list[Column]:
    return [Column.of(cells, measure, pad) for cells in zip(*table, strict=True)]


def banks(columns: Sequence[Column], room: float) -> list[Bank]:
    if not columns:
        return []
    if sum(column.least for column in columns) > room:
        # A word breaks only if it would leave no room for a column beside it.
        columns = [Column(min(least, room / 2), most) for least, most in columns]
    rest = {index: column.least for index, column in enumerate(columns) if index}
    return [
        _shared({index: columns[index] for index in (0, *bank)}, room)
        for bank in side_by_side(rest, room - columns[0].least)
    ]


def side_by_side(widths: Bank, room: float) -> list[Bank]:
    """The columns in order, with a new bank each time the room runs out."""
    found: list[Bank] = [{}]
    for index, width in widths.items():
        if sum(found[-1].values()) + width > room:
            found.append({})
        found[-1][index] = width
    return found


def _shared(columns: dict[int, Column], room: float) -> Bank:
    """Spare width goes to cells that would wrap, or else to all columns alike."""
    wishes = {index: min(column.most, room) - column.least for index, column in columns.items()}
    spare = room - sum(column.least for column in columns.values())
    wished = sum(wishes.values())
    granted = min(spare / wished, 1) if wished else 0
    left = (spare - granted * wished) / len(columns)
    return {i: column.least + granted * wishes[i] + left for i, column in columns.items()}
