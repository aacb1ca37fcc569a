"""Reads photos with Pillow, and draws a PDF's pages with PDFium."""

import io
import warnings
from collections.abc import Iterator

from PIL import Image, ImageOps

from builder.model import input_bounds
from builder.model.findings import unreadable
from builder.render.cards.shapes import Photo

_FORMATS = ("JPEG", "PNG", "WEBP")
_CARD_PIXELS = 900


def opened_picture(data: bytes, file: str, side: int, mode: str) -> Image.Image:
    """Upright, and no larger than `side` either way."""
    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if image.width * image.height > input_bounds.IMAGE_PIXELS:
                raise Image.DecompressionBombError
            image.thumbnail((side, side))
            image = ImageOps.exif_transpose(image)
            if image.has_transparency_data:
                paper = Image.new("RGBA", image.size, "white")
                image = Image.alpha_composite(paper, image.convert("RGBA"))
            return image.convert(mode)
    except Image.DecompressionBombError:
        most = input_bounds.IMAGE_PIXELS // 10**6
        message = f"This picture is past Muster's limit of {most} megapixels."
        raise unreadable(file, message, "Scale it down.") from None
    except Exception:  # Pillow reports a damaged file by whatever error it meets
        message = "This is not a JPEG, PNG or WebP picture, or it is damaged."
        raise unreadable(file, message, "Save it again as a JPEG.") from None


def card_photo(data: bytes, file: str) -> Photo:
    image = opened_picture(data, file, _CARD_PIXELS, "RGB")
    image.info.clear()
    image.save(jpeg := io.BytesIO(), "JPEG", quality=88)
    return Photo(jpeg.getvalue(), image.width / image.height)


def pages_as_png(pdf: bytes, dpi: int) -> Iterator[bytes]:
    import pypdfium2

    with pypdfium2.PdfDocument(pdf) as document:
        for page in document:
            page.render(scale=dpi / 72).to_pil().save(png := io.BytesIO(), "PNG", dpi=(dpi, dpi))
            yield png.getvalue()
