"""Stats as they are printed, each with the sum behind it, and the lines that they stand in."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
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

    def runs(self) -> Iterator[tuple[str, bool]]:
        return runs_of(self.label, self.strong)

    @property
    def blank(self) -> bool:
        return self.value is BLANK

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

    @property
    def title(self) -> str:
        return f"{self.name} ({self.bearer})" if self.bearer else self.name
