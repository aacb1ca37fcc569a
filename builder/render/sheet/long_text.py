"""Where long text goes on the sheet, so that WeasyPrint does not take minutes over it.

It balances columns by laying them out again and again, a little taller each time, until their
tallest block fits. So a tall text may run on into the next column, and a long one goes below the
columns, across the page.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from builder.model.unit import Rule

_LETTERS_TO_A_LINE = 45  # in one of three columns
_TALL_LINES, _BLOCK_LINES, _LONG_LINES = 14, 36, 72
# Three lines with nowhere to break. Chinese and Japanese break between any two letters.
_UNBROKEN = re.compile(r"[^\s\u2e80-\U0003ffff]{135,}")
_PART = re.compile(r".{1,15}")
_MAY_BREAK = "\u200b"


def is_tall(text: str) -> bool:
    return _lines(text) > _TALL_LINES


def is_long(text: str) -> bool:
    return _lines(text) > _LONG_LINES


def by_length(rules: Iterable[Rule]) -> Iterator[tuple[bool, list[Rule]]]:
    """In their order, as runs that are all long or all short."""
    for are_long, alike in groupby(rules, lambda rule: is_long(rule.text)):
        yield are_long, list(alike)


def is_long_block(text: str) -> bool:
    """A block of reference is never split between columns, so it goes below them sooner."""
    return _lines(text) > _BLOCK_LINES


def breakable(text: str) -> str:
    """To cut a word that is wider than its line, WeasyPrint measures all the rest of the text.
    So a very long one is given unseen places to break."""
    return _UNBROKEN.sub(lambda run: _MAY_BREAK.join(_PART.findall(run[0])), text)


def _lines(text: str) -> int:
    return sum(len(line) // _LETTERS_TO_A_LINE + 1 for line in text.split("\n"))
