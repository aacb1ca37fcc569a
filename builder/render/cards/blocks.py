"""The parts of a card's body, each as rows: gear, rules, sums and room for notes."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from builder.model.stats import Stat, sum_of
from builder.model.unit import Gear, Rule
from builder.model.words import listed
from builder.render.cards.shapes import Box, Row, Shape, height_of, spaced, stacked
from builder.render.cards.text import Pen, Run
from builder.render.palette import MUTED, RULE

Item = TypeVar("Item")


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
        # A long list beside a wide label would wrap a name to a line.
        if width > indent or len(pen.lines(names, indent=indent)) > len(pen.lines(names)) + 1:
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
    named = [rule.name for rule in rules if not rule.text]
    paragraphs = [
        [
            Run(
                rule.name + ("" if rule.name.endswith((".", "!", ":")) else ":"),
                "Bold",
                pen.palette.deep,
            ),
            Run(" "),
            *pen.styled(rule),
        ]
        for rule in rules
        if rule.text
    ]
    if named:
        paragraphs.append([Run(", ".join(named), "Bold", pen.palette.deep)])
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


def stat_gear(stats: Sequence[Stat], whose: str) -> list[Gear]:
    """Stats that do not suit a tile, to be listed with the gear."""
    return [Gear(s.id, s.name + whose, (s.label + s.arrow or "________",)) for s in stats]


def note_rows(pen: Pen, room: float) -> list[Row]:
    """Ruled lines, so that what is left of a card is of some use."""
    pitch = max(pen.size * 1.6, 14)
    count = int((room - pen.size * 0.6) // pitch)
    if count < 2:
        return []
    line = Box(0, pitch - 0.4, pen.width, 0.35, RULE)
    label = pen.at(pen.small).place(Run("Notes", "Semibold", MUTED), 0, pitch / 2)
    return [Row(pitch, [label, line], pen.size * 0.4), *[Row(pitch, [line])] * (count - 1)]
