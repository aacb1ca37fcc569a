"""Whether a number beside a unit is so many of it, or how many models it has."""

from builder.documents.yaml_tree import Node, node_of
from builder.model.words import fold
from builder.rules.native.catalog.definitions import StatDef, TypeDef
from builder.rules.native.spreadsheet_columns import (
    COUNT,
    MODELS,
    QUANTITY,
    STAT,
    Columns,
    count_in,
)

Cells = dict[str, list[Node]]  # of one row, by the keys of their columns


def settle_numbers(columns: Columns, cells: Cells, type_: TypeDef | None) -> None:
    """Leaves each number under the count or the type's size, or reports that it could be either."""
    size = columns.catalog.size_stat(type_) if type_ else None
    models, quantity = cells.pop(MODELS, None), cells.pop(QUANTITY, None)
    has_size_column = size and {MODELS, STAT + size.id} & set(columns.keys.values())
    if size and models:
        cells.setdefault(STAT + size.id, models)
    if quantity and type_ and size and not has_size_column:
        _as_size(columns, cells, quantity[0], type_, size)
    elif quantity:
        cells[COUNT] = quantity
    if models and not size and COUNT not in cells:
        _as_copies(columns, cells, models[0], type_)
    if COUNT in cells and (count := count_in(cells[COUNT][0].text or "")):
        place = cells.pop(COUNT)[0].place
        cells.update({COUNT: [node_of(count, place)]} if count > 1 else {})


def _as_size(columns: Columns, cells: Cells, cell: Node, type_: TypeDef, size: StatDef) -> None:
    number = count_in(cell.text or "")
    # Muster's own word for so many entries, under which a small number is likelier to mean that.
    is_headed_count = fold(columns.headings[cell.place.column - 1]) == COUNT
    if not number or (number == 1 and (is_headed_count or size.bound_broken_by(1))):
        cells[COUNT] = [cell]
    elif number == 1 or is_headed_count or size.bound_broken_by(number):
        message = f"{number} {type_.name} could be so many models in one unit, or so many units."
        _ambiguous(columns, cell, message, f"Add a column {size.name} for the models in each unit.")
    else:
        cells[STAT + size.id] = [node_of(number, cell.place)]


def _as_copies(columns: Columns, cells: Cells, cell: Node, type_: TypeDef | None) -> None:
    number, each = count_in(cell.text or ""), type_.models if type_ else 1
    if type_ and type_.group:  # its models are in the rows below
        return
    if not number or not type_:
        cells[COUNT] = [cell]
    elif isinstance(each, int) and each > 0 and number % each == 0:
        cells[COUNT] = [node_of(number // each, cell.place)]
    else:
        message = f"It is not clear how many units of {type_.name} make {number} models."
        _ambiguous(columns, cell, message, "Add a column Qty for the number of units.")


def _ambiguous(columns: Columns, cell: Node, message: str, hint: str) -> None:
    columns.report("ambiguous", cell.place.line, cell.place.column - 1, message, hint)
