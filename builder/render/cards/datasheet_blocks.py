"""The parts of a dense force's card, each as rows: weapon tables, abilities and lines of names."""

from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

from builder.datasheets.abilities import Ability
from builder.datasheets.weapons import TableKind, Weapon
from builder.model.unit import Gear
from builder.model.words import listed
from builder.render.cards import tables
from builder.render.cards.shapes import Box, Row, Shape, height_of, leading, moved, spaced, stacked
from builder.render.cards.text import Pen, Run
from builder.render.palette import MUTED, RULE, WHITE

_PAD = 2.5
_LEAST_COLUMN = 2.5  # in ems, which suits most values, so that tables line up from card to card
_KEPT_WHOLE = 9  # lines, up to which an ability is not split between two cards


def weapon_rows(pen: Pen, weapons: Sequence[Weapon]) -> list[Row]:
    rows: list[Row] = []
    by_kind = [(kind, list(alike)) for kind, alike in groupby(weapons, lambda each: each.kind)]
    needed = [_column_widths(pen, kind, alike) for kind, alike in by_kind]
    # Counted from the right, so that one table's columns stand under the other's.
    shared = [max(widths) for widths in zip_longest(*map(reversed, needed), fillvalue=0.0)]
    for (kind, alike), own in zip(by_kind, needed, strict=True):
        widths = shared[: len(own)][::-1] if sum(shared) < pen.width * 0.62 else own
        rows += spaced(list(_table(pen, kind, alike, widths)), pen.size * 0.5)
    return rows


def _table(pen: Pen, kind: TableKind, weapons: list[Weapon], widths: list[float]) -> Iterator[Row]:
    names = pen.width - sum(widths) - _PAD
    if names < pen.size * 4.5:  # on so narrow a card, the columns go in several banks
        yield from tables.profile_rows(pen, [weapon.profile for weapon in weapons])
        return
    small, palette = pen.at(pen.small), pen.palette
    title = small.at(width=names).lines(Run(kind.heading, "Bold", palette.on_band))
    labels = [Run(label, "Bold", palette.on_band) for label in kind.labels]
    shapes = [*stacked(title, _PAD, 0.9), *_cells(small, labels, widths, 0.9)]
    top = _on_a_bar(pen, Row(height_of(title) + 1.8, shapes), palette.band)
    yield top._replace(leads=True)
    for weapon in weapons:
        first, *rest = _weapon(pen, weapon, names)
        values = _cells(pen, [Run(cell.label, "Bold") for cell in weapon.cells], widths, 0)
        rows = [first._replace(shapes=[*first.shapes, *values], gap=0.9, heading=top), *rest]
        yield from leading(rows[:-1])
        yield tables.underlined(rows[-1], pen.width, RULE)


def _column_widths(pen: Pen, kind: TableKind, weapons: list[Weapon]) -> list[float]:
    small = pen.at(pen.small)
    columns = zip(kind.labels, zip(*(each.cells for each in weapons), strict=True), strict=True)
    needed = [
        max(small.measure(Run(label, "Bold")), *(pen.measure(Run(c.label, "Bold")) for c in cells))
        for label, cells in columns
    ]
    least = min(pen.size * _LEAST_COLUMN, pen.width * 0.5 / max(len(needed), 1))
    return [max(width + _PAD, least) for width in needed]


def _cells(pen: Pen, runs: Sequence[Run], widths: Sequence[float], top: float) -> Iterator[Shape]:
    left = pen.width - sum(widths)
    for run, width in zip(runs, widths, strict=True):
        yield pen.place(run, left + width / 2, top + pen.size * 0.56, 0.5)
        left += width


def _weapon(pen: Pen, weapon: Weapon, names: float) -> list[Row]:
    """Its keywords follow its name if they fit there, and otherwise run across the card."""
    small, name = pen.at(pen.small), Run(weapon.title, "Semibold")
    keywords = Run(", ".join(weapon.keywords), "Regular", pen.palette.deep)
    rows = pen.at(width=names + _PAD).lines(name, indent=_PAD) or [Row(pen.size * 1.2, [])]
    end = max((shape.x + shape.width for shape in rows[-1].shapes), default=0) + 3
    if keywords.text and end + small.measure(keywords) <= names + _PAD:
        beside = small.place(keywords, end, 0)._replace(y=pen.size * 0.89)
        rows[-1] = rows[-1]._replace(shapes=[*rows[-1].shapes, beside])
    else:
        rows += small.lines(keywords, indent=3 * _PAD)
    remarks = tables.in_words(small, weapon.remarks, labelled=True)
    return rows + small.lines(*remarks, indent=3 * _PAD)


def ability_rows(pen: Pen, abilities: Sequence[Ability]) -> list[Row]:
    """Each has a bar with its name and its timing, and then its effect."""
    rows: list[Row] = []
    for ability in abilities:
        head = [_on_a_bar(pen, row, pen.palette.tint) for row in _head(pen, ability)]
        head = [_with_a_tab(row, ability.colour) for row in head] if ability.colour else head
        block = [*head, *spaced(pen.lines(*pen.styled(ability.rule), indent=_PAD), 0.8)]
        rows += spaced(_with_its_breaks(block, len(head)), pen.size * 0.35)
    return spaced(rows, pen.size * 0.55)


def _with_its_breaks(block: list[Row], head: int) -> list[Row]:
    """A short ability stays on one card. A long one leaves at least two lines on each."""
    breaks = range(head + 1, len(block) - 2) if len(block) > _KEPT_WHOLE else ()
    *rest, last = block
    return [*(row._replace(leads=at not in breaks) for at, row in enumerate(rest)), last]


def _head(pen: Pen, ability: Ability) -> list[Row]:
    inside = pen.at(width=pen.width - _PAD)
    name, small = Run(ability.name, "Bold", pen.palette.deep), inside.at(pen.small)
    terms = Run(ability.terms, "Semibold", MUTED)
    rows = inside.lines(name, indent=_PAD) or [Row(pen.size, [])]
    if len(rows) > 1 or pen.measure(name) + small.measure(terms) + 4 * _PAD > pen.width:
        return rows + small.lines(terms, indent=_PAD)
    beside = small.place(terms, inside.width, 0, 1)._replace(y=pen.size * 0.89)
    return [Row(rows[0].height + 1, moved([*rows[0].shapes, beside], 0, 0.5))]


def name_rows(pen: Pen, lists: Sequence[Gear]) -> list[Row]:
    """Each runs on from its label across the whole card."""
    rows: list[Row] = []
    for each in lists:
        label = Run(each.label.rstrip(":") + ": ", "Semibold", pen.palette.deep)
        rows += spaced(pen.lines(label, Run(listed(each.names))), pen.size * 0.15)
    return spaced(rows, pen.size * 0.5)


def tie_rows(pen: Pen, ties: Sequence[str]) -> list[Row]:
    runs = (Run(f"▶ {tie}", "Bold", pen.palette.deep) for tie in ties)
    return spaced([row for run in runs for row in pen.lines(run)], pen.size * 0.35)


def _on_a_bar(pen: Pen, row: Row, colour: str) -> Row:
    """To save ink, a bar is only its lower edge."""
    if colour == WHITE:
        return tables.underlined(row, pen.width, RULE)
    return row._replace(shapes=[Box(0, 0, pen.width, row.height + 0.05, colour), *row.shapes])


def _with_a_tab(row: Row, colour: str) -> Row:
    return row._replace(shapes=[*row.shapes, Box(-_PAD, 0, _PAD * 1.2, row.height + 0.05, colour)])
