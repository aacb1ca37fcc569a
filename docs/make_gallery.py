"""Draws the manual's pictures from the example lists."""

import io
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import flask
import pypdfium2
from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright

from builder.analysis.succession import register_for
from builder.app.folder_store import FolderStore
from builder.app.opener import Opener
from builder.app.print_job import PrintJob
from builder.desktop.host import DESKTOP
from builder.desktop.pictures import pages_as_png
from builder.exchange.list_code import link_to
from builder.exchange.parcel import Parcel, Stamp
from builder.model.force import Force
from builder.render.phone.pages import phone_page
from builder.web.flask_app import create_app
from tests.browser.devices import PHONE, Devices, Tab
from tests.support import EXAMPLES, GAMES, ROOT, example, print_job, serving

IMAGES = Path(__file__).parent / "images"
TABLE, GAP = "#dfe2e6", 14
SHOWN = {
    "modern-miniature-combat": 3,
    "tiny-wars": 2,
    "shanghai-2095": 2,
    "phoenix-command": 1,
    "fireteam": 3,
}
PHONE_TAPS = (
    (".boxes input", "[data-step='-1']", ".switch input"),
    (".fold", ".arms .term"),
    (".tabs [href='#by-phase']", "#by-phase .term"),
    (".tabs [href='#all-units']", "#next", "#open-score", "[data-key^='us:'] [data-step='1']"),
)


def side_by_side(pictures: list[Image.Image], height: int) -> Image.Image:
    scaled = [
        ImageOps.contain(picture, (10 * height, height), Image.Resampling.LANCZOS)
        for picture in pictures
    ]
    strip = Image.new("RGB", (sum(p.width + GAP for p in scaled) + GAP, height + 2 * GAP), TABLE)
    left = GAP
    for picture in scaled:
        strip.paste(picture, (left, GAP))
        left += picture.width + GAP
    return strip


def save(picture: Image.Image, name: str) -> None:
    small = picture.convert("RGB").quantize(
        256, Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE
    )
    small.save(IMAGES / f"{name}.png", optimize=True)


def draw(job: PrintJob, name: str) -> None:
    pages = [pypdfium2.PdfDocument(pdf)[0] for pdf in job.printouts().values()]
    save(side_by_side([page.render(scale=2).to_pil() for page in pages], 900), name)


def screenshot(route: str, width: int, height: int) -> Image.Image:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        shutil.copy(EXAMPLES / "lists" / "modern-miniature-combat.yaml", Path(folder, "a.yaml"))
        shutil.copytree(EXAMPLES / "league", Path(folder, "events"))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": width, "height": height})
        app = create_app(FolderStore(Path(folder)), DESKTOP, lambda: Opener.with_catalogs(None))
        with serving(app) as url:
            page.goto(url + route, wait_until="networkidle")
            return Image.open(io.BytesIO(page.screenshot()))


def phone_screens(force: Force) -> Iterator[Image.Image]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 390, "height": 760})
        app = flask.Flask("site")
        app.get("/")(lambda: phone_page(force, register_for(force)))
        with serving(app) as url:
            page.goto(url)
            for taps in PHONE_TAPS:
                for selector in taps:
                    page.locator(selector).first.click()
                page.emulate_media(color_scheme="dark" if "#open-score" in taps else "light")
                page.wait_for_timeout(200)
                yield Image.open(io.BytesIO(page.screenshot()))


def app_screens() -> Iterator[Image.Image]:
    """Of the app that `make app` last built."""
    app = flask.Flask("app", static_folder=ROOT / "output" / "app", static_url_path="")
    app.get("/")(lambda: app.send_static_file("index.html"))
    with sync_playwright() as playwright, serving(app) as url:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        mine, theirs = (Devices(browser, url).new(**PHONE) for _ in range(2))
        link = mine.home().start("shanghai-2095").home().start().link()
        yield _seen(mine.home())
        yield _seen(mine.click("#lists [href*='starter-squad']", "[data-share]:visible"))
        theirs.open(link).playing()
        yield _seen(theirs)
        text = "name: Night Run\ngame: Trench Crusade\nfaction: Heretic Legion\n"
        theirs.open(link_to(Parcel(text, Stamp()), url))("#fetch").wait_for()
        yield _seen(theirs)


def _seen(tab: Tab) -> Image.Image:
    tab.top.wait_for_timeout(500)
    return Image.open(io.BytesIO(tab.top.screenshot()))


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    for game in GAMES:
        draw(print_job(example(game)), game)
    roster = Opener.with_catalogs(EXAMPLES / "catalogs").open(EXAMPLES / "rosters/brinewatch.json")
    draw(print_job(roster), "tidefall")
    cards = [
        list(print_job(example(game)).card_pictures(pages_as_png))[n][1]
        for game, n in SHOWN.items()
    ]
    save(side_by_side([Image.open(io.BytesIO(card)) for card in cards], 460), "cards")
    save(side_by_side(list(phone_screens(roster.force)), 760), "phone")
    save(side_by_side(list(app_screens()), 750), "app")
    save(screenshot("lists/a.yaml", 1500, 800), "builder")
    save(screenshot("events/week-2", 1200, 1020), "event")
