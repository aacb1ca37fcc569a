"""Chooses a deck's style, by trying sizes on its fullest cards and a spread of the others."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from builder.model.memo import Memo
from builder.render.cards.card import Card
from builder.render.cards.fitting import Fitter, Needs
from builder.render.cards.frame import Frame
from builder.render.cards.heads import heads_for
from builder.render.cards.style import Plan, Style, sizes_from
from builder.render.cards.tiles import Ids, Line, Tiling, grids_for, ids_of
from builder.render.qr import Qr

_FULLEST, _OTHERS = 12, 12
_NUMERAL = 1.9  # the least size of a stat, as a multiple of the body text's
_LARGEST_NUMERAL, _DENSE_NUMERAL = 32, 11  # on a poker card
_DENSE_LEAST = 9  # points, that a long stat line may shrink to, so as to stay in one row
_MORE_FACES, _MORE_DENSE_FACES = 0.1, 0.25  # the share by which a deck may grow for easier type
_FOR_SUMS = 0.8  # the share of its size that type may shrink to, so as to show every sum
_COMFORTABLE = sizes_from(7.2)[0]  # one step above the floor
# An editor asks after every change, and all but one of the cards are as they were.
_known_needs: Memo[dict[float, Needs]] = Memo(2_000)


class Trial:
    def __init__(self, frame: Frame, cards: Sequence[Card], code: Qr | None) -> None:
        """`code` is one as large as those that the cards will have."""
        self.frame, self.plan = frame, _plan(frame, cards)
        sample = (replace(card, code=code) for card in _sample(cards))
        fitters = (Fitter(frame, card, self.plan) for card in sample)
        self._cards = [(fitter, self._needs_of(fitter)) for fitter in fitters]

    def fits_on_one_face(self, share: float) -> bool:
        """Whether type that is easy to read leaves that share of units on one, and few on three."""
        faces = self._faces([_COMFORTABLE], units_only=True)
        on_three = sum(count > 2 for count in faces)
        return faces.count(1) >= len(faces) * share and on_three <= len(faces) * (1 - share) / 2

    def style(self) -> Style:
        """The largest type that needs no more faces than the least that is easy to read. Only
        to save many faces does it go down to the floor."""
        ladder = sizes_from(self.frame.pen.size)
        pairs = [ladder[at : at + 2] for at in range(max(len(ladder) - 1, 1))]
        slack = _MORE_DENSE_FACES if self.frame.force.dense else _MORE_FACES
        allowed = min(sum(self._faces([_COMFORTABLE])), sum(self._faces(pairs[-1])) * (1 + slack))
        largest = next((pair for pair in pairs if sum(self._faces(pair)) <= allowed), pairs[-1])
        smaller = (
            pair for pair in pairs[pairs.index(largest) :] if pair[0] >= ladder[0] * _FOR_SUMS
        )
        sizes = next((pair for pair in smaller if self._grants_wishes(pair)), largest)
        return Style(self.plan, tuple(sizes), self._largest_tiles(sizes))

    def _needs_of(self, fitter: Fitter) -> Callable[[float], Needs]:
        pen, has_photo = self.frame.pen, bool(fitter.card.unit.image)
        setting = (pen.width, pen.palette, pen.fonts.files, self.frame.is_wide)
        key = (fitter.body, fitter.room, has_photo, *setting)
        known = _known_needs.get(key) or _known_needs.keep(key, {})
        return partial(_remembered, known, fitter)

    def _least_tiles(self, sizes: Sequence[float]) -> Tiling:
        if self.frame.force.dense:  # its height is better spent on its abilities
            return Tiling.of(self.plan.grids, _DENSE_NUMERAL * self.frame.scale, _DENSE_LEAST)
        return self._tiles(sizes[-1] * _NUMERAL)

    def _tiles(self, numeral: float) -> Tiling:
        return Tiling.of(self.plan.grids, numeral, numeral * 0.85)

    def _spare(self, fitter: Fitter, tiling: Tiling) -> float:
        return fitter.room - fitter.body.stats_height(tiling)

    def _faces(self, sizes: Sequence[float], units_only: bool = False) -> list[int]:
        tiling = self._least_tiles(sizes)
        return [
            fitter.count_faces(fitter.body.stats_height(tiling) + needs(sizes[-1]).least)
            for fitter, needs in self._cards
            if fitter.card.lines or not units_only
        ]

    def _grants_wishes(self, sizes: Sequence[float]) -> bool:
        tiling = self._least_tiles(sizes)
        spares = ((self._spare(f, tiling), needs(sizes[-1])) for f, needs in self._cards)
        return all(needs.wished <= spare or needs.least > spare for spare, needs in spares)

    def _largest_tiles(self, sizes: Sequence[float]) -> Tiling:
        """The largest that cost no card a face, a sum or a photo."""
        best = self._least_tiles(sizes)
        if self.frame.force.dense:
            return best
        kept = [
            (fitter, max(fitting))
            for fitter, needs in self._cards
            if (fitting := [n for n in needs(sizes[-1]) if n <= self._spare(fitter, best)])
        ]
        # Cards with like stat lines differ only in how much room they have left.
        tightest: dict[Hashable, tuple[Fitter, float]] = {}
        for fitter, height in sorted(kept, key=lambda each: each[1] - each[0].room):
            tightest[tuple(ids_of(line.stats) for line in fitter.card.lines)] = fitter, height
        for numeral in sizes_from(_LARGEST_NUMERAL * self.frame.scale) if kept else ():
            tiling = self._tiles(numeral)
            if all(height <= self._spare(fitter, tiling) for fitter, height in tightest.values()):
                return max(best, tiling, key=lambda each: each.numeral)
        return best


def _remembered(known: dict[float, Needs], fitter: Fitter, size: float) -> Needs:
    if size not in known:
        known[size] = fitter.needs(size)
    return known[size]


def _plan(frame: Frame, cards: Sequence[Card]) -> Plan:
    kinds: dict[Ids, dict[tuple[str, ...], Line]] = defaultdict(dict)
    for line in (line.stats for card in cards for line in card.lines):
        kinds[ids_of(line)][tuple(stat.label + stat.arrow for stat in line)] = line
    grids = {ids: grids_for(frame.pen, list(lines.values())) for ids, lines in kinds.items()}
    return Plan(heads_for(frame, cards), grids)


def _sample(cards: Sequence[Card]) -> Iterable[Card]:
    if len(cards) <= _FULLEST + _OTHERS:
        return cards
    ranked = sorted(cards, key=lambda card: -card.bulk)
    if cards[0].details:  # these may run on, and it is how many do that matters
        return ranked[:: len(cards) // (_FULLEST + _OTHERS) + 1]
    rest = ranked[_FULLEST:]
    return [*ranked[:_FULLEST], *rest[:: len(rest) // _OTHERS + 1]]
