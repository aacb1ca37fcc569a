"""From a force to its deck: faces paired with their backs, as a PDF."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from builder.model import input_bounds
from builder.model.findings import Place
from builder.model.force import Force
from builder.model.layout_options import Layout
from builder.model.memo import Memo
from builder.model.words import digest
from builder.render.cards import pdf
from builder.render.cards.backs import back_of
from builder.render.cards.card import Card, too_many_cards
from builder.render.cards.fitting import Fitter
from builder.render.cards.frame import Frame
from builder.render.cards.imposition import Leaf, impose
from builder.render.cards.shapes import MM, Face
from builder.render.fonts import Fonts

_SIZES_TO_TRY = ("poker", "tarot", "quarter", "half")
_SAMPLE = 24
_face_counts: Memo[int] = Memo(10_000)


def frame_for(force: Force, layout: Layout, fonts: Fonts) -> Frame:
    width, height = layout.card_millimetres()
    return Frame.of(force, (width * MM, height * MM), fonts, layout.ink_saver)


def sized(force: Force, cards: Sequence[Card], layout: Layout, fonts: Fonts) -> Layout:
    """Dense forces vary from a line to pages a unit, so each gets the smallest card that suits
    it: one face for half its units, and two for nearly all."""
    if layout.size or not force.dense:
        return layout
    sample = cards[:: len(cards) // _SAMPLE + 1]
    for size in _SIZES_TO_TRY:
        trial = layout.model_copy(update={"size": size})
        frame = frame_for(force, trial, fonts)
        faces = sorted(_faces_in(card, frame, trial) for card in sample) or [1]
        if faces[(len(faces) - 1) // 2] == 1 and faces[(len(faces) - 1) * 9 // 10] <= 2:
            break
    return trial


def _faces_in(card: Card, frame: Frame, layout: Layout) -> int:
    """An editor asks after every change, and all but one of the cards are as they were."""
    unit = replace(card.unit, place=Place(""), address=(), identity="", price_parts={})
    key = digest(
        repr((replace(card, unit=unit), layout, frame.force.legal, frame.force.game.label)),
        length=20,
    )
    return _face_counts.get(key) or _face_counts.keep(key, len(Fitter(frame, card).faces()))


@dataclass(frozen=True, slots=True)
class Deck:
    force: Force
    layout: Layout
    fonts: Fonts
    leaves: Sequence[Leaf]
    left_off_backs: Sequence[str]

    @classmethod
    def of(
        cls,
        force: Force,
        cards: Sequence[Card],
        layout: Layout,
        fonts: Fonts,
        progress: Callable[[str], None],
    ) -> "Deck":
        layout = sized(force, cards, layout, fonts)
        frame = frame_for(force, layout, fonts)
        back, left_off = (None, []) if layout.backs == "none" else back_of(frame)
        # With no rules to put there, a back is better spent on the rest of the unit.
        runs_on = back and not any(section.on_back for section in force.game.reference)
        leaves: list[Leaf] = []
        for number, card in enumerate(cards, 1):
            progress(f"Laying out card {number:,} of {len(cards):,}")
            faces = Fitter(frame, card).faces()
            if runs_on:
                leaves += map(Leaf, faces[::2], [*faces[1::2], back])
            else:
                leaves += (Leaf(face, back) for face in faces)
            if len(leaves) > input_bounds.CARDS:
                raise too_many_cards(force)
        return cls(force, layout, fonts, leaves, left_off)

    def pdf(self) -> bytes:
        pages = impose(self.leaves, self.layout, self.force.file)
        return pdf.draw(pages, self.fonts, f"{self.force.name}: unit cards")

    def loose_faces(self) -> tuple[list[str], bytes]:
        """Each face once, on a page of its own, with the names of their units."""
        faces: list[Face] = list({id(f): f for leaf in self.leaves for f in leaf if f}.values())
        alone = self.layout.model_copy(update={"one_per_page": True, "backs": "none"})
        pages = impose([Leaf(face) for face in faces], alone, self.force.file)
        return [face.name for face in faces], pdf.draw(pages, self.fonts, "")
