"""Reads back the text and the Markdown that Muster writes."""

import re
from collections.abc import Sequence

from builder.exchange.nesting import Nesting
from builder.model.pasted import Paragraph, Pasted, Piece
from builder.model.values import read_number

_NUMBER = r"-?\d[\d,]{0,14}(?:\.\d{1,9})?"
_GAME = re.compile(
    r"(?P<game>.+?) · (?:(?:house )?catalog|community data|imported roster)[^·]*"
    r"(?:· (?P<faction>.+))?"
)
_SPENT = re.compile(
    rf"(?:at least )?(?P<total>{_NUMBER})(?: of (?P<limit>{_NUMBER}))? (?P<currency>[^,·]+)"
)
_COUNT = r"(?:(?P<count>\d{1,4})× )?"
_HEADLINE = re.compile(
    rf"{_COUNT}(?P<name>.+?) \((?P<price>{_NUMBER})\+? (?P<currency>[^()]+)\)(?:: (?P<about>.*))?"
)
_UNPRICED = re.compile(rf"(?!• ){_COUNT}(?P<name>.+)")
_PIECE = re.compile(rf"• {_COUNT}(?P<name>.+)")
_FORCE = re.compile(r"\[(.+)\]")
_JOINS = re.compile(r"Joins: (?P<name>.+?)(?: #(?P<number>\d{1,4}))?")
_TITLE = re.compile(r"(?P<name>.+) \((?P<player>[^()]+)\)")
_MARKDOWN = re.compile(r"\\(.)|\*\*")


def own_text(lines: Sequence[tuple[int, str]], file: str) -> Pasted | None:
    """None for text that is not Muster's. The lines are numbered, and none is blank."""
    at = next((at for at, (_, text) in enumerate(lines[:6]) if at and _names_a_game(text)), None)
    if at is None or not lines[at + 1 :]:
        return None
    pasted = Pasted(file, unread=list(lines[: at - 1]), is_whole=True)
    if lines[at - 1][1].startswith("**"):
        lines = [(number, _unmarked(text)) for number, text in lines]
    (_, title), (_, game), (_, totals), *rest = lines[at - 1 :]
    _read_heading(pasted, title.strip(), game.strip(), totals)
    reader = _Reader(pasted)
    for number, text in rest:
        reader.read(number, len(text) - len(text.lstrip()), text.strip())
    reader.join()
    return pasted


def _names_a_game(text: str) -> bool:
    return bool(_GAME.fullmatch(text.strip()))


def _unmarked(text: str) -> str:
    return _MARKDOWN.sub(r"\1", re.sub(r"^(\s*)- ", r"\1", text))


def _read_heading(pasted: Pasted, title: str, game: str, totals: str) -> None:
    named, label = _TITLE.fullmatch(title), _GAME.fullmatch(game)
    pasted.name, pasted.player = (named["name"], named["player"]) if named else (title, "")
    if label:
        pasted.game, pasted.faction = label["game"], label["faction"] or ""
    total, *verdict = totals.split(" · ")
    for spent in _SPENT.finditer(total if verdict[1:] else ""):
        if pasted.total is None:
            pasted.total = read_number(spent["total"])
        if spent["limit"]:
            pasted.limits[spent["currency"].strip()] = read_number(spent["limit"])


class _Reader:
    def __init__(self, pasted: Pasted) -> None:
        self.pasted, self.currency = pasted, ""
        self.open: Nesting[Paragraph] = Nesting(pasted.file)
        self.pieces: Nesting[Piece] = Nesting(pasted.file)
        self.last: tuple[int, Paragraph | None] = 0, None  # with its indent
        self.joining: list[tuple[int, Paragraph, re.Match[str]]] = []

    def read(self, number: int, indent: int, text: str) -> None:
        last_indent, last = self.last
        headline, force = _HEADLINE.fullmatch(text), _FORCE.fullmatch(text)
        if last and last.faction is None and (piece := _PIECE.fullmatch(text)):
            chosen = Piece(piece["name"], number, int(piece["count"] or 1))
            holder = self.pieces.holder_of(chosen, indent)
            (holder.inside if holder else last.pieces).append(chosen)
        elif last and text.startswith("Notes: "):
            last.notes = f"{last.notes} {text.removeprefix('Notes: ')}".strip()
        elif last and (joins := _JOINS.fullmatch(text)):
            self.joining.append((number, last, joins))
        elif headline and self._is_priced(headline):
            self.currency = headline["currency"]
            price, count = read_number(headline["price"]), int(headline["count"] or 1)
            unit = Paragraph(headline["name"], number, price, count, about=headline["about"] or "")
            self._add(indent, unit)
        elif force:
            name, _, faction = force[1].partition(" · ")
            self._add(indent, Paragraph(name, number, faction=faction))
        elif last and indent > last_indent and last.faction is None:
            last.stat_lines.append(text)
        elif self.pasted.total is None and indent and (bare := _UNPRICED.fullmatch(text)):
            self._add(indent, Paragraph(bare["name"], number, count=int(bare["count"] or 1)))
        else:
            self.pasted.unread.append((number, text))

    def join(self) -> None:
        units = [each for top in self.pasted.paragraphs for each in top.walk()]
        for number, leader, joins in self.joining:
            alike = [each for each in units if each.name == joins["name"]]
            leader.joins = next(iter(alike[int(joins["number"] or 1) - 1 :]), None)
            if leader.joins is None:
                self.pasted.unread.append((number, joins[0]))

    def _is_priced(self, headline: re.Match[str]) -> bool:
        """A rule such as `Blast (3 inches)` looks like a price too."""
        is_a_price = self.currency in ("", headline["currency"]) and self.pasted.total is not None
        return is_a_price and not headline[0].startswith("Rules: ")

    def _add(self, indent: int, paragraph: Paragraph) -> None:
        group = self.open.holder_of(paragraph, indent)
        (group.members if group else self.pasted.paragraphs).append(paragraph)
        self.last, self.pieces = (indent, paragraph), Nesting(self.pasted.file)
