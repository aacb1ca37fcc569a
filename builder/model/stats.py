"""Stats as they are printed, each with the sum behind it, and the lines that they stand in."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from builder.model.values import BLANK, Value
from builder.model.words import fold

Better = Literal["high", "low"]
Spans = tuple[tuple[int, int], ...]

_WOUNDS = ("w", "wounds", "wound", "health", "hp", "hitpoints")


def runs_of(text: str, strong: Spans) -> Iterator[tuple[str, bool]]:
    """The text in pieces, each with whether it is bold."""
    done = 0
    for start, end in strong:
        yield text[done:start], False
        yield text[start:end], True
        done = end
    yield text[done:], False


def styled_runs(text: str, strong: Spans, slanted: Spans) -> Iterator[tuple[str, bool, bool]]:
    """The text in pieces, each with whether it is bold and whether it is in italics."""
    bold, italic = dict(strong), dict(slanted)
    edges = sorted({0, len(text), *bold, *bold.values(), *italic, *italic.values()})
    bold_to = italic_to = 0
    for start, end in pairwise(edges):
        bold_to, italic_to = bold.get(start, bold_to), italic.get(start, italic_to)
        yield text[start:end], start < bold_to, start < italic_to


def means_wounds(*names: str) -> bool:
    """Whether a stat with these names says how much a model can take."""
    return any(fold(name) in _WOUNDS for name in names)


@dataclass(frozen=True, slots=True)
class Part:
    """One contribution to a stat or a price, such as `+ Scope 2`."""

    sign: str
    source: str
    amount: str


def sum_of(parts: tuple[Part, ...]) -> str:
    terms = (" ".join(filter(None, (p.sign, p.source, p.amount))) for p in parts)
    return " ".join(terms).removeprefix("+ ")


@dataclass(frozen=True, slots=True)
class Stat:
    id: str
    name: str
    short: str
    value: Value
    text: str
    unit: str = ""
    parts: tuple[Part, ...] = ()
    change: Literal["better", "worse", ""] = ""
    printed: bool = True
    strong: Spans = ()
    slanted: Spans = ()

    def runs(self) -> Iterator[tuple[str, bool]]:
        """For players' own templates."""
        return runs_of(self.label, self.strong)

    def styled(self) -> Iterator[tuple[str, bool, bool]]:
        return styled_runs(self.label, self.strong, self.slanted)

    @property
    def blank(self) -> bool:
        return self.value is BLANK

    @property
    def is_a_dash(self) -> bool:
        return self.label.strip() in ("", "-", "–", "—")

    def as_footnoted(self) -> "Stat":
        """For its usual place, where it is too long for that and is told in full nearby."""
        return Stat(self.id, self.name, self.short, "*", "*")

    @property
    def arrow(self) -> str:
        """Marks a change without relying on colour."""
        return {"better": "▲", "worse": "▼", "": ""}[self.change]

    @property
    def label(self) -> str:
        """The value with its unit, as a player reads it."""
        return self.text + self.unit

    @property
    def sum(self) -> str:
        return f"{self.name} {self.text} = {sum_of(self.parts)}" if self.parts else ""


def wounds_in(line: Iterable[Stat], is_it: Callable[[str], object] = means_wounds) -> int | None:
    """From a line of text, as community games have them."""
    texts = (stat.text for stat in line if is_it(stat.name))
    return max((int(text) for text in texts if re.fullmatch(r"\d{1,6}", text)), default=None)


def stat_line(stats: Iterable[Stat]) -> str:
    return " · ".join(f"{stat.short} {stat.label or '__'}" for stat in stats if stat.printed)


@dataclass(frozen=True, slots=True)
class Profile:
    """A further stat line: a weapon, a mount, or another kind of model in the unit."""

    name: str
    kind: str
    heading: str
    stats: tuple[Stat, ...]
    marks: frozenset[str] = frozenset()
    bearer: str = ""  # tells it from another of its name in the unit
    count: int = 0  # how many of it a dense force's unit has

    @property
    def title(self) -> str:
        return f"{self.name} ({self.bearer})" if self.bearer else self.name
