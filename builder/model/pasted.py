"""A list as it was pasted: names, counts and prices, before any game has said what they mean."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from builder.model.findings import Address, Finding, Place
from builder.model.values import Number
from builder.model.words import shorten

LOST = ("not-understood", "other-gear")  # the codes of what a text has, and its list has not


@dataclass(eq=False)
class Piece:
    """A model or a piece of gear. With no name, it is so many models that carry what is inside."""

    name: str
    line: int
    count: int | None = None  # in all. None where the text gives no number
    inside: list["Piece"] = field(default_factory=list)

    def walk(self) -> Iterator["Piece"]:
        yield self
        for piece in self.inside:
            yield from piece.walk()


@dataclass(eq=False)
class Paragraph:
    """A line that may name a unit, a force, a faction or a choice, with all that is under it."""

    name: str
    line: int
    price: Number | None = None
    count: int = 1  # of the entry itself
    models: int = 0
    about: str = ""  # what follows its name in Muster's own text
    pieces: list[Piece] = field(default_factory=list)
    stat_lines: list[str] = field(default_factory=list)
    notes: str = ""
    joins: "Paragraph | None" = None
    members: list["Paragraph"] = field(default_factory=list)
    faction: str | None = None  # None unless it is known to be a force
    is_heading: bool = False  # so it need not mean anything

    def walk(self) -> Iterator["Paragraph"]:
        yield self
        for member in self.members:
            yield from member.walk()


@dataclass
class Pasted:
    file: str
    name: str = ""
    player: str = ""
    game: str = ""
    faction: str = ""
    total: Number | None = None
    limits: dict[str, Number] = field(default_factory=dict)  # by currency
    paragraphs: list[Paragraph] = field(default_factory=list)
    unread: list[tuple[int, str]] = field(default_factory=list)  # lines, with their numbers
    is_whole: bool = False  # it names all that the list has, and so what it leaves out was declined

    def warning(self, code: str, line: int, message: str, hint: str = "") -> Finding:
        return Finding(code, Place(self.file, line), message, hint, "warning")

    def not_understood(self, line: int, text: str, why: str = "", hint: str = "") -> Finding:
        message = f"“{shorten(text, 100)}” was not understood{why and f': {why}'}."
        return self.warning("not-understood", line, message, hint)


class Transcript(NamedTuple):
    """The list that a pasted text comes to."""

    text: str
    findings: list[Finding]  # at the lines of what was pasted
    sources: dict[Address, Paragraph]  # of its entries
