"""The markup in community games' text, as bold spans."""

import re
from functools import lru_cache

from builder.model.stats import Spans

_MARKER = re.compile(r"\*{2,3}|\^\^")


@lru_cache(maxsize=4096)
def unmarked(text: str) -> tuple[str, Spans]:
    """Only markers that pair up are markup: older data has asterisks that mean footnotes."""
    markers = list(_MARKER.finditer(text))
    paired: list[re.Match[str]] = []
    for sign in "*^":
        waiting = None
        for marker in (marker for marker in markers if marker[0][0] == sign):
            if waiting and re.search(r"\w", text[waiting.end() : marker.start()]):
                paired += (waiting, marker)
                waiting = None
            else:
                waiting = marker
    pieces: list[str] = []
    strong, inside, done, length = [], set[str](), 0, 0
    for marker in sorted(paired, key=lambda marker: marker.start()):
        pieces.append(piece := text[done : marker.start()])
        if inside and piece:
            strong.append((length, length + len(piece)))
        inside ^= {marker[0][0]}
        done, length = marker.end(), length + len(piece)
    return "".join(pieces) + text[done:], tuple(strong)
