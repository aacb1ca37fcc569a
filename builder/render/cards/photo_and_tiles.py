"""A photo with a unit's stats: beside them if it is upright, and above them if it is wide."""

from builder.render.cards.shapes import Photo, Picture, Row, height_of, spaced, stacked
from builder.render.cards.tiles import Tiles

_GAP = 3.0
_WIDE = 1.25  # width over height


class PhotoAndTiles:
    """Takes the place of Tiles at the top of a card."""

    def __init__(self, plain: Tiles, photo: Photo, room: float, numeral: float) -> None:
        pen, self.numeral = plain.pen, numeral
        self.photo, self.measure = photo, pen.width
        self.beside = photo.aspect < _WIDE and bool(plain.stats)
        widest, tallest = (
            (pen.width * 0.38, room * 0.55) if self.beside else (pen.width, room * 0.4)
        )
        self.width = min(widest, tallest * photo.aspect)
        self.height = self.width / photo.aspect
        narrow = pen.at(width=pen.width - self.width - _GAP)
        self.tiles = Tiles(narrow, plain.stats, plain.largest) if self.beside else plain

    def least_height(self, numeral: float) -> float:
        tiles = self.tiles.least_height(numeral)
        return max(tiles, self.height) if self.beside else tiles + self.height + _GAP

    def rows(self, room: float) -> list[Row]:
        picture = Picture(0, 0, self.width, self.height, self.photo.jpeg)
        if not self.beside:
            centred = picture._replace(x=(self.measure - self.width) / 2)
            return [
                Row(self.height, [centred]),
                *spaced(self.tiles.rows(room - self.height - _GAP), _GAP),
            ]
        tiles = self.tiles.rows(self.least_height(self.numeral), stretch=True)
        height = max(height_of(tiles), self.height)
        return [
            Row(
                height,
                [
                    picture._replace(y=(height - self.height) / 2),
                    *stacked(tiles, self.width + _GAP, 0),
                ],
            )
        ]
