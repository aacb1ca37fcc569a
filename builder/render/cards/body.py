"""What a card says between its head and its foot, as rows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

from builder.model.stats import Profile
from builder.model.unit import Gear, Rule, Track
from builder.render.cards import blocks, datasheet_blocks
from builder.render.cards.blocks import Item
from builder.render.cards.card import Caption, Card, Details, Member
from builder.render.cards.frame import Frame
from builder.render.cards.members import member_rows
from builder.render.cards.shapes import Photo, Picture, Row, height_of, leading, spaced, stacked
from builder.render.cards.tables import profile_rows
from builder.render.cards.text import SMALLEST, Pen, Run
from builder.render.cards.ticks import track_rows
from builder.render.cards.tiles import Line, Tiling, ids_of
from builder.render.palette import MUTED

_UPRIGHT = 1.25  # a photo's width over its height, below which the gear stands beside it


@dataclass(frozen=True)
class Body:
    """It has no name or link, so the cards of units that are equipped alike have equal bodies."""

    frame: Frame = field(compare=False)
    lines: tuple[Caption, ...]
    untiled: tuple[Gear, ...]  # what was too long for the head or for a tile
    profiles: tuple[Profile, ...]
    gear: tuple[Gear, ...]
    rules: tuple[Rule, ...]
    notes: str
    tracks: tuple[Track, ...]
    copies: int
    members: tuple[Member, ...]
    details: Details | None

    @classmethod
    def of(cls, frame: Frame, card: Card, untiled: Sequence[Gear], has_ticks: bool) -> "Body":
        label = [Gear("", "Game", (frame.force.game.label,))] if frame.long_label else []
        return cls(
            frame,
            card.lines,
            tuple(untiled),
            card.profiles,
            (*card.gear, *label),
            card.rules,
            card.unit.notes,
            card.tracks if has_ticks else (),
            card.count,
            card.members,
            card.details,
        )

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Of enough to tell most bodies apart, since it is asked for at each trial size."""
        texts = (stat.text for line in self.lines for stat in line.stats)
        return hash((*texts, self.gear, self.notes, self.copies, len(self.members)))

    def stats(self, tiling: Tiling) -> list[Row]:
        """A line has labels unless the one above it has the same."""
        pen, rows = self.frame.pen, list[Row]()
        for caption, stats, is_labelled in self._captioned(tiling):
            rows += spaced(leading(caption), 1.5)
            rows += spaced(tiling.rows(pen, stats, is_labelled), 0.5 if caption else 2)
        return rows

    def stats_height(self, tiling: Tiling) -> float:
        """As `stats` would have it, but without setting the tiles."""
        lines = self._captioned(tiling)
        return sum(height_of(line[0]) + tiling.height(*line[1:]) + 2 for line in lines)

    def _captioned(self, tiling: Tiling) -> Iterator[tuple[list[Row], Line, bool]]:
        """With whether each needs labels. The first keeps its place, however long its name."""
        pen, above = self.frame.pen.at(tiling.label_size), None
        for name, stats in self.lines:
            caption = Run(name, "Semibold", MUTED)
            rows = pen.lines(caption if above else pen.clipped(caption)) if name else []
            yield rows, stats, ids_of(stats) != above
            above = ids_of(stats)

    def rows(self, pen: Pen, photo: Photo | None = None, photo_height: float = 0) -> list[Row]:
        picture = [_picture(pen, photo, photo_height)] if photo else []
        if self.details:
            return [*picture, *self._datasheet(pen, self.details)]
        gear = [*self.untiled, *self.gear]
        if photo and photo.aspect < _UPRIGHT:
            listed = [_beside(pen, photo, photo_height, gear)]
        else:
            listed = [*picture, *self._listed(pen, gear, blocks.gear_rows)]
        return [
            *profile_rows(pen, self.profiles),
            *listed,
            *member_rows(pen, self.members, self.copies),
            *blocks.rule_rows(pen, self.rules, self.notes),
        ]

    def _datasheet(self, pen: Pen, details: Details) -> Iterator[Row]:
        yield from datasheet_blocks.name_rows(pen, self.untiled)
        yield from datasheet_blocks.tie_rows(pen, details.ties)
        yield from datasheet_blocks.weapon_rows(pen, details.weapons)
        abilities = datasheet_blocks.ability_rows(pen, details.abilities)
        names = datasheet_blocks.name_rows(pen.at(max(pen.size * 0.92, SMALLEST)), self.gear)
        # The army's own card has no stats, and starts with its choices.
        yield from (*abilities, *names) if self.lines else (*names, *abilities)
        yield from blocks.rule_rows(pen, (), self.notes)

    def ticks(self, pen: Pen) -> list[Row]:
        return self._listed(pen, self.tracks, partial(track_rows, copies=self.copies))

    def sums(self, pen: Pen) -> list[list[Row]]:
        return blocks.sum_blocks(pen, [stat for line in self.lines for stat in line.stats])

    def _listed(
        self, pen: Pen, items: Sequence[Item], rows_of: Callable[[Pen, Sequence[Item]], list[Row]]
    ) -> list[Row]:
        if self.frame.is_wide:
            return blocks.in_two_columns(pen, items, rows_of)
        return rows_of(pen, items)


def _picture(pen: Pen, photo: Photo, height: float) -> Row:
    width = min(pen.width, height * photo.aspect)
    height = width / photo.aspect
    return Row(height, [Picture((pen.width - width) / 2, 0, width, height, photo.jpeg)], 3)


def _beside(pen: Pen, photo: Photo, height: float, gear: Sequence[Gear]) -> Row:
    width = min(pen.width * 0.42, height * photo.aspect)
    picture = Picture(0, 0, width, width / photo.aspect, photo.jpeg)
    rows = blocks.gear_rows(pen.at(width=pen.width - width - 5), gear)
    return Row(max(picture.height, height_of(rows)), [picture, *stacked(rows, width + 5, 0)], 4)
