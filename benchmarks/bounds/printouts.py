"""A printout."""

import subprocess
from pathlib import Path

from benchmarks.bounds.case import PAWN, Case, Command, noise, toy
from builder.model.layout_options import LONGEST_BASE_URL
from tests.support import text_of

_URL = (LONGEST_BASE_URL, LONGEST_BASE_URL + 1)


def cards(count: int) -> Command:
    thousands, rest = divmod(count, 1000)
    return toy(PAWN, str(["1000x Pawn"] * thousands + ["Pawn"] * rest), "cards --card-each")


def small_cards(shortfall: int) -> Command:
    return toy(command=f"cards --size {40 - shortfall}x60mm")


def large_cards(height: int) -> Command:
    return toy(command=f"cards --size 190x{height}mm")


def boxes(count: int) -> Command:
    return toy(f"{PAWN}tracks: {{hits: {count}}}", command="cards -o cards.pdf")


def boxes_on_a_card(count: int) -> Command:
    return toy(f"{PAWN}tracks: {{hits: 1}}", f"[{count}x Pawn]", "cards -o cards.pdf")


def has_a_box_to_write_in() -> bool:
    return "(of " in text_of(Path("cards.pdf").read_bytes()).lower()


def base_url(length: int, flag: str = "--base-url") -> Command:
    return toy(command=f"cards {flag} {'https://club.example/'.ljust(length - 1, 'a')}/")


def app_url(length: int) -> Command:
    return base_url(length, "--app-url")


def published_page(size: int) -> Command:
    publish = toy(command="publish -o site")
    subprocess.run(publish, check=True, capture_output=True)
    (page,) = (each for each in Path("site").glob("*.html") if each.stem != "index")
    page.write_bytes(page.read_bytes().ljust(size))
    return publish


def code_parts(count: int) -> Command:
    """A part holds about 775 of these letters."""
    units = f"[{{type: Pawn, notes: {noise(775 * count - 400)}}}]"
    return toy(units=units, command="sheet -o sheet.pdf")


def has_no_code() -> bool:
    return "too big for a list code" in text_of(Path("sheet.pdf").read_bytes())


CASES = (
    Case("CARDS", "`cards --card-each`", cards, "5,000 cards", far=4),
    Case("smallest-card", "`cards`", small_cards, "from 40x60mm", edge=(0, 1), far=0),
    Case("largest-card", "`cards`", large_cards, "to 190x260mm", edge=(260, 261), far=3),
    Case("TICK_BOXES", "`cards`", boxes, has_a_box_to_write_in, refuses=False, far=10**7),
    Case(
        "TICK_BOXES_ON_A_CARD",
        "`cards`",
        boxes_on_a_card,
        has_a_box_to_write_in,
        refuses=False,
        far=2,
    ),
    Case("url-length", "`--base-url`", base_url, "150 characters", edge=_URL),
    Case("url-length", "`--app-url`", app_url, "150 characters", edge=_URL),
    Case("PAGE_BYTES", "`publish` again", published_page, "over 50 MB", far=4),
    Case("CODE_PARTS", "`sheet`", code_parts, has_no_code, refuses=False, far=2),
)
