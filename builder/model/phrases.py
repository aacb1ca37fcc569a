"""The phrases by which a guide picks out names and sentences in a game's data.

They go word by word, and ignore case and punctuation. `*` is any words or none, `X` a number or
dice, and `KEYWORD` a few words that name one. They are not regular expressions, so that a
stranger's guide cannot ask for a search that never ends.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

_WORD = re.compile(r"\d*d\d+\+\d+|[^\W_]+")
_PART = re.compile(r"\*|\bX\b|\bKEYWORD\b")
_BLANKS = {
    "X": r"(?P<x>\d{0,3}d\d{1,3}(?:\+\d{1,3})?|\d{1,6}) ",
    "KEYWORD": r"(?P<k>(?:\S+ ){1,4})",
}
_ANY = r"(?:\S+ )*?"


class Found(NamedTuple):
    x: str
    keyword: str


@lru_cache(maxsize=8192)
def words_of(text: str) -> str:
    """Each followed by one space."""
    plain = re.sub("['’]", "", unicodedata.normalize("NFKC", text).casefold())
    return "".join(f"{word} " for word in _WORD.findall(plain))


class Phrases:
    def __init__(self, phrases: Iterable[str] = ()) -> None:
        """Raises ValueError for one that cannot be used."""
        self.written = tuple(phrases)
        self._pieces = [_pieces(phrase) for phrase in self.written]
        self._patterns: dict[tuple[int, int], list[re.Pattern[str]]] = {}

    def __bool__(self) -> bool:
        return bool(self.written)

    def match(self, text: str) -> Found | None:
        """The first that is the whole of the text."""
        return self._first(text, 0, 0)

    def opens(self, text: str) -> Found | None:
        """The first that it starts with."""
        return self._first(text, 0, 1)

    def find(self, text: str) -> Found | None:
        """The first that is anywhere in it."""
        return self._first(text, 1, 1)

    def removed_from(self, text: str) -> str:
        """For phrases that are plain words."""
        words = f" {words_of(text)}"
        for phrase in self.written:
            words = words.replace(f" {words_of(phrase)}", " ")
        return words

    def _first(self, text: str, stars_before: int, stars_after: int) -> Found | None:
        if (stars := (stars_before, stars_after)) not in self._patterns:
            before, after = [""] * stars_before, [""] * stars_after
            self._patterns[stars] = [_pattern([*before, *own, *after]) for own in self._pieces]
        for pattern in self._patterns[stars]:
            if found := pattern.fullmatch(words_of(text)):
                blanks = found.groupdict()
                return Found(blanks.get("x", ""), blanks.get("k", "").strip())
        return None


def _pieces(phrase: str) -> list[str]:
    """What stands between its stars."""
    signs = _PART.findall(phrase)
    if any(signs.count(blank) > 1 for blank in _BLANKS):
        raise ValueError("a phrase has at most one X and one KEYWORD")
    first, *rest = (re.escape(words_of(text)) for text in _PART.split(phrase))
    pieces = [first]
    for sign, words in zip(signs, rest, strict=True):
        if sign == "*":
            pieces.append(words)
        else:
            pieces[-1] += _BLANKS[sign] + words
    if pieces == [""]:
        raise ValueError("a phrase needs a letter, a digit or a * in it")
    return pieces


def _pattern(pieces: list[str]) -> re.Pattern[str]:
    """A piece between two stars keeps its first place, so each is looked for only once."""
    first, *rest = pieces
    middle = "".join(f"(?>{_ANY}{piece})" for piece in rest[:-1])
    return re.compile(first + middle + "".join(_ANY + piece for piece in rest[-1:]))
