"""The table on the card of a group or a carrier: a row and casualty boxes for each member."""

from collections.abc import Iterator, Sequence

from builder.model.stats import Stat
from builder.model.unit import Track
from builder.render.cards import tables
from builder.render.cards.card import Member
from builder.render.cards.shapes import Box, Row, Shape, height_of, leading, spaced, stacked
from builder.render.cards.text import LEADING, SMALLEST, Pen, Run
from builder.render.cards.ticks import track_rows
from builder.render.palette import MUTED, RULE


def member_rows(pen: Pen, members: Sequence[Member], copies: int) -> list[Row]:
    """`copies` are those of the group."""
    if not members:
        return []
    smaller = (pen.at(max(pen.size * share, SMALLEST)) for share in (1, 0.92, 0.84))
    pen = max(smaller, key=lambda each: len(_columns(each, members)[1]))
    examples, widths = _columns(pen, members)
    labels = pen.at(pen.small)
    cells = [
        labels.at(width=width).lines(Run(examples[id_].short, "Semibold", MUTED), align=0.5)
        for id_, width in widths.items()
    ]
    top = [tables.underlined(_across(cells, widths), pen.width, pen.palette.deep)] if cells else []
    rows = leading(top or tables.heading(pen, "Members"))
    for member in members:
        *first, last = _rows(pen, member, widths, copies)
        # A member stays on one face, unless it is too long for any.
        whole = height_of(first) < pen.size * 8
        its = [
            *(row._replace(leads=whole) for row in first),
            tables.underlined(last, pen.width, RULE),
        ]
        rows += (row._replace(heading=rows[0]) for row in spaced(its, 1.2))
    return spaced(rows, pen.size * 0.55)


def _columns(pen: Pen, members: Sequence[Member]) -> tuple[dict[str, Stat], dict[str, float]]:
    """As many of their stats as fit across the card, those that most members have first."""
    cells: dict[str, list[Stat]] = {}
    for stat in (stat for member in members for stat in member.stats):
        cells.setdefault(stat.id, []).append(stat)
    widths: dict[str, float] = {}
    for id_, stats in sorted(cells.items(), key=lambda item: -len(item[1])):
        width = tables.column_width(pen, stats, pad=2)
        if width and sum(widths.values()) + width <= pen.width:
            widths[id_] = width
    spare = (pen.width - sum(widths.values())) / max(len(widths), 1)
    examples = {id_: stats[0] for id_, stats in cells.items()}
    return examples, {id_: widths[id_] + spare for id_ in cells if id_ in widths}


def _rows(pen: Pen, member: Member, widths: dict[str, float], copies: int) -> Iterator[Row]:
    side, small = min(pen.size * 1.1, 14), pen.at(max(pen.small, pen.size * 0.85))
    beside = member.boxes * (side + 1.5)
    are_beside = copies == 1 and beside <= pen.width * 0.45
    name = pen.at(width=pen.width - (beside + 2 if are_beside else 0))
    first, *more = name.lines(Run(member.title, "Bold"), Run(f"  {member.arms}", colour=MUTED))
    lefts = (pen.width - beside + 1.5 + n * (side + 1.5) for n in range(member.boxes * are_beside))
    boxes = [Box(left, 0, side, side, None, MUTED, 1.5) for left in lefts]
    yield first._replace(shapes=[*first.shapes, *boxes])
    yield from more
    stats = {stat.id: stat for stat in member.stats}
    if not stats.keys().isdisjoint(widths):
        yield _across([_cell(pen, stats.get(id_), w) for id_, w in widths.items()], widths)
    if member.is_in_full:
        rest = [stat for stat in member.stats if stat.id not in widths]
        yield from small.lines(*_in_words(rest)) if rest else ()
        yield from small.lines(Run(member.rest, colour=MUTED))
    casualties = [Track("Casualties", member.boxes)] if member.boxes and not are_beside else []
    ticks = track_rows(small, casualties, copies)
    yield from spaced([*ticks, *track_rows(small, member.tracks, copies * member.count)], 1)


def _in_words(stats: Sequence[Stat]) -> Iterator[Run]:
    for index, stat in enumerate(stats):
        yield Run(f"{' · ' if index else ''}{stat.short} ", colour=MUTED)
        yield Run(stat.label + stat.arrow or "____", "Bold")


def _cell(pen: Pen, stat: Stat | None, width: float) -> list[Row]:
    if stat and stat.blank:
        height = pen.size * LEADING
        return [Row(height, [Box(1.5, 0.5, width - 3, height - 0.5, None, MUTED, 1.5)])]
    return tables.value_cell(pen, stat, width) if stat else []


def _across(cells: Sequence[list[Row]], widths: dict[str, float]) -> Row:
    height, left = max(map(height_of, cells)), 0.0
    shapes: list[Shape] = []
    for rows, width in zip(cells, widths.values(), strict=True):
        shapes += stacked(rows, left, height - height_of(rows))
        left += width
    return Row(height, shapes)
