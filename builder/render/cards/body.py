"""What a card says between its head and its foot, and how that is set on one face."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import NamedTuple

from builder.model.stats import Profile, Stat
from builder.model.unit import Gear, Rule, Track
from builder.render.cards import blocks
from builder.render.cards.blocks import Item
from builder.render.cards.card import Member
from builder.render.cards.frame import Frame
from builder.render.cards.members import member_rows
from builder.render.cards.photo_and_tiles import PhotoAndTiles
from builder.render.cards.shapes import Photo, Row, Shape, height_of, spaced, stacked
from builder.render.cards.tables import profile_rows
from builder.render.cards.text import SMALLEST, Pen
from builder.render.cards.tiles import Tiles, suits_a_tile

NUMERAL = 1.9  # the least size of a stat, as a multiple of the body text's
_STEP = 0.92


def sizes_from(largest: float) -> Iterator[float]:
    while largest > SMALLEST * 1.02:
        yield largest
        largest *= _STEP
    yield SMALLEST


class Setting(NamedTuple):
    shapes: list[Shape]  # in their places on the face
    ticks: list[Row]  # to stand on the foot


@dataclass(frozen=True)
class Body:
    """It has no name or link, so the cards of units that are equipped alike have equal bodies."""

    frame: Frame = field(compare=False)
    stats: tuple[Stat, ...]
    profiles: tuple[Profile, ...]
    from_head: tuple[Gear, ...]  # what was too long to stand there
    gear: tuple[Gear, ...]
    rules: tuple[Rule, ...]
    notes: str
    tracks: tuple[Track, ...]
    copies: int
    members: tuple[Member, ...] = ()

    @cached_property
    def tiled(self) -> list[Stat]:
        return [stat for stat in self.stats if suits_a_tile(self.frame.pen, stat)]

    @cached_property
    def _gear(self) -> list[Gear]:
        frame = self.frame
        listed = blocks.stat_gear([s for s in self.stats if not suits_a_tile(frame.pen, s)])
        label = [Gear("", "Game", (frame.force.game.label,))] if frame.long_label else []
        return [*self.from_head, *listed, *self.gear, *label]

    def rows(self, pen: Pen) -> list[Row]:
        return [
            *profile_rows(pen, self.profiles),
            *self._listed(pen, self._gear, blocks.gear_rows),
            *member_rows(pen, self.members, self.copies),
            *blocks.rule_rows(pen, self.rules, self.notes),
        ]

    def ticks(self, pen: Pen) -> list[Row]:
        return self._listed(pen, self.tracks, partial(blocks.track_rows, copies=self.copies))

    def on_one_face(self, top: float, room: float, photo: Photo | None) -> Setting | None:
        """In the largest type that fits. It gives up a fifth of its size to show every sum."""
        frame = self.frame
        best: tuple[Pen, Tiles | PhotoAndTiles, list[Row], list[Row], float] | None = None
        shrink_to = frame.pen.size
        for size in sizes_from(frame.pen.size):
            if size > max(shrink_to, SMALLEST):
                continue
            pen = frame.pen.at(size)
            plain = Tiles(pen, self.tiled, 32 * frame.scale)
            tiles = PhotoAndTiles(plain, photo, room, size * NUMERAL) if photo else plain
            rows, ticks = self.rows(pen), self.ticks(pen)
            used = sum(row.gap + row.height for row in (*rows, *ticks))
            spare = room - used - tiles.least_height(size * NUMERAL)
            # Height falls at most as the square of the type size, so some sizes need no trial.
            shrink_to = size * (room / max(room - spare, room)) ** 0.5 / _STEP
            if spare < 0:
                continue
            sums, whole = self._sums(pen, spare)
            spare -= sum(row.gap + row.height for row in sums)
            if best is None or whole:
                best = pen, tiles, rows + sums, ticks, spare
            if whole or size <= frame.pen.size * 0.8:
                break
        if best is None:
            return None
        pen, tiles, rows, ticks, spare = best
        return Setting(stacked(_spread(pen, tiles, rows, spare), frame.margin, top), ticks)

    def _listed(
        self, pen: Pen, items: Sequence[Item], rows_of: Callable[[Pen, Sequence[Item]], list[Row]]
    ) -> list[Row]:
        if self.frame.is_wide:
            return blocks.in_two_columns(pen, items, rows_of)
        return rows_of(pen, items)

    def _sums(self, pen: Pen, room: float) -> tuple[list[Row], bool]:
        """As many as there is room for, and whether that is all of them."""
        rows: list[Row] = []
        whole = True
        for block in blocks.sum_blocks(pen, self.stats):
            if height_of([*rows, *block]) + pen.size * 0.5 <= room:
                rows += block
            else:
                whole = False
        return spaced(rows, pen.size * 0.5), whole


def _spread(pen: Pen, tiles: Tiles | PhotoAndTiles, rows: list[Row], spare: float) -> list[Row]:
    """Room to spare goes to the stats, and then to lines for notes."""
    least = tiles.least_height(pen.size * NUMERAL)
    stats = tiles.rows(least + spare * 0.9)
    spare -= height_of(stats) - least
    return [*stats, *rows, *blocks.note_rows(pen, spare - 2)]
