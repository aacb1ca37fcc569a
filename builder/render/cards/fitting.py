"""Fits a card: type as large as will go, then down to the floor, and then on to further faces."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from builder.model.force import Gear
from builder.render.cards import blocks
from builder.render.cards.blocks import Item
from builder.render.cards.card import Card
from builder.render.cards.frame import Frame, Head
from builder.render.cards.photo_and_tiles import PhotoAndTiles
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
from builder.render.cards.tables import profile_rows
from builder.render.cards.text import SMALLEST, Pen, Run
from builder.render.cards.tiles import Tiles, suits_a_tile

_STEP = 0.92
_NUMERAL = 1.9  # the least size of a stat, as a multiple of the body text's
_LEAST_BODY = 34  # the tallest row that cannot be split


def sizes_from(largest: float) -> Iterator[float]:
    while largest > SMALLEST * 1.02:
        yield largest
        largest *= _STEP
    yield SMALLEST


class Fitter:
    def __init__(self, frame: Frame, card: Card) -> None:
        self.frame, self.card = frame, card
        stats = card.unit.printed_stats
        self.tiled = [stat for stat in stats if suits_a_tile(frame.pen, stat)]
        self.listed = blocks.stat_gear([s for s in stats if not suits_a_tile(frame.pen, s)])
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

    def _first_foot(self) -> tuple[list[Row], bool]:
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

    def _body(self, pen: Pen) -> list[Row]:
        unit, frame = self.card.unit, self.frame
        label = [Gear("", "Game", (frame.force.game.label,))] if frame.long_label else []
        gear = [*self.head.overflow, *self.listed, *self.card.gear, *label]
        return [
            *profile_rows(pen, unit.profiles),
            *self._listed(pen, gear, blocks.gear_rows),
            *blocks.rule_rows(pen, unit.rules, unit.notes),
        ]

    def _ticks(self, pen: Pen) -> list[Row]:
        tracks = self.card.unit.tracks if self.tracks else ()
        return self._listed(pen, tracks, partial(blocks.track_rows, copies=self.card.count))

    def _listed(
        self, pen: Pen, items: Sequence[Item], rows_of: Callable[[Pen, Sequence[Item]], list[Row]]
    ) -> list[Row]:
        if self.frame.is_wide:
            return blocks.in_two_columns(pen, items, rows_of)
        return rows_of(pen, items)

    def _on_one_face(self, photo: Photo | None) -> Face | None:
        frame, room = self.frame, self._room(self.head, self.foot)
        best: tuple[Pen, Tiles | PhotoAndTiles, list[Row], list[Row], float] | None = None
        shrink_to = frame.pen.size
        for size in sizes_from(frame.pen.size):
            if size > max(shrink_to, SMALLEST):
                continue
            pen = frame.pen.at(size)
            plain = Tiles(pen, self.tiled, 32 * frame.scale)
            tiles = PhotoAndTiles(plain, photo, room, size * _NUMERAL) if photo else plain
            body, ticks = self._body(pen), self._ticks(pen)
            used = sum(row.gap + row.height for row in (*body, *ticks))
            spare = room - used - tiles.least_height(size * _NUMERAL)
            # Height falls at most as the square of the type size, so some sizes need no trial.
            shrink_to = size * (room / max(room - spare, room)) ** 0.5 / _STEP
            if spare < 0:
                continue
            sums, whole = self._sums(pen, spare)
            spare -= sum(row.gap + row.height for row in sums)
            if best is None or whole:
                best = pen, tiles, body + sums, ticks, spare
            if whole or size <= frame.pen.size * 0.8:
                break
        return self._spread(*best) if best else None

    def _sums(self, pen: Pen, room: float) -> tuple[list[Row], bool]:
        """As many as there is room for, and whether that is all of them."""
        rows: list[Row] = []
        whole = True
        for block in blocks.sum_blocks(pen, self.card.unit.printed_stats):
            if height_of([*rows, *block]) + pen.size * 0.5 <= room:
                rows += block
            else:
                whole = False
        return spaced(rows, pen.size * 0.5), whole

    def _spread(
        self,
        pen: Pen,
        tiles: Tiles | PhotoAndTiles,
        body: list[Row],
        ticks: list[Row],
        spare: float,
    ) -> Face:
        """Room to spare goes to the stats, and then to lines for notes."""
        least = tiles.least_height(pen.size * _NUMERAL)
        stats = tiles.rows(least + spare * 0.9)
        spare -= height_of(stats) - least
        rows = [*stats, *body, *blocks.note_rows(pen, spare - 2)]
        return self._face(self.head, rows, [*ticks, *spaced(self.foot, 4)])

    def _on_several(self, after: list[Face]) -> list[Face]:
        """The fewest faces, in the largest type that needs no more of them."""
        frame = self.frame
        pages = self._paginate(frame.pen.at(SMALLEST))
        for size in reversed(list(sizes_from(min(frame.pen.size, 8.5)))[:-1] * (len(pages) < 6)):
            if len(larger := self._paginate(frame.pen.at(size))) > len(pages):
                break
            pages = larger
        faces = []
        for number, rows in enumerate(pages, 1):
            note = f"{number} of {len(pages)}" if len(pages) > 1 else ""
            if number == 1:
                faces.append(self._face(self.head, rows, self._numbered(note)))
            else:
                head = frame.short_head(self.card.name, note)
                faces.append(self._face(head, rows, frame.foot(frame.pen.width)))
        return faces + after

    def _numbered(self, note: str) -> list[Row]:
        pen = self.frame.pen.at(SMALLEST)
        return [*pen.lines(Run(note, "Bold", pen.palette.deep), align=1), *self.foot]

    def _paginate(self, pen: Pen) -> list[list[Row]]:
        frame = self.frame
        tiles = Tiles(pen, self.tiled, pen.size * _NUMERAL * 1.1)
        stats = tiles.rows(tiles.least_height(tiles.largest))
        waiting = deque([*stats, *self._ticks(pen), *self._body(pen)])
        room = self._room(self.head, self._numbered("1 of 2"))
        later = self._room(frame.short_head(self.card.name), frame.foot(frame.pen.width))
        pages: list[list[Row]] = []
        while waiting:
            page = _fill(waiting, room, must=bool(pages))
            pages.append(page)
            room = later
        return pages

    def _face(self, head: Head, rows: Sequence[Row], foot: Sequence[Row]) -> Face:
        frame = self.frame
        shapes: list[Shape] = stacked(rows, frame.margin, frame.top(head))
        shapes += stacked(foot, frame.margin, frame.bottom - height_of(foot))
        return frame.face(self.card.name, head, shapes)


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
