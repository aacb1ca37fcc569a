"""Where cards lie on the page, so that they cut true and their backs line up."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from builder.model.findings import Finding, MusterError, Place
from builder.model.layout_options import PAPERS, Layout
from builder.render.cards.shapes import MM, Face

MARGIN = 6 * MM  # what a home printer cannot reach
_MARK_GAP, _MARK = 0.6 * MM, 4 * MM


class Leaf(NamedTuple):
    """One piece of card, as it is cut out."""

    front: Face
    back: Face | None = None


class Placement(NamedTuple):
    face: Face
    x: float
    y: float
    bleed_left: float
    bleed_right: float


class Page(NamedTuple):
    width: float
    height: float
    placements: Sequence[Placement]
    cuts: Sequence[tuple[float, float, float, float]] = ()
    folds: Sequence[tuple[float, float, float, float]] = ()
    upside_down: bool = False
    bleed: float = 0  # where the page itself is trimmed


def impose(leaves: Sequence[Leaf], layout: Layout, file: str) -> Iterator[Page]:
    if finding := misfit(layout, file):
        raise MusterError(finding)
    bleed, folded = layout.bleed * MM, layout.backs == "fold"
    width, height = (side * MM for side in layout.card_millimetres())
    across, cell = width * (2 if folded else 1), _cell(layout)
    (page_width, page_height), columns, rows = (
        (cell, 1, 1) if layout.one_per_page else _grid(layout)
    )
    left = (page_width - columns * cell[0]) / 2 + bleed
    top = (page_height - rows * cell[1]) / 2 + bleed
    # Backs mirror from left to right. A printer that flips the other way needs them turned.
    turned = not layout.one_per_page and (layout.backs == "short-edge") != (
        page_width > page_height
    )
    for start in range(0, len(leaves), columns * rows):
        fronts, backs, corners = [], [], []
        for index, (front, back) in enumerate(leaves[start : start + columns * rows]):
            x, y = left + index % columns * cell[0], top + index // columns * cell[1]
            corners.append((x, y))
            fronts.append(Placement(front, x, y, bleed, 0 if folded else bleed))
            if back and folded:
                fronts.append(Placement(back, x + width, y, 0, bleed))
            elif back:
                backs.append(Placement(back, page_width - x - width, y, bleed, bleed))
        page = Page(page_width, page_height, fronts, bleed=bleed if layout.one_per_page else 0)
        yield page if layout.one_per_page else _marked(page, corners, (across, height), layout)
        if backs:
            yield page._replace(placements=backs, upside_down=turned)


def duplex_hint(layout: Layout) -> str:
    """For the print dialog. Pages of one card are never turned, so they flip from side to side."""
    if layout.backs not in ("long-edge", "short-edge"):
        return ""
    width, height = layout.card_millimetres()
    on_short_edge = width > height if layout.one_per_page else layout.backs == "short-edge"
    return "DuplexFlipShortEdge" if on_short_edge else "DuplexFlipLongEdge"


def misfit(layout: Layout, file: str = "") -> Finding | None:
    """Why no card can be printed this way, if none can."""
    _, columns, rows = _grid(layout)
    if layout.one_per_page or columns * rows:
        return None
    width, height = (side / MM for side in _cell(layout))
    message = f"A card of {width:.0f} × {height:.0f} mm does not fit the paper."
    hint = "Choose a smaller size, less bleed or no fold, or print one to a page."
    return Finding("too-big", Place(file), message, hint)


def _cell(layout: Layout) -> tuple[float, float]:
    """The room that one card takes, with its bleed and any back beside it."""
    width, height = (side * MM for side in layout.card_millimetres())
    bleed = 2 * layout.bleed * MM
    return width * (2 if layout.backs == "fold" else 1) + bleed, height + bleed


def _grid(layout: Layout) -> tuple[tuple[float, float], int, int]:
    """The paper upright, unless more cards fit the other way."""
    width, height = (side * MM for side in PAPERS[layout.paper])
    cell = _cell(layout)
    ways = [
        (page, int((page[0] - 2 * MARGIN) / cell[0]), int((page[1] - 2 * MARGIN) / cell[1]))
        for page in ((width, height), (height, width))
    ]
    return max(ways, key=lambda way: way[1] * way[2])


def _marked(
    page: Page, corners: list[tuple[float, float]], size: tuple[float, float], layout: Layout
) -> Page:
    xs = sorted({round(x + step, 3) for x, _ in corners for step in (0, size[0])})
    ys = sorted({round(y + step, 3) for _, y in corners for step in (0, size[1])})
    near = layout.bleed * MM + _MARK_GAP
    above, below = (ys[0] - near - _MARK, ys[0] - near), (ys[-1] + near, ys[-1] + near + _MARK)
    before, after = (xs[0] - near - _MARK, xs[0] - near), (xs[-1] + near, xs[-1] + near + _MARK)
    cuts = [(x, start, x, end) for x in xs for start, end in (above, below)]
    cuts += [(start, y, end, y) for y in ys for start, end in (before, after)]
    middles = {x + size[0] / 2 for x, _ in corners if layout.backs == "fold"}
    folds = [(x, start, x, end) for x in sorted(middles) for start, end in (above, below)]
    return page._replace(cuts=cuts, folds=folds)
