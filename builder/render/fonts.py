"""The typefaces, the width of any text in them, and which glyphs had to be borrowed."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from reportlab.pdfbase.ttfonts import TTFont

from builder.model.findings import Finding, Hint, Place
from builder.model.words import digest, series
from builder.render.symbols import symbols

if TYPE_CHECKING:
    from builder.render.system_fonts import Lender, SystemFont

Weight = Literal["Regular", "Semibold", "Bold", "It", "BoldIt"]
CAP_HEIGHT = 0.66
MISSING = "■"
SpareFonts = Callable[[int], Iterable["SystemFont"]]  # those that may have a code point


def font_file(weight: Weight) -> Path:
    package = find_spec("font_source_sans_pro")
    assert package and package.origin
    return Path(package.origin).parent / "files" / f"SourceSansPro-{weight}.ttf"


@cache
def face(weight: Weight) -> TTFont:
    return TTFont(weight, font_file(weight))


class Fonts:
    """One printout's text. A glyph that the typeface lacks is borrowed from another font."""

    def __init__(self, preferred: Sequence[Path] = (), spare: SpareFonts | None = None) -> None:
        """With `spare`, the computer's own fonts are not looked for."""
        self.files, self._spare = tuple(preferred), spare
        self.borrowed: dict[int, Lender] = {}
        self.missing: set[str] = set()
        self._own = frozenset(map(chr, face("Regular").face.charToGlyph)) - {"\0", "\r"}
        self._widths: dict[Weight, dict[str, float]] = defaultdict(dict)
        self._preferred: list[SystemFont] = []
        if preferred:
            from builder.render.system_fonts import chosen

            self._preferred = chosen(preferred)

    def width(self, text: str, weight: Weight, size: float) -> float:
        known = self._widths[weight]
        if text not in known:
            if len(text) == 1:
                known[text] = self._advance(text, weight) / 1000
            else:
                known[text] = sum(known.get(c) or self.width(c, weight, 1) for c in text)
        return known[text] * size

    def weight(self, text: str, is_bold: bool, is_slanted: bool) -> Weight:
        """The italics have no Greek or Cyrillic, so text in those stays upright."""
        if is_slanted and all(ord(c) in face("It").face.charToGlyph for c in self._own & set(text)):
            return "BoldIt" if is_bold else "It"
        return "Bold" if is_bold else "Regular"

    def runs(self, text: str) -> Iterator[tuple[str, bool]]:
        """Measured text in pieces to draw, each with whether its glyphs are borrowed."""
        if self._own.issuperset(text):
            yield text, False
            return
        drawn = (MISSING if c in self.missing else c for c in text if not self._unseen(c))
        for is_borrowed, letters in groupby(drawn, lambda letter: ord(letter) in self.borrowed):
            yield "".join(letters), is_borrowed

    def cover(self, text: str) -> None:
        for letter in sorted(set(text) - self._own - {"\n", "\t"}):
            self.width(letter, "Regular", 1)

    def borrowed_font(self) -> tuple[str, bytes]:
        """Its name and its bytes. Ask once all text has been measured."""
        from builder.render.system_fonts import pack

        name = "Borrowed" + digest(*(f"{c}{f.name}" for c, f in sorted(self.borrowed.items())))
        return name, pack(name, self.borrowed)

    @property
    def needs_shaping(self) -> bool:
        """Whether any borrowed script joins or reorders its letters, as Arabic and Hindi do."""
        return any(0x0590 <= code < 0x1100 for code in self.borrowed if chr(code) not in symbols())

    def warnings(self, file: str) -> list[Finding]:
        found = []
        if self.missing:
            names = (
                f"{c} (U+{ord(c):04X} {unicodedata.name(c, 'unnamed')})"
                for c in sorted(self.missing)
            )
            message = f"No font here has {series(names, 'or', 8)}, so a box stands in."
            hint: str = Hint(
                "Install Noto Sans for that script (fonts-noto-cjk, fonts-noto-core or "
                "fonts-symbola on Debian), or name a font file with --font.",
                "With no signal, try again later. Muster on a computer can use any font there."
                if self._spare
                else "Install Noto Sans for that script, and start Muster again.",
            )
            found.append(Finding("missing-glyph", Place(file), message, hint, "warning"))
        if self.needs_shaping:
            message = "Cards set letters one by one, which garbles Arabic, Hebrew, Hindi and Thai."
            hint = "Use the sheet or the phone page for those names."
            found.append(Finding("unshaped-script", Place(file), message, hint, "warning"))
        return found

    def _unseen(self, letter: str) -> bool:
        """Joiners and variation selectors steer other glyphs, and have none of their own."""
        steers = unicodedata.category(letter) in ("Cf", "Cc") or "\ufe00" <= letter <= "\ufe0f"
        return steers and letter not in self._own

    def _advance(self, letter: str, weight: Weight) -> float:
        code, own = ord(letter), face(weight).face
        if letter in self._own:
            return float(own.charWidths.get(code, own.defaultWidth))
        if self._unseen(letter):
            return 0
        if code not in self.borrowed and letter not in self.missing:
            from builder.render.system_fonts import lenders

            fonts = lenders(code, self._preferred, self._spare)
            if lender := next((font for font in fonts if font.has(code)), None):
                self.borrowed[code] = lender
            else:
                self.missing.add(letter)
        if code in self.borrowed:
            return self.borrowed[code].advance(code)
        return self._advance(MISSING, weight)
