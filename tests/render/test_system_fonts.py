"""Borrowing glyphs as on Windows and macOS, which have no fontconfig."""

from pathlib import Path

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection

from builder.render import system_fonts
from builder.render.fonts import Fonts

LETTER = "红"


def font(weight=400, flags=3, italic=False):
    builder = FontBuilder(1000, isTTF=True)
    builder.setupGlyphOrder(names := [".notdef", "red"])
    builder.setupCharacterMap({ord(LETTER): "red"})
    builder.setupGlyf({name: TTGlyphPen(None).glyph() for name in names})
    builder.setupHorizontalMetrics(dict.fromkeys(names, (1000, 0)))
    builder.setupHorizontalHeader()
    builder.setupOS2(usWeightClass=weight, fsSelection=int(italic))
    builder.setupPost()
    builder.updateHead(flags=flags, macStyle=2 if italic else 0)
    return builder.font


@pytest.fixture(autouse=True)
def own_fonts(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(system_fonts, "_FOLDERS", (Path("~no-such-user/.fonts"), tmp_path))
    system_fonts.installed.cache_clear()
    yield
    system_fonts.installed.cache_clear()


def lender():
    (fonts := Fonts()).cover(LETTER)
    found = fonts.borrowed.get(ord(LETTER))
    return found and (found.path.name, found.index)


def test_the_regular_weight_is_borrowed_whatever_its_file_is_called():
    font(700).save("a-bd.ttf")
    font(300).save("a-l.ttf")
    font(italic=True).save("a-z.ttf")
    Path("a-damaged.ttf").write_bytes(b"not a font")
    font().save("b.ttf")
    assert lender() == ("b.ttf", 0)


def test_the_regular_face_is_found_inside_a_collection():
    faces = TTCollection()
    faces.fonts = [font(700), font(400)]
    faces.save("both.ttc")
    assert lender() == ("both.ttc", 1)


@pytest.mark.parametrize(("name", "flags"), [("LastResort.otf", 3), ("Fallback.ttf", 1 << 14)])
def test_a_font_of_placeholders_lends_nothing(name, flags):
    font(flags=flags).save(name)
    assert lender() is None
    font(700).save("z.ttf")
    system_fonts.installed.cache_clear()
    assert lender() == ("z.ttf", 0)
