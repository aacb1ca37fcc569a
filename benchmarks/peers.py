"""The same cards for Chromium and for typst. Each is handed finished numbers and codes."""

import json
import sys
from html import escape
from pathlib import Path

from builder.app.opener import Opener
from builder.desktop.codes import qr
from builder.model.layout_options import Layout
from builder.render.cards.card import cards_of
from builder.render.fonts import font_file

_STYLE = """
@page { size: A4; margin: 15mm 9mm }
@font-face { font-family: Card; src: url(REGULAR) }
@font-face { font-family: Card; font-weight: 700; src: url(BOLD) }
body { margin: 0; font: 8pt Card; print-color-adjust: exact }
article { float: left; width: 63.5mm; height: 88.9mm; break-inside: avoid }
article { outline: .2pt solid #bbb }
header { padding: 3mm; background: #3d4a2a; color: #fff; font-size: 14pt; font-weight: 700 }
header span { float: right } p { margin: .5mm 3mm } svg { float: right; width: 21mm }
section { display: grid; grid-template-columns: repeat(4, 1fr); gap: 1mm; margin: 2mm 3mm }
section div { background: #edeeec; border-radius: 1mm; text-align: center }
section b { display: block; font-size: 17pt }
"""
_TYPST = """
#set page(paper: "a4", margin: (x: 9mm, y: 15mm))
#set text(font: "Source Sans Pro", size: 8pt)
#grid(columns: (63.5mm,) * 3, rows: 88.9mm, stroke: .2pt + gray, ..json("cards.json").map(c => [
  #block(fill: rgb("#3d4a2a"), width: 100%, inset: 3mm,
    text(white, 14pt, weight: 700)[#c.name #h(1fr) #c.cost])
  #pad(x: 3mm)[
    #grid(columns: (1fr,) * 4, gutter: 1mm, ..c.stats.map(s => block(fill: rgb("#edeeec"),
      radius: 1mm, width: 100%, inset: 1mm,
      align(center)[#s.at(0) \\ #text(17pt, weight: 700, s.at(1))])))
    #c.lines.join(linebreak())
    #if c.code != "" { place(right, image(bytes(c.code), width: 21mm)) }
  ]
]))
"""


def commands(path: Path, base_url: str | None) -> dict[str, list[str]]:
    force = Opener.with_catalogs(None).open(path).force
    cards = [
        {
            "name": card.name,
            "cost": card.cost,
            "stats": [(stat.short, stat.label + stat.arrow) for stat in card.unit.stats],
            "lines": [
                *(f"{gear.label} {', '.join(gear.names)}" for gear in card.gear),
                *(stat.sum for stat in card.unit.stats if stat.parts[1:]),
                f"{force.game.label} {force.fingerprint}",
            ],
            "code": _svg(card.url) if card.url else "",
        }
        for card in cards_of(force, Layout(base_url=base_url))
    ]
    style = _STYLE.replace("REGULAR", font_file("Regular").as_uri()).replace(
        "BOLD", font_file("Bold").as_uri()
    )
    Path("cards.html").write_text(
        f"<meta charset=utf-8><style>{style}</style>{''.join(map(_article, cards))}", "utf-8"
    )
    Path("cards.json").write_text(json.dumps(cards))
    Path("cards.typ").write_text(_TYPST)
    fonts = str(font_file("Regular").parent)
    quiet = [
        "--no-sandbox",
        "--disable-gpu",
        "--disable-background-networking",
        "--user-data-dir=profile",
    ]
    typst = (
        "import typst; "
        f"typst.compile('cards.typ', 'typst.pdf', font_paths=[{fonts!r}], "
        "ignore_system_fonts=True)"
    )
    return {
        "Chromium": [
            "chromium",
            "--headless",
            *quiet,
            "--no-pdf-header-footer",
            "--print-to-pdf=chromium.pdf",
            "cards.html",
        ],
        "typst": [sys.executable, "-c", typst],
    }


def _svg(url: str) -> str:
    code = qr(url)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {code.side} '
        f'{code.side}"><path d="{code.svg_path}"/></svg>'
    )


def _article(card: dict) -> str:
    stats = "".join(f"<div>{label}<b>{value}</b></div>" for label, value in card["stats"])
    lines = "".join(f"<p>{escape(line)}</p>" for line in card["lines"])
    head = f"<header>{escape(card['name'])}<span>{card['cost']}</span></header>"
    return f"<article>{head}<section>{stats}</section>{lines}{card['code']}</article>"
