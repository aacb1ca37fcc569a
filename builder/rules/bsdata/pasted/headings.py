"""Finds a text's faction and its forces among the lines that are not units."""

import re
from difflib import SequenceMatcher
from itertools import takewhile

from builder.model.pasted import Paragraph, Pasted
from builder.model.words import end_of, fold
from builder.rules.bsdata.data.book import Book
from builder.rules.bsdata.data.systems import Catalogue, System
from builder.rules.bsdata.lists.offers import first_force, nested_offers, new_army

_HEAD = 12  # lines, among which the faction is named
_NEAR = 0.85


def faction_called(system: System, name: str) -> Catalogue | None:
    """By its whole name, or the last part of that. A heading is never taken for a part of one."""
    whole = [each for each in system.factions if fold(each.name) == fold(name)]
    ends = [each for each in system.factions if _end_of(each.name) == _end_of(name)]
    return whole[0] if whole else ends[0] if len(ends) == 1 else None


def _end_of(name: str) -> str:
    return fold(end_of(name))


def faction_named_in(system: System, pasted: Pasted) -> str:
    """Of several, the last is the narrowest. It may be one that has not been fetched."""
    names = [pasted.faction] if pasted.faction else [each.name for each in _head_of(pasted)]
    forces = [each.faction for each in pasted.paragraphs[:1] if each.faction]
    unfetched = set(map(_end_of, system.repository.unfetched))
    candidates = (*forces, *reversed(names))
    return next((n for n in candidates if faction_called(system, n) or _end_of(n) in unfetched), "")


def forces_of(pasted: Pasted, system: System, book: Book) -> list[Paragraph]:
    """Muster's own text gives them. Any other has one, with any that its headings name in it."""
    if any(each.faction is not None for each in pasted.paragraphs):
        return pasted.paragraphs
    head = [each for each in _head_of(pasted) if not faction_called(system, each.name)]
    kinds = {fold(child.entry.name): child.entry.name for child in book.forces}
    named = next((each for each in head if fold(each.name) in kinds and not each.is_heading), None)
    name = kinds[fold(named.name)] if named else first_force(book)
    whole = home = Paragraph(name, 1, faction="")
    inner = [each.entry.name for f in new_army(book, "").forces for each in nested_offers(f)]
    for each in (*head, *pasted.paragraphs[len(_head_of(pasted)) :]):
        if each.price is None and not each.pieces and (kind := _force_headed(each.name, inner)):
            whole.members.append(home := Paragraph(kind, each.line, faction=""))
        elif each is not named:
            home.members.append(each)
    return [whole]


def _head_of(pasted: Pasted) -> list[Paragraph]:
    return list(takewhile(lambda each: not each.pieces, pasted.paragraphs[:_HEAD]))


def _force_headed(heading: str, kinds: list[str]) -> str:
    """Such a heading often has a number or an owner, and the data its own spelling."""
    bare = fold(re.sub(r"\d+$", "", heading.strip()))
    alike = (
        k
        for k in kinds
        if bare.endswith(fold(k)) or SequenceMatcher(None, bare, fold(k)).ratio() > _NEAR
    )
    return next(alike, "")
