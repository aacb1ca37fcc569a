"""The head of a card. What is too long for it is cut there, and whole in the body."""

from collections.abc import Sequence
from typing import NamedTuple

from builder.model.unit import Gear
from builder.model.words import times
from builder.render.cards.card import Card
from builder.render.cards.frame import Frame, Head
from builder.render.cards.shapes import Box, Picture, Row, Shape, height_of, moved, stacked
from builder.render.cards.text import SMALLEST, Pen, Run
from builder.render.palette import WHITE

_NAME_SIZES = (15.5, 14, 12.5, 11.3, 10.2, 9, 8)  # on a poker card
_SMALLEST_USUAL, _DENSE = 4, 2  # places in that list
_LONGEST = 8  # cards, from which a deck's heads take their height


class Heads(NamedTuple):
    """How one deck sets them."""

    name_size: int  # its place among the sizes. A long name takes the next
    height: float


def heads_for(frame: Frame, cards: Sequence[Card]) -> Heads:
    """Names are as large as leaves them all on one line, if any size that is easy to see does."""
    by_name = sorted(cards, key=lambda card: -len(_title(card) + card.cost))[:_LONGEST]
    widths = [
        (frame.pen.fonts.width(_title(c), "Bold", frame.scale), _cost(frame, c)) for c in by_name
    ]
    fitting = (
        at
        for at in range(_DENSE if frame.force.dense else 0, _SMALLEST_USUAL)
        if all(w * _NAME_SIZES[at + 1] <= frame.pen.width - _taken(cost) for w, cost in widths)
    )
    heads = Heads(next(fitting, _SMALLEST_USUAL), 0)
    by_rest = sorted(cards, key=lambda card: -len(card.subtitle + "".join(card.unit.groups)))
    heights = [head_of(frame, card, heads).height for card in (*by_name, *by_rest[:_LONGEST])]
    return heads._replace(height=max(heights, default=0))


def head_of(frame: Frame, card: Card, heads: Heads, has_thumbnail: bool = False) -> Head:
    left, top, below = frame.margin, frame.margin * 0.8, 4 * frame.scale
    shapes: list[Shape] = []
    if has_thumbnail and card.photo:
        side = max(heads.height - top - below, 20)
        width = side * min(card.photo.aspect, 1)
        shapes.append(Picture(left, top, width, width / card.photo.aspect, card.photo.jpeg))
        left += width + 5
    cost = _cost(frame, card)
    overflow = (
        [Gear("", "Cost", (f"{card.cost} {card.currency}",))] if card.cost and not cost else []
    )
    pen = frame.pen.at(width=frame.width - frame.margin - left - _taken(cost))
    rows = _name(frame, card, pen, heads.name_size, overflow)
    below_name = _particulars(card, _small(frame).at(width=pen.width), overflow)
    if height_of([*rows, *below_name]) > frame.height * 0.33:
        overflow += [Gear("", "Type", (" · ".join((*card.unit.groups, card.subtitle)),))]
    else:
        rows += below_name
    height = max(height_of(rows), height_of(cost), heads.height - top - below)
    shapes += stacked(rows, left, top)
    shapes += stacked(cost, frame.margin, top)
    return Head(top + height + below, shapes, tuple(overflow))


def _small(frame: Frame) -> Pen:
    return frame.pen.at(max(7.2 * frame.scale, SMALLEST))


def _title(card: Card) -> str:
    return times(card.count, card.name)


def _taken(cost: Sequence[Row]) -> float:
    return max((shape.width + 5 for row in cost for shape in row.shapes), default=0)


def _cost(frame: Frame, card: Card) -> list[Row]:
    """Empty if it is too wide."""
    pen, small = frame.pen, _small(frame)
    figure = pen.at(15 * frame.scale).lines(Run(card.cost, "Bold", pen.palette.bright), align=1)
    unit = small.at(small.small).lines(Run(card.currency, colour=pen.palette.on_band), align=1)
    rows = [row._replace(height=row.height * 0.88) for row in figure] + unit
    return [] if _taken(rows) - 5 > pen.width * 0.33 else rows


def _particulars(card: Card, pen: Pen, overflow: list[Gear]) -> list[Row]:
    """Its group, and its type beside that if there is room."""
    kind, chip = Run(card.subtitle, colour=pen.palette.on_band), _group(card, pen, overflow)
    if chip and (beside := chip[0].width + 4) + pen.measure(kind) <= pen.width:
        chip += [pen.place(kind, beside, pen.size * 0.69 - 0.2)] if kind.text else []
        kind = Run("")
    lines = pen.lines(kind)
    if len(lines) > 2:
        overflow.append(Gear("", "Type", (card.subtitle,)))
        lines = []
    return [Row(pen.size * 1.38 + 1, moved(chip, 0, 1)), *lines] if chip else lines


def _group(card: Card, pen: Pen, overflow: list[Gear]) -> list[Shape]:
    if not card.unit.groups:
        return []
    palette, inside = pen.palette, pen.at(width=pen.width - 7)
    run = Run(" › ".join(card.unit.groups), "Bold", palette.on_accent)
    if inside.measure(run) > inside.width:
        overflow.append(Gear("", "Group", (run.text,)))
        run = inside.clipped(run._replace(text=card.unit.groups[-1]))
    height = pen.size * 1.38
    text = pen.place(run, 3.5, height / 2 - 0.2)
    fill, stroke = (None, palette.deep) if palette.accent == WHITE else (palette.accent, None)
    return [Box(0, 0, text.width + 7, height, fill, stroke, 2), text]


def _name(frame: Frame, card: Card, pen: Pen, usual: int, overflow: list[Gear]) -> list[Row]:
    name = Run(card.name, "Bold", pen.palette.on_band)
    count = Run(_title(card).removesuffix(card.name), "Bold", pen.palette.bright)
    longest = max((pen.fonts.width(word, "Bold", 1) for word in card.name.split()), default=0)
    ways = [(_NAME_SIZES[usual], 1), *((size, 2) for size in _NAME_SIZES[usual + 1 :]), (8, 3)]
    for size, most in ways:
        sized = pen.at(max(size * frame.scale, 7))
        if len(card.name) < 200 and (longest * sized.size <= pen.width or size <= 9):
            rows = sized.lines(count, name)
            if len(rows) <= most and height_of(rows) < frame.height * 0.2:
                return [row._replace(height=row.height * 0.96) for row in rows]
    overflow.append(Gear("", "Name", (_title(card),)))
    return sized.lines(sized.clipped(name._replace(text=_title(card))))
