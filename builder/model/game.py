"""What a Force knows of its game."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from builder.model.attack import Attack
from builder.model.guide import NO_GUIDE, Guide
from builder.model.values import Number, spell
from builder.model.words import fold, shorten

Motif = Literal["plain", "chevrons", "hexes", "circuit", "rings", "stripes"]


@dataclass(frozen=True, slots=True)
class Currency:
    id: str
    name: str
    one: str
    short: str

    def amount(self, number: Number) -> str:
        return f"{spell(number)} {self.one if number == 1 else self.name}"

    def short_after(self, price: str) -> str:
        """`figure` after 1, where it has no abbreviation."""
        return (
            self.one if price.removesuffix("+") == "1" and self.short == self.name else self.short
        )


@dataclass(frozen=True, slots=True)
class Look:
    colour: str = "#27374d"
    accent: str = "#e0a526"
    motif: Motif = "plain"
    chart: bool = False


@dataclass(frozen=True, slots=True)
class Section:
    """A block of the game's quick reference. A table's rows are of one length, the header first."""

    name: str
    text: str = ""
    steps: tuple[str, ...] = ()
    table: tuple[tuple[str, ...], ...] = ()
    on_back: bool = False


@dataclass(frozen=True, slots=True)
class Ruling:
    id: str
    name: str
    text: str
    value: bool | None = None  # None unless it is a switch
    changed: bool = False


@dataclass(frozen=True, slots=True)
class Counter:
    """A number that is kept through a game. Each side has its own, of all but the round."""

    id: str
    name: str
    up_to: int | None = None

    @property
    def short(self) -> str:
        """`VP`, or `Kills`."""
        words = self.name.split()
        return "".join(word[0] for word in words).upper() if words[1:] else shorten(self.name, 8)


ROUND, VICTORY_POINTS = Counter("round", "Round"), Counter("victory-points", "Victory points")


@dataclass(frozen=True, slots=True)
class Game:
    id: str
    name: str
    version: str = ""
    origin: Literal["bundled", "house", "community", "imported"] = "bundled"
    data: str = ""  # the version of the community's files, cut short enough to print
    extends: str = ""
    credit: str = ""
    look: Look = Look()
    currencies: tuple[Currency, ...] = ()
    reference: tuple[Section, ...] = ()
    attack: Attack | None = None
    counters: tuple[Counter, ...] = (ROUND, VICTORY_POINTS)  # the round is the first
    guide: Guide = NO_GUIDE
    factions: tuple[str, ...] = ()
    file: str = ""  # where its rules were read from
    family: str = ""  # the id of the game that it is house rules for, or else its own
    names: frozenset[str] = frozenset()  # folded: its own, and those of each game that it extends

    system: str = ""  # the id that a community game has in its data

    def answers_to(self, name: str) -> bool:
        return fold(name) in self.names

    @property
    def label(self) -> str:
        """Which data the numbers came from. Every report and printout carries it."""
        if self.origin == "imported":
            data = f", on community data {self.data}" if self.data else ""
            return f"{self.name} · imported roster{data}"
        if self.origin == "community":
            return f"{self.name} · community data {self.data}"
        if self.origin == "bundled":
            return f"{self.name} · catalog {self.version}"
        base = f", extends {self.extends}" if self.extends else ""
        return f"{self.name} · house catalog {self.version}{base}"


@dataclass(frozen=True, slots=True)
class Offer:
    """Something that can be added to a new list, with what it costs as it comes."""

    name: str
    role: str
    costs: Mapping[str, Number]
