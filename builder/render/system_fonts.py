"""Finds a glyph in the player's own fonts, and packs the glyphs in use into one small font."""

import io
import logging
import os
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, TTFont

from builder.model.findings import refusal
from builder.render.fonts import SpareFonts
from builder.render.symbols import symbols

EM = 1000
_REGULAR, _REGULAR_IN_FONTCONFIG = 400, 80  # two scales of weight
_LAST_RESORT = 1 << 14  # the flag of a font that has a placeholder for every letter
_FOLDERS = (
    Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts"),
    *map(Path, ("/System/Library/Fonts", "/Library/Fonts", "/usr/share/fonts")),
    *map(Path, ("~/Library/Fonts", "~/.fonts", "~/.local/share/fonts")),
    Path("~/AppData/Local/Microsoft/Windows/Fonts"),
)
logging.getLogger("fontTools").setLevel(logging.ERROR)


class SystemFont:
    def __init__(self, path: Path, index: int = 0, ranges: str | None = None) -> None:
        self.path, self.index, self.ranges = path, index, ranges
        self.name = path.name

    @cached_property
    def font(self) -> Any:
        return TTFont(io.BytesIO(self.path.read_bytes()), fontNumber=self.index, lazy=True)

    @cached_property
    def glyphs(self) -> Any:
        # A variable font's default can be hairline-thin.
        return self.font.getGlyphSet(location={"wght": 400} if "fvar" in self.font else None)

    @cached_property
    def names(self) -> Mapping[int, str]:
        """Empty for a font that is damaged, or has pictures or placeholders for letters."""
        try:
            in_colour = any(table in self.font for table in ("CBDT", "sbix", "COLR"))
            stands_in = self.font["head"].flags & _LAST_RESORT or "LastResort" in self.path.name
            if in_colour or stands_in or not self.glyphs:
                return {}
            return self.font.getBestCmap() or {}
        except Exception:  # fontTools reports a damaged table by whatever error it meets
            return {}

    @cached_property
    def _listed(self) -> list[range]:
        spans = (span.partition("-") for span in (self.ranges or "0-10ffff").split())
        return [range(int(low, 16), int(high or low, 16) + 1) for low, _, high in spans]

    def lists(self, code: int) -> bool:
        """Found without reading it."""
        return any(code in span for span in self._listed)

    def has(self, code: int) -> bool:
        return self.lists(code) and code in self.names

    def advance(self, code: int) -> int:
        return round(float(self.glyphs[self.names[code]].width) * self.scale)

    @property
    def scale(self) -> float:
        return EM / float(self.font["head"].unitsPerEm)

    def outline(self, code: int) -> Any:
        flat, pen = DecomposingRecordingPen(self.glyphs), TTGlyphPen(None)
        self.glyphs[self.names[code]].draw(flat)
        flat.replay(TransformPen(Cu2QuPen(pen, 1), (self.scale, 0, 0, self.scale, 0, 0)))
        return pen.glyph()


class DrawnFont:
    """Lends Muster's own symbols, as a font would."""

    name = "Muster"

    def has(self, code: int) -> bool:
        return chr(code) in symbols()

    def advance(self, code: int) -> int:
        return symbols()[chr(code)].width

    def outline(self, code: int) -> Any:
        pen = TTGlyphPen(None)
        for first, *rest in symbols()[chr(code)].outlines:
            pen.moveTo(first)
            for point in rest:
                pen.lineTo(point)
            pen.closePath()
        return pen.glyph()


Lender = SystemFont | DrawnFont


def lenders(
    code: int, preferred: Sequence[SystemFont], spare: SpareFonts | None
) -> Iterator[Lender]:
    """The computer's fonts are only looked through for a glyph that the others lack."""
    yield from preferred
    yield DrawnFont()
    yield from spare(code) if spare else installed()


def chosen(paths: Sequence[Path]) -> list[SystemFont]:
    fonts = [SystemFont(path) for path in paths]
    for font in fonts:
        if not font.names:
            hint = "Give --font a .ttf, .otf or .ttc file."
            raise refusal("bad-font", str(font.path), "This is not a font with outlines.", hint)
    return fonts


class _Style(NamedTuple):
    """The plainest sorts first."""

    is_slanted: bool
    from_regular: float


@cache
def installed() -> list[SystemFont]:
    """Plain sans-serif faces first, and in a fixed order, so that output is repeatable."""
    try:
        ranked = list(_from_fontconfig())
    except (OSError, subprocess.SubprocessError, ValueError):
        ranked = list(_from_folders())
    ranked.sort(key=lambda r: (r[0], "Serif" in r[1].path.name, str(r[1].path), r[1].index))
    return [font for _, font in ranked]


def _from_fontconfig() -> Iterator[tuple[_Style, SystemFont]]:
    fields = "%{file}\t%{index}\t%{weight}\t%{slant}\t%{charset}\n"
    command = ["fc-list", ":outline=true", "--format", fields]
    listing = subprocess.run(command, capture_output=True, check=True, timeout=60).stdout
    for line in os.fsdecode(listing).splitlines():
        file, index, weight, slant, ranges = line.split("\t")
        if int(index) < 1 << 16:  # higher ones are the named instances of a variable font
            is_variable = weight.startswith("[")
            off = 1 if is_variable else abs(float(weight or 0) - _REGULAR_IN_FONTCONFIG)
            yield _Style(slant != "0", off), SystemFont(Path(file), int(index), ranges)


def _from_folders() -> Iterator[tuple[_Style, SystemFont]]:
    """A file's name does not tell its weight: Windows's bold Chinese is msyhbd.ttc."""
    for folder in _FOLDERS:
        with suppress(OSError, RuntimeError):  # there may be no home folder
            for path in folder.expanduser().rglob("*.[oOtT][tT][cCfF]"):
                for index, style in enumerate(_styles_in(path)):
                    yield style, SystemFont(path, index)


def _styles_in(path: Path) -> list[_Style]:
    try:
        with path.open("rb") as file:
            is_collection = path.suffix.lower().endswith("c")
            faces = TTCollection(file, lazy=True) if is_collection else [TTFont(file, lazy=True)]
            tables = [face["OS/2"] for face in faces]
    except Exception:  # fontTools reports a damaged table by whatever error it meets
        return []
    return [_Style(bool(t.fsSelection & 1), abs(t.usWeightClass - _REGULAR)) for t in tables]


def pack(name: str, sources: Mapping[int, Lender]) -> bytes:
    """TrueType, since reportlab cannot embed the CFF outlines that most CJK fonts have."""
    names = {code: f"u{code:05X}" for code in sorted(sources)}
    # Pango keeps to this font for a space that follows one of its glyphs.
    glyphs = {".notdef": TTGlyphPen(None).glyph(), "space": TTGlyphPen(None).glyph()}
    glyphs |= {glyph: sources[code].outline(code) for code, glyph in names.items()}
    builder = FontBuilder(EM, isTTF=True)
    builder.updateHead(created=2**31, modified=2**31)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(" "): "space", **names})
    builder.setupGlyf(glyphs)
    advances = {".notdef": EM, "space": EM // 5} | {
        glyph: sources[c].advance(c) for c, glyph in names.items()
    }
    builder.setupHorizontalMetrics(
        {g: (advances[g], getattr(glyphs[g], "xMin", 0)) for g in glyphs}
    )
    builder.setupHorizontalHeader(ascent=880, descent=-240)
    builder.setupNameTable(
        {"familyName": name, "styleName": "Regular", "fullName": name, "psName": name}
    )
    builder.setupOS2(sTypoAscender=880, sTypoDescender=-240, fsType=0)
    builder.setupPost()
    builder.save(packed := io.BytesIO())
    return packed.getvalue()
