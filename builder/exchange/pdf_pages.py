"""Puts PDFs end to end."""

import io
from collections.abc import Iterable

from pypdf import PdfWriter


def end_to_end(pdfs: Iterable[tuple[str, bytes]], title: str) -> bytes:
    """Each under a bookmark of its name. Their attachments are left behind."""
    writer = PdfWriter()
    for name, pdf in pdfs:
        writer.append(io.BytesIO(pdf), outline_item=name, import_outline=False)
    writer.add_metadata({"/Title": title, "/Creator": "Muster"})
    writer.write(joined := io.BytesIO())
    return joined.getvalue()
