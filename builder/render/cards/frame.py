"""The size, the band and the foot that a deck's cards share."""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from builder.model.force import Force
from builder.model.unit import Gear
from builder.render.cards.shapes import Band, Box, Face, Row, Shape
from builder.render.cards.text import SMALLEST, Pen, Run
from builder.render.fonts import Fonts
from builder.render.palette import ALERT, MUTED, RULE, WHITE, palette_of

Part = TypeVar("Part")
_POKER_AREA = 180 * 252
_TYPE, _DENSE_TYPE = 9, 7.5  # the largest, on a poker card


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
        largest = (_DENSE_TYPE if force.dense else _TYPE) * scale
        pen = Pen(fonts, palette, max(largest, 7), size[0] - 2 * margin)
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
        """Whose card it is, which list it is from, and the catalog that the numbers came from."""
        return self.remembered(("foot", width), lambda: self._foot(width))

    def _foot(self, width: float) -> list[Row]:
        pen = self.pen.at(SMALLEST * max(self.scale**0.5, 1), width)
        label = Run(self.force.game.label, colour=MUTED)
        code = pen.place(Run(self.force.fingerprint, "Semibold", MUTED), width, 0, 1)
        beside = pen.at(width=width - code.width - 4)
        owner = beside.clipped(Run(self.force.owner, "Bold", pen.palette.deep))
        rows = beside.lines(owner, Run(" · ", colour=MUTED), label)
        if rows[1:]:
            rows = [
                *beside.lines(owner),
                *pen.lines(pen.clipped(label) if self.long_label else label),
            ]
        rows[0] = rows[0]._replace(shapes=[*rows[0].shapes, code._replace(y=pen.size * 0.89)])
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
