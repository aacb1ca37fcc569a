"""Draws the icon for a home screen."""

import io

from PIL import Image, ImageDraw, ImageFont

from builder.render.fonts import font_file

NAVY, GOLD = "#27374d", "#e0a526"
SIZES = (180, 192, 512)


def icon(side: int) -> bytes:
    """A phone may cut it to a circle, so it keeps to the middle."""
    picture = Image.new("RGB", (side, side), NAVY)
    pen, font = ImageDraw.Draw(picture), ImageFont.truetype(font_file("Bold"), side * 0.58)
    pen.text((side * 0.5, side * 0.64), "M", "white", font, anchor="ms")
    pen.rectangle((side * 0.32, side * 0.69, side * 0.68, side * 0.74), GOLD)
    picture.save(png := io.BytesIO(), "PNG", optimize=True)
    return png.getvalue()
