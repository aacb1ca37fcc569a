"""A club's tables can be any width. None runs off the paper, or over what is beside it."""

import io
import json
import random
from collections import Counter
from itertools import combinations

import pdfplumber
import pytest
from axe_playwright_python.sync_playwright import Axe

from builder.render.columns import Column, banks
from tests.support import MM, TRIES, job, opened, print_job, text_of

TERRAIN = """
types: {Orc: 1}
reference:
  Going:
    on-back: true
    table:
      - [Terrain, Infantry, Cavalry, Artillery, Vehicles, Effect]
      - [Woodland, Difficult, Impassable, Unlimbered, Dangerous, Blocks sight beyond two inches]
      - [Marsh, Difficult]
  Morale: Roll two dice against the leader's nerve, and run if they are higher than that.
  Victory: Hold more objectives than the enemy does when the last turn ends.
"""
WORDS = {"Infantry", "Cavalry", "Artillery", "Vehicles", "Impassable", "Unlimbered", "Dangerous"}


def letters_in_their_places(pdf):
    letters = Counter()
    with pdfplumber.open(io.BytesIO(pdf)) as document:
        for page in document.pages:
            chars = [char for char in page.chars if char["text"].strip()]
            letters.update(char["text"] for char in chars)
            assert min(char["x0"] for char in chars) > 9.5 * MM
            assert max(char["x1"] for char in chars) < page.width - 9.5 * MM
            for a, b in combinations(page.extract_words(use_text_flow=True), 2):
                across = min(a["x1"], b["x1"]) - max(a["x0"], b["x0"])
                down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
                assert across < 1 or down < 3, (a["text"], b["text"])
    return letters


def test_columns_that_do_not_fit_go_below_with_the_first_repeated():
    columns = [Column(20, 20), Column(30, 30), Column(30, 90), Column(40, 40)]
    assert banks(columns, 100) == [{0: 20, 1: 30, 2: 50}, {0: 40, 3: 60}]


def test_a_wide_table_keeps_its_words_whole_on_the_sheet_and_on_a_back():
    printed = job("units: [Orc]", TERRAIN, backs="long-edge")
    letters_in_their_places(printed.sheet_pdf())
    assert set(text_of(printed.sheet_pdf()).split()) >= WORDS
    assert set(text_of(printed.cards_pdf()).split()) >= WORDS


def test_a_wide_table_scrolls_on_a_phone(muster, page, tmp_path):
    opened("units: [Orc]", TERRAIN)
    muster("publish", "list.yaml", "--catalogs", "games", "-o", "site")
    (path,) = (path for path in tmp_path.glob("site/*.html") if path.stem != "index")
    page.set_viewport_size({"width": 390, "height": 750})
    page.set_content(path.read_text(encoding="utf-8"))
    page.evaluate("location.hash = 'reference'")
    page.get_by_role("group", name="Going").hover()
    page.mouse.wheel(500, 0)
    page.wait_for_function(
        "() => document.querySelector('.text th:last-child').getBoundingClientRect().right < 390"
    )
    assert Axe().run(page).generate_snapshot() == ""


@pytest.mark.parametrize("seed", range(TRIES // 6))
def test_any_tables_fit_the_sheet(seed):
    dice = random.Random(seed)

    def phrase(letters, most=3, lengths=(1, 2, 4, 7, 9, 12, 12, 60)):
        words = range(dice.randint(1, most))
        return " ".join("".join(dice.choices(letters, k=dice.choice(lengths))) for _ in words)

    width = dice.choice([2, 6, 14])
    table = [[phrase("ЖШ") for _ in range(width)] for _ in range(3)]
    stats = {f"s{n}": phrase("ЮФ", 1, (1, 5, 12)) for n in range(dice.choice([4, 9, 14]))}
    catalog = {
        "currencies": {"p": {"name": phrase("abW")[:40]}},
        "stats": {id_: {"short": phrase("abW", 2)[:40], "kind": "text"} for id_ in stats},
        "types": {"Orc": {"cost": 1, "stats": stats}},
        "reference": {"Chart": {"table": table}, "Morale": phrase("abW", 40)},
        "attack": {
            "verdicts": {phrase("abW"): {"when": "true"}},
            "targets": {f"{phrase('abW')} {n}": {} for n in range(dice.choice([2, 9]))},
        },
    }
    text = "".join(f"{key}: {json.dumps(v, ensure_ascii=False)}\n" for key, v in catalog.items())
    army = opened(f"name: {phrase('abW', 9)}\nunits: [Orc]", text)
    pdf = print_job(army, {"paper": dice.choice(["a4", "letter"])}).sheet_pdf()
    typed = Counter("".join([*map("".join, table), *stats.values()]).replace(" ", ""))
    assert typed <= letters_in_their_places(pdf)
