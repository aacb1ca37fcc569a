"""Many sheets as one HTML file, for a browser to print in one go."""

import re
from collections.abc import Sequence

from markupsafe import escape

from builder.model.findings import refusal
from builder.render.fonts import Fonts
from builder.render.sheet.page import self_contained

_PARTS = re.compile(
    r"(?P<head>.*?)<title>.*?</title>.*?<style>(?P<css>.*?)</style>"
    r".*?<body(?P<marks>[^>]*)>(?P<body>.*)</body>",
    re.DOTALL,
)
_ROOT_SIZE = re.compile(r"html \{ font: ([\d.]+)pt")
_REMS = re.compile(r"([\d.]+)rem\b")


def bound(pages: Sequence[str], fonts: Fonts, title: str) -> str:
    """The first one's styles set the paper and the fonts. Each has its own nested under its id."""
    sheets = [parts for page in pages if (parts := _PARTS.match(page))]
    if len(sheets) < len(pages):
        message = "Sheets from this template cannot be put in one page."
        raise refusal("template", title, message, "Write a PDF, or a file for each list.")
    styles = (f"#sheet-{at} {{ {_nested(each['css'])} }}" for at, each in enumerate(sheets))
    bodies = (
        f'<div class="sheet" id="sheet-{at}"><div{each["marks"]}>{each["body"]}</div></div>'
        for at, each in enumerate(sheets)
    )
    between = ".sheet + .sheet { break-before: page } @media screen { .sheet { margin: 0 0 16mm } }"
    page = (
        f"{sheets[0]['head']}<title>{escape(title)}</title>\n"
        f"<style>{sheets[0]['css']}{between}{''.join(styles)}</style></head>\n"
        f"<body>{''.join(bodies)}</body></html>\n"
    )
    return self_contained(page, fonts)


def _nested(css: str) -> str:
    """A page has one root, and each sheet has the size of type that fills its own paper."""
    if not (root := _ROOT_SIZE.search(css)):
        return css
    in_points = _REMS.sub(lambda rems: f"{float(rems[1]) * float(root[1]):.2f}pt", css)
    return f"font-size: {root[1]}pt; {in_points}"
