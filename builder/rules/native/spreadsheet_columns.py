"""Finds the table in a spreadsheet, and works out what each of its columns holds."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from builder.documents.army_list import ENTRY_KEYS
from builder.model import input_bounds
from builder.model.findings import Finding, Place, Severity, unreadable
from builder.model.table import Grid, Uncomputed
from builder.model.words import fold, series, shorten
from builder.rules.native.catalog.definitions import Catalog, CurrencyDef, StatDef, TypeDef
from builder.rules.native.engine.enlist import type_named

STAT = "stats."
# What a number can be: so many entries, so many miniatures, or whichever of those suits the type.
COUNT, MODELS, QUANTITY = "count", "models", "quantity"

_NUMBER = "#|x|×|n|no|nr|num|number|qty|qnty|quantity|amount|amt|howmany|pcs|count|total"
MINIATURES = "models|figures|figs|miniatures|minis|men"
_HEADINGS = {
    COUNT: f"copies|units|({_NUMBER})?(of)?units|unit({_NUMBER})(?<!no)(?<!number)(?<!total)",
    MODELS: f"({_NUMBER})?(of)?({MINIATURES})|(model|figure)(count|qty)|(unit|squad)?size",
    QUANTITY: f"(?!total)({_NUMBER})(of|taken)?",
    "name": "name|unit|model|unitname|modelname",
    "type": "type|unittype",
    "notes": "notes?",
    **{key: key for key in ("group", "id", "image", "faction")},
}
_NUMBERS_ROWS = ("#", "n", "no", "nr", "num", "number")  # headings that may, instead
_PRICE = re.compile("cost|price|point|pts|total|value")
_COUNT_LIKE = re.compile(r"[x×]?\s*(\d{1,4})(?:[.,]0+|\.)?\s*[x×]?", re.IGNORECASE)
_FEW = 15  # some unit in a force is taken no more times than this; ages and base sizes are larger
_HEADER_WITHIN = 30  # rows


def count_in(cell: str) -> int | None:
    found = _COUNT_LIKE.fullmatch(cell)
    return int(found[1]) if found else None


def type_in(catalog: Catalog, cell: str) -> TypeDef | None:
    """As a list would name it, or in the plural, as it is beside a count."""
    named = type_named(catalog, cell)
    return named[0] if named else catalog.type_by_spelling.get(fold(cell).removesuffix("s"))


@dataclass
class Columns:
    """Columns count from 0, and rows from 1 as the spreadsheet shows them."""

    catalog: Catalog
    file: str
    header_row: int
    headings: list[str]
    keys: dict[int, str]
    rows: dict[int, list[str]] = field(default_factory=dict)  # those that hold a unit or a group
    findings: list[Finding] = field(default_factory=list)

    @classmethod
    def of(cls, grids: Iterable[Grid], catalog: Catalog, file: str) -> "Columns":
        grid, header = _find_table(grids, catalog, file)
        headings = grid[header] + [""] * (max(map(len, grid)) - len(grid[header]))
        keys = {i: key for i, cell in enumerate(headings) if (key := _key_of(cell, catalog))}
        columns = cls(catalog, file, header + 1, headings, keys)
        columns._take_rows(enumerate(grid[header + 1 :], header + 2))
        columns._choose_the_type()
        columns._choose_the_count()
        columns._name_the_rest()
        return columns

    def report(
        self,
        code: str,
        row: int,
        column: int,
        message: str,
        hint: str,
        severity: Severity = "error",
    ) -> None:
        place = Place(self.file, row, column + 1)
        self.findings.append(Finding(code, place, message, hint, severity))

    def title(self, column: int) -> str:
        return f"Column {letter(column + 1)}, “{shorten(self.headings[column]) or 'no heading'}”,"

    def _cells(self, column: int) -> list[str]:
        return [row[column] for row in self.rows.values() if column < len(row) and row[column]]

    def _keyed(self, *keys: str | None) -> list[int]:
        return [index for index in range(len(self.headings)) if self.keys.get(index) in keys]

    def _take_rows(self, rows: Iterable[tuple[int, list[str]]]) -> None:
        for number, cells in rows:
            keyed = {i: fold(cell) for i, cell in enumerate(cells) if cell and i in self.keys}
            words = [cell for cell in keyed.values() if re.search(r"[^\W\d]", cell)]
            is_header = len(keyed) > 1 and all(
                _key_of(cells[i], self.catalog) == self.keys[i] for i in keyed
            )
            if words in (["total"], ["totals"], ["sum"]) and not type_named(self.catalog, words[0]):
                message = f"Row {number} looks like a total, so it was ignored."
                hint = "If it is a unit, give it a type."
                self.report("ignored-row", number, 0, message, hint, "warning")
            elif any(cells) and not is_header:
                self.rows[number] = cells

    def _choose_the_type(self) -> None:
        """Beside a Unit of “Tank”, a Type may be “Vehicle”. Beside a Name, a Unit is the type."""
        headed, has_default = self._keyed("type"), bool(self.catalog.default_type)
        # Of those that say so, the likeliest heading first. Under Units or Models may be types too.
        known = sorted(
            self._keyed("name", COUNT, MODELS), key=lambda i: fold(self.headings[i]) == "name"
        )
        typed = [i for i in (*headed, *known) if self._share_of_types(i) >= 0.5]
        least = 1 if has_default else 0.5
        unknown = [i for i in self._keyed(None) if self._share_of_types(i) >= least]
        if typed and not (has_default and not headed and self._keyed("name") == typed[:1]):
            self._keep_only(typed[0], "type")  # but a lone column of names is judged cell by cell
        elif unknown and not (typed or headed):
            self._keep_only(unknown[0], "type")
            message = f"{self.title(unknown[0])} was taken for the units' types."
            self.report("type-column", self.header_row, unknown[0], message, "", "warning")
        if names := self._keyed("name"):
            self._keep_only(min(names, key=lambda i: "name" not in fold(self.headings[i])), "name")

    def _share_of_types(self, column: int) -> float:
        cells = self._cells(column)
        return sum(bool(type_in(self.catalog, cell)) for cell in cells) / (len(cells) or 1)

    def _keep_only(self, column: int, key: str) -> None:
        self.keys = {i: each for i, each in self.keys.items() if each != key} | {column: key}

    def _choose_the_count(self) -> None:
        if [fold(heading) for heading in self.headings[:4]] == ["name", "group", "type", "count"]:
            self.keys[3] = COUNT  # as Muster itself writes them
        counts = self._keyed(COUNT, QUANTITY)
        surest = max((_sureness(self.headings[column]) for column in counts), default=0)
        for column in counts:
            heading = fold(self.headings[column])
            is_a_position = heading == "x" and "y" in map(fold, self.headings)
            numbering = _numbering(self._cells(column)) if heading in _NUMBERS_ROWS else "no"
            if _sureness(heading) < surest or is_a_position or numbering == "surely":
                del self.keys[column]
            elif numbering == "perhaps":
                message = f"{self.title(column)} may hold counts, or may only number the rows."
                hint = "Head it Qty if it holds counts. If it numbers the rows, delete it."
                self.report("ambiguous", self.header_row, column, message, hint)
        first, *others = self._keyed(COUNT, QUANTITY) or [0]
        for column in others:
            message = f"{self.title(column)} is a count, and so is column {letter(first + 1)}."
            self.report("ambiguous", self.header_row, column, message, "Delete one of the two.")

    def _name_the_rest(self) -> None:
        own_totals = {fold(f"total {each.name}") for each in self.catalog.currencies.values()}
        for column in self._keyed(None):
            heading, cells = self.headings[column], self._cells(column)
            if fold(heading) in own_totals or not (heading or cells):
                continue
            if self._may_be_the_count(heading, cells):
                message = f"{self.title(column)} holds numbers that may be counts."
                hint = "Head it Qty if they are. If they are not, delete it, or add a Qty column."
                self.report("ambiguous", self.header_row, column, message, hint)
            else:
                reads = series(_known(self.catalog), most=20)
                hint = f"Muster works out costs itself, and reads {reads}."
                message = f"{self.title(column)} was ignored."
                self.report("ignored-column", self.header_row, column, message, hint, "warning")

    def _may_be_the_count(self, heading: str, cells: list[str]) -> bool:
        catalog, name = self.catalog, fold(heading)
        figures: tuple[CurrencyDef | StatDef, ...] = (
            *catalog.currencies.values(),
            *catalog.stats.values(),
        )
        is_a_figure = any(name in map(fold, (*f.spellings, f.short or f.id)) for f in figures)
        if is_a_figure or _PRICE.search(name) or self._keyed(COUNT, QUANTITY, MODELS):
            return False
        counts = [2 if isinstance(cell, Uncomputed) else count_in(cell) or 0 for cell in cells]
        has_sizes = any(map(catalog.size_stat, catalog.types.values()))
        least = min(counts, default=0)
        could_be = least > 0 and 1 < max(counts) <= input_bounds.COUNT
        is_index = _numbering(cells) == "surely" or (
            not heading and _numbering(cells) == "perhaps" and least == 1
        )
        return could_be and not is_index and (has_sizes or least <= _FEW)


def _sureness(heading: str) -> int:
    """That it heads the count, where another column might too."""
    name = fold(heading)
    return 0 if name in (*_NUMBERS_ROWS, "x") else 1 if name in ("amount", "amt") else 2


def _numbering(cells: list[str]) -> Literal["surely", "perhaps", "no"]:
    """Whether these number their rows, though some may have been sorted or deleted since."""
    numbers = [count_in(cell) or 0 for cell in cells]
    rows = len(numbers)
    if rows < 2 or len(set(numbers)) < rows:
        return "no"
    if numbers == list(range(1, rows + 1)):
        return "surely" if rows > 3 else "perhaps"
    is_dense = rows > 3 and max(numbers) - min(numbers) < 1.5 * rows
    return "perhaps" if is_dense or min(numbers) > 99 else "no"


def letter(column: int) -> str:
    from openpyxl.utils import get_column_letter  # slow to import, and only a message needs it

    return get_column_letter(column)


def _known(catalog: Catalog) -> Iterator[str]:
    yield from ("name", "group", "type", "count", *catalog.slots)
    yield from (stat.id for stat in catalog.stats.values() if stat.entered)
    yield "notes"


def _key_of(heading: str, catalog: Catalog) -> str | None:
    name = fold(heading)
    shorts = {fold(stat.short): stat for stat in catalog.stats.values() if stat.short}
    stat = (shorts | catalog.stat_by_spelling).get(name.removeprefix("stats"))
    if not heading.lower().startswith(STAT):
        if slot := catalog.slot_by_spelling.get(name):
            return slot.id
        own = next((key for key, names in _HEADINGS.items() if re.fullmatch(names, name)), None)
        if name == "size" and not any(map(catalog.size_stat, catalog.types.values())):
            own = None  # of a base, perhaps
        if own and (not stat or name in ENTRY_KEYS):
            return own
        if (type_ := catalog.type_by_spelling.get(name)) and type_.group:
            return "group"
    return STAT + stat.id if stat and stat.entered else None


def _find_table(grids: Iterable[Grid], catalog: Catalog, file: str) -> tuple[Grid, int]:
    """The header is the row that names the most columns, under any separator or on any sheet."""
    best: tuple[int, Grid, int] = (0, [], 0)
    for grid in grids:
        filled = [index for index, row in enumerate(grid) if any(row)]
        for index in filled[:_HEADER_WITHIN]:
            known = len({_key_of(cell, catalog) for cell in grid[index] if cell} - {None})
            best = (known, grid, index) if known > best[0] else best
    if not best[0]:
        columns = series(_known(catalog))
        raise unreadable(file, "No row here names the columns.", f"Add a header from: {columns}.")
    return best[1:]
