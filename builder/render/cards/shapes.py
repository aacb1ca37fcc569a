"""What a card is made of. Lengths are in points, from the card's top left corner."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from builder.model.game import Motif
from builder.render.fonts import Weight
from builder.render.qr import Qr

MM = 72 / 25.4


class Photo(NamedTuple):
    jpeg: bytes
    aspect: float  # width over height


class Text(NamedTuple):
    x: float
    y: float  # the baseline
    width: float
    text: str
    weight: Weight
    size: float
    colour: str


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str | None = None
    stroke: str | None = None
    radius: float = 0


class Code(NamedTuple):
    x: float
    y: float
    width: float
    qr: Qr


class Picture(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    jpeg: bytes


Shape = Text | Box | Code | Picture


class Band(NamedTuple):
    """The coloured head of a card: the only thing that reaches its edge, and so bleeds."""

    height: float
    colour: str
    edge: str
    edge_height: float
    motif: Motif
    motif_colour: str


class Face(NamedTuple):
    """One side of one card."""

    name: str
    width: float
    height: float
    band: Band
    shapes: Sequence[Shape]


class Row(NamedTuple):
    """A strip of a card's body that is never split. Its shapes start from its own top left."""

    height: float
    shapes: Sequence[Shape]
    gap: float = 0  # above it, unless it comes first
    leads: bool = False  # it stays with the row that follows
    heading: "Row | None" = None  # repeated when this row starts a further card


def moved(shapes: Iterable[Shape], right: float, down: float) -> list[Shape]:
    return [
        tuple.__new__(type(shape), (shape.x + right, shape.y + down, *shape[2:]))
        for shape in shapes
    ]


def height_of(rows: Sequence[Row]) -> float:
    return sum(row.gap + row.height for row in rows) - (rows[0].gap if rows else 0)


def stacked(rows: Sequence[Row], left: float, top: float) -> list[Shape]:
    shapes: list[Shape] = []
    top -= rows[0].gap if rows else 0
    for row in rows:
        shapes += moved(row.shapes, left, top + row.gap)
        top += row.gap + row.height
    return shapes


def leading(rows: Iterable[Row]) -> list[Row]:
    """Each stays on the same face as the row after it."""
    return [row._replace(leads=True) for row in rows]


def spaced(rows: Sequence[Row], gap: float) -> list[Row]:
    """The rows as a block, with room above it."""
    return [rows[0]._replace(gap=gap), *rows[1:]] if rows else []
