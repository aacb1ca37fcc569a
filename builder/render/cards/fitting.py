"""Fits a card to its deck's style: on one face in either of two sizes, or else on several."""

import math
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from builder.model.unit import Gear
from builder.render.cards import blocks
from builder.render.cards.body import Body
from builder.render.cards.card import Card
from builder.render.cards.frame import Frame, Head
from builder.render.cards.heads import head_of
from builder.render.cards.shapes import MM, Code, Face, Row, Shape, height_of, spaced, stacked
from builder.render.cards.style import Plan, Style
from builder.render.cards.text import SMALLEST, Pen, Run
from builder.render.cards.ticks import track_rows
from builder.render.cards.tiles import as_text, ids_of

_LEAST_BODY = 34  # the tallest row that cannot be split
_PHOTO_SHARES = (0.5, 0.42, 0.34, 0.26)  # of the room, to try in turn
_TICKS_ON_THE_FOOT = 0.4  # of the room, past which they run on with the rest


class Needs(NamedTuple):
    """The height of all but its stats, at one size of type."""

    least: float
    with_a_small_photo: float
    wished: float  # with every sum, and any photo


class Fitter:
    def __init__(self, frame: Frame, card: Card, plan: Plan, has_thumbnail: bool = False) -> None:
        self.frame, self.card, self.plan = frame, card, plan
        self.head = head_of(frame, card, plan.heads, has_thumbnail)
        self.foot, has_ticks = self._first_foot()
        self.room = self._room(self.head, self.foot)
        self.body = Body.of(frame, card, [*self.head.overflow, *self._untiled()], has_ticks)

    def needs(self, size: float) -> Needs:
        pen, body = self.frame.pen.at(size), self.body
        least = _gaps_and_all([*body.rows(pen), *body.ticks(pen)])
        sums = [row for block in body.sums(pen) for row in block]
        wished = _gaps_and_all(spaced(sums, size * 0.5))
        small, fair = (
            self.room * share + 4 if self.card.unit.image else 0
            for share in (_PHOTO_SHARES[-1], _PHOTO_SHARES[-2])
        )
        return Needs(least, least + small, least + wished + fair)

    def count_faces(self, height: float) -> int:
        """A guess, for so much in all."""
        later = self._room_on_later_faces()
        return 1 if height <= self.room else 1 + math.ceil((height - self.room + 20) / later)

    def faces(self, style: Style) -> list[Face]:
        if self.card.photo:
            if face := self._with_its_photo(style):
                return [face, *self._code_face()]
            return Fitter(self.frame, self.card, self.plan, has_thumbnail=True)._as_text(style)
        return self._as_text(style)

    def _as_text(self, style: Style) -> list[Face]:
        key = (self.body, self.head.height, self.room)
        setting = self.frame.remembered(key, lambda: self._on_one_face(style))
        faces = [self._first_face(*setting)] if setting else self._on_several(style)
        return [*faces, *self._code_face()]

    def _untiled(self) -> list[Gear]:
        gear, pen = [], self.frame.pen
        for name, _ in self.card.lines[:1]:
            if pen.fonts.width(name, "Semibold", pen.small * 1.05) > pen.width:
                gear.append(Gear("", "First line", (name,)))
        for name, line in self.card.lines:
            stats = as_text(self.frame.pen, self.plan.grids.get(ids_of(line), ()), line)
            whose = f" ({name})" if self.card.lines[1:] else ""
            gear += blocks.stat_gear([s for s in stats if not (whose and s.is_a_dash)], whose)
        return gear

    def _room(self, head: Head, foot: Sequence[Row]) -> float:
        return self.frame.bottom - height_of(foot) - 3 - self.frame.top(head)

    def _room_on_later_faces(self) -> float:
        frame = self.frame
        return self._room(frame.short_head(self.card.name), frame.foot(frame.pen.width))

    def _first_foot(self) -> tuple[Sequence[Row], bool]:
        """With a code, the tick boxes go beside it if they can. Also says if they are left over."""
        frame, pen, qr = self.frame, self.frame.pen, self.card.code
        plain = frame.foot(pen.width)
        if qr is None:
            return plain, True
        side = qr.millimetres * MM
        # The card's own white margin serves as part of the quiet zone.
        shared = min(frame.margin * 0.7, 5)
        code = Code(pen.width + shared - side, 0, side, qr)
        if code.x < 62:
            foot, tracks_left = [Row(side, [code._replace(x=(pen.width - side) / 2)]), *plain], True
        else:
            beside = frame.foot(code.x)
            small = pen.at(max(pen.size * 0.9, SMALLEST), code.x)
            ticks = track_rows(small, self.card.tracks, self.card.count)
            tracks_left = height_of(ticks) + 4 + height_of(beside) > side - shared
            beside = beside if tracks_left else [*ticks, *spaced(beside, 4)]
            height = max(side - shared, height_of(beside))
            shapes = stacked(beside, 0, height - height_of(beside))
            foot = [Row(height, [*shapes, code._replace(y=height + shared - side)])]
        return (foot, tracks_left) if self._room(self.head, foot) >= _LEAST_BODY else (plain, True)

    def _code_face(self) -> list[Face]:
        """A small card with a long link has no room for its code but on a face of its own."""
        qr = self.card.code
        if not qr or any(isinstance(shape, Code) for row in self.foot for shape in row.shapes):
            return []
        frame, side = self.frame, qr.millimetres * MM
        head = frame.short_head(self.card.name)
        top = (head.height + frame.edge + frame.height - side) / 2
        return [frame.face(self.card.name, head, [Code((frame.width - side) / 2, top, side, qr)])]

    def _with_its_photo(self, style: Style) -> Face | None:
        heights = (self.room * share for share in _PHOTO_SHARES)
        setting = next(filter(None, (self._on_one_face(style, each) for each in heights)), None)
        return self._first_face(*setting) if setting else None

    def _on_one_face(self, style: Style, photo: float = 0) -> tuple[list[Shape], list[Row]] | None:
        """Its body in place, and its ticks. It takes the smaller size if that shows every sum."""
        frame, body = self.frame, self.body
        stats, best = body.stats(style.tiling), None
        for pen in map(frame.pen.at, style.sizes):
            rows = [*stats, *body.rows(pen, self.card.photo if photo else None, photo)]
            ticks = body.ticks(pen)
            if (spare := self.room - height_of(rows) - _gaps_and_all(ticks)) < 0:
                continue
            sums, is_whole = _as_many_as_fit(body.sums(pen), spare, pen.size * 0.5)
            if best is None or is_whole:
                best = (
                    [*rows, *sums, *blocks.note_rows(pen, spare - _gaps_and_all(sums) - 2)],
                    ticks,
                )
            if is_whole:
                break
        return best and (stacked(best[0], frame.margin, frame.top(self.head)), best[1])

    def _first_face(self, body: Sequence[Shape], ticks: Sequence[Row]) -> Face:
        return self._face(self.head, body, [*ticks, *spaced(self.foot, 4)])

    def _on_several(self, style: Style) -> list[Face]:
        """In the larger size, unless the smaller needs fewer."""
        frame = self.frame
        ways = (self._paginate(frame.pen.at(size), style) for size in style.sizes)
        pages, ticks = min(ways, key=lambda way: len(way[0]))
        faces = []
        for number, rows in enumerate(pages, 1):
            note = f"{number} of {len(pages)}" if len(pages) > 1 else ""
            foot: Sequence[Row]
            if number == 1:
                head, foot = self.head, self._numbered(note, ticks)
            else:
                head, foot = frame.short_head(self.card.name, note), frame.foot(frame.pen.width)
            faces.append(self._face(head, stacked(rows, frame.margin, frame.top(head)), foot))
        return faces

    def _numbered(self, note: str, ticks: Sequence[Row]) -> list[Row]:
        pen = self.frame.pen.at(SMALLEST)
        number = pen.lines(Run(note, "Bold", pen.palette.deep), align=1)
        return [*number, *spaced(ticks, 1), *spaced(self.foot, 4 if ticks else 0)]

    def _paginate(self, pen: Pen, style: Style) -> tuple[list[list[Row]], list[Row]]:
        """With the ticks that stand on the first one's foot."""
        body, ticks = self.body, self.body.ticks(pen)
        stats = body.stats(style.tiling)
        most = min(self.room * _TICKS_ON_THE_FOOT, self.room - height_of(stats) - 16)
        on_the_foot = ticks if height_of(ticks) <= most else []
        waiting = deque([*stats, *ticks[len(on_the_foot) :], *body.rows(pen)])
        room = self._room(self.head, self._numbered("1 of 2", on_the_foot))
        pages: list[list[Row]] = []
        while waiting:
            pages.append(_fill(waiting, room, must=bool(pages)))
            room = self._room_on_later_faces()
        return pages or [[]], on_the_foot

    def _face(self, head: Head, body: Sequence[Shape], foot: Sequence[Row]) -> Face:
        frame = self.frame
        below = stacked(foot, frame.margin, frame.bottom - height_of(foot))
        return frame.face(self.card.name, head, [*body, *below])


def _gaps_and_all(rows: Sequence[Row]) -> float:
    return sum(row.gap + row.height for row in rows)


def _as_many_as_fit(parts: list[list[Row]], room: float, gap: float) -> tuple[list[Row], bool]:
    """With whether that is all of them."""
    rows: list[Row] = []
    for part in parts:
        rows += part if height_of([*rows, *part]) + gap <= room else ()
    return spaced(rows, gap), len(rows) == sum(map(len, parts))


def _fill(waiting: deque[Row], room: float, must: bool) -> list[Row]:
    """Takes one face's rows. A heading is not left at the bottom, and a table's is repeated."""
    page: list[Row] = []
    heading = waiting[0].heading
    if heading and height_of([heading, waiting[0]]) <= room:
        page.append(heading)
    used, repeated = height_of(page), len(page)
    while waiting:
        needs = waiting[0].height + (waiting[0].gap if page else 0)
        if used + needs > room and (page[repeated:] or not must):
            break
        used += needs
        page.append(waiting.popleft())
    if waiting and any(not row.leads for row in page[repeated:]):
        while page[-1].leads:
            waiting.appendleft(page.pop())
    return page
