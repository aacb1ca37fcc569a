"""Whose an entry is."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import PurePath

from builder.app.opened import Opened
from builder.model.words import fold, one_line, printable

_COPY_NUMBER = re.compile(r" ?\(\d{1,3}\)$")  # as a browser adds to a second download
_WORD_BREAK = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z])|(?<=\D)(?=\d)")


class Players:
    def __init__(self, names: Iterable[str], is_everyone: bool = True) -> None:
        """Unless they are everyone, a Sam may be a newcomer, and not the Sam Jones among them."""
        self._is_everyone = is_everyone
        self._by_fold: dict[str, str] = {}
        for name in names:
            self._by_fold.setdefault(_plain(name), name)
        bearers: dict[str, set[str]] = {}
        for name in self._by_fold.values():
            for word in filter(str.isalpha, words_of(name)):
                bearers.setdefault(word, set()).add(name)
        # First names and surnames that only one of them has.
        self._by_a_word = {word: who.pop() for word, who in bearers.items() if len(who) == 1}

    def of(self, opened: Opened) -> str:
        """As the organiser spells them. Empty where nothing says."""
        if own := opened.force.player:
            in_full = self._by_a_word.get(_plain(own)) if self._is_everyone else None
            return self._by_fold.get(_plain(own)) or in_full or own
        as_typed = one_line(_stem(opened.path).replace("_", " "))
        return self.of_file(opened.path) or (as_typed if opened.goes_by_its_file else "")

    def of_file(self, path: PurePath) -> str:
        """The one whom most of its words name, as in `week2_ann-lee_necrons`, if there is one."""
        words, named = words_of(_stem(path)), dict[int, set[str]]()
        for end in range(1, len(words) + 1):
            for start in range(end):
                run = "".join(words[start:end])
                if name := self._by_fold.get(run) or self._by_a_word.get(run):
                    named.setdefault(end - start, set()).add(name)
        best = named[max(named)] if named else set()
        return best.pop() if len(best) == 1 else ""


def _stem(path: PurePath) -> str:
    return _COPY_NUMBER.sub("", path.stem)


def words_of(text: str) -> list[str]:
    return [_plain(word) for word in _WORD_BREAK.split(printable(text)) if word]


def _plain(name: str) -> str:
    """A file's name, or a foreign keyboard, often loses an accent."""
    letters = unicodedata.normalize("NFD", name)
    return fold("".join(each for each in letters if not "\u0300" <= each <= "\u036f"))
