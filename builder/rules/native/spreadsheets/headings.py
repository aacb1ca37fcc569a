"""What a heading or a cell says by itself, in the words that players use."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal

from builder.documents.army_list import ENTRY_KEYS
from builder.model.table import Grid
from builder.model.words import fold
from builder.rules.native.catalog.catalog import Catalog
from builder.rules.native.catalog.definitions import TypeDef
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
NUMBERS_ROWS = ("#", "n", "no", "nr", "num", "number")  # headings that may, instead
_COUNT_LIKE = re.compile(r"[x×]?\s*(\d{1,4})(?:[.,]0+|\.)?\s*[x×]?", re.IGNORECASE)
_SCIENTIFIC = re.compile(r"\d(\.\d+)?E\+0\d")
_HEADER_WITHIN = 30  # rows


def count_in(cell: str) -> int | None:
    if _SCIENTIFIC.fullmatch(cell) and float(cell).is_integer():
        return int(float(cell))
    found = _COUNT_LIKE.fullmatch(cell)
    return int(found[1]) if found else None


def type_in(catalog: Catalog, cell: str) -> TypeDef | None:
    """As a list would name it, or in the plural, as it is beside a count."""
    named = type_named(catalog, cell)
    return named[0] if named else catalog.type_by_spelling.get(fold(cell).removesuffix("s"))


def has_sizes(catalog: Catalog) -> bool:
    """Whether the player picks the size of any of its types."""
    return any(map(catalog.size_stat, catalog.types.values()))


def sureness(heading: str) -> int:
    """That it heads the count, where another column might too."""
    name = fold(heading)
    return 0 if name in (*NUMBERS_ROWS, "x") else 1 if name in ("amount", "amt") else 2


def numbers_the_rows(cells: list[str]) -> Literal["surely", "perhaps", "no"]:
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


def usual_headings(catalog: Catalog) -> Iterator[str]:
    yield from ("name", "group", "type", "count", *catalog.slots)
    yield from (stat.id for stat in catalog.stats.values() if stat.entered)
    yield "notes"


def key_of(heading: str, catalog: Catalog) -> str | None:
    name = fold(heading)
    shorts = {fold(stat.short): stat for stat in catalog.stats.values() if stat.short}
    stat = (shorts | catalog.stat_by_spelling).get(name.removeprefix("stats"))
    if not heading.lower().startswith(STAT):
        if slot := catalog.slot_by_spelling.get(name):
            return slot.id
        own = next((key for key, names in _HEADINGS.items() if re.fullmatch(names, name)), None)
        if name == "size" and not has_sizes(catalog):
            own = None  # of a base, perhaps
        if own and (not stat or name in ENTRY_KEYS):
            return own
        if (type_ := catalog.type_by_spelling.get(name)) and type_.group:
            return "group"
    return STAT + stat.id if stat and stat.entered else None


def tables_in(grids: Iterable[Grid], catalog: Catalog) -> Iterator[tuple[int, Grid, int]]:
    """Each grid with a header, which is the row that names the most columns; and how many."""
    for grid in grids:
        filled = [index for index, row in enumerate(grid) if any(row)][:_HEADER_WITHIN]
        known = {i: len({key_of(c, catalog) for c in grid[i] if c} - {None}) for i in filled}
        if any(known.values()):
            header = max(known, key=known.__getitem__)
            yield known[header], grid, header
