"""The markup in community games' text, as bold and italic spans.

Only markers that pair up are markup: the data also has asterisks that mean footnotes.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from builder.model.stats import Spans

_BOLD = re.compile(r"\*{2,3}|\^\^")
_STARS = re.compile(r"\*+|\n\s*\n")
_LETTER = re.compile(r"\w")
_OPENS = re.compile(r"(?<![^\s(\[“‘])\*+(?=\S)")
_CLOSES = re.compile(r"(?<=\S)\*+(?![\w*])")


class Marked(NamedTuple):
    text: str
    strong: Spans
    slanted: Spans


class _Marker(NamedTuple):
    start: int
    end: int
    sign: str  # `*` or `^` for bold, and `/` for italics


@lru_cache(maxsize=4096)
def read_markup(text: str) -> Marked:
    return _without(text, [*_bold_markers(text), *_italic_markers(text)])


@lru_cache(maxsize=4096)
def plain_name(name: str) -> str:
    """Printed links and fingerprints rest on names, so a name keeps its single stars."""
    return _without(name, _bold_markers(name)).text


def _bold_markers(text: str) -> Iterator[_Marker]:
    found = [_Marker(*marker.span(), marker[0][0]) for marker in _BOLD.finditer(text)]
    for sign in "*^":
        waiting = None
        for marker in (marker for marker in found if marker.sign == sign):
            if waiting and _LETTER.search(text, waiting.end, marker.start):
                yield from (waiting, marker)
                waiting = None
            else:
                waiting = marker


def _italic_markers(text: str) -> Iterator[_Marker]:
    """One star, alone or as the third beside a bold marker. Italics end with their paragraph."""
    waiting = None
    for run in _STARS.finditer(text):
        if run[0] not in ("*", "***"):
            waiting = waiting if run[0][0] == "*" else None
        elif waiting and _CLOSES.match(text, run.start()):
            yield from (waiting, _Marker(run.start(), run.start() + 1, "/"))
            waiting = None
        elif _OPENS.match(text, run.start()) and not text[run.end() : run.end() + 1].isspace():
            waiting = _Marker(run.start(), run.start() + 1, "/")


def _without(text: str, markers: Iterable[_Marker]) -> Marked:
    pieces: list[str] = []
    strong, slanted, inside, done, length = [], [], set[str](), 0, 0
    for marker in sorted(markers):
        pieces.append(piece := text[done : marker.start])
        if piece and inside - {"/"}:
            strong.append((length, length + len(piece)))
        if piece and "/" in inside:
            slanted.append((length, length + len(piece)))
        inside ^= {marker.sign}
        done, length = max(marker.end, done), length + len(piece)
    return Marked("".join(pieces) + text[done:], tuple(strong), tuple(slanted))
