"""The main path in Firefox and WebKit, with the host really stopped."""

from pathlib import Path

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import staleness_of
from selenium.webdriver.support.wait import WebDriverWait

from builder.app.opener import Opener
from tests.support import EXAMPLES

pytestmark = pytest.mark.other_browsers


def test_a_card_a_wound_a_rule_and_a_reload_with_no_signal(driver, host, publish):
    def one(selector):
        return driver.find_element(By.CSS_SELECTOR, selector)

    def tap(selector):
        driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", one(selector))
        one(selector).click()

    def says(selector, text):
        WebDriverWait(driver, 20).until(lambda _: text in one(selector).text, f"{selector}: {text}")

    roster = (EXAMPLES / "rosters" / "brinewatch.json").read_text("utf-8")
    address = publish(roster, "--catalogs", EXAMPLES / "catalogs", name="watch.json")
    opened = Opener.with_catalogs(EXAMPLES / "catalogs").open(Path("watch.json"))
    codes = {unit.name: f"{address}#{unit.link}" for unit in opened.force.units}
    warden, crew = codes["Lamp Warden"], codes["Harpoon Crew"]
    driver.get(warden)
    says(".found h2", "Lamp Warden")
    tap(".found .boxes input")
    tap(".found .arms a.term")
    says(".found .below .in-place", "cannot be saved by Armour")
    tap("#next")
    tap("#open-score")
    tap("[data-key='them:victory-points'] [data-step='1']")
    tap("#score [data-close]")
    says("#offline", "Saved on this phone")
    host.stop()
    # The driver's own reload is a forced one, which passes over any worker.
    old = one("body")
    driver.execute_script("location.reload()")
    WebDriverWait(driver, 20).until(staleness_of(old))
    says("#round", "2")
    says("[data-score='victory-points']", "0–1")
    assert one(".found .boxes input").is_selected()
    driver.get("about:blank")
    driver.get(crew)
    says(".found h2", "Harpoon Crew")
    assert driver.execute_script("return document.documentElement.scrollWidth <= innerWidth")
