"""Works out what each column of a spreadsheet holds, by its heading and its cells."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from builder.model import input_bounds
from builder.model.findings import Finding, Place, Severity, unreadable
from builder.model.table import Grid, Tab, Uncomputed
from builder.model.words import fold, series, shorten
from builder.rules.native.catalog.catalog import Catalog
from builder.rules.native.catalog.definitions import CurrencyDef, StatDef
from builder.rules.native.engine.choices import choices_named
from builder.rules.native.engine.enlist import type_named
from builder.rules.native.spreadsheets.headings import (
    COUNT,
    MODELS,
    NUMBERS_ROWS,
    QUANTITY,
    count_in,
    has_sizes,
    key_of,
    letter,
    numbers_the_rows,
    sureness,
    tables_in,
    type_in,
    usual_headings,
)

_PRICE = re.compile("cost|price|point|pts|total|value")
_FEW = 15  # some unit in a force is taken no more times than this; ages and base sizes are larger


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
        tables = list(tables_in(grids, catalog))
        if not tables:
            hint = f"Add a header from: {series(usual_headings(catalog))}."
            raise unreadable(file, "No row here names the columns.", hint)
        _, grid, header = max(tables, key=lambda table: table[0])
        headings = grid[header] + [""] * (max(map(len, grid)) - len(grid[header]))
        keys = {i: key for i, cell in enumerate(headings) if (key := key_of(cell, catalog))}
        columns = cls(catalog, file, header + 1, headings, keys)
        columns._take_rows(enumerate(grid[header + 1 :], header + 2))
        columns._choose_the_type()
        columns._choose_the_count()
        columns._choose_slots()
        columns._fill_groups_down()
        columns._name_the_rest()
        if isinstance(grid, Tab):
            columns._name_what_is_unseen(grid, [each for _, each, _ in tables if each is not grid])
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

    def warn(self, code: str, row: int, column: int, message: str, hint: str = "") -> None:
        self.report(code, row, column, message, hint, "warning")

    @property
    def is_musters_own(self) -> bool:
        """Then each cell means just what it would in a list, and nothing need be guessed."""
        return list(map(fold, self.headings[:4])) == ["name", "group", "type", "count"]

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
                key_of(cells[i], self.catalog) == self.keys[i] for i in keyed
            )
            if words in (["total"], ["totals"], ["sum"]) and not type_named(self.catalog, words[0]):
                message = f"Row {number} looks like a total, so it was ignored."
                hint = "If it is a unit, give it a type."
                self.warn("ignored-row", number, 0, message, hint)
            elif any(cells) and not is_header and not cells[0].startswith("```"):  # from a chat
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
            self.warn("guessed-column", self.header_row, unknown[0], message)
        if names := self._keyed("name"):
            self._keep_only(min(names, key=lambda i: "name" not in fold(self.headings[i])), "name")

    def _share_of_types(self, column: int) -> float:
        cells = self._cells(column)
        return sum(bool(type_in(self.catalog, cell)) for cell in cells) / (len(cells) or 1)

    def _keep_only(self, column: int, key: str) -> None:
        self.keys = {i: each for i, each in self.keys.items() if each != key} | {column: key}

    def _choose_the_count(self) -> None:
        if self.is_musters_own:
            self.keys[3] = COUNT
        counts = self._keyed(COUNT, QUANTITY)
        surest = max((sureness(self.headings[column]) for column in counts), default=0)
        for column in counts:
            heading = fold(self.headings[column])
            is_a_position = heading == "x" and "y" in map(fold, self.headings)
            numbering = numbers_the_rows(self._cells(column)) if heading in NUMBERS_ROWS else "no"
            if sureness(heading) < surest or is_a_position or numbering == "surely":
                del self.keys[column]
            elif numbering == "perhaps":
                message = f"{self.title(column)} may hold counts, or may only number the rows."
                hint = "Head it Qty if it holds counts. If it numbers the rows, delete it."
                self.report("ambiguous", self.header_row, column, message, hint)
        first, *others = self._keyed(COUNT, QUANTITY) or [0]
        for column in others:
            message = f"{self.title(column)} is a count, and so is column {letter(first + 1)}."
            self.report("ambiguous", self.header_row, column, message, "Delete one of the two.")

    def _choose_slots(self) -> None:
        """A column of nothing but one slot's choices is that slot, whatever its heading."""
        for column in self._keyed(None):
            cells = set(self._cells(column))
            free = (slot for slot in self.catalog.slots.values() if not self._keyed(slot.id))
            fitting = [s for s in free if cells and all(choices_named(s, cell) for cell in cells)]
            if len(fitting) == 1:
                self.keys[column] = fitting[0].id
                message = f"{self.title(column)} was taken for {fitting[0].name}."
                self.warn("guessed-column", self.header_row, column, message)

    def _fill_groups_down(self) -> None:
        """For a table that names each group once, beside its first member."""
        for column in () if self.is_musters_own else self._keyed("group"):
            names, above = self._cells(column), ""
            starts_named = any(next(iter(self.rows.values()), [])[column : column + 1])
            if starts_named and len(set(names)) == len(names) < len(self.rows):
                for row in self.rows.values():
                    row += [""] * (column + 1 - len(row))
                    row[column] = above = row[column] or above
                message = f"{self.title(column)} was read as going on down its empty cells."
                self.warn("guessed-column", self.header_row, column, message)

    def _name_what_is_unseen(self, tab: Tab, others: list[Grid]) -> None:
        if hidden := sorted(tab.hidden_rows & self.rows.keys()):
            message = f"Hidden rows were read like any other: {series(map(str, hidden))}."
            self.warn("hidden-row", hidden[0], 0, message, "Delete any that are not in the force.")
        if titles := [f"“{shorten(other.title)}”" for other in others if isinstance(other, Tab)]:
            message = f"Only the sheet “{shorten(tab.title)}” was read, and not {series(titles)}."
            self.warn("ignored-sheet", 1, 0, message, "Save each force as a file of its own.")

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
                reads = series(usual_headings(self.catalog), most=20)
                hint = f"Muster works out costs itself, and reads {reads}."
                message = f"{self.title(column)} was ignored."
                self.warn("ignored-column", self.header_row, column, message, hint)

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
        least = min(counts, default=0)
        could_be = least > 0 and 1 < max(counts) <= input_bounds.COUNT
        numbering = numbers_the_rows(cells)
        is_index = numbering == "surely" or (numbering == "perhaps" and not heading and least == 1)
        return could_be and not is_index and (has_sizes(catalog) or least <= _FEW)
