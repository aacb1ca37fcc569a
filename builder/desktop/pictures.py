"""Reads photos with libvips, and draws a PDF's pages with PDFium."""

import io
import warnings
from collections.abc import Iterator
from typing import Literal

from PIL import Image

from builder.model import input_bounds
from builder.model.findings import unreadable
from builder.render.cards.shapes import Photo

_FORMATS = ("JPEG", "PNG", "WEBP")
_CARD_PIXELS = 900


def opened_picture(data: bytes, file: str, side: int, mode: Literal["RGB", "L"]) -> Image.Image:
    """Upright, on white, and no larger than `side` either way."""
    try:
        with warnings.catch_warnings(action="ignore"):
            width, height = Image.open(io.BytesIO(data), formats=_FORMATS).size
        if width * height > input_bounds.IMAGE_PIXELS:
            raise Image.DecompressionBombError
        return _shrunk(data, side, mode)
    except Image.DecompressionBombError:
        most = input_bounds.IMAGE_PIXELS // 10**6
        message = f"This picture is past Muster's limit of {most} megapixels."
        raise unreadable(file, message, "Scale it down.") from None
    except Exception:  # Pillow reports a damaged file by whatever error it meets
        message = "This is not a JPEG, PNG or WebP picture, or it is damaged."
        raise unreadable(file, message, "Save it again as a JPEG.") from None


def _shrunk(data: bytes, side: int, mode: Literal["RGB", "L"]) -> Image.Image:
    """libvips shrinks as it reads. Pillow would hold a WebP's pixels four times over."""
    import pyvips

    pyvips.cache_set_max(0)  # no picture is read twice
    image = pyvips.Image.thumbnail_buffer(data, side, size="down", option_string="fail_on=error")
    image = image.colourspace("srgb" if mode == "RGB" else "b-w")
    if image.hasalpha():
        image = image.flatten(background=255)
    return Image.frombytes(mode, (image.width, image.height), image.write_to_memory())


def card_photo(data: bytes, file: str) -> Photo:
    image = opened_picture(data, file, _CARD_PIXELS, "RGB")
    image.save(jpeg := io.BytesIO(), "JPEG", quality=88)
    return Photo(jpeg.getvalue(), image.width / image.height)


def pages_as_png(pdf: bytes, dpi: int) -> Iterator[bytes]:
    import pypdfium2

    with pypdfium2.PdfDocument(pdf) as document:
        for page in document:
            page.render(scale=dpi / 72).to_pil().save(png := io.BytesIO(), "PNG", dpi=(dpi, dpi))
            yield png.getvalue()
