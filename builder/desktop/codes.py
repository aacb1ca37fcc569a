"""Writes and reads QR codes with zxing-cpp."""

import subprocess
import sys
from collections.abc import Iterator

from PIL import Image

from builder.desktop.pictures import opened_picture
from builder.model.findings import MusterError, unreadable
from builder.render.qr import Qr

_SCAN_PIXELS = 4200
_SCAN_SECONDS = 30


def qr(text: str) -> Qr:
    import zxingcpp

    # Left to itself, zxing picks any character set that has the letters, such as Shift JIS.
    charset = {} if text.isascii() else {"eci": "UTF8"}
    code = zxingcpp.create_barcode(text, zxingcpp.BarcodeFormat.QRCode, ec_level="M", **charset)
    image = memoryview(code.to_image(scale=1, add_quiet_zones=False))
    return Qr.of(image.tobytes(), len(image))


def codes_in_photo(data: bytes, file: str) -> set[str]:
    return set(codes_in(opened_picture(data, file, _SCAN_PIXELS, "L")))


def codes_in(image: Image.Image) -> Iterator[str]:
    """A soft or tilted code often reads at one scale and not at another."""
    import zxingcpp

    for scale in (1, 1.5, 2, 0.7):
        if max(image.size) * scale <= _SCAN_PIXELS * 1.25:
            size = (round(image.width * scale) or 1, round(image.height * scale) or 1)
            scaled = image.resize(size, Image.Resampling.BICUBIC)
            for binarizer in (zxingcpp.Binarizer.LocalAverage, zxingcpp.Binarizer.GlobalHistogram):
                found = zxingcpp.read_barcodes(
                    scaled, zxingcpp.BarcodeFormat.QRCode, binarizer=binarizer
                )
                yield from (code.text for code in found)


def codes_in_scan(pdf: bytes, file: str) -> list[str]:
    """Drawing a stranger's PDF can take any amount of memory, so it has a process to itself."""
    command = [sys.executable, "-P", "-m", "builder.desktop.scan_program"]
    try:
        done = subprocess.run(
            command, input=pdf, capture_output=True, timeout=_SCAN_SECONDS, check=True
        )
    except subprocess.SubprocessError:
        raise _unscannable(file) from None
    return done.stdout.decode().split()


def _unscannable(file: str) -> MusterError:
    message = "This PDF has no list attached, and its pages are too large or damaged to scan."
    return unreadable(file, message, "Import a photo or a screenshot of its list code.")
