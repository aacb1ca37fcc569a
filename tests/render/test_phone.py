from pathlib import Path

import flask
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from builder.desktop.codes import codes_in
from tests.support import rasters, save, serving

LIST = (
    "name: Column\ngame: tiny-wars\n"
    "units: [9x Infantry, 9x Scout, {type: Tank, name: <i>Anvil</i>}, 9x APC]"
)


@pytest.fixture
def site(muster, tmp_path):
    with serving(
        flask.Flask("site", static_folder=tmp_path / "site", static_url_path="/club/x")
    ) as url:
        muster("publish", save(LIST), "-o", "site", "--base-url", f"{url}club/x")
        yield f"{url}club/x/"


def test_from_a_card_to_its_unit_and_through_a_round(muster, site, page):
    muster("cards", "list.yaml", "--only", "<i>Anvil</i>", "--base-url", site, "-o", "card.pdf")
    (link,) = set(codes_in(rasters(Path("card.pdf").read_bytes())[0]))
    page.set_viewport_size({"width": 390, "height": 750})
    page.goto(link)
    unit = page.locator("article:target")
    expect(unit.get_by_role("heading", name="<i>Anvil</i>")).to_be_in_viewport()
    wound, activated = unit.get_by_label("Health 1"), unit.get_by_label("Activated")
    wound.check()
    activated.check()
    page.reload()
    expect(wound).to_be_checked()
    page.context.set_offline(True)
    page.get_by_text("Next round").click()
    expect(page.locator("#round")).to_have_text("2")
    expect(activated).not_to_be_checked()
    expect(wound).to_be_checked()
    page.get_by_text("Undo").click()
    expect(activated).to_be_checked()
    for width in (390, 360, 320):
        page.set_viewport_size({"width": width, "height": 750})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert Axe().run(page).generate_snapshot() == ""


def test_it_reads_without_javascript(site, browser):
    page = browser.new_context(java_script_enabled=False).new_page()
    page.goto(site + "index.html")
    page.get_by_text("Column").click()
    expect(page.get_by_text("Zones of control never stop it")).to_be_visible()
    expect(page.get_by_text("Next round")).to_be_hidden()
    page.context.close()


def test_the_sheet_links_to_the_page(site):
    (sheet,) = Path("site").glob("*-sheet.pdf")
    (link,) = {text for text in codes_in(rasters(sheet.read_bytes())[0]) if text.startswith("http")}
    assert Path("site", link.removeprefix(site)).is_file()


def test_two_lists_with_one_name_get_different_pages(muster):
    paths = [
        save(f"name: A\ngame: tiny-wars\nunits: [4x {unit}]", f"{unit}/a.yaml")
        for unit in ("Tank", "Scout")
    ]
    muster("publish", *paths, "-o", "site")
    assert len(list(Path("site").glob("*.html"))) == 3


def test_another_site_is_not_overwritten(muster):
    save("mine", "site/index.html")
    assert muster("publish", save(LIST), "-o", "site").exit_code == 2
    assert [path.read_text() for path in Path("site").iterdir()] == ["mine"]


def test_a_morale_marker_holds_one_state_through_a_reload(muster, tmp_path, page):
    muster("publish", save("game: phoenix-command\nunits: [hero]"), "-o", "site")
    with serving(flask.Flask("site", static_folder=tmp_path / "site", static_url_path="")) as url:
        page.goto(f"{url}index.html")
        page.locator(".force").click()
        page.get_by_label("Bold").check()
        page.get_by_label("Shaken").check()
        page.reload()
        expect(page.get_by_label("Shaken")).to_be_checked()
        page.get_by_text("Undo").click()
        expect(page.get_by_label("Bold")).to_be_checked()
        expect(page.get_by_label("Shaken")).not_to_be_checked()
