"""Reads photos with libvips, and draws a PDF's pages with PDFium."""

import io
import warnings
from collections.abc import Iterator
from typing import Any, Literal

from PIL import Image

from builder.app.pictures import CARD_PIXELS, too_many_pixels
from builder.model import input_bounds
from builder.model.findings import unreadable
from builder.render.cards.shapes import Photo

_FORMATS = {"JPEG": "JPEG", "PNG": "PNG", "WEBP": "WebP", "HEIF": "HEIC"}  # by Pillow's names


def opened_picture(data: bytes, file: str, side: int, mode: Literal["RGB", "L"]) -> Image.Image:
    """Upright, on white, in sRGB, and no larger than `side` either way."""
    import pillow_heif

    pillow_heif.register_heif_opener()
    kind = ""
    try:
        with warnings.catch_warnings(action="ignore"):
            header = Image.open(io.BytesIO(data), formats=list(_FORMATS))
        kind = _FORMATS.get(header.format or "", "JPEG")  # one with a second view is an MPO
        if header.width * header.height > input_bounds.IMAGE_PIXELS:
            raise Image.DecompressionBombError
        return _flat(_shrunk_heic(data, side) if kind == "HEIC" else _shrunk(data, side), mode)
    except Image.DecompressionBombError:
        raise too_many_pixels(file) from None
    except Exception:  # each library reports a damaged file by whatever error it meets
        if kind:
            message = f"This {kind} is cut off or damaged: only part of the picture is there."
            raise unreadable(file, message, "Copy it or download it again.") from None
        message = "This is not a JPEG, HEIC, PNG or WebP picture, or it is cut off at its start."
        raise unreadable(file, message, "Save it again as a JPEG.") from None


def _vips() -> Any:
    import pyvips

    pyvips.cache_set_max(0)  # no picture is read twice
    return pyvips


def _shrunk(data: bytes, side: int) -> Any:
    """libvips shrinks as it reads. Pillow would hold a WebP's pixels four times over."""
    return _vips().Image.thumbnail_buffer(data, side, size="down", option_string="fail_on=error")


def _shrunk_heic(data: bytes, side: int) -> Any:
    """The libvips that Python installs cannot decode HEIC, so it is handed the pixels."""
    import pillow_heif

    vips, heic = _vips(), pillow_heif.open_heif(io.BytesIO(data), remove_stride=False)
    (width, height), bands = heic.size, Image.getmodebands(heic.mode)
    is_deep = heic.mode == "I;16"  # any other is brought down to eight bits
    across, sample = (heic.stride // 2, "ushort") if is_deep else (heic.stride, "uchar")
    padded = vips.Image.new_from_memory(heic.data, across, height, 1, sample)
    image = padded.crop(0, 0, width * bands, height).bandfold(factor=bands)
    image = image.copy(interpretation="grey16" if is_deep else "srgb" if bands > 2 else "b-w")
    if profile := heic.info.get("icc_profile"):
        image.set_type(vips.GValue.blob_type, "icc-profile-data", profile)
    return image.thumbnail_image(side, size="down").copy_memory()


def _flat(image: Any, mode: Literal["RGB", "L"]) -> Image.Image:
    if image.get_typeof("icc-profile-data"):
        image = image.icc_transform("srgb", embedded=True)
    image = image.colourspace("srgb" if mode == "RGB" else "b-w")
    if image.hasalpha():
        image = image.flatten(background=255)
    return Image.frombytes(mode, (image.width, image.height), image.write_to_memory())


def card_photo(data: bytes, file: str) -> Photo:
    image = opened_picture(data, file, CARD_PIXELS, "RGB")
    image.save(jpeg := io.BytesIO(), "JPEG", quality=88)
    return Photo(jpeg.getvalue(), image.width / image.height)


def pages_as_png(pdf: bytes, dpi: int) -> Iterator[bytes]:
    import pypdfium2

    with pypdfium2.PdfDocument(pdf) as document:
        for page in document:
            page.render(scale=dpi / 72).to_pil().save(png := io.BytesIO(), "PNG", dpi=(dpi, dpi))
            yield png.getvalue()
