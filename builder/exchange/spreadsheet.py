"""Spreadsheets as rows of text, however they were saved, and CSV that stays text in them."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import count, islice

from builder.model import input_bounds
from builder.model.findings import MusterError, Place, unreadable
from builder.model.force import Force
from builder.model.table import Grid, Tab, Uncomputed
from builder.model.unit import Unit
from builder.model.values import spell
from builder.model.words import fold, printable

PATH_JOINER = " / "
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # what Excel, LibreOffice and Google Sheets write
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
# A formula, a merge or a hidden row; or UTF-16, in which these could not be seen.
_MAY_LEAVE_BLANKS = re.compile(rb"[<:]f[\s/>]|mergeCell|hidden|\x00")


def read_xlsx(data: bytes, file: str) -> Iterator[Grid]:
    """Each visible sheet, the one that was open first."""
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if (
                sum(member.file_size for member in archive.infolist())
                > input_bounds.SPREADSHEET_BYTES
            ):
                raise _too_big(
                    file, f"{input_bounds.SPREADSHEET_BYTES // input_bounds.MB} MB, unpacked"
                )
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            if len(book.worksheets) > input_bounds.SPREADSHEET_SHEETS:
                raise _too_big(file, f"{input_bounds.SPREADSHEET_SHEETS} sheets")
            filled = count(1)
            for sheet in sorted(book.worksheets, key=lambda sheet: sheet is not book.active):
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()
                    tab = Tab(_grid(sheet.iter_rows(values_only=True), file))
                    tab.title = sheet.title
                    with sheet._get_source() as xml:  # type: ignore[attr-defined]
                        yield _completed(tab, xml.read(), filled, file)
    except MusterError:
        raise
    except Exception:  # openpyxl reports a damaged file by whatever error it meets
        message = "This is not an .xlsx workbook, or it is damaged."
        raise unreadable(file, message, "Save it again as .xlsx or as CSV.") from None


def _completed(grid: Tab, xml: bytes, filled: Iterator[int], file: str) -> Grid:
    """With merged cells and unsaved formulas, which openpyxl's quick reader leaves blank.

    Its full reader makes an object for every cell in a merge, however many a stranger merges.
    """
    hidden: set[int] = set()
    for column, top, bottom, is_unsaved in _left_blank(xml, hidden):
        rows = grid[top - 1 : bottom] if column <= input_bounds.SPREADSHEET_COLUMNS else []
        for row in rows:
            if next(filled) > input_bounds.SPREADSHEET_FILLED:
                raise _too_big(file, f"{input_bounds.SPREADSHEET_FILLED:,} merged or unsaved cells")
            # A row with nothing of its own is only the lower half of a tall one.
            if is_unsaved or any(row):
                row += [""] * (column - len(row))
                above = next(iter(rows[0][column - 1 :]), "")
                row[column - 1] = Uncomputed("=") if is_unsaved else above
    grid.hidden_rows = frozenset(hidden)
    return grid


def _left_blank(xml: bytes, hidden: set[int]) -> Iterator[tuple[int, int, int, bool]]:
    """A column, its first and last rows, and whether that is an unsaved formula or else a merge.

    On the way it adds the numbers of hidden rows to `hidden`.
    """
    from defusedxml.ElementTree import iterparse
    from openpyxl.utils import range_boundaries

    if not _MAY_LEAVE_BLANKS.search(xml):  # which saves parsing most sheets a second time
        return
    for _, element in iterparse(io.BytesIO(xml)):
        tag = element.tag.rpartition("}")[2]
        is_formula = tag == "c" and element.find("{*}f") is not None
        is_unsaved = is_formula and not element.findtext("{*}v") and element.get("t") != "str"
        if is_unsaved or tag == "mergeCell":
            column, top, _, bottom = range_boundaries(element.get("r") or element.attrib["ref"])
            yield column or 1, top or 1, bottom or 1, is_unsaved
        if tag == "row" and element.get("hidden") in ("1", "true"):
            hidden.add(int(element.get("r", 0)))
        if tag in ("row", "mergeCell"):
            element.clear()


def read_csv(data: bytes, file: str) -> Iterator[Grid]:
    """Once for each separator. The caller knows a true header when it sees one."""
    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1).best()
    if best is None:
        raise unreadable(file, "This is not text in a known encoding.", "Save it as CSV UTF-8.")
    text = str(best)
    for separator in ",;\t|":
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True
        )
        try:
            yield _grid(reader, file)
        except csv.Error as error:
            message = f"This is not a table: {error}."
            raise unreadable(
                Place(file, reader.line_num), message, "Close any open quote."
            ) from None


def _grid(rows: Iterable[Sequence[object]], file: str) -> Grid:
    grid = []
    for row in islice(rows, input_bounds.SPREADSHEET_ROWS + 1):
        if any(row[input_bounds.SPREADSHEET_COLUMNS :]):
            raise _too_big(file, f"{input_bounds.SPREADSHEET_COLUMNS} columns")
        grid.append([_cell(value) for value in row[: input_bounds.SPREADSHEET_COLUMNS]])
    if len(grid) > input_bounds.SPREADSHEET_ROWS:
        raise _too_big(file, f"{input_bounds.SPREADSHEET_ROWS:,} rows")
    return grid


def _cell(value: object) -> str:
    if value is None or value == "":
        return ""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = f"{value:%Y-%m-%d}" if isinstance(value, date) else str(value)
    text = printable(text).strip()
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def _too_big(file: str, what: str) -> MusterError:
    message = f"This spreadsheet is past Muster's limit of {what}."
    return unreadable(file, message, "Copy the list to a new spreadsheet.")


def write_csv(rows: Iterable[Sequence[str]]) -> str:
    """An apostrophe stops a spreadsheet from running a cell. Reading takes it off again."""
    out = io.StringIO()
    safe = (
        [("'" if _FORMULA.match(cell) else "") + cell for cell in map(printable, row)]
        for row in rows
    )
    csv.writer(out, lineterminator="\n").writerows(safe)
    return out.getvalue()


def as_csv(force: Force) -> str:
    rows = [_row(force, unit) for unit in _with_rows(force.units)]
    used = dict.fromkeys(key for row in rows for key, cell in row.items() if cell)
    totals = [key for key in used if key.startswith("total ")]
    columns = list(
        dict.fromkeys(["name", "group", "type", "count", *(k for k in used if k not in totals)])
    )
    columns += totals
    return write_csv([columns, *([row.get(key, "") for key in columns] for row in rows)])


def _with_rows(units: Sequence[Unit]) -> Iterator[Unit]:
    """A group needs no row when its members' path says all there is to say of it."""
    names = Counter(fold(unit.name) for unit in units)
    for unit in units:
        written = unit.written
        own = (written.type, written.id, written.slots, written.stats, unit.notes, unit.image)
        plain = unit.is_group and unit.units and unit.count == 1 and not any(own)
        if not plain or names[fold(unit.name)] > 1 or "/" in unit.name or any(unit.price.values()):
            yield unit
        yield from _with_rows(unit.units)


def _row(force: Force, unit: Unit) -> dict[str, str]:
    written = unit.written
    gear = {g.label.lower(): g.names for g in unit.gear} if force.dense else written.slots
    return {
        "name": unit.name,
        "group": PATH_JOINER.join(unit.groups),
        "type": unit.type_name,
        "count": str(unit.count),
        **{slot: " + ".join(names) for slot, names in gear.items()},
        **{f"stats.{id_}" if id_ in gear else id_: text for id_, text in written.stats.items()},
        **{"id": written.id, "notes": unit.notes, "image": unit.image, "faction": force.faction},
        **{
            f"total {currency.name}": spell(unit.price[currency.id] * unit.copies)
            for currency in force.currencies[:1]
            if currency.id in unit.price
        },
    }
