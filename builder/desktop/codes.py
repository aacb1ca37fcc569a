"""Writes and reads QR codes with zxing-cpp."""

import subprocess
import sys
from collections.abc import Iterator

from PIL import Image

from builder.app.pictures import PHOTO_PIXELS, SCALES, SCAN_SECONDS, unscannable
from builder.desktop.pictures import opened_picture
from builder.render.qr import Qr


def qr(text: str) -> Qr:
    import zxingcpp

    # Left to itself, zxing picks any character set that has the letters, such as Shift JIS.
    charset = {} if text.isascii() else {"eci": "UTF8"}
    code = zxingcpp.create_barcode(text, zxingcpp.BarcodeFormat.QRCode, ec_level="M", **charset)
    image = memoryview(code.to_image(scale=1, add_quiet_zones=False))
    return Qr.of(image.tobytes(), len(image))


def codes_in_photo(data: bytes, file: str) -> set[str]:
    return set(codes_in(opened_picture(data, file, PHOTO_PIXELS, "L")))


def codes_in(image: Image.Image) -> Iterator[str]:
    import zxingcpp

    for scale in SCALES:
        if max(image.size) * scale <= PHOTO_PIXELS * 1.25:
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
            command, input=pdf, capture_output=True, timeout=SCAN_SECONDS, check=True
        )
    except subprocess.SubprocessError:
        raise unscannable(file) from None
    return done.stdout.decode().split()
