"""Colours as people type them."""

import colorsys
import re
from collections.abc import Iterator, Sequence
from itertools import count

from builder.model.words import fold

# Deep enough to carry white text, but for the two that are meant to be light.
NAMED = {
    "red": "#9b1c1f",
    "orange": "#b34a0b",
    "yellow": "#f2c511",
    "green": "#22633a",
    "teal": "#0f6068",
    "blue": "#1b4a94",
    "purple": "#55298a",
    "pink": "#b02a6e",
    "brown": "#5f3d22",
    "grey": "#555b63",
    "black": "#1b1c1f",
    "white": "#ffffff",
}
_IN_TURN = ("red", "blue", "green", "yellow", "purple", "orange", "teal", "pink", "black", "brown")


def read_colour(typed: str) -> str:
    if named := NAMED.get(fold(typed).replace("gray", "grey")):
        return named
    if not re.fullmatch(r"#?(?:[0-9a-fA-F]{3}){1,2}", typed):
        raise ValueError(
            f'a colour is six hex digits in quotes, such as "#1f4e79", or one of {", ".join(NAMED)}'
        )
    digits = typed.lstrip("#").lower()
    return "#" + (digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))


def one_each(wishes: Sequence[str | None]) -> list[str]:
    """A colour for each player. The first to wish for one has it."""
    spare, given = (colour for colour in _unlike() if colour not in wishes), dict[str, None]()
    for wish in wishes:
        colour = wish
        while not colour or colour in given:
            colour = next(spare)
        given[colour] = None
    return list(given)


def _unlike() -> Iterator[str]:
    """Each as far from those before it as a deep colour can be."""
    yield from (NAMED[name] for name in _IN_TURN)
    for turn in count(1):
        hue, light = turn * 0.381966 % 1, 0.2 + turn * 0.07549 % 0.2
        yield "#" + bytes(round(255 * part) for part in colorsys.hls_to_rgb(hue, light, 0.6)).hex()
