"""The quick-reference sheet, as one self-contained HTML file or as a PDF."""

import base64
import io
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import jinja2

from builder.datasheets.army import Army
from builder.datasheets.lookups import glossary
from builder.model.findings import Place, refusal
from builder.model.force import Force
from builder.model.layout_options import PAPERS, Layout
from builder.model.odds import Odds
from builder.render.fonts import Fonts, Weight, font_file
from builder.render.force_table import ForceTable, rules_in_use
from builder.render.palette import palette_of
from builder.render.qr import Qr
from builder.render.sheet.code_text import readable
from builder.render.sheet.enemy import enemy_of
from builder.render.sheet.glance import Glance
from builder.render.sheet.phase_page import PhasePages
from builder.render.sheet.table_widths import SheetTables
from builder.render.sheet.type_scale import type_scale
from builder.render.templates import environment

_WEIGHTS: dict[Weight, int] = {"Regular": 400, "Semibold": 600, "Bold": 700}
_ITALICS: dict[Weight, int] = {"It": 400, "BoldIt": 700}
_FACES = "/* <font faces> */"  # no name can pass for this, since its brackets would be escaped


@dataclass(frozen=True, slots=True)
class Sheet:
    force: Force
    layout: Layout
    fonts: Fonts
    qr: Callable[[str], Qr]
    odds: Odds | None = None
    list_codes: Sequence[str] | None = None  # empty when the list is too big for any
    templates: Path | None = None
    enemy: Force | None = None

    def html(self) -> str:
        return self_contained(self.page(for_browser=True), self.fonts)

    def for_printer(self) -> tuple[str, dict[str, bytes]]:
        """The page, and its fonts by the URLs that it has for them."""
        served: dict[str, bytes] = {}

        def serve(name: str, font: bytes) -> str:
            served[f"font:{name}"] = font
            return f"font:{name}"

        return _with_fonts(self.page(), self.fonts, serve), served

    def page(self, for_browser: bool = False) -> str:
        force, url = self.force, self.layout.address_of(self.force.link)
        paper = PAPERS[self.layout.paper]
        army = Army(force) if force.dense else None
        force = army.with_generic_rules_marked() if army else force
        roster, rules = ForceTable.of(force), glossary(army) if army else rules_in_use(force)
        text, dropped = (url, "") if url else readable(force, roster)
        is_one_page = not (army or self.enemy)
        scale = type_scale(force, roster, rules, self.odds, paper[1]) if is_one_page else 1
        tables = SheetTables(self.fonts, paper[0], scale)
        try:
            return (
                environment(self.templates)
                .get_template("sheet.html")
                .render(
                    force=force,
                    for_browser=for_browser,
                    layout=self.layout,
                    palette=palette_of(force.game.look, self.layout.ink_saver),
                    roster=tables.roster(force, roster),
                    reference=list(map(tables.reference, force.game.reference)),
                    rules=rules,
                    glance=army and Glance.of(army),
                    phases=army and PhasePages.of(army, self.fonts, paper),
                    enemy=self.enemy and enemy_of(self.enemy, rules, tables),
                    scale=scale,
                    odds=self.odds,
                    odds_banks=tables.odds(self.odds) if self.odds else [],
                    url=url,
                    phone_code=self.qr(text),
                    dropped=dropped,
                    list_codes=self.list_codes and [self.qr(part) for part in self.list_codes],
                )
            )
        except (jinja2.TemplateError, TypeError, ValueError, ArithmeticError) as error:
            if self.templates is None:
                raise
            frames = traceback.extract_tb(error.__traceback__)
            places = [
                Place(f.filename, f.lineno or 1)
                for f in frames
                if f.filename.endswith((".html", ".css"))
            ]
            message = f"This template cannot be used: {error}."
            raise refusal(
                "template",
                (places or [Place(str(self.templates))])[-1],
                message,
                "Correct it, or leave out --templates.",
            ) from None


def self_contained(page: str, fonts: Fonts) -> str:
    return _with_fonts(page, fonts, lambda _, font: _data_url(font, page))


def _with_fonts(page: str, fonts: Fonts, url_of: Callable[[str, bytes], str]) -> str:
    fonts.cover(page)
    families = {"Sheet": _WEIGHTS, "Slanted": _ITALICS if "<i>" in page else {}}
    rules = [
        f"@font-face {{font-family: {family}; font-weight: {weight}; "
        f"src: url({url_of(name, font_file(name).read_bytes())})}}"
        for family, weights in families.items()
        for name, weight in weights.items()
    ]
    if fonts.borrowed and not fonts.needs_shaping:
        url = url_of(*fonts.borrowed_font())
        rules.append(f"@font-face {{font-family: Borrowed; src: url({url})}}")
    return page.replace(_FACES, "\n".join(rules), 1)


def _data_url(font: bytes, text: str) -> str:
    """Only the glyphs in use, which keeps the file small enough to mail."""
    from fontTools import subset, ttLib

    face = ttLib.TTFont(io.BytesIO(font), recalcTimestamp=False)
    cutter = subset.Subsetter(subset.Options(layout_features=["kern"], hinting=False))
    cutter.populate(text=text + text.upper() + "0123456789")
    cutter.subset(face)
    face.flavor = "woff"
    face.save(packed := io.BytesIO())
    return "data:font/woff;base64," + base64.b64encode(packed.getvalue()).decode()
