"""Sets text in lines. It breaks at spaces, between ideographs, and inside an overlong word."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from builder.model.memo import Memo
from builder.model.stats import Stat
from builder.model.unit import Rule
from builder.render.cards.shapes import Row, Text
from builder.render.fonts import CAP_HEIGHT, Fonts, Weight
from builder.render.palette import INK, Palette

SMALLEST = 6.5
LEADING = 1.2
_LINES_KEPT = 5_000
_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
_NEVER_FIRST = "、。，．！？：；）」』】〉》ー々"
_PIECE = re.compile(
    rf"\n|[^\S\n\u00a0]+|[（「『【]?[{_WIDE}][{_NEVER_FIRST}]*|(?:[^\s{_WIDE}]|\u00a0)+"
)


class Run(NamedTuple):
    text: str
    weight: Weight = "Regular"
    colour: str = INK


@dataclass(frozen=True, slots=True)
class Pen:
    """The type size and the measure that a block is set in."""

    fonts: Fonts
    palette: Palette
    size: float
    width: float
    # Units that differ still share most of their lines, such as a weapon's name or a stat's sum.
    _known: Memo[tuple[Row, ...]] = field(default_factory=lambda: Memo(_LINES_KEPT))

    @property
    def small(self) -> float:
        return max(SMALLEST, self.size * 0.8)

    def at(self, size: float | None = None, width: float | None = None) -> "Pen":
        return Pen(self.fonts, self.palette, size or self.size, width or self.width, self._known)

    def measure(self, run: Run) -> float:
        return self.fonts.width(run.text, run.weight, self.size)

    def styled(self, words: Rule | Stat) -> list[Run]:
        weight = self.fonts.weight
        return [Run(text, weight(text, *style), INK) for text, *style in words.styled()]

    def place(self, run: Run, x: float, middle: float, align: float = 0) -> Text:
        """One unbroken line, centred on `middle`. `align` is 0 for left and 1 for right."""
        width, baseline = self.measure(run), middle + self.size * CAP_HEIGHT / 2
        return Text(x - width * align, baseline, width, run.text, run.weight, self.size, run.colour)

    def clipped(self, run: Run) -> Run:
        """As much as fits on one line. Only for text that is printed whole elsewhere."""
        text = run.text[:200]
        while len(text) > 1 and self.fonts.width(text, run.weight, self.size) > self.width:
            text = text[:-2].rstrip() + "…"
        return run._replace(text=text)

    def lines(self, *runs: Run, indent: float = 0, align: float = 0) -> list[Row]:
        key = (runs, self.size, self.width, indent, align)
        if (rows := self._known.get(key)) is None:
            rows = tuple(self._rows(runs, indent, align))
            self._known.keep(key, rows, len(rows) + 1)
        return list(rows)

    def _rows(self, runs: tuple[Run, ...], indent: float, align: float) -> Iterator[Row]:
        height = self.size * LEADING
        for line in self._wrap(runs, self.width - indent):
            x = indent + (self.width - indent - sum(map(self.measure, line))) * align
            shapes = []
            for run in line:
                shapes.append(self.place(run, x, height / 2 - self.size * 0.04))
                x += shapes[-1].width
            yield Row(height if shapes else height / 3, shapes)

    def _wrap(self, runs: tuple[Run, ...], width: float) -> Iterator[list[Run]]:
        runs = tuple(run for run in runs if run.text)
        if all(len(run.text) < 150 and run.text.isprintable() for run in runs) and (
            0 < sum(map(self.measure, runs)) <= width
        ):
            yield list(runs)
            return
        line: list[Run] = []
        used, space = 0.0, ""
        for piece, run in self._pieces(runs, width):
            if piece.isspace() and piece != "\n":
                space = " " if line else ""
                continue
            needs = self.fonts.width(piece, run.weight, self.size)
            gap = self.fonts.width(space, line[-1].weight, self.size) if space else 0
            if piece == "\n" or (line and used + gap + needs > width):
                yield line
                line, used, space, gap = [], 0.0, "", 0
            if piece == "\n":
                continue
            if line and line[-1][1:] == run[1:]:
                line[-1] = Run(line[-1].text + space + piece, run.weight, run.colour)
            else:
                if space:
                    line[-1] = line[-1]._replace(text=line[-1].text + space)
                line.append(Run(piece, run.weight, run.colour))
            used, space = used + gap + needs, ""
        if line:
            yield line

    def _pieces(self, runs: Iterable[Run], width: float) -> Iterator[tuple[str, Run]]:
        for run in runs:
            for piece in _PIECE.findall(run.text):
                if piece.isspace() or self.fonts.width(piece, run.weight, self.size) <= width:
                    yield piece, run
                else:
                    yield from ((letter, run) for letter in piece)
