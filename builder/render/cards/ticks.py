"""The boxes to tick in play."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from builder.model import input_bounds
from builder.model.unit import DESTROYED, Track
from builder.render.cards.shapes import Box, Row, Shape, leading, moved, spaced
from builder.render.cards.text import SMALLEST, Pen, Run
from builder.render.palette import FAINT, MUTED

_MARK = "!"  # in a box that brings something when it is ticked
_COPIES_APART = 4  # up to which each copy of a unit of several models has a track of its own
_LONG = 5  # boxes, past which a track cannot be counted at a glance


class _Piece(NamedTuple):
    shapes: list[Shape]
    width: float
    keep: float  # the width of all that should share its line


def track_rows(pen: Pen, tracks: Sequence[Track], copies: int) -> list[Row]:
    """Where there are several copies or models, each is numbered."""
    labels, side = pen.at(pen.small), min(pen.size * 1.3, 20)
    tracks = [each for track in tracks for each in _as_printed(track, copies)]
    names = [Run(_name(track), "Semibold", pen.palette.deep) for track in tracks]
    widths = [labels.measure(name) + pen.size * 0.6 for name in names]
    rows: list[Row] = []
    used = pen.width
    for track, label, width in zip(tracks, names, widths, strict=True):
        pieces = list((_states if track.states else _ticks)(labels, track, side))
        last = max(shape.x + shape.width for shape in pieces[-1].shapes)
        whole = width + sum(piece.width for piece in pieces[:-1]) + last
        is_last = track is tracks[-1] and track.name == DESTROYED
        if is_last and used + pen.size + whole > pen.width >= whole:
            rows, used = [*rows, Row(side, [], 2)], -pen.size  # it always stands at the right
        line, *more = _lines(pieces, width, pen.width)[0]
        if used + pen.size + whole <= pen.width and not more:  # there is room beside the last
            beside = moved([labels.place(label, 0, side / 2), *line], pen.width - whole, 0)
            rows[-1], used = rows[-1]._replace(shapes=[*rows[-1].shapes, *beside]), pen.width
            continue
        is_above = width > pen.width * 0.45
        lines, used = _lines(pieces, 0 if is_above else width, pen.width)
        if is_above:
            rows += leading(spaced(labels.lines(label), 2))
        else:
            lines[0].insert(0, labels.place(label, 0, side / 2))
        again = Row(labels.size * 1.3, [labels.place(labels.clipped(label), 0, labels.size / 2)])
        rows.append(Row(side, lines[0], 2))
        rows += (Row(side, each, 2)._replace(heading=again) for each in lines[1:])
    return spaced(rows, pen.size * 0.6)


def _as_printed(track: Track, copies: int) -> list[Track]:
    """With a set of boxes for each model in every copy or, if that is too many, one to write in."""
    models = track.models * copies
    if models * (track.boxes or 1) > input_bounds.TICK_BOXES_ON_A_CARD:
        in_all = f" (of {models * track.boxes:,})" if track.boxes else ""
        return [replace(track, models=1) if track.states else Track(track.name + in_all, None)]
    if track.models > 1 and 1 < copies <= _COPIES_APART:
        return [replace(track, name=f"{track.name}, unit {n}") for n in range(1, copies + 1)]
    return [replace(track, models=models)]


def _name(track: Track) -> str:
    is_long = not track.states and (track.boxes or 0) > _LONG
    return f"{track.name} ({track.boxes})" if is_long else track.name


def _lines(pieces: Sequence[_Piece], start: float, width: float) -> tuple[list[list[Shape]], float]:
    """With how far the last one reaches."""
    lines: list[list[Shape]] = [[]]
    left = hang = start
    for shapes, needs, keep in pieces:
        is_number = keep > needs
        if left > start and left + min(keep, width - start) > width + 1.9:
            lines.append([])
            left = start if is_number else hang
        if is_number:  # its boxes stay in line under one another, clear of it
            hang = start + needs
        lines[-1] += moved(shapes, left, 0)
        left += needs
    return lines, left


def _ticks(pen: Pen, track: Track, side: float) -> Iterator[_Piece]:
    numbers, boxes = pen.at(max(SMALLEST, side * 0.58)), track.boxes or 1
    box = Box(0, 0, side if track.boxes else side * 2.2, side, None, MUTED, 1.5)
    step, names = box.width + 2, dict(track.marked)

    def inside(text: Run) -> list[Shape]:
        fits = 0 < numbers.measure(text) < side
        return [numbers.place(text, side / 2, side / 2, 0.5)] if fits else []

    marked = [box._replace(stroke=pen.palette.deep), *inside(Run(_MARK, "Bold", pen.palette.deep))]
    for model in range(1, track.models + 1):
        number = Run(str(model), "Semibold", MUTED)
        if track.models > 1 and track.boxes == 1:
            yield _Piece([box, *inside(number)], step, step)
            continue
        if track.models > 1:
            width = numbers.measure(Run(str(track.models), "Semibold")) + 2
            yield _Piece(
                [numbers.place(number, width - 2, side / 2, 1)], width, width + step * boxes
            )
        for index in range(1, boxes + 1):
            is_counted = boxes > _LONG and (
                index % _LONG == 0 or (index == boxes and index % _LONG > 1)
            )
            shapes = [box, *inside(Run(str(index) if is_counted else "", colour=FAINT))]
            gap = 3 if index == boxes else 0
            yield _Piece(marked if index in names else shapes, step + gap, step)
    for index, name in names.items():
        at = f" at {index}" if len(names) > 1 else ""
        words = pen.at(width=pen.width * 0.45).clipped(Run(f"{_MARK} {name}{at}", colour=MUTED))
        yield _Piece([pen.place(words, 0, side / 2)], pen.measure(words) + 4, pen.measure(words))


def _states(pen: Pen, track: Track, side: float) -> Iterator[_Piece]:
    """Boxes that each have a name."""
    box = Box(0, side * 0.15, side * 0.7, side * 0.7, None, MUTED, 1.5)
    names = pen.at(SMALLEST, pen.width * 0.4)
    for model in range(1, track.models + 1):
        if track.models > 1:
            number = Run(str(model), "Semibold", MUTED)
            yield _Piece([pen.place(number, 0, side / 2)], pen.measure(number) + 3, pen.width)
        for state in track.states:
            name = pen.place(names.clipped(Run(state)), box.width + 1.5, side / 2)
            yield _Piece([box, name], name.x + name.width + 4, name.x + name.width)
