"""Odds, colours and guides for a community game, in the browser."""

from playwright.sync_api import expect

from tests.datasheets.rosters import TENTH, gun, roster, squad
from tests.rules.bsdata.invented import FLEET, FLEET_SYSTEM, SMUGGLERS, install
from tests.support import save
from tests.web.player import settled
from tests.web.test_community_games import CREW


def test_a_roster_has_odds_against_another_and_a_colour(page, url):
    flayers = gun("Flayer", number=10, keywords="Lethal Hits, Rapid Fire 1, Hazardous")
    roster(TENTH, squad("Warriors", 10, flayers), name="lists/mine.json")
    roster(TENTH, squad("Husks", 20), name="lists/theirs.json")
    page.goto(f"{url}lists/mine.json")
    page.select_option("#versus", "theirs.json")
    expect(page.locator(".odds tr")).to_contain_text(["Husks"])
    expect(page.locator(".odds td").last).to_have_text("1.7")
    expect(page.locator(".odds caption")).to_contain_text("Left out: Hazardous")
    page.check("#situation-half-range")
    expect(page.locator(".odds td").last).to_have_text("3.3")
    page.get_by_role("button", name="Print", exact=True).click()
    page.select_option("#print-colour", label="Red")
    expect(page.locator("#cards rect").first).to_have_attribute("fill", "#9b1c1f")


def test_a_dropped_guide_gives_a_list_its_odds(page, url):
    install(FLEET_SYSTEM, FLEET, SMUGGLERS, folder="user-catalogs")
    save(CREW, "lists/crew.yaml")
    attack = "{hit: {roll: D6, at-least: 4}, kill: [], situations: {fog: -1}, targets: [Rat]}"
    page.goto(url)
    page.set_input_files(
        "input[type=file]", save(f"guide: Harbour Wars\nattack: {attack}", "g.yaml")
    )
    expect(page.get_by_text("Added a guide for Harbour Wars.")).to_be_visible()
    page.goto(f"{url}lists/crew.yaml")
    page.check("#situation-fog")
    settled(page)
    expect(page.locator(".odds")).to_contain_text("With Fog")
    expect(page.locator("#situation-fog")).to_be_checked()
    expect(page.locator("#situation-fog")).to_be_focused()
    page.reload()
    page.get_by_text("Gang").first.click()
    expect(page.locator("#situation-fog")).to_be_checked()
