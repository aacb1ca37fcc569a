"""The symbols that game data uses and the typeface lacks, drawn here so that no font is needed.

Each is outlines on an em of 1,000, where capitals are 660 high. A hole runs the other way round.
"""

import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

Outline = tuple[tuple[float, float], ...]
_MIDDLE = 320
_ROUND = 40  # corners, at which a ring looks round in print


class Symbol(NamedTuple):
    width: int
    outlines: tuple[Outline, ...]


def _ring(x: float, y: float, radius: float, corners: int = _ROUND, waist: float = 1) -> Outline:
    """Clockwise from the top. With a `waist`, every other corner is drawn in, as on a star."""
    turns = ((math.tau * n / corners, radius * (waist if n % 2 else 1)) for n in range(corners))
    return tuple((x + reach * math.sin(turn), y + reach * math.cos(turn)) for turn, reach in turns)


def _bar(left: float, bottom: float, right: float, top: float) -> Outline:
    return (left, bottom), (left, top), (right, top), (right, bottom)


def _hole(outline: Outline) -> Outline:
    return outline[::-1]


def _sights() -> Iterator[Outline]:
    yield from (_ring(420, _MIDDLE, 290), _hole(_ring(420, _MIDDLE, 215)))
    yield from (_bar(385, _MIDDLE + 90, 455, 710), _bar(385, -70, 455, _MIDDLE - 90))
    yield from (_bar(30, 285, 330, 355), _bar(510, 285, 810, 355))


def _swords() -> Iterator[Outline]:
    blade = ((-48, -210), (-48, 400), (0, 510), (48, 400), (48, -210))
    for turn in (math.tau / 8, -math.tau / 8):
        cos, sin = math.cos(turn), math.sin(turn)
        for part in (blade, _bar(-140, -280, 140, -210), _bar(-36, -450, 36, -280)):
            yield tuple((420 + x * cos + y * sin, _MIDDLE + y * cos - x * sin) for x, y in part)


def _skull() -> Iterator[Outline]:
    dome = _ring(400, 400, 320)
    teeth = ((580, 130), (580, -30), (495, -30), (495, 70), (445, 70), (445, -30))
    jaw = (*teeth, *((800 - x, y) for x, y in reversed(teeth)))
    yield (*dome[: _ROUND * 2 // 5], *jaw, *dome[1 - _ROUND * 2 // 5 :])
    yield from (_hole(_ring(270, 370, 90)), _hole(_ring(530, 370, 90)))
    yield _hole(_ring(400, 200, 65, 3))


def _die(pips: int) -> Iterator[Outline]:
    yield from (_bar(50, -20, 730, 660), _hole(_bar(105, 35, 675, 605)))
    pairs = ((170, 170), (170, -170), (170, 0))[: pips // 2]
    places = [(0, 0)] * (pips % 2) + [(x * way, y * way) for x, y in pairs for way in (1, -1)]
    yield from (_ring(390 + x, _MIDDLE + y, 65) for x, y in places)


@cache
def symbols() -> dict[str, Symbol]:
    hyphen = Symbol(311, (_bar(41, 219, 270, 287),))
    skull, rule = Symbol(800, tuple(_skull())), _bar(40, 290, 660, 350)
    small_square = _bar(90, 170, 390, 470)
    return {
        "⌖": Symbol(840, tuple(_sights())),
        "⚔": Symbol(840, tuple(_swords())),
        "💀": skull,
        "☠": skull,
        "➤": Symbol(700, (((60, 610), (660, _MIDDLE), (60, 30), (230, _MIDDLE)),)),
        "⬤": Symbol(800, (_ring(400, _MIDDLE, 345),)),
        "●": Symbol(640, (_ring(320, _MIDDLE, 260),)),
        "⬟": Symbol(820, (_ring(410, 295, 380, 5),)),
        "⬢": Symbol(760, (_ring(380, _MIDDLE, 370, 6),)),
        "★": Symbol(820, (_ring(410, 295, 390, 10, 0.42),)),
        "✦": Symbol(760, (_ring(380, _MIDDLE, 350, 8, 0.36),)),
        "۞": Symbol(800, (_ring(400, _MIDDLE, 360, 16, 0.76), _hole(_ring(400, _MIDDLE, 130)))),
        "✹": Symbol(800, (_ring(400, _MIDDLE, 360, 24, 0.6),)),
        **{face: Symbol(780, tuple(_die(pips))) for pips, face in enumerate("⚀⚁⚂⚃⚄⚅", 1)},
        "\u2800": Symbol(500, ()),  # a blank, by which the data keeps a line that is empty
        "▪": Symbol(480, (small_square,)),
        "▫": Symbol(480, (small_square, _hole(_bar(140, 220, 340, 420)))),
        "⟝": Symbol(700, (rule, _bar(40, 100, 100, 540))),
        "⟞": Symbol(700, (rule, _bar(600, 100, 660, 540))),
        "\u2010": hyphen,
        "\u2011": hyphen,
    }
