"""From a force to its deck: faces paired with their backs, as a PDF."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from builder.datasheets.army import Army
from builder.model import input_bounds
from builder.model.force import Force
from builder.model.layout_options import Layout
from builder.model.unit import Unit
from builder.render.cards import pdf
from builder.render.cards.backs import back_of
from builder.render.cards.card import Card, card_of, cards_of, too_many_cards
from builder.render.cards.datasheet_cards import datasheet_card, datasheet_cards
from builder.render.cards.fitting import Fitter
from builder.render.cards.frame import Frame
from builder.render.cards.imposition import Leaf, duplex_hint, impose
from builder.render.cards.shapes import MM, Face
from builder.render.cards.styling import Trial
from builder.render.fonts import Fonts
from builder.render.qr import Qr

# Each with the share of units that must fit on one face. Only two of the last go on a page.
_SIZES_TO_TRY = {"poker": 0.85, "tarot": 0.85, "quarter": 0.5, "half": 0}


def frame_for(force: Force, layout: Layout, fonts: Fonts) -> Frame:
    width, height = layout.card_millimetres()
    return Frame.of(force, (width * MM, height * MM), fonts, layout.ink_saver)


class Design:
    """A force's cards, with the size and the style that suit them all. So a card that is printed
    again, or shown alone, matches the rest of its deck."""

    def __init__(self, force: Force, layout: Layout, fonts: Fonts, qr: Callable[[str], Qr]) -> None:
        self.force, self.layout = force, layout
        self._army = Army(force) if force.dense and force.units else None
        self._every = self._cards(layout.model_copy(update={"card_each": False}), ())
        tried = (
            [replace(card, count=1) for card in self._every] if layout.card_each else self._every
        )
        code = qr(self._every[0].url) if layout.has_links else None
        if force.dense and not layout.size:
            # Dense forces vary from a line to pages a unit, so each gets the smallest that suits.
            for size, share in _SIZES_TO_TRY.items():
                self.layout = layout.model_copy(update={"size": size})
                trial = Trial(frame_for(force, self.layout, fonts), tried, code)
                if trial.fits_on_one_face(share):
                    break
        else:
            trial = Trial(frame_for(force, layout, fonts), tried, code)
        self.frame, self.style = trial.frame, trial.style()

    def cards(self, only: Collection[str] = ()) -> list[Card]:
        return self._cards(self.layout, only) if only or self.layout.card_each else self._every

    def card_for(self, unit: Unit) -> Card:
        if self._army:
            return datasheet_card(self._army, self._army.sheet_of(unit), self.layout)
        return card_of(self.force, unit, self.layout, 1 if self.layout.card_each else unit.copies)

    def faces(self, card: Card) -> list[Face]:
        return Fitter(self.frame, card, self.style.plan).faces(self.style)

    def _cards(self, layout: Layout, only: Collection[str]) -> list[Card]:
        if self._army:
            return datasheet_cards(self._army, layout, only)
        return cards_of(self.force, layout, only)


@dataclass(frozen=True, slots=True)
class Deck:
    force: Force
    layout: Layout
    fonts: Fonts
    leaves: Sequence[Leaf]
    left_off_backs: Sequence[str]

    @classmethod
    def of(cls, design: Design, cards: Sequence[Card], progress: Callable[[str], None]) -> "Deck":
        force, layout, frame = design.force, design.layout, design.frame
        back, left_off = (None, []) if layout.backs == "none" else back_of(frame)
        # With no rules to put there, a back is better spent on the rest of the unit.
        runs_on = back and not any(section.on_back for section in force.game.reference)
        leaves: list[Leaf] = []
        for number, card in enumerate(cards, 1):
            progress(f"Laying out card {number:,} of {len(cards):,}")
            faces = design.faces(card)
            if runs_on:
                leaves += map(Leaf, faces[::2], [*faces[1::2], back])
            else:
                leaves += (Leaf(face, back) for face in faces)
            if len(leaves) > input_bounds.CARDS:
                raise too_many_cards(force)
        return cls(force, layout, frame.pen.fonts, leaves, left_off)

    def pdf(self) -> bytes:
        pages = impose(self.leaves, self.layout, self.force.file)
        title = f"{self.force.name}: unit cards"
        return pdf.draw(pages, self.fonts, title, duplex_hint(self.layout))

    def loose_faces(self) -> tuple[list[str], bytes]:
        """Each face once, on a page of its own, with the names of their units."""
        faces: list[Face] = list({id(f): f for leaf in self.leaves for f in leaf if f}.values())
        alone = self.layout.model_copy(update={"one_per_page": True, "backs": "none"})
        pages = impose([Leaf(face) for face in faces], alone, self.force.file)
        return [face.name for face in faces], pdf.draw(pages, self.fonts, "")
