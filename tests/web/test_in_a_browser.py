from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support import EXAMPLES, save
from tests.web.player import do, pause, printed, settled, start

# For each game: its name, the steps that build an illegal list, and those that put it right.
BUILDS = {
    "Modern Miniature Combat": (
        ["#add-soldier", "#pick-attachments-red-dot-sight", "#pick-attachments-sniper-scope"],
        ["text=Remove Sniper Scope"],
    ),
    "Tiny Wars": ([("#limit-credits", "6"), "#add-scout", "#add-titan"], ["#remove", "#add-tank"]),
    "Shanghai 2095": (
        [
            "#add-squad",
            "#add-figure",
            *(f"#pick-weapon-{each}" for each in ("rifle", "smg", "bow")),
        ],
        ["#pick-weapon-bow"],
    ),
    "Phoenix Command Miniatures": (
        ["#add-unit", "#add-combatant", ("#enter-pen", "9")],
        ["#add-leader"],
    ),
    "Fireteam": (
        [("#limit-elements", "1"), "#add-section", "#add-fire-team", "#add-fire-team"],
        ["#remove", ("#enter-morale", "3")],
    ),
}


@pytest.mark.parametrize("game", BUILDS)
def test_build_fix_and_print(page, url, game):
    page.goto(url)
    start(page, game)
    build, mend = BUILDS[game]
    do(page, *build)
    expect(page.locator("#verdict")).to_have_text("not legal")
    assert Axe().run(page).generate_snapshot() == ""
    do(page, *mend, ("#name", "Zoë <b>"))
    expect(page.locator("#verdict")).to_have_text("legal")
    expect(page.locator(".card").first).to_contain_text("Zoë <b>")
    page.click("#open-print")
    page.select_option("#print-paper", "letter")
    settled(page)
    assert Axe().run(page).generate_snapshot() == ""
    assert all("Zoë <b>" in text for text in printed(page))


def test_keyboard_undo_redo_fill_and_copy_at_phone_width(page, url):
    text = "game: tiny-wars  # mine\nlimit: 13\nunits: [Tank]\n"
    path = save(text, "lists/a.yaml")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(url)
    assert Axe().run(page).generate_snapshot() == ""
    page.goto(url + "lists/a.yaml")
    for _ in range(30):
        if page.evaluate("document.activeElement.id") != "add-scout":
            page.keyboard.press("Tab")
    for keys, expected in (
        ("Enter", "Tank, Scout"),
        ("Control+z", "Tank"),
        ("Control+Shift+z", "Tank, Scout"),
    ):
        pause(page)
        page.keyboard.press(keys)
        settled(page)
        assert path.read_text() == text.replace("Tank", expected)
    do(page, "#find-ways", "text=Add these", "#open-print", "text=Copy text")
    expect(page.locator("#toast")).to_have_text("Copied.")
    expect(page.locator(".budget")).to_contain_text("13 of 13 credits")
    assert "13 of 13 credits" in page.evaluate("navigator.clipboard.readText()")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_sum_opens_and_the_odds_move(page, url):
    save((EXAMPLES / "lists" / "modern-miniature-combat.yaml").read_bytes(), "lists/a.yaml")
    page.goto(url + "lists/a.yaml")
    page.click("#stat-accuracy")
    expect(page.get_by_text("Accuracy 8 = M4A1 5 + Western 2 + Red Dot 1").first).to_be_visible()
    before = page.inner_text(".odds table")
    page.fill("#name", "Typed, then clicked away")
    do(page, "#pick-weapon-rpk")
    assert page.inner_text(".odds table") != before
    assert (
        '"Typed, then clicked away", rank: Sergeant, weapon: RPK'
        in Path("lists/a.yaml").read_text()
    )


def test_an_edit_that_waits_its_turn_keeps_to_its_unit(page, url):
    path = save("game: tiny-wars\nunits: [Tank, Scout, Titan]\n", "lists/a.yaml")
    page.goto(url + "lists/a.yaml?at=0")
    # The clicks of one script all come before any answer, as they do on a slow connection.
    click_all = "ids => ids.forEach(id => document.getElementById(id).click())"
    page.evaluate(click_all, ["unit-2", "remove", "remove"])
    settled(page)
    assert path.read_text() == "game: tiny-wars\nunits: [Scout, Titan]\n"
