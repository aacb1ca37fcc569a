"""Photos: of a miniature, for its card, and of a sheet, for its list code."""

import io
import subprocess
import sys
import warnings
from collections.abc import Iterator

from PIL import Image, ImageOps

from builder.model import input_bounds
from builder.model.findings import MusterError, unreadable

_FORMATS = ("JPEG", "PNG", "WEBP")
_CARD_PIXELS = 900
_SCAN_PIXELS = 4200
_SCAN_SECONDS = 30


def _opened(data: bytes, file: str, side: int, mode: str) -> Image.Image:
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
        message = f"This picture is past Muster's limit of {input_bounds.IMAGE_PIXELS // 10**6} megapixels."
        raise unreadable(file, message, "Scale it down.") from None
    except Exception:  # Pillow reports a damaged file by whatever error it meets
        message = "This is not a JPEG, PNG or WebP picture, or it is damaged."
        raise unreadable(file, message, "Save it again as a JPEG.") from None


def card_photo(data: bytes, file: str) -> tuple[bytes, float]:
    """A small JPEG with nothing of the camera's notes in it, and its width over its height."""
    image = _opened(data, file, _CARD_PIXELS, "RGB")
    image.info.clear()
    image.save(jpeg := io.BytesIO(), "JPEG", quality=88)
    return jpeg.getvalue(), image.width / image.height


def codes_in_photo(data: bytes, file: str) -> set[str]:
    return set(codes_in(_opened(data, file, _SCAN_PIXELS, "L")))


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
    command = [sys.executable, "-P", "-m", "builder.exchange.scan"]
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
