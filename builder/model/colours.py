"""Colours as people type them."""

import re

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


def read_colour(typed: str) -> str:
    if named := NAMED.get(fold(typed).replace("gray", "grey")):
        return named
    if not re.fullmatch(r"#?(?:[0-9a-fA-F]{3}){1,2}", typed):
        raise ValueError(
            f'a colour is six hex digits in quotes, such as "#1f4e79", or one of {", ".join(NAMED)}'
        )
    digits = typed.lstrip("#").lower()
    return "#" + (digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))
