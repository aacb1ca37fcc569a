"""Draws a scanned PDF's pages. It runs in a worker of its own, which can be stopped."""

from collections.abc import Iterator
from typing import Any

import pypdfium2

from builder.app.pictures import PAGE_PIXELS, pages_with_codes


def pages_of(pdf: Any) -> Iterator[tuple[bytes, int, int]]:
    """Each as four bytes to a pixel, with its width and height."""
    document = pypdfium2.PdfDocument(pdf.to_bytes())
    for number in pages_with_codes(len(document)):
        page = document[number]
        scale = PAGE_PIXELS / max(page.get_size())
        bitmap = page.render(scale=scale, force_bitmap_format=pypdfium2.raw.FPDFBitmap_BGRA)
        yield bytes(bitmap.buffer), bitmap.width, bitmap.height
