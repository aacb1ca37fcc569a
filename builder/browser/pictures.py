"""Photos and QR codes, by the browser's canvas and zxing-wasm."""

import hashlib
import io
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from builder.app.pictures import CARD_PIXELS, SCAN_SECONDS, too_many_pixels, unscannable
from builder.browser.bridge import Bridge, Failed, value_of
from builder.model import input_bounds
from builder.model.findings import MusterError, refusal, unreadable
from builder.render.cards.shapes import Photo
from builder.render.qr import Qr

_JPEG, _EXIF = b"\xff\xd8\xff", b"Exif\0\0"


class CanvasPictures:
    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge

    def card_photo(self, data: bytes, file: str) -> Photo:
        """One that Muster has made already is used as it is, so printing waits for no canvas."""
        size = _size_of(data) if data.startswith(_JPEG) and _EXIF not in data else None
        if not (size and max(size) <= CARD_PIXELS):
            try:
                shrunk = self._bridge.shrunk(
                    _key(data), data, CARD_PIXELS, input_bounds.IMAGE_PIXELS
                )
                picture = value_of(shrunk)
            except Failed as failure:
                raise _in_words(failure, file) from None
            data, size = picture.jpeg.to_bytes(), (picture.width, picture.height)
        return Photo(data, size[0] / size[1])


class WasmCodes:
    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        self._drawn = lru_cache(maxsize=256)(self._draw)

    def qr(self, text: str) -> Qr:
        return self._drawn(text)

    def _draw(self, text: str) -> Qr:
        try:
            symbol = value_of(self._bridge.qr(text))
        except Failed:
            raise _not_fetched("muster") from None
        return Qr.of(symbol.data.to_bytes(), symbol.width)

    def codes_in_photo(self, data: bytes, file: str) -> list[str]:
        try:
            found = self._bridge.codesInPhoto(_key(data), data, input_bounds.IMAGE_PIXELS)
            return list(value_of(found))
        except Failed as failure:
            raise _in_words(failure, file) from None

    def codes_in_scan(self, pdf: bytes, file: str) -> list[str]:
        try:
            return list(value_of(self._bridge.codesInScan(_key(pdf), pdf, SCAN_SECONDS)))
        except Failed as failure:
            is_unfetched = str(failure) == "unfetched"
            raise (_not_fetched(file) if is_unfetched else unscannable(file)) from None


def _key(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _size_of(jpeg: bytes) -> tuple[int, int] | None:
    """None unless it is whole, and in the colours that a card has."""
    from reportlab.pdfbase import pdfutils

    read: Callable[[io.BytesIO], Any] = pdfutils.readJPEGInfo  # whose stub says that it gives None
    with suppress(Exception):  # reportlab reports a damaged file by whatever error it meets
        width, height, colours, *_ = read(io.BytesIO(jpeg))
        if width and height and colours == 3 and jpeg.endswith(b"\xff\xd9"):
            return width, height
    return None


def _in_words(failure: Failed, file: str) -> MusterError:
    match str(failure):
        case "too large":
            return too_many_pixels(file)
        case "unfetched":
            return _not_fetched(file)
    message = "This browser cannot read that picture. It is damaged, or a HEIC, which few can."
    return unreadable(file, message, "Save it again as a JPEG.")


def _not_fetched(file: str) -> MusterError:
    message = "This needs Muster's part for QR codes, which could not be fetched."
    return refusal("download", file, message, "Try again with a signal.")
