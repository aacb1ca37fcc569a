"""Reads a list that another builder wrote as text: a publisher's app, or New Recruit.

An app translates its headings, so a line is told by its shape wherever it can be, and not by its
words. What a name means is left to the game's data.
"""

import re
from collections.abc import Sequence
from itertools import takewhile

from builder.exchange.nesting import Nesting
from builder.exchange.own_text import own_text
from builder.model import input_bounds
from builder.model.findings import Place, unreadable
from builder.model.pasted import Paragraph, Pasted, Piece
from builder.model.words import fold, one_line, printable

_AMOUNT = r"(?P<price>\d{1,3}[,. ]\d{3}|\d{1,6})"
_PRICE = rf"\s?[(\[](?P<sign>\+)?{_AMOUNT}\s?(?:[^\W\d][^()\[\]]{{0,40}})?[)\]]"
_COUNT = r"(?:(?P<count>\d{1,3})\s?[x×]\s+)?"
_HEADLINE = re.compile(rf"(?:\w+\d: )?{_COUNT}(?P<name>.+?){_PRICE}(?::\s*(?P<gear>.*))?", re.I)
_PIECE = re.compile(rf"{_COUNT}(?P<name>.+?)(?:{_PRICE})?", re.I)
_BULLET = re.compile(r"\s*(?:[•◦▪·*-]\s+|[•◦▪])?")
_ALIKE = re.compile(r"(?P<count>\d{1,3}) with (?P<gear>.+)", re.I)
_COUNTED = re.compile(r"\d{1,3}(?:\s?[x×]| with) ", re.I)
_COMMA = re.compile(r",\s+(?![^()]*\))")
_BANNER = re.compile(r"\+\s*(?P<key>[^:+]+):\s*(?P<value>.*)|&\s*(?P<more>.+)")
_BEARER = re.compile(r"(?:(?P<what>.+) \(on )?(?:\w+\d: )?(?P<unit>.+?)\)?")
_RULED = re.compile(r"[-+=_`#*\s]*")
_SIGNATURE = re.compile(r"(?:\bversi|newrecruit).{0,30}\bv\d+\.\d+", re.I)
_STEM = 5  # letters that the forms of one word have in common
_SUMMARIES = ("numberofunits", "secondary")  # of what the units below say in full


def pasted_list(text: str, file: str) -> Pasted | None:
    """None for a text that does not look like a list."""
    lines = [(at, line.rstrip()) for at, line in enumerate(_lines(text), 1) if line.strip()]
    too_long = (at for at, line in lines if len(line) > input_bounds.TEXT_LENGTH)
    if at := next(too_long, None) or (len(lines) > input_bounds.PASTED_LINES and 1):
        message = (
            f"A pasted list has at most {input_bounds.PASTED_LINES:,} lines, "
            f"each of at most {input_bounds.TEXT_LENGTH:,} characters."
        )
        raise unreadable(Place(file, at), message, "Paste one list at a time.")
    lines = [(at, line) for at, line in lines if not _RULED.fullmatch(line)]
    if own := own_text(lines, file):
        return own
    reader = _Reader(Pasted(file))
    for number, line in lines:
        reader.read(number, line)
    pasted = reader.finished()
    priced = [each for each in pasted.paragraphs if each.price is not None]
    return pasted if priced[1:] or (priced and pasted.total is not None) else None


def _lines(text: str) -> list[str]:
    return printable(text).replace("\xa0", " ").replace("\u202f", " ").expandtabs(4).split("\n")


class _Reader:
    def __init__(self, pasted: Pasted) -> None:
        self.pasted, self.key, self.last_line = pasted, "", -1  # of a unit or its gear
        self.nesting: Nesting[Piece] = Nesting(pasted.file)
        self.borne: list[tuple[int, str, str]] = []  # what the banner says that a unit has

    def read(self, number: int, line: str) -> None:
        start = len(found[0]) if (found := _BULLET.match(line)) else 0
        text, paragraphs = one_line(line[start:]), self.pasted.paragraphs
        if not 0 < len(text) <= input_bounds.NAME_LENGTH:
            self.pasted.unread += [(number, text)] if text else []
            return
        headline, has_bullet = _HEADLINE.fullmatch(text), bool(line[:start].strip())
        is_unit = headline and not headline["sign"] and not has_bullet
        if banner := _BANNER.fullmatch(text):
            self._banner(number, banner)
        elif paragraphs and not is_unit and (has_bullet or headline or _COUNTED.match(text)):
            self._piece(paragraphs[-1], start, _piece(number, text))
            self.last_line = number
        elif headline:
            unit = Paragraph(
                headline["name"], number, _price(headline), models=int(headline["count"] or 0)
            )
            unit.pieces = _gear(number, headline["gear"] or "", 1)
            self._add(unit)
            self.last_line = number
        elif not _SIGNATURE.search(text):
            is_heading = text.isupper() and number > self.last_line + 1
            self._add(Paragraph(text.strip("#*= "), number, is_heading=is_heading))

    def finished(self) -> Pasted:
        pasted = self.pasted
        if pasted.total is None and _starts_with_a_title(pasted.paragraphs):
            title = pasted.paragraphs.pop(0)
            pasted.name, pasted.total = title.name, title.price
        for at, heading in enumerate(pasted.paragraphs):
            if heading.price is None and any(map(str.isdigit, heading.name)):
                _attach(pasted.paragraphs, at)
        for number, what, name in self.borne:
            self._make_sure(number, what, name)
        return pasted

    def _add(self, paragraph: Paragraph) -> None:
        self.pasted.paragraphs.append(paragraph)
        self.nesting = Nesting(self.pasted.file)

    def _piece(self, unit: Paragraph, indent: int, piece: Piece) -> None:
        holder = self.nesting.holder_of(piece, indent)
        (holder.inside if holder else unit.pieces).append(piece)

    def _banner(self, number: int, line: re.Match[str]) -> None:
        self.key = line["key"].strip() if line["key"] else self.key
        key, value, pasted = fold(self.key), line["value"] or line["more"] or "", self.pasted
        if key.startswith("faction"):
            pasted.faction = value
        elif key.startswith("player"):
            pasted.player = value
        elif key.startswith("total") and (total := re.search(_AMOUNT, value)):
            pasted.total = _price(total)
        elif key in _SUMMARIES or not value:
            return
        elif (bearer := _BEARER.fullmatch(value)) and (
            bearer["what"] or re.match(r"\w+\d: ", value)
        ):
            self.borne.append((number, bearer["what"] or self.key.capitalize(), bearer["unit"]))
        else:
            self._add(Paragraph(f"{self.key}: {value}", number))

    def _make_sure(self, number: int, what: str, name: str) -> None:
        units = [each for each in self.pasted.paragraphs if fold(each.name) == fold(name)]
        pieces = (each for unit in units for top in unit.pieces for each in top.walk())
        if not units:
            self.pasted.unread.append((number, f"{what}: {name}"))
        elif not any(fold(what) in fold(piece.name) for piece in pieces):
            units[0].pieces.append(Piece(what, number))


def _starts_with_a_title(paragraphs: Sequence[Paragraph]) -> bool:
    """Its price is the total, and a faction's name follows it. Units may have been typed in
    since, so the total need only be as much as the dearest."""
    if not paragraphs[1:]:
        return False
    first, second, *_ = paragraphs
    if first.price is None or first.pieces or second.price is not None or second.is_heading:
        return False
    return first.price >= max((each.price or 0 for each in paragraphs if each.pieces), default=0)


def _price(found: re.Match[str]) -> int:
    return int(re.sub(r"\D", "", found["price"]))


def _piece(number: int, text: str) -> Piece:
    """`2x Trooper: Rifle, Knife` is models with their gear, and `Relic: Crown` is only a label."""
    if alike := _ALIKE.fullmatch(text):
        count = int(alike["count"])
        return Piece("", number, count, _gear(number, alike["gear"], count))
    head, _, gear = text.partition(": ") if _COUNTED.match(text) else (text, "", "")
    found = _PIECE.fullmatch(head)
    assert found
    piece = Piece(found["name"], number, int(found["count"]) if found["count"] else None)
    if gear:
        alike_ = gear if _ALIKE.match(gear) else f"{piece.count} with {gear}"
        piece.inside = _gear(number, alike_, 1)
    return piece


def _gear(number: int, text: str, times: int) -> list[Piece]:
    """Each count is for one model."""
    if _ALIKE.match(text):
        return [_piece(number, each) for each in re.split(r",\s+(?=\d+ with )", text)]
    found = filter(None, map(_PIECE.fullmatch, _COMMA.split(text)))
    return [Piece(each["name"], number, int(each["count"] or 1) * times) for each in found]


def _attach(paragraphs: Sequence[Paragraph], heading: int) -> None:
    """Under a numbered heading, units that each begin by giving their part are one: the last is
    led by the others. The heading and the parts share a word, such as “attached”."""
    units = list(takewhile(_part_of, paragraphs[heading + 1 : heading + 5]))
    if len(units) < 2 or len({_part_of(unit) for unit in units}) > 1:
        return
    if not _stems(_part_of(units[0])) & _stems(paragraphs[heading].name):
        return
    led = next((u for u in units if "bodyguard" in fold(u.pieces[0].name)), units[-1])
    for unit in units:
        part, *rest = unit.pieces
        unit.pieces, unit.joins = [*part.inside, *rest], None if unit is led else led
    for title in paragraphs[max(heading - 1, 0) : heading + 1]:
        title.is_heading |= title.price is None


def _stems(text: str) -> set[str]:
    return {word[:_STEM] for word in map(fold, text.split()) if len(word) >= _STEM}


def _part_of(unit: Paragraph) -> str:
    first = next(iter(unit.pieces), None)
    label, colon, _ = first.name.partition(":") if first and first.count is None else ("", "", "")
    return label if colon else ""
