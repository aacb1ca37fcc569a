"""The head and foot of a card. What is too long for them is cut there and whole in the body."""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from builder.model.force import Force
from builder.model.unit import Gear
from builder.render.cards.card import Card
from builder.render.cards.shapes import Band, Box, Face, Picture, Row, Shape, height_of, stacked
from builder.render.cards.text import SMALLEST, Pen, Run
from builder.render.fonts import Fonts
from builder.render.palette import ALERT, MUTED, RULE, WHITE, palette_of

Part = TypeVar("Part")
_POKER_AREA = 180 * 252


class Head(NamedTuple):
    height: float
    shapes: list[Shape]
    overflow: tuple[Gear, ...] = ()


@dataclass(frozen=True, slots=True)
class Frame:
    force: Force
    width: float
    height: float
    scale: float  # against a poker card, though type grows more slowly than the card does
    margin: float
    pen: Pen
    _known: dict[Hashable, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, force: Force, size: tuple[float, float], fonts: Fonts, ink_saver: bool) -> "Frame":
        ratio = math.sqrt(size[0] * size[1] / _POKER_AREA)
        scale, margin = min(ratio, ratio**0.7), max(9 * min(ratio, ratio**0.5), 7.1)
        palette = palette_of(force.game.look, ink_saver)
        pen = Pen(fonts, palette, max(9 * scale, 7), size[0] - 2 * margin)
        return cls(force, *size, scale, margin, pen)

    def remembered(self, key: Hashable, lay_out: Callable[[], Part]) -> Part:
        """For a part that many cards of a deck share. `key` is all that it reads but the frame."""
        if key not in self._known:
            self._known[key] = lay_out()
        part: Part = self._known[key]
        return part

    @property
    def is_wide(self) -> bool:
        return self.width > self.height

    @property
    def edge(self) -> float:
        return 0.9 if self.pen.palette.band == WHITE else 2 * self.scale

    @property
    def bottom(self) -> float:
        return self.height - self.margin * 0.75

    def top(self, head: Head) -> float:
        return head.height + self.edge + 5 * self.scale

    def face(self, name: str, head: Head, shapes: list[Shape]) -> Face:
        palette = self.pen.palette
        plain = palette.band == WHITE
        band = Band(
            *(head.height, palette.band, palette.deep if plain else palette.accent, self.edge),
            *("plain" if plain else self.force.game.look.motif, palette.motif),
        )
        return Face(name, self.width, self.height, band, [*head.shapes, *shapes])

    def head(self, card: Card, thumbnail: bool = False) -> Head:
        pen, palette = self.pen, self.pen.palette
        small = pen.at(max(7.2 * self.scale, SMALLEST))
        left, top = self.margin, self.margin * 0.8
        overflow: list[Gear] = []
        shapes: list[Shape] = []
        least = 0.0
        if thumbnail and card.photo:
            side = min(44 * self.scale, pen.width * 0.27)
            width = side * min(card.photo.aspect, 1)
            least = width / card.photo.aspect
            shapes.append(Picture(left, top, width, least, card.photo.jpeg))
            left += width + 5
        cost = self._cost(card, small, overflow)
        taken = max((s.width for row in cost for s in row.shapes), default=-5) + 5
        names = pen.at(width=self.width - self.margin - left - taken)
        group = self._group(card, small.at(width=names.width), overflow)
        rows = [*group, *self._name(card, names, overflow)]
        kind = Run(card.subtitle, colour=palette.on_band)
        subtitle = small.at(width=names.width).lines(kind)
        beside = group[0].shapes[0].width + 4 if group else names.width
        # A wide card is short of height, so its type goes beside its group.
        if self.is_wide and len(subtitle) == 1 and beside + small.measure(kind) <= names.width:
            rows[0] = rows[0]._replace(
                shapes=[*rows[0].shapes, small.place(kind, beside, rows[0].height / 2 - 0.6)]
            )
        elif len(subtitle) > 2 or height_of([*rows, *subtitle]) > self.height * 0.33:
            overflow.append(Gear("", "Type", ((card.subtitle,) if subtitle else ())))
        else:
            rows += subtitle
        height = max(height_of(rows), height_of(cost), least)
        shapes += stacked(rows, left, top + (height - height_of(rows)) / 2)
        shapes += stacked(cost, self.margin, top + (height - height_of(cost)) / 2)
        return Head(top + height + 4 * self.scale, shapes, tuple(overflow))

    def short_head(self, name: str, note: str = "") -> Head:
        pen, palette = self.pen, self.pen.palette
        names, notes = pen.at(11.5 * self.scale), pen.at(max(7.5 * self.scale, SMALLEST))
        middle = self.margin * 0.8 + names.size * 0.55
        aside = notes.place(Run(note, "Bold", palette.bright), self.width - self.margin, middle, 1)
        title = Run(name, "Bold", palette.on_band)
        room = pen.width - aside.width - (5 if note else 0)
        names = pen.at(
            max(min(names.size, names.size * room / max(names.measure(title), 1) - 0.01), 7), room
        )
        shapes: list[Shape] = [names.place(names.clipped(title), self.margin, middle)]
        return Head(middle + 9.5 * self.scale, shapes + ([aside] if note else []))

    def foot(self, width: float) -> Sequence[Row]:
        """The catalog that the numbers came from, and which list this is."""
        return self.remembered(("foot", width), lambda: self._foot(width))

    def _foot(self, width: float) -> list[Row]:
        pen = self.pen.at(SMALLEST * max(self.scale**0.5, 1), width)
        label = Run(self.force.game.label, colour=MUTED)
        code = pen.place(Run(self.force.fingerprint, "Semibold", MUTED), width, 0, 1)
        rows = pen.lines(label)
        if self.long_label:
            rows = pen.lines(pen.clipped(label))
        if rows[-1].shapes[-1].width + code.width + 4 > width:
            rows.append(Row(rows[-1].height, []))
        last = rows[-1]
        rows[-1] = last._replace(shapes=[*last.shapes, code._replace(y=pen.size * 0.89)])
        rows.insert(0, Row(2.4, [Box(0, 0, width, 0.35, RULE)]))
        if not self.force.legal:
            warning = pen.place(Run("This list is not legal", "Bold", ALERT), width / 2, 5, 0.5)
            rows[0] = Row(11.5, [Box(0, 0, width, 10, None, ALERT, 2), warning])
        return rows

    @property
    def long_label(self) -> bool:
        return (
            self.pen.fonts.width(self.force.game.label, "Regular", SMALLEST) > self.pen.width * 1.6
        )

    def _cost(self, card: Card, small: Pen, overflow: list[Gear]) -> list[Row]:
        palette = self.pen.palette
        figure = self.pen.at(15 * self.scale).lines(Run(card.cost, "Bold", palette.bright), align=1)
        unit = small.at(small.small).lines(Run(card.currency, colour=palette.on_band), align=1)
        rows = [row._replace(height=row.height * 0.88) for row in figure] + unit
        if any(shape.width > self.pen.width * 0.33 for row in rows for shape in row.shapes):
            overflow.append(Gear("", "Cost", (f"{card.cost} {card.currency}",)))
            return []
        return rows

    def _group(self, card: Card, pen: Pen, overflow: list[Gear]) -> list[Row]:
        if not card.unit.groups:
            return []
        palette, inside = pen.palette, pen.at(width=pen.width - 7)
        run = Run(" › ".join(card.unit.groups), "Bold", palette.on_accent)
        if inside.measure(run) > inside.width:
            overflow.append(Gear("", "Group", (run.text,)))
            run = inside.clipped(run._replace(text=card.unit.groups[-1]))
        height = pen.size * 1.38
        text = pen.place(run, 3.5, height / 2 - 0.2)
        plain = palette.accent == WHITE
        fill, stroke = (None, palette.deep) if plain else (palette.accent, None)
        return [Row(height + 0.8, [Box(0, 0, text.width + 7, height, fill, stroke, 2), text])]

    def _name(self, card: Card, pen: Pen, overflow: list[Gear]) -> list[Row]:
        name = Run(card.name, "Bold", pen.palette.on_band)
        count = Run((f"{card.count}× " if card.count > 1 else ""), "Bold", pen.palette.bright)
        longest = max((pen.fonts.width(w, "Bold", 1) for w in card.name.split()), default=0)
        for size, most in ((15.5, 1), (14, 1), (12.5, 1), (12, 2), (10.5, 2), (9, 2), (8, 3)):
            sized = pen.at(max(size * self.scale, 7))
            if len(card.name) < 200 and (longest * sized.size <= pen.width or size <= 9):
                rows = sized.lines(count, name)
                if len(rows) <= most and height_of(rows) < self.height * 0.2:
                    return [row._replace(height=row.height * 0.96) for row in rows]
        overflow.append(Gear("", "Name", (count.text + card.name,)))
        return sized.lines(sized.clipped(name._replace(text=count.text + card.name)))
