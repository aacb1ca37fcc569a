"""Getting an invented community game, and building, pasting and updating its lists."""

import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from werkzeug import Response

from tests.app.stand_in import REPO, zip_of
from tests.app.test_pasted_lists import APP
from tests.rules.bsdata.invented import FLEET, FLEET_SYSTEM, HEADING, SMUGGLERS, changed
from tests.support import save
from tests.web.player import (
    add_units,
    choose,
    click_at_one_spot,
    do,
    printed,
    settled,
    start,
    visit,
)

GAME = (FLEET_SYSTEM, FLEET, SMUGGLERS)
CREW = f"""{HEADING}faction: Dockers
limit: 130
units:
  - {{type: Guild, with: [Salt]}}
  - {{type: Foreman, with: [Boss Hat]}}
  - Gang
"""


@pytest.fixture
def added(muster, github):
    sha = github.push(*GAME)
    muster("data", "add", REPO)
    return save(f"data: {sha}\n{CREW}", "lists/crew.yaml")


def download(page, source):
    page.fill("#source", source)
    page.click("#add-source")


def is_accessible(page):
    return Axe().run(page).generate_snapshot() == ""


@pytest.mark.parametrize("width", [1300, 390])
def test_from_nothing_to_a_printed_army(page, url, github, width):
    sha = github.push(*GAME)
    page.set_viewport_size({"width": width, "height": 850})
    page.goto(url)
    assert github.asked == []
    download(page, REPO)
    expect(page.locator("#game-harbour-wars")).to_contain_text(
        f"{REPO} · 2026-05-01 · version {sha[:10]}"
    )
    assert is_accessible(page)

    start(page, "Harbour Wars", "Port - Dockers", 130)
    expect(page.locator("#verdict")).to_have_text("2 to choose")
    expect(page.locator("#findings .error")).to_have_count(0)
    assert is_accessible(page)
    choose(page, "Salt", "Add Foreman")
    expect(page.locator("#verdict")).to_have_text("legal")

    add_units(page, "Gang", "Gang")
    do(page, "#copy")
    expect(page.locator("#verdict")).to_have_text("not legal")
    do(page, "#findings button")
    do(page, "#units a:has-text('Gang') >> nth=0", ("#name", "Zoë <b>"))
    choose(page, "Maul", "Lookout")
    # The Lookout takes the place of one of three Dockers.
    expect(page.locator(".budget")).to_contain_text(f"{40 + 2 * (10 + 2) + 12 + 30} of 130 pts")
    expect(page.locator("#verdict")).to_have_text("legal")
    assert is_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    cards, sheet = printed(page)
    assert ("Zoë <b>" in cards, "Maul" in cards, "Zoë <b>" in sheet) == (True, True, True)


def test_known_games_are_searched_by_name(page, url):
    page.goto(url)
    page.fill("#source", "trench")
    expect(page.locator("#known li:visible")).to_have_text([re.compile("TrenchCrusade")])


def test_a_download_that_fails_says_why_and_adds_nothing(page, url, github):
    github.instead["/api"] = Response("", 429, {"retry-after": "120"})
    page.goto(url)
    download(page, REPO)
    expect(page.locator("#download-said")).to_contain_text("Try again in 2 minutes")
    assert not Path("community").exists()


def test_a_dropped_zip_is_a_game(page, url):
    page.goto(url)
    page.set_input_files("#files", save(zip_of(*GAME), "wars-main.zip"))
    expect(page.locator("#game-harbour-wars")).to_contain_text("An uploaded file · 2026-03-04")


def test_the_picker_searches_and_shows_a_card_before_the_unit_is_added(page, url, added):
    before = added.read_text()
    visit(page, f"{url}lists/crew.yaml")
    page.click("#open-picker")
    page.fill("#search-units", "troops")
    expect(page.locator("#recruits .look:visible")).to_have_text([re.compile("Gang")])
    page.click("#recruits .look:visible")
    expect(page.locator("#recruit-card")).to_contain_text("Hook")
    assert (is_accessible(page), added.read_text()) == (True, before)


def test_a_double_click_ticks_once_and_a_reload_keeps_it(page, url, added):
    visit(page, f"{url}lists/crew.yaml?at=2")
    click_at_one_spot(page, "role=checkbox[name=/^Lookout/]", 2)
    settled(page)
    page.reload()
    expect(page.get_by_role("checkbox", name="Lookout")).to_be_checked()
    do(page, "#undo")
    assert "Lookout" not in added.read_text()


def test_two_windows_change_one_unit(windows, url, added):
    for window in windows:
        visit(window, f"{url}lists/crew.yaml?at=2")
    choose(windows[0], "Maul")
    choose(windows[1], "Lookout")
    expect(windows[1].get_by_role("radio", name="Maul")).to_be_checked()
    expect(windows[1].get_by_role("checkbox", name="Lookout")).to_be_checked()


def test_fill(page, url, added):
    visit(page, f"{url}lists/crew.yaml")
    page.click("#find-ways")
    do(page, "#ways button >> nth=0")
    expect(page.locator(".budget")).to_contain_text("130 of 130 pts")


def test_a_pasted_list_opens_with_what_was_not_understood(page, url, added):
    page.goto(url)
    page.fill("#code", f"{APP}see you at eight\n")
    page.press("#code", "Enter")
    expect(page.locator(".budget")).to_contain_text("131 pts")
    expect(page.locator(".remarks")).to_contain_text("Line 30: “see you at eight” was not")


def test_an_update_changes_no_list_until_it_is_accepted(page, url, github, added):
    before = added.read_text()
    dearer = {"name": "Gaffer", "costs": [{"name": "pts", "typeId": "pts", "value": 45}]}
    github.push(FLEET_SYSTEM, changed(FLEET, foreman=dearer), SMUGGLERS, day="2026-06-01")
    page.goto(url)
    page.click("[data-update]")
    expect(page.locator("#download-said")).to_contain_text("Updated Harbour Wars")
    page.click("#download-close")
    expect(page.locator("#lists .update")).to_contain_text("40 → 45")
    visit(page, f"{url}lists/crew.yaml")
    do(page, "text=Newer data is at hand")
    expect(page.locator("#update")).to_contain_text("Gaffer")
    expect(page.locator(".budget")).to_contain_text("70 of 130")
    assert added.read_text() == before
    do(page, "text=Use the new data")
    expect(page.locator(".budget")).to_contain_text("75 of 130")
    do(page, "#undo")
    assert added.read_text() == before


def test_a_list_downloads_as_a_roster_which_can_be_edited(page, url, added):
    visit(page, f"{url}lists/crew.yaml")
    link = page.get_attribute("#roster", "href")
    roster = save(page.request.get(url + link[1:]).body(), "theirs.rosz")
    page.goto(url)
    page.set_input_files("#files", roster)
    page.click("text=Edit it as a list")
    settled(page)
    add_units(page, "Gang")
    expect(page.locator(".budget")).to_contain_text("100 of 130")
    assert Path("lists/theirs.rosz").read_bytes() == roster.read_bytes()
