"""Whose an entry is."""

import re
from collections.abc import Iterable
from pathlib import PurePath

from builder.app.opened import Opened
from builder.model.words import fold, one_line

_COPY_NUMBER = re.compile(r" ?\(\d{1,3}\)$")  # as a browser adds to a second download
_WORD_BREAK = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z])|(?<=\D)(?=\d)")


class Players:
    def __init__(self, names: Iterable[str]) -> None:
        self._by_fold: dict[str, str] = {}
        for name in names:
            self._by_fold.setdefault(fold(name), name)
        self._by_a_word: dict[str, list[str]] = {}
        for name in self._by_fold.values():
            for word in set(_words(name)):
                self._by_a_word.setdefault(word, []).append(name)

    def of(self, opened: Opened) -> str:
        """As the organiser spells them. Empty where nothing says."""
        if own := opened.force.player:
            return self._by_fold.get(fold(own)) or self._called(own) or own
        as_typed = one_line(_stem(opened.path).replace("_", " "))
        return self.of_file(opened.path) or (as_typed if opened.goes_by_its_file else "")

    def of_file(self, path: PurePath) -> str:
        """Only one of those who are known."""
        return self._named_in(_stem(path)) or self._called(_stem(path))

    def _named_in(self, stem: str) -> str:
        """The one whose whole name is in it, as in `week2_ann-lee_necrons`. The longest wins."""
        words = _words(stem)
        runs = {"".join(words[a:b]) for b in range(len(words) + 1) for a in range(b)}
        found = runs & self._by_fold.keys()
        longest = [name for name in found if not any(name in other for other in found - {name})]
        return self._by_fold[longest[0]] if len(longest) == 1 else ""

    def _called(self, word: str) -> str:
        """The only one who has it for a first name or a surname."""
        found = self._by_a_word.get(fold(word), [])
        return found[0] if len(found) == 1 else ""


def _stem(path: PurePath) -> str:
    return _COPY_NUMBER.sub("", path.stem)


def _words(text: str) -> list[str]:
    return [fold(word) for word in _WORD_BREAK.split(text) if word]
