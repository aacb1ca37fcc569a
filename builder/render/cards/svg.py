"""A card that is already laid out, as SVG for the browser's preview."""

import base64

from markupsafe import Markup

from builder.render.cards.shapes import Face
from builder.render.templates import environment


def svg_of(face: Face) -> Markup:
    template = environment().get_template("card.svg")
    shapes = [(type(shape).__name__, shape) for shape in face.shapes]
    return Markup(
        template.render(face=face, shapes=shapes, base64=lambda b: base64.b64encode(b).decode())
    )
