"""Prints a page with WeasyPrint, which is given no way to reach a file or the network."""

import contextlib
import io
import os
import sys
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from builder.app.host import NoSheetPrinter
from builder.model.findings import Finding, Place

_NEVER = datetime(2000, 1, 1)  # a fixed date keeps the PDF the same from run to run
_HOMEBREW = ("/opt/homebrew/lib", "/usr/local/lib")  # on Apple's processors, and on Intel's
_FALLBACK, _USUAL_FALLBACK = "DYLD_FALLBACK_LIBRARY_PATH", "/usr/local/lib:/usr/lib"
_INSTALL_PANGO = (
    "Install Pango: `apt install libpango-1.0-0 libpangoft2-1.0-0` on Debian or Ubuntu, "
    "`brew install pango` on macOS, or MSYS2's mingw-w64-x86_64-pango on Windows."
)


def print_sheet(html: str, served: Mapping[str, bytes], attachments: Mapping[str, bytes]) -> bytes:
    if sys.platform == "darwin":
        _look_in_homebrew()
    try:
        with contextlib.redirect_stdout(io.StringIO()):  # it prints advice of its own on failing
            import weasyprint
    except OSError as error:
        message = "A PDF sheet needs Pango, which is missing. An .html sheet does not."
        raise NoSheetPrinter(
            Finding("no-pango", Place("muster"), message, _INSTALL_PANGO)
        ) from error
    from weasyprint.text.fonts import FontConfiguration
    from weasyprint.urls import URLFetcher, URLFetcherResponse

    class OnlyServed(URLFetcher):  # type: ignore[misc]
        def fetch(self, url: str, headers: Any = None) -> Any:
            return URLFetcherResponse(url, served[url]) if url in served else super().fetch(url)

    files = [
        weasyprint.Attachment(file_obj=io.BytesIO(data), name=name, created=_NEVER, modified=_NEVER)
        for name, data in attachments.items()
    ]
    page = weasyprint.HTML(string=html, url_fetcher=OnlyServed(allowed_protocols=["data"]))
    pdf: bytes = page.write_pdf(attachments=files, font_config=FontConfiguration())
    return pdf


def _look_in_homebrew() -> None:
    """Python reads the variable at each search. Setting it replaces the usual folders."""
    folders = (os.environ.get(_FALLBACK) or _USUAL_FALLBACK).split(":")
    os.environ[_FALLBACK] = ":".join(dict.fromkeys((*folders, *_HOMEBREW)))
