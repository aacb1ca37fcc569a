"""Tables on a card: a unit's further stat lines, and a game's reference tables."""

from collections.abc import Iterator, Sequence

from builder.model.stats import Profile, Stat
from builder.render.cards.shapes import Box, Row, Shape, height_of, leading, spaced, stacked
from builder.render.cards.text import LEADING, SMALLEST, Pen, Run
from builder.render.columns import Bank, Grid, banks, columns_of, side_by_side
from builder.render.fonts import Weight
from builder.render.palette import INK, MUTED, RULE

_LONGEST_CELL = 6.5  # in ems
_PAD = 5.0


def heading(pen: Pen, text: str) -> list[Row]:
    *first, last = pen.at(pen.small).lines(Run(text or " ", "Bold", pen.palette.deep))
    underline = Box(0, last.height + 0.6, pen.width, 0.6, pen.palette.deep)
    rows = [*first, Row(last.height + 2.6, [*last.shapes, underline])]
    return leading(spaced(rows, pen.size * 0.55))


def profile_rows(pen: Pen, profiles: Sequence[Profile]) -> list[Row]:
    tables: dict[tuple[str, ...], list[Profile]] = {}
    for profile in profiles:
        key = (profile.heading, *(stat.short for stat in profile.stats if stat.printed))
        tables.setdefault(key, []).append(profile)
    return [row for table in tables.values() for row in _table(pen, table)]


def _table(pen: Pen, profiles: list[Profile]) -> Iterator[Row]:
    """Short values stand in columns, in several banks if need be. Long ones follow as text."""
    lines = [[stat for stat in profile.stats if stat.printed] for profile in profiles]
    columns = dict(enumerate(zip(*lines, strict=True)))
    widths = {i: width for i, cells in columns.items() if (width := column_width(pen, cells))}
    if (len(widths) < 2 and len(widths) < len(columns)) or not widths:
        yield from heading(pen, profiles[0].heading)
        for profile, stats in zip(profiles, lines, strict=True):
            name = Run(
                profile.title + ("" if profile.title.endswith((".", "!", ":")) else ":"), "Bold"
            )
            # A rule's text explains itself. A bare value does not.
            is_prose = len(stats) == 1 and len(stats[0].label.split()) > 2
            runs = in_words(pen, stats, not is_prose)
            yield from spaced(pen.lines(name, *runs), pen.size * 0.25)
        return
    parts = side_by_side(widths, pen.width * 0.8)
    if len(parts) > 1 and len(parts[-1]) == 1 and not any(c.blank for c in columns[min(parts[-1])]):
        del widths[min(parts.pop())]  # one column left over reads better as a line of text
    for bank in parts:
        spare = pen.width - sum(bank.values())
        longest = max(pen.measure(Run(profile.title[:60], "Semibold")) for profile in profiles)
        names = min(spare, max(longest + _PAD, pen.width * 0.34))
        cells = [width + (spare - names) / len(bank) for width in bank.values()]
        title = Run(profiles[0].heading, "Bold", pen.palette.deep)
        labels = [
            pen.at(pen.small, width).lines(Run(lines[0][i].short, "Semibold", MUTED), align=0.5)
            for i, width in zip(bank, cells, strict=True)
        ]
        *before, top = _row(pen.at(pen.small), title, labels, names, cells, pen.palette.deep)
        yield from spaced(leading((*before, top)), pen.size * 0.55)
        for profile, stats in zip(profiles, lines, strict=True):
            values = [
                value_cell(pen, stats[i], width) for i, width in zip(bank, cells, strict=True)
            ]
            rest = [stat for index, stat in enumerate(stats) if index not in widths]
            runs = in_words(pen, rest, True) if bank is parts[-1] else []
            after = pen.at(max(pen.small, pen.size * 0.92)).lines(*runs, indent=pen.size * 0.6)
            name = Run(profile.title, "Semibold")
            rows = _row(pen, name, values, names, cells, None if after else RULE)
            if after:
                rows[-1] = rows[-1]._replace(leads=True, height=rows[-1].height - 1)
                after[-1] = underlined(after[-1], pen.width, RULE)
            yield from (row._replace(heading=top) for row in rows)
            yield from after


def value_cell(pen: Pen, stat: Stat, width: float) -> list[Row]:
    """A cell. The arrow is as small as type gets, so that it does not outweigh the number."""
    value, arrows = Run(stat.label, "Bold"), pen.at(SMALLEST)
    if not stat.arrow:
        return pen.at(width=width).lines(value, align=0.5)
    arrow = Run(stat.arrow, colour=pen.palette.deep)
    text = pen.place(value, (width - arrows.measure(arrow)) / 2, pen.size * 0.56, 0.5)
    mark = arrows.place(arrow, text.x + text.width, 0)._replace(y=text.y)
    return [Row(pen.size * LEADING, [text, mark])]


def in_words(pen: Pen, stats: Sequence[Stat], labelled: bool) -> list[Run]:
    runs = []
    for stat in stats:
        if not stat.is_a_dash:
            runs += [Run(f" {stat.name}:", "Semibold", pen.palette.deep)] if labelled else []
            runs += [Run(" "), *pen.styled(stat)]
    return runs


def column_width(pen: Pen, cells: Sequence[Stat], pad: float = _PAD) -> float:
    """0 for values that do not belong in a column."""
    if any(len(cell.label) > 20 or "\n" in cell.label or ", " in cell.label for cell in cells):
        return 0
    widest = max(pen.measure(Run(cell.label + cell.arrow, "Bold")) for cell in cells)
    words = cells[0].short.split()
    label = max((pen.fonts.width(word, "Semibold", pen.small) for word in words), default=0)
    width = max(widest, label) + pad
    is_empty = all(cell.is_a_dash for cell in cells) and label > 2 * pen.size
    too_long = widest > _LONGEST_CELL * pen.size or len(words) > 2 or width > pen.width * 0.6
    return 0 if too_long or (is_empty and not cells[0].blank) else width


def _row(
    pen: Pen,
    name: Run,
    values: list[list[Row]],
    names: float,
    widths: list[float],
    rule: str | None,
) -> list[Row]:
    """A name too long for its cell goes on lines of its own, above."""
    cell, before = pen.at(width=names - 1).lines(name), []
    words = name.text.split()
    if len(cell) > 2 or any(pen.measure(name._replace(text=w)) > names - 1 for w in words):
        cell, before = [], leading(pen.lines(name))
    cells = [cell, *values]
    height = max(map(height_of, cells))
    shapes: list[Shape] = []
    left = 0.0
    for rows, width in zip(cells, [names, *widths], strict=True):
        shapes += stacked(rows, left, 0.8 + (height - height_of(rows)) / 2)
        left += width
    return [*before, underlined(Row(height + 0.8, shapes), pen.width, rule)]


def underlined(row: Row, width: float, colour: str | None) -> Row:
    line = (
        [Box(0, row.height + 0.6, width, 0.35 if colour == RULE else 0.6, colour)] if colour else []
    )
    return row._replace(height=row.height + 1.2, shapes=[*row.shapes, *line])


def reference_rows(pen: Pen, table: Grid) -> list[Row]:
    columns = columns_of(table, lambda text: pen.measure(Run(text, "Semibold")), _PAD)
    return [
        _reference_row(pen, cells, bank, is_header=not number)
        for bank in banks(columns, pen.width)
        for number, cells in enumerate(table)
    ]


def _reference_row(pen: Pen, cells: Sequence[str], bank: Bank, is_header: bool) -> Row:
    shapes: list[Shape] = []
    left = height = 0.0
    for index, width in bank.items():
        weight: Weight = "Regular" if index and not is_header else "Semibold"
        lines = pen.at(width=width - _PAD * 0.95).lines(
            Run(cells[index], weight, MUTED if is_header else INK)
        )
        shapes += stacked(lines, left, 0.6)
        left, height = left + width, max(height, height_of(lines))
    gap = 4 if is_header and 1 not in bank else 0
    return underlined(Row(height + 0.6, shapes, gap), pen.width, RULE)
