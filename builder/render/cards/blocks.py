"""The parts of a card's body, each as rows: gear, rules, sums, tick boxes and room for notes."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from builder.model import input_bounds
from builder.model.stats import Stat, sum_of
from builder.model.unit import Gear, Rule, Track
from builder.model.words import listed
from builder.render.cards.shapes import Box, Row, Shape, height_of, moved, spaced, stacked
from builder.render.cards.text import SMALLEST, Pen, Run
from builder.render.palette import MUTED, RULE

Item = TypeVar("Item")
_MARK = "!"  # in a box that brings something when it is ticked


def in_two_columns(
    pen: Pen, items: Sequence[Item], rows_of: Callable[[Pen, Sequence[Item]], list[Row]]
) -> list[Row]:
    """For a wide card. Items that would wrap, or a long run of them, keep to one column."""
    half, split = pen.at(width=(pen.width - pen.size) / 2), (len(items) + 1) // 2
    if 2 <= len(items) <= 6:
        left, right = rows_of(half, items[:split]), rows_of(half, items[split:])
        height = max(height_of(left), height_of(right))
        if left and right and len(left) + len(right) <= len(items) and height <= pen.size * 4:
            shapes = [*stacked(left, 0, 0), *stacked(right, pen.width - half.width, 0)]
            return [Row(height, shapes, left[0].gap)]
    return rows_of(pen, items)


def gear_rows(pen: Pen, gear: Sequence[Gear]) -> list[Row]:
    shown = [item for item in gear if item.names or item.write_in]
    labels = pen.at(pen.small)
    widths = [labels.measure(Run(item.label, "Semibold")) + pen.size * 0.6 for item in shown]
    indent = max((width for width in widths if width <= pen.width * 0.45), default=0)
    rows: list[Row] = []
    for item, width in zip(shown, widths, strict=True):
        label = Run(item.label, "Semibold", pen.palette.deep)
        names = Run(listed(item.names))
        if width > indent:
            rows += pen.lines(label, Run(" "), names)
        else:
            blank = Row(
                pen.size * 1.5, [Box(indent, pen.size * 1.3, pen.width - indent, 0.4, MUTED)]
            )
            first, *rest = pen.lines(names, indent=indent) or [blank]
            caption = labels.place(label, 0, 0)._replace(y=pen.size * 0.89)
            rows += [first._replace(shapes=[caption, *first.shapes], gap=pen.size * 0.1), *rest]
        rows += _write_in(pen, item.write_in)
    return spaced(rows, pen.size * 0.6)


def _write_in(pen: Pen, labels: Sequence[str]) -> Iterator[Row]:
    across = max(int(pen.width // 36), 1)
    for start in range(0, len(labels), across):
        some = labels[start : start + across]
        width, height = (pen.width + 2.5) / len(some) - 2.5, min(pen.size * 2.6, 30)
        captions = pen.at(pen.small, width - 4)
        shapes: list[Shape] = []
        for index, label in enumerate(some):
            left, caption = index * (width + 2.5), Run(label, "Semibold", pen.palette.deep)
            if captions.measure(caption) > captions.width:
                yield from pen.at(pen.small).lines(caption)
            shapes.append(Box(left, 0, width, height, None, MUTED, 2.5))
            shapes.append(
                captions.place(captions.clipped(caption), left + 2.5, captions.size * 0.8)
            )
        yield Row(height, shapes, 2.5)


def rule_rows(pen: Pen, rules: Sequence[Rule], notes: str) -> list[Row]:
    rows: list[Row] = []
    named = [rule.name for rule in rules if rule.on_sheet_only or not rule.text]
    paragraphs = [
        [
            Run(
                rule.name + ("" if rule.name.endswith((".", "!", ":")) else ":"),
                "Bold",
                pen.palette.deep,
            ),
            Run(" "),
            *(Run(text, "Bold" if strong else "Regular") for text, strong in rule.runs()),
        ]
        for rule in rules
        if rule.text and not rule.on_sheet_only
    ]
    if named:
        where = " (see the sheet)" if any(rule.on_sheet_only for rule in rules) else ""
        paragraphs.append(
            [Run(", ".join(named), "Bold", pen.palette.deep), Run(where, colour=MUTED)]
        )
    if notes:
        paragraphs.append([Run("Notes: ", "Bold", MUTED), Run(notes)])
    for runs in paragraphs:
        rows += spaced(pen.lines(*runs), pen.size * 0.3)
    return spaced(rows, pen.size * 0.6)


def sum_blocks(pen: Pen, stats: Sequence[Stat]) -> list[list[Row]]:
    """The working behind each stat that has any, the changed ones first."""
    small = pen.at(pen.small)
    worked = sorted((s for s in stats if len(s.parts) > 1), key=lambda stat: not stat.change)
    return [
        small.lines(
            Run(f"{stat.name} {stat.text}", "Semibold", MUTED),
            Run(f" = {sum_of(stat.parts)}", colour=MUTED),
        )
        for stat in worked
    ]


def stat_gear(stats: Sequence[Stat]) -> list[Gear]:
    """Stats that do not suit a tile, to be listed with the gear."""
    return [Gear(s.id, s.name, (s.label + s.arrow or "________",)) for s in stats]


def track_rows(pen: Pen, tracks: Sequence[Track], copies: int) -> list[Row]:
    """Where there are several copies, each is numbered."""
    labels = pen.at(pen.small)
    side = min(pen.size * 1.3, 20)
    widths = [labels.measure(Run(track.name, "Semibold")) + pen.size * 0.6 for track in tracks]
    indent = max((width for width in widths if width <= pen.width * 0.45), default=0)
    rows: list[Row] = []
    for track, width in zip(tracks, widths, strict=True):
        label = Run(track.name, "Semibold", pen.palette.deep)
        line: list[Shape] = []
        if width > indent:
            rows += (row._replace(leads=True) for row in spaced(labels.lines(label), 2))
        else:
            line.append(labels.place(label, 0, side / 2))
        left = start = hang = indent if line else 0.0
        lines = [line]
        pieces = _states if track.states else _ticks
        for shapes, needs, keep in pieces(labels, track, copies, side):
            is_number = keep > needs
            if left > start and left + min(keep, pen.width - start) > pen.width + 1.9:
                lines.append([])
                left = start if is_number else hang
            if is_number:  # its boxes stay in line under one another, clear of it
                hang = start + needs
            lines[-1] += moved(shapes, left, 0)
            left += needs
        again = Row(labels.size * 1.3, [labels.place(labels.clipped(label), 0, labels.size / 2)])
        rows.append(Row(side, lines[0], 2))
        rows += (Row(side, more, 2)._replace(heading=again) for more in lines[1:])
    return spaced(rows, pen.size * 0.6)


def _ticks(
    pen: Pen, track: Track, copies: int, side: float
) -> Iterator[tuple[list[Shape], float, float]]:
    """Each piece, with its width and that of all that should share its line."""
    step, numbers = side + 2, pen.at(max(SMALLEST, side * 0.58))
    if copies * (track.boxes or 1) > input_bounds.TICK_BOXES_ON_A_CARD:
        track, copies = Track(track.name, None), 1
    box = Box(0, 0, side if track.boxes else side * 2.2, side, None, MUTED, 1.5)
    names, sign = dict(track.marked), Run(_MARK, "Bold", pen.palette.deep)
    marked: list[Shape] = [
        box._replace(stroke=pen.palette.deep),
        numbers.place(sign, side / 2, side / 2, 0.5),
    ]
    for copy in range(1, copies + 1):
        number = Run(str(copy), "Semibold", MUTED)
        if copies > 1 and track.boxes == 1 and copy < 100:
            yield [box, numbers.place(number, side / 2, side / 2, 0.5)], step, step
            continue
        if copies > 1:
            width = numbers.measure(Run(str(copies), "Semibold")) + 2
            whole = width + (box.width + 2) * (track.boxes or 1)
            yield [numbers.place(number, width - 2, side / 2, 1)], width, whole
        for index in range(1, (track.boxes or 1) + 1):
            gap = 3 if index == (track.boxes or 1) else 0
            yield marked if index in names else [box], box.width + 2 + gap, box.width + 2
    for index, name in names.items():
        words = pen.at(width=pen.width * 0.45).clipped(
            Run(f"{_MARK} {name}" + f" at {index}" * (len(names) > 1), colour=MUTED)
        )
        yield [pen.place(words, 0, side / 2)], pen.measure(words) + 4, pen.measure(words)


def _states(
    pen: Pen, track: Track, copies: int, side: float
) -> Iterator[tuple[list[Shape], float, float]]:
    """As `_ticks`, for boxes that each have a name."""
    side_by_copies = copies * len(track.states) <= input_bounds.TICK_BOXES_ON_A_CARD
    box, names = (
        Box(0, side * 0.15, side * 0.7, side * 0.7, None, MUTED, 1.5),
        pen.at(SMALLEST, pen.width * 0.4),
    )
    for copy in range(1, (copies if side_by_copies else 1) + 1):
        if copies > 1 and side_by_copies:
            number = Run(str(copy), "Semibold", MUTED)
            yield [pen.place(number, 0, side / 2)], pen.measure(number) + 3, pen.width
        for state in track.states:
            name = pen.place(names.clipped(Run(state)), box.width + 1.5, side / 2)
            yield [box, name], name.x + name.width + 4, name.x + name.width


def note_rows(pen: Pen, room: float) -> list[Row]:
    """Ruled lines, so that what is left of a card is of some use."""
    pitch = max(pen.size * 1.6, 14)
    count = int((room - pen.size * 0.6) // pitch)
    if count < 2:
        return []
    line = Box(0, pitch - 0.4, pen.width, 0.35, RULE)
    label = pen.at(pen.small).place(Run("Notes", "Semibold", MUTED), 0, pitch / 2)
    return [Row(pitch, [label, line], pen.size * 0.4), *[Row(pitch, [line])] * (count - 1)]
