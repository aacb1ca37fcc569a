"""The app's main path in Firefox and WebKit, with the host really stopped."""

import base64

import pytest
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from builder.exchange import list_code
from builder.exchange.parcel import Parcel, Stamp
from tests.support import as_file, job, rasters, soldiers, text_of

pytestmark = pytest.mark.other_browsers
# The builder's page if there is one, and otherwise the whole document.
PAGE = "const page = document.querySelector('#pages iframe')?.contentDocument ?? document;"
CARDS = """
const response = await page.defaultView.musterHost.fetch(page.getElementById('print-cards').href);
return (await response.bytes()).toBase64();"""
DROP = """
const files = new DataTransfer();
files.items.add(new File([Uint8Array.fromBase64(arguments[0])], 'photo.jpg'));
page.getElementById('files').files = files.files;
page.getElementById('files').dispatchEvent(new Event('change', {bubbles: true}));"""
KEPT = """
const kept = await (await caches.open((await caches.keys())[0])).keys();
return kept.some(({url}) => url.endsWith('korean.pack'));"""


def test_building_sharing_printing_and_playing_with_no_signal(driver, host):
    def run(script, *arguments):
        return driver.execute_script(f"return (async () => {{ {PAGE} {script} }})()", *arguments)

    def wait(script, *arguments):
        waiting = WebDriverWait(driver, 90, ignored_exceptions=[WebDriverException])
        return waiting.until(lambda _: run(script, *arguments), f"{script} {arguments}")

    def says(selector, text=""):
        script = "return page.querySelector(arguments[0])?.textContent.includes(arguments[1])"
        wait(script, selector, text)
        wait("return ![document, page].some(({body}) => body.ariaBusy === 'true')")

    def tap(selector):
        says(selector)
        run("sessionStorage.removeItem('last click')")
        for frame in driver.find_elements(By.CSS_SELECTOR, "#pages iframe"):
            driver.switch_to.frame(frame)
        found = driver.find_element(By.CSS_SELECTOR, selector)
        driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", found)
        found.click()
        driver.switch_to.default_content()

    driver.get(host.url)
    tap("#game-tiny-wars [value=starter]")
    tap("[aria-label='Add Scout']")
    says(".budget", "15 of 13 credits")
    wait(KEPT)
    host.stop()
    driver.get("about:blank")
    driver.get(host.url)
    tap("#lists .about[href*='starter']")
    tap("#undo")
    says(".budget", "13 of 13 credits")
    assert "Infantry" in text_of(base64.b64decode(run(CARDS)))
    tap(".roster [data-share]")
    link = wait("return page.getElementById('link')?.value")
    assert "Starter Squad" in list_code.decode([link], "").text
    driver.get(host.url)
    says("#drop")
    photo = as_file(rasters(job(soldiers(3)).sheet_pdf())[-1], "JPEG")
    run(DROP, base64.b64encode(photo).decode())
    says("#workbench h1", "Company")
    driver.get("about:blank")
    theirs = Parcel("name: Theirs\ngame: tiny-wars\nunits: [Tank]", Stamp())
    driver.get(list_code.link_to(theirs, host.url))
    says("article h2", "Tank")
    tap("#next")
    says("#round", "2")
    tap("#keep")
    says("#workbench h1", "Theirs")
    driver.back()
    says("#round", "2")
