"""Draws pages of cards that are already laid out."""

import hashlib
import io
import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from reportlab import rl_config
from reportlab.pdfbase import pdfmetrics, ttfonts
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from builder.render import motifs
from builder.render.cards.imposition import Page, Placement
from builder.render.cards.shapes import Band, Box, Code, Picture, Text
from builder.render.fonts import Fonts, Weight, face
from builder.render.palette import RULE, WHITE, channels

rl_config.useA85 = 0  # smaller, and much quicker


_to_unicode = ttfonts.makeToUnicodeCMap


def _to_utf_16(font: str, codes: Any) -> str:
    """reportlab spells a letter past U+FFFF in five digits, which no reader can copy or find."""
    return re.sub(
        "<([0-9A-F]{5,6})>",
        lambda code: f"<{chr(int(code[1], 16)).encode('utf-16-be').hex()}>",
        _to_unicode(font, codes),
    )


ttfonts.makeToUnicodeCMap = _to_utf_16  # type: ignore[assignment]


@cache
def _registered(weight: Weight) -> TTFont:
    pdfmetrics.registerFont(face(weight))
    return face(weight)


def draw(pages: Iterable[Page], fonts: Fonts, title: str, duplex: str = "") -> bytes:
    painter = _Painter(fonts)
    canvas = painter.canvas
    canvas.setTitle(title)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("Muster")
    canvas.setViewerPreference("PrintScaling", "None")
    if duplex:
        canvas.setViewerPreference("Duplex", duplex)
    for page in pages:
        painter.page(page)
    return bytes(canvas.getpdfdata())  # type: ignore[no-untyped-call]


@lru_cache(maxsize=256)
def _rgb(colour: str) -> str:
    return "{:.3f} {:.3f} {:.3f}".format(*channels(colour))


@lru_cache(maxsize=1024)
def _outline(width: float, height: float, radius: float) -> str:
    """A rectangle's path, down and to the right of the origin."""
    if not radius:
        return f"0 0 {width:.3f} {-height:.3f} re"
    w, h, r, c = width, -height, radius, radius * 0.448
    corners = (
        (w - r, 0, w - c, 0, w, -c, w, -r),
        (w, h + r, w, h + c, w - c, h, w - r, h),
        (r, h, c, h, 0, h + c, 0, h + r),
        (0, -r, 0, -c, c, 0, r, 0),
    )
    side = " {:.2f} {:.2f} l {:.2f} {:.2f} {:.2f} {:.2f} {:.2f} {:.2f} c"
    return f"{r:.2f} 0 m" + "".join(side.format(*corner) for corner in corners) + " h"


class _Jpeg:
    """What reportlab needs to embed one as it is. Its own reader decodes it first, with Pillow."""

    def __init__(self, data: bytes) -> None:
        self._data = data

    def jpeg_fh(self) -> io.BytesIO:
        return io.BytesIO(self._data)

    def __str__(self) -> str:
        """Pictures with the same name are embedded once."""
        return hashlib.sha256(self._data).hexdigest()


class _Painter:
    """Shapes and text go straight into the page as operators: the canvas's own calls spend
    most of a large print formatting numbers."""

    def __init__(self, fonts: Fonts) -> None:
        self.fonts = fonts
        _registered("Regular")
        self.canvas = Canvas(io.BytesIO(), invariant=1, initialFontName="Regular")  # type: ignore[arg-type]
        self.borrowed = None
        if fonts.borrowed:
            name, data = fonts.borrowed_font()
            self.borrowed = TTFont(name, io.BytesIO(data))
            pdfmetrics.registerFont(self.borrowed)
        # Most of a deck's text stands in the same place on many cards.
        self._text = lru_cache(maxsize=4096)(self._placed_text)
        self._glyphs = lru_cache(maxsize=4096)(self._encoded)

    def page(self, page: Page) -> None:
        canvas = self.canvas
        canvas.setPageSize((page.width, page.height))
        if bleed := page.bleed:
            canvas.setTrimBox((bleed, bleed, page.width - bleed, page.height - bleed))
        if page.upside_down:
            canvas.transform(-1, 0, 0, -1, page.width, page.height)
        canvas.translate(0, page.height)
        canvas.setLineWidth(0.5)
        for placement in page.placements:
            canvas.addLiteral(f"q 1 0 0 1 {placement.x:.4f} {-placement.y:.4f} cm")
            self._card(placement, outline=bool(page.cuts))
            canvas.addLiteral("Q")
        canvas.setLineWidth(0.3)
        for lines, dash in ((page.cuts, []), (page.folds, [1.5, 1.5])):
            if lines:
                canvas.setDash(dash)
                canvas.addLiteral(" ".join(map(_line, lines)))
        canvas.showPage()

    def _card(self, placement: Placement, outline: bool) -> None:
        card = placement.face
        self._band(card.band, placement)
        drawn, texts = [], []
        if outline and not (placement.bleed_left or placement.bleed_right):
            drawn.append(f"q .2 w {_rgb(RULE)} RG {_outline(card.width, card.height, 0)} S Q")
        for shape in card.shapes:
            if isinstance(shape, Text):
                texts.append(self._text(shape))
            elif isinstance(shape, Box):
                drawn.append(_box(shape))
            elif isinstance(shape, Code):
                drawn.append(_code(shape))
        self.canvas.addLiteral("\n".join([*drawn, *texts]))
        for shape in card.shapes:
            if isinstance(shape, Picture):
                image: Any = _Jpeg(shape.jpeg)
                self.canvas.drawImage(image, shape.x, -shape.y - shape.height, *shape[2:4])

    def _band(self, band: Band, placement: Placement) -> None:
        canvas, bleed = self.canvas, max(placement.bleed_left, placement.bleed_right)
        left, width = (
            -placement.bleed_left,
            placement.face.width + placement.bleed_left + placement.bleed_right,
        )
        if band.colour != WHITE:
            area = f"{left:.3f} {bleed:.3f} {width:.3f} {-band.height - bleed:.3f} re"
            # Viewers round a clip outwards, which would let the motif peep over the edge.
            clip = (
                f"{left:.3f} {bleed - 0.7:.3f} {width - 0.7:.3f} {1 - band.height - bleed:.3f} re"
            )
            canvas.addLiteral(f"q {_rgb(band.colour)} rg {area} f {clip} W n")
            if band.motif != "plain":
                scale = min(placement.face.width, placement.face.height) / motifs.WIDTH
                right = placement.face.width - scale * motifs.WIDTH
                canvas.addLiteral(f"{scale:.3f} 0 0 {-scale:.3f} {right:.2f} 0 cm")
                canvas.doForm(self._motif(band))
            canvas.addLiteral("Q")
        canvas.addLiteral(_box(Box(left, band.height, width, band.edge_height, band.edge)))

    def _motif(self, band: Band) -> str:
        name = band.motif + band.motif_colour[1:]
        if not self.canvas.hasForm(name):
            pen, strokes = motifs.strokes(band.motif)
            self.canvas.beginForm(name, -20, -20, motifs.WIDTH + 20, motifs.HEIGHT + 20)
            self.canvas.addLiteral(f"{pen} w {_rgb(band.motif_colour)} RG")
            for stroke in strokes:
                points = [f"{x:.2f} {y:.2f}" for x, y in stroke]
                self.canvas.addLiteral(f"{points[0]} m {' l '.join(points[1:])} l S")
            self.canvas.endForm()
        return name

    def _placed_text(self, text: Text) -> str:
        glyphs = self._glyphs(text.text, text.weight, text.size)
        return f"q 1 0 0 1 {text.x:.2f} {-text.y:.2f} cm {_rgb(text.colour)} rg {glyphs} Q"

    def _encoded(self, text: str, weight: Weight, size: float) -> str:
        line = self.canvas.beginText()
        for run, is_borrowed in self.fonts.runs(text):
            font = self.borrowed if self.borrowed and is_borrowed else _registered(weight)
            line.setFont(font.fontName, round(size, 2))
            line.textOut(run)
        return line.getCode()


@lru_cache(maxsize=4096)
def _box(box: Box) -> str:
    fill = f"{_rgb(box.fill)} rg " if box.fill else ""
    stroke = f"{_rgb(box.stroke)} RG " if box.stroke else ""
    paint = "B" if fill and stroke else "f" if fill else "S"
    path = _outline(box.width, box.height, box.radius)
    return f"q 1 0 0 1 {box.x:.2f} {-box.y:.2f} cm {fill}{stroke}{path} {paint} Q"


def _line(ends: tuple[float, float, float, float]) -> str:
    x1, y1, x2, y2 = ends
    return f"{x1:.4f} {-y1:.4f} m {x2:.4f} {-y2:.4f} l S"


def _code(code: Code) -> str:
    module = code.width / code.qr.side
    path = " ".join([f"{x} {y} {length} 1 re" for x, y, length in code.qr.runs])
    return f"q {module:.4f} 0 0 {-module:.4f} {code.x:.2f} {-code.y:.2f} cm 0 g {path} f Q"
