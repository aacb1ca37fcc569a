"""What a typo most likely meant."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from builder.model.words import fold, series

_SHORTLIST = 60  # names to compare letter by letter, which is too slow for thousands
_TELLING = 300  # a pair of letters that more names than this have says little about any of them


def nearest(typed: str, names: Iterable[str]) -> str | None:
    return _names(tuple(names)).nearest(fold(typed[:80]))


def suggest(typed: str, names: Iterable[str]) -> str:
    """A hint for an unknown name: the nearest one, or else the options."""
    options = tuple(names)
    if close := nearest(typed, options):
        return f"Did you mean {close}?"
    return f"Choose from {series(dict.fromkeys(options), 'or')}." if options else "Remove it."


class _Names:
    def __init__(self, names: Iterable[str]) -> None:
        self.by_fold = {fold(name): name for name in names}
        self.having: dict[str, list[str]] = defaultdict(list)
        for name in self.by_fold:
            for pair in _pairs(name):
                self.having[pair].append(name)

    def nearest(self, wanted: str) -> str | None:
        from difflib import get_close_matches

        close = get_close_matches(wanted, self._shortlist(wanted), n=1, cutoff=0.6)
        close = close or [name for name in self.by_fold if len(wanted) > 2 and wanted in name]
        return self.by_fold[close[0]] if close else None

    def _shortlist(self, wanted: str) -> Iterable[str]:
        """Those that share the most pairs of letters with it."""
        if len(self.by_fold) <= _SHORTLIST:
            return self.by_fold
        found = sorted(filter(None, map(self.having.get, _pairs(wanted))), key=len)
        telling = [names for names in found if len(names) <= _TELLING]
        shared = Counter(chain.from_iterable(found[: max(len(telling), 3)]))
        return [name for name, _ in shared.most_common(_SHORTLIST)]


@lru_cache(maxsize=32)
def _names(names: tuple[str, ...]) -> _Names:
    """A list with one mistake often has it many times, against the same names."""
    return _Names(names)


def _pairs(name: str) -> Iterable[str]:
    """Each once, in order. The first and last letters pair with a space."""
    padded = f" {name} "
    return dict.fromkeys(padded[index : index + 2] for index in range(len(padded) - 1))
