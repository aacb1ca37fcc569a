"""Many decks in one PDF, each beginning where the last one ended."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from builder.model.layout_options import Layout
from builder.render.cards import pdf
from builder.render.cards.imposition import Leaf, duplex_hint, impose
from builder.render.cards.shapes import Text
from builder.render.fonts import Fonts


class Cut(NamedTuple):
    """A deck that has been laid out."""

    layout: Layout
    leaves: Sequence[Leaf]


def shared_pdf(decks: Iterable[Cut], fonts: Fonts, title: str) -> bytes:
    """Their layouts differ only in size. Cards of one size share pages, so that those cut true."""
    sizes: dict[tuple[float, float], tuple[Layout, list[Leaf]]] = {}
    for layout, leaves in decks:
        sizes.setdefault(layout.card_millimetres(), (layout, []))[1].extend(leaves)
        faces = (face for leaf in leaves for face in leaf if face)
        fonts.cover("".join(s.text for face in faces for s in face.shapes if isinstance(s, Text)))
    pages = (page for layout, leaves in sizes.values() for page in impose(leaves, layout, title))
    return pdf.draw(pages, fonts, title, duplex_hint(layout))
