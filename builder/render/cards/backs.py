"""The back of a card: the game's core rules, or failing those its name."""

from collections.abc import Sequence

from builder.model.game import Section
from builder.render.cards.frame import Frame
from builder.render.cards.shapes import Face, Row, height_of, spaced, stacked
from builder.render.cards.style import sizes_from
from builder.render.cards.tables import heading, reference_rows
from builder.render.cards.text import Pen, Run
from builder.render.palette import MUTED


def back_of(frame: Frame) -> tuple[Face, list[str]]:
    """The back, and the names of the sections that it has no room for."""
    game = frame.force.game
    head, foot = frame.short_head(game.name), frame.foot(frame.pen.width)
    top, bottom = frame.top(head), frame.bottom - height_of(foot)
    sections = [section for section in game.reference if section.on_back]
    rows, left_off = _fitted(frame.pen, sections, bottom - top - 3)
    if not sections:
        names = frame.pen.at(14 * frame.scale)
        name = Run(frame.force.name, "Bold", frame.pen.palette.deep)
        rows = names.lines(name, align=0.5)
        rows = rows if height_of(rows) < bottom - top else names.lines(names.clipped(name))
        top += (bottom - top - height_of(rows)) / 2
    shapes = stacked(rows, frame.margin, top) + stacked(foot, frame.margin, bottom)
    return frame.face(game.name, head, shapes), left_off


def _fitted(pen: Pen, sections: Sequence[Section], room: float) -> tuple[list[Row], list[str]]:
    """A back cannot run on, so it keeps the sections that fit whole and points to the rest."""
    for size in sizes_from(pen.size * 1.2):
        parts = [_section(pen.at(size), section) for section in sections]
        if height_of(rows := [row for part in parts for row in part]) <= room:
            return rows, []
    more = spaced(pen.at(size).lines(Run("The rest is on the sheet.", colour=MUTED)), 3)
    rows, left_off = [], []
    for section, part in zip(sections, parts, strict=True):
        if height_of([*rows, *part, *more]) <= room:
            rows += part
        else:
            left_off.append(section.name)
    return rows + more, left_off


def _section(pen: Pen, section: Section) -> list[Row]:
    rows = [*heading(pen.at(pen.size * 1.25), section.name), *pen.lines(Run(section.text))]
    for number, step in enumerate(section.steps, 1):
        marker = pen.lines(Run(str(number), "Bold", pen.palette.deep))[0]
        first, *rest = pen.lines(Run(step), indent=pen.size * 1.2) or [marker._replace(shapes=[])]
        rows += [first._replace(shapes=[*marker.shapes, *first.shapes], gap=pen.size * 0.15), *rest]
    return rows + spaced(reference_rows(pen, section.table), 1)
