"""What a text says that a unit has, and how far a loadout is from that.

A text gives totals, such as seven rifles among nine models. The data may have those as options of
one model, as kinds of model, or as one option that holds them all. So both are boiled down to
counts of names, and compared.
"""

import re
from collections import Counter
from itertools import combinations
from typing import NamedTuple

from builder.model.pasted import Paragraph, Piece
from builder.model.words import fold
from builder.rules.bsdata.building.trials import broken_in
from builder.rules.bsdata.data.entries import Entry
from builder.rules.bsdata.engine.army import Pick
from builder.rules.bsdata.engine.hiding import is_hidden
from builder.rules.bsdata.engine.looks import shown_name

# What each fault weighs. To match the text matters more than to keep to the rules.
_MISCOUNTED, _BROKEN, _UNLISTED, _MISPLACED = 8, 5, 3, 1
# Two weapons on one model mend two counts at once, which must not pay if the text parts them.
_MISPAIRED = 3 * _MISCOUNTED
_VARIANT = re.compile(r" w/ ?| with | \(")
_DEEPEST = 5
ANY_MODEL = "any model"  # no stem has a space

Fact = tuple[str, ...]
"""A name; or a model's, with one or two things that it carries."""


class Gap(NamedTuple):
    weight: int
    lacking: dict[str, int]  # by name
    spare: dict[str, int]
    unlisted: list[Pick]
    misplaced: set[str]


def stem(name: str) -> str:
    """Builders differ on plurals."""
    return fold(name).removesuffix("s")


def names_of(entry: Entry) -> list[str]:
    """Stems of all that a text might call it, the likeliest first."""
    names = [entry.name]
    if entry.roster_kind == "model":
        names.append(_VARIANT.split(entry.name)[0])
    if entry.roster_kind == "model" or not entry.options:
        names += (info.name.lstrip("➤ ").partition(" - ")[0] for info in entry.info[:3])
    return [*map(stem, names), *map(stem, entry.values_for(("name",)))]


def names_within(
    entry: Entry, known: dict[Entry, frozenset[str]], depth: int = 0
) -> frozenset[str]:
    if entry not in known:
        known[entry] = frozenset()  # it may hold itself
        routes = entry.routes if depth < _DEEPEST else ()
        inside = (names_within(route[-1].entry, known, depth + 1) for route in routes)
        known[entry] = frozenset(names_of(entry)).union(*inside)
    return known[entry]


class Vocabulary(NamedTuple):
    """All that a text might call a unit's options."""

    names: frozenset[str]
    by_option: dict[Entry, frozenset[str]]


def vocabulary_of(unit: Entry) -> Vocabulary:
    known: dict[Entry, frozenset[str]] = {}
    inside = (names_within(route[-1].entry, known) for route in unit.routes)
    return Vocabulary(frozenset().union(*inside), known)


class Wanted:
    def __init__(self, paragraph: Paragraph, vocabulary: Vocabulary, is_whole: bool) -> None:
        self._vocabulary, self.known = vocabulary.names, dict(vocabulary.by_option)
        self.pieces = [piece for top in paragraph.pieces for piece in top.walk() if piece.name]
        self.names = {piece: self._name_of(piece) for piece in self.pieces}
        self.counts: Counter[str] = Counter()
        for piece in filter(self.names.get, self.pieces):
            self.counts[self.names[piece]] += piece.count or 1
        self._said_twice = {
            name
            for piece, name in self.names.items()
            if any(self.names.get(each) == name for each in list(piece.walk())[1:])
        }
        self.carried = Counter[Fact]()
        for piece in paragraph.pieces:
            self._note_carried(piece, self.names.get(piece, ""))
        self.models = paragraph.models if paragraph.models > 1 else 0
        # A text that counts no gear says nothing against what the unit comes with.
        self._is_complete = is_whole or any(piece.count for piece in self.pieces)

    def gap_to(self, top: Pick) -> Gap:
        named = {pick: self._called(pick) for pick in top.inside()}
        has = Counter[str]()
        for pick, name in named.items():
            if name and not self._is_said_once(pick, named):
                has[name] += int(pick.number)
        lacking, spare = self.counts - has, has - self.counts
        bare = (p for p, name in named.items() if not name and (not p.members or _is_model(p)))
        unlisted = list(bare) if self._is_complete else []
        carried = _carried_in(named)
        misplaced = self.carried - carried
        itemised = {fact[0] for fact in self.carried if fact[2:]}
        paired = [f for f in carried if f[2:] and f[0] in itemised and f not in self.carried]
        size = int(sum(pick.number for pick in named if _is_model(pick))) or int(_is_model(top))
        if self.models and size and size != self.models:
            (lacking if size < self.models else spare)[ANY_MODEL] = abs(self.models - size)
        faults = len(broken_in(top)) + sum(map(is_hidden, named))
        weight = _MISCOUNTED * (lacking.total() + spare.total()) + _BROKEN * faults
        weight += _UNLISTED * len(unlisted) + _MISPLACED * misplaced.total()
        weight += _MISPAIRED * sum(carried[fact] for fact in paired)
        return Gap(
            weight, lacking, spare, unlisted, {name for fact in misplaced for name in fact[1:]}
        )

    def names_in(self, pick: Pick) -> set[str]:
        """Those of what it has now."""
        parts = [pick, *pick.inside()]
        return {*map(self._called, parts), *(ANY_MODEL for each in parts if _is_model(each))}

    def could_give(self, offer: Pick) -> frozenset[str]:
        names = names_within(offer.entry, self.known) | {stem(shown_name(offer))}
        return names | {ANY_MODEL} if _is_model(offer) else names

    def _name_of(self, piece: Piece) -> str:
        """Empty if nothing in the unit is called so."""
        names = [*map(stem, spellings(piece.name)), stem(_VARIANT.split(piece.name)[0])]
        return next((name for name in names if name in self._vocabulary), "")

    def _is_said_once(self, pick: Pick, named: dict[Pick, str]) -> bool:
        """An option often holds a weapon of its own name, and most texts give only one of them."""
        name = named[pick]
        is_doubled = any(named[each] == name for each in pick.inside())
        return is_doubled and name not in self._said_twice

    def _called(self, pick: Pick) -> str:
        names = (stem(shown_name(pick)), *names_of(pick.entry))
        return next((name for name in names if name in self.counts), "")

    def _note_carried(self, piece: Piece, model: str) -> None:
        gear = [each for each in piece.inside if self.names.get(each)]
        for each in gear if model else ():
            self.carried[model, self.names[each]] += each.count or 1
        if not piece.name:
            for pair in combinations(sorted({self.names[each] for each in gear}), 2):
                self.carried[model, *pair] += piece.count or 1
        for each in piece.inside:
            self._note_carried(each, self.names.get(each, model))


def _carried_in(named: dict[Pick, str]) -> Counter[Fact]:
    carried = Counter[Fact]()
    for model, name in named.items():
        gear = [each for each in model.inside() if named[each]]
        for each in gear:
            carried[name, named[each]] += int(each.number)
        for pair in combinations(sorted({named[each] for each in gear}), 2):
            carried[name, *pair] += int(model.number)
    return carried


def spellings(text: str) -> list[str]:
    """As it stands; without a label before it; and without, or only, what is in brackets."""
    unlabelled = text.rpartition(":")[2].strip()
    outside, _, bracketed = unlabelled.partition(" (")
    return list(
        filter(None, dict.fromkeys((text, unlabelled, outside, bracketed.removesuffix(")"))))
    )


def _is_model(pick: Pick) -> bool:
    return pick.entry.roster_kind == "model"
