"""Squads, damage and Fill's changes to what a list has, in a real browser."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support import save, serving
from tests.web.player import click_at_one_spot, do, settled, visit
from tests.web.test_routes import app

GAME = """
    id: toy
    name: Toy
    stats: {wounds: , size: {entered: true, start: 2, min: 2, max: 9}}
    army: doctrine
    types: {Squad: {models: = size, cost-per-model: 10, stats: {wounds: 1, size: }}}
    slots: {doctrine: {choices: {Tough: {cost: 5, add: {wounds: 1}}}}}
    attack: {hit: {roll: D6, at-least: 4}, kill: [], targets: {Ogre: {stats: {wounds: 3}}}}
"""


@pytest.fixture
def path(page, tmp_path):
    save(GAME, "games/toy.yaml")
    path = save("game: toy\nlimit: 45\nunits: [Squad]\n", "lists/a.yaml")
    with serving(app(catalogs=tmp_path / "games")) as url:
        page.set_viewport_size({"width": 390, "height": 800})
        visit(page, f"{url}lists/a.yaml")
        yield path


def test_the_spread_is_drawn_and_fill_enlarges_a_unit_once(page, path):
    expect(page.get_by_role("img", name="0: 25%. 1: 50%. 2: 25%.")).to_be_visible()
    assert Axe().run(page).generate_snapshot() == ""
    do(page, "#unit-", "#army-doctrine-tough", "#find-ways")
    expect(page.locator("#ways")).to_contain_text("Squad: 4 models, in place of 2")
    click_at_one_spot(page, "text=Do this", 2)
    settled(page)
    expect(page.locator(".budget")).to_contain_text("45 of 45 points")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    do(page, "#undo")
    assert path.read_text().replace("army: {doctrine: Tough}\n", "").endswith("units: [Squad]\n")


def test_an_offer_for_a_list_that_has_changed_is_made_afresh(page, path):
    page.route("**/stamp?*", lambda route: route.fulfill(body=""))
    do(page, "#find-ways")
    expect(page.locator("#ways")).to_contain_text("Squad: 4 models")
    path.write_text(text := path.read_text().replace("45", "30"))
    do(page, "text=Do this")
    expect(page.locator("#ways")).to_contain_text("Squad: 3 models")
    assert path.read_text() == text
