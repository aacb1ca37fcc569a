"""Whether a number beside a unit is so many of it, or how many models it has."""

import re

from builder.documents.yaml_tree import Node, node_of
from builder.model.words import fold, shorten
from builder.rules.native.catalog.catalog import Catalog
from builder.rules.native.catalog.definitions import StatDef, TypeDef
from builder.rules.native.spreadsheets.columns import Columns
from builder.rules.native.spreadsheets.headings import (
    COUNT,
    MINIATURES,
    MODELS,
    QUANTITY,
    STAT,
    count_in,
)

Cells = dict[str, list[Node]]  # of one row, by the keys of their columns
_COUNTED_NAMES = (
    re.compile(r"(?P<count>\d{1,3}) ?[x×] (?P<name>\D.*)"),
    re.compile(r"(?P<name>.*\S) [x×] ?(?P<count>\d{1,3})"),
)


def settle_numbers(columns: Columns, cells: Cells, type_: TypeDef | None) -> None:
    """Leaves each number under the count or the type's size, or reports that it could be either."""
    size = columns.catalog.size_stat(type_) if type_ else None
    models, quantity = cells.pop(MODELS, None), cells.pop(QUANTITY, None)
    if not (quantity or models or COUNT in cells or columns.is_musters_own):
        quantity = _taken_from_the_name(cells)
    has_size_column = size and {MODELS, STAT + size.id} & set(columns.keys.values())
    if quantity and type_ and size and not has_size_column:
        _as_size(columns, cells, quantity[0], type_, size)
    elif quantity:
        cells[COUNT] = quantity
    if models and (stat := size or _headcount(columns.catalog, type_)):
        cells.setdefault(STAT + stat.id, models)
    elif models:
        _as_copies(columns, cells, models[0], type_)
    if COUNT in cells and (count := count_in(cells[COUNT][0].text or "")):
        place = cells.pop(COUNT)[0].place
        cells.update({COUNT: [node_of(count, place)]} if count > 1 else {})


def _taken_from_the_name(cells: Cells) -> list[Node] | None:
    """As in `3x Rifleman` or `Gunner x2`."""
    for cell in cells.get("name", ()):
        for pattern in _COUNTED_NAMES:
            if found := pattern.fullmatch(cell.text or ""):
                cell.text = found["name"]
                return [node_of(found["count"], cell.place)]
    return None


def _as_size(columns: Columns, cells: Cells, cell: Node, type_: TypeDef, size: StatDef) -> None:
    number = count_in(cell.text or "")
    # Muster's own word for so many entries, under which a small number is likelier to mean that.
    is_headed_count = _heading_of(columns, cell) == COUNT
    if not number or (number == 1 and (is_headed_count or size.bound_broken_by(1))):
        cells[COUNT] = [cell]
    elif number == 1 or is_headed_count or size.bound_broken_by(number):
        message = f"{number} {type_.name} could be so many models in one unit, or so many units."
        _ambiguous(columns, cell, message, f"Add a column {size.name} for the models in each unit.")
    else:
        cells[STAT + size.id] = [node_of(number, cell.place)]


def _headcount(catalog: Catalog, type_: TypeDef | None) -> StatDef | None:
    """A stat in which the player enters how many miniatures stand for one unit."""
    stats = (catalog.stats[id_] for id_ in (type_.stats if type_ else ()))
    return next((s for s in stats if s.entered and re.fullmatch(MINIATURES, fold(s.name))), None)


def _as_copies(columns: Columns, cells: Cells, cell: Node, type_: TypeDef | None) -> None:
    """For a type of a fixed size. A group's models are in the rows below it."""
    if type_ is None or type_.group:
        return
    number, each = count_in(cell.text or "") or 0, type_.models
    units = number // each if isinstance(each, int) and each > 0 and number % each == 0 else 0
    if COUNT in cells or _heading_of(columns, cell) == "size":
        stated = count_in(cells[COUNT][0].text or "") if COUNT in cells else 1
        if units not in (1, stated):
            typed, row = shorten(cell.text or ""), cell.place.line
            message = f"Row {row}: {type_.name} has a set size, so “{typed}” was ignored."
            columns.warn("ignored-cell", row, cell.place.column - 1, message)
    elif units or not number:
        cells[COUNT] = [node_of(units, cell.place) if units else cell]
    else:
        message = f"It is not clear how many units of {type_.name} make {number} models."
        _ambiguous(columns, cell, message, "Add a column Qty for the number of units.")


def _heading_of(columns: Columns, cell: Node) -> str:
    return fold(columns.headings[cell.place.column - 1])


def _ambiguous(columns: Columns, cell: Node, message: str, hint: str) -> None:
    columns.report("ambiguous", cell.place.line, cell.place.column - 1, message, hint)
