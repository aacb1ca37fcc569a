"""Fits a card: type as large as will go, then down to the floor, and then on to further faces."""

from collections import deque
from collections.abc import Sequence

from builder.render.cards import blocks
from builder.render.cards.body import NUMERAL, Body, sizes_from
from builder.render.cards.card import Card
from builder.render.cards.frame import Frame, Head
from builder.render.cards.shapes import (
    MM,
    Code,
    Face,
    Photo,
    Row,
    Shape,
    height_of,
    spaced,
    stacked,
)
from builder.render.cards.text import SMALLEST, Pen, Run
from builder.render.cards.tiles import Tiles

_LEAST_BODY = 34  # the tallest row that cannot be split


class Fitter:
    def __init__(self, frame: Frame, card: Card) -> None:
        self.frame, self.card = frame, card
        self.code = card.code
        self.head = frame.head(card)
        self.foot, self.tracks = self._first_foot()

    def faces(self) -> list[Face]:
        alone = self._code_face()
        if self.card.photo:
            if face := self._on_one_face(self.card.photo):
                return [face, *alone]
            self.head = self.frame.head(self.card, thumbnail=True)
            self.foot, self.tracks = self._first_foot()
            alone = self._code_face()
        face = self._on_one_face(None)
        return [face, *alone] if face else self._on_several(alone)

    def _room(self, head: Head, foot: Sequence[Row]) -> float:
        return self.frame.bottom - height_of(foot) - 3 - self.frame.top(head)

    def _first_foot(self) -> tuple[Sequence[Row], bool]:
        """With a code, the tick boxes go beside it if they can. Also says if they are left over."""
        frame, pen = self.frame, self.frame.pen
        plain = frame.foot(pen.width)
        if self.code is None:
            return plain, True
        side = self.code.millimetres * MM
        # The card's own white margin serves as part of the quiet zone.
        shared = min(frame.margin * 0.7, 5)
        code = Code(pen.width + shared - side, 0, side, self.code)
        if code.x < 62:
            foot, tracks_left = [Row(side, [code._replace(x=(pen.width - side) / 2)]), *plain], True
        else:
            beside = frame.foot(code.x)
            ticks = blocks.track_rows(
                pen.at(pen.size * 0.9, code.x), self.card.unit.tracks, self.card.count
            )
            tracks_left = height_of(ticks) + 4 + height_of(beside) > side - shared
            beside = beside if tracks_left else [*ticks, *spaced(beside, 4)]
            height = max(side - shared, height_of(beside))
            shapes = stacked(beside, 0, height - height_of(beside))
            foot = [Row(height, [*shapes, code._replace(y=height + shared - side)])]
        return (foot, tracks_left) if self._room(self.head, foot) >= _LEAST_BODY else (plain, True)

    def _code_face(self) -> list[Face]:
        """A small card with a long link has no room for its code but on a face of its own."""
        if not self.code or any(isinstance(s, Code) for row in self.foot for s in row.shapes):
            return []
        frame, side = self.frame, self.code.millimetres * MM
        head = frame.short_head(self.card.name)
        top = (head.height + frame.edge + frame.height - side) / 2
        return [
            frame.face(self.card.name, head, [Code((frame.width - side) / 2, top, side, self.code)])
        ]

    @property
    def _body(self) -> Body:
        card, unit = self.card, self.card.unit
        return Body(
            self.frame,
            stats=unit.printed_stats,
            profiles=unit.profiles,
            from_head=self.head.overflow,
            gear=card.gear,
            rules=unit.rules,
            notes=unit.notes,
            tracks=unit.tracks if self.tracks else (),
            copies=card.count,
            members=card.members,
        )

    def _on_one_face(self, photo: Photo | None) -> Face | None:
        frame, body = self.frame, self._body
        where = frame.top(self.head), self._room(self.head, self.foot), photo
        setting = frame.remembered((body, where), lambda: body.on_one_face(*where))
        if setting is None:
            return None
        return self._face(self.head, setting.shapes, [*setting.ticks, *spaced(self.foot, 4)])

    def _on_several(self, after: list[Face]) -> list[Face]:
        """The fewest faces, in the largest type that needs no more of them."""
        frame = self.frame
        pages = self._paginate(frame.pen.at(SMALLEST))
        larger_sizes = list(sizes_from(min(frame.pen.size, 8.5)))[:-1] if len(pages) < 6 else []
        for size in reversed(larger_sizes):
            if len(larger := self._paginate(frame.pen.at(size))) > len(pages):
                break
            pages = larger
        faces = []
        for number, rows in enumerate(pages, 1):
            note = f"{number} of {len(pages)}" if len(pages) > 1 else ""
            foot: Sequence[Row]
            if number == 1:
                head, foot = self.head, self._numbered(note)
            else:
                head, foot = frame.short_head(self.card.name, note), frame.foot(frame.pen.width)
            faces.append(self._face(head, stacked(rows, frame.margin, frame.top(head)), foot))
        return faces + after

    def _numbered(self, note: str) -> list[Row]:
        pen = self.frame.pen.at(SMALLEST)
        return [*pen.lines(Run(note, "Bold", pen.palette.deep), align=1), *self.foot]

    def _paginate(self, pen: Pen) -> list[list[Row]]:
        frame, body = self.frame, self._body
        tiles = Tiles(pen, body.tiled, pen.size * NUMERAL * 1.1)
        stats = tiles.rows(tiles.least_height(tiles.largest))
        waiting = deque([*stats, *body.ticks(pen), *body.rows(pen)])
        room = self._room(self.head, self._numbered("1 of 2"))
        later = self._room(frame.short_head(self.card.name), frame.foot(frame.pen.width))
        pages: list[list[Row]] = []
        while waiting:
            page = _fill(waiting, room, must=bool(pages))
            pages.append(page)
            room = later
        return pages

    def _face(self, head: Head, body: Sequence[Shape], foot: Sequence[Row]) -> Face:
        frame = self.frame
        below = stacked(foot, frame.margin, frame.bottom - height_of(foot))
        return frame.face(self.card.name, head, [*body, *below])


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
