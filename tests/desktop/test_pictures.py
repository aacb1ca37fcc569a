"""Photos as cameras and scanners save them."""

import io

import pillow_heif
import pytest
import pyvips
from PIL import Image, ImageCms

from builder.desktop.pictures import opened_picture

BRICK = (200, 60, 40)


def plain(colour):
    return (pyvips.Image.black(65, 48) + list(colour)).cast("uchar").copy(interpretation="srgb")


def as_heic(image, **options):
    pillow_heif.from_pillow(image).save(data := io.BytesIO(), quality=95, **options)
    return data.getvalue()


def in_p3():
    """Brick, as the other numbers that it has in a phone's wider colours, with their profile."""
    profile = plain(BRICK).icc_transform("p3", input_profile="srgb").get("icc-profile-data")
    ours, theirs = ImageCms.createProfile("sRGB"), ImageCms.ImageCmsProfile(io.BytesIO(profile))
    image = ImageCms.profileToProfile(Image.new("RGB", (65, 48), BRICK), ours, theirs)
    assert BRICK[0] - image.getpixel((0, 0))[0] > 10
    return image


def p3_as(kind):
    image = in_p3()
    image.save(data := io.BytesIO(), kind, icc_profile=image.info["icc_profile"], quality=98)
    return data.getvalue()


def deep(values, interpretation):
    image = (pyvips.Image.black(65, 48) + [value * 257 for value in values]).cast("ushort")
    return image.copy(interpretation=interpretation).pngsave_buffer(bitdepth=16)


PICTURES = {
    "16-bit colour": (lambda: deep(BRICK, "rgb16"), BRICK),
    "16-bit grey": (lambda: deep([90], "grey16"), (90, 90, 90)),
    "16-bit, half clear": (lambda: deep([0, 0, 0, 128], "rgb16"), (127, 127, 127)),
    "P3 JPEG": (lambda: p3_as("JPEG"), BRICK),
    "P3 PNG": (lambda: p3_as("PNG"), BRICK),
    "P3 HEIC": (lambda: as_heic(in_p3()), BRICK),
    "HEIC": (lambda: as_heic(Image.new("RGB", (65, 48), BRICK)), BRICK),
    "clear HEIC": (lambda: as_heic(Image.new("RGBA", (65, 48))), (255, 255, 255)),
    "16-bit grey HEIC": (lambda: as_heic(Image.new("I;16", (65, 48), 90 * 257)), (90, 90, 90)),
    "CMYK JPEG": (
        lambda: plain((150, 90, 80)).icc_transform("cmyk", input_profile="srgb").jpegsave_buffer(),
        (150, 90, 80),
    ),
}


@pytest.mark.parametrize("kind", PICTURES)
def test_a_colour_is_the_one_that_was_photographed(kind):
    make, colour = PICTURES[kind]
    picture = opened_picture(make(), "photo", 900, "RGB")
    assert (picture.size, picture.getpixel((30, 20))) == ((65, 48), pytest.approx(colour, abs=5))


def test_a_heic_is_turned_upright():
    image = Image.new("RGB", (128, 64))
    image.paste("white", (0, 0, 64, 64))
    exif = Image.Exif()
    exif[0x0112] = 6  # to be turned a quarter clockwise, which brings the left half to the top
    picture = opened_picture(as_heic(image, exif=exif.tobytes()), "photo", 900, "L")
    assert (picture.size, picture.getpixel((30, 20)) > 200) == ((64, 128), True)
