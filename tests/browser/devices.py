"""Browsers with the app in them, and what a player does there."""

import contextlib
import shutil
from pathlib import Path

from playwright.sync_api import expect
from werkzeug.test import Client

from tests.app.stand_in import GitHub
from tests.patience import PATIENCE

PHONE = {"viewport": {"width": 390, "height": 750}, "has_touch": True}
# What GitHub lets a web page use. Its zips are not among them.
GITHUB = {"https://api.github.com": "/api", "https://raw.githubusercontent.com": "/raw"}
OPEN_TO_PAGES = {"Access-Control-Allow-Origin": "*", "Access-Control-Expose-Headers": "*"}


class Devices:
    """A script error is a fault, and so is a request to anywhere but the host and the stand-in."""

    def __init__(self, browser, url):
        self.browser, self.url, self.github = browser, url, GitHub()
        self.contexts, self.faults = [], []

    def new(self, **options):
        options = {"viewport": {"width": 1300, "height": 900}} | options
        return Tab(self._watched(self.browser.new_context(**options)), self.url)

    def with_profile(self, folder, *flags):
        """One that can be closed and started again."""
        launch = self.browser.browser_type.launch_persistent_context
        chromium = shutil.which("chromium")
        return Tab(self._watched(launch(folder, executable_path=chromium, args=flags)), self.url)

    def _watched(self, context):
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda error: self.faults.append(error.error.stack))
        context.route(lambda url: not url.startswith("http://127.0.0.1"), self._elsewhere)
        # Nothing may wait for a printer.
        context.add_init_script("window.print = () => (top.printed = document.title)")
        self.contexts.append(context)
        return context

    def _elsewhere(self, route):
        request = route.request
        origin = next((each for each in GITHUB if request.url.startswith(f"{each}/")), None)
        if not origin:
            self.faults.append(request.url)
            return route.abort()
        path = GITHUB[origin] + request.url.removeprefix(origin)
        answer = Client(self.github).get(path, headers=request.headers)
        headers = dict(answer.headers) | OPEN_TO_PAGES
        return route.fulfill(status=answer.status_code, headers=headers, body=answer.data)

    def close(self):
        for context in self.contexts:
            with contextlib.suppress(Exception):  # a test may have closed it
                context.close()


class Tab:
    """`top` is the browser's page. `tab(selector)` looks in the builder's page within it."""

    def __init__(self, context, url):
        self.context, self.url, self.top = context, url, context.new_page()
        self.pythons = []
        self.top.on("worker", self.pythons.append)

    def __call__(self, selector, **filters):
        return self.top.frame_locator("#pages iframe:first-child").locator(selector, **filters)

    def another(self):
        return Tab(self.context, self.url)

    def open(self, address):
        self.top.goto("about:blank")
        self.top.goto(address)
        return self

    def home(self):
        if self.top.locator("#pages iframe").count():
            self.click(".brand")
        else:
            self.top.goto(self.url)
        expect(self("#home")).to_be_visible()
        return self.settled()

    def settled(self):
        expect(self.top.locator("body")).to_have_attribute("aria-busy", "false")
        expect(self("body")).not_to_have_attribute("aria-busy", "true")
        return self

    def press(self, selector):
        """As though long enough had passed for it to be no double click."""
        self.top.evaluate("sessionStorage.removeItem('last click')")
        self(selector).first.click()

    def click(self, *selectors):
        for selector in selectors:
            self.press(selector)
            self.settled()
        return self

    def start(self, game="tiny-wars"):
        self.click(f"#game-{game} [value=starter]")
        expect(self("#workbench")).to_be_visible()
        return self.settled()

    def drop(self, *paths):
        self("#files").set_input_files(paths)
        expect(self("#workbench, #receipts :is(h3, .added, .notice)").first).to_be_visible()
        return self.settled()

    def saved(self, selector):
        """The name and the bytes of the file that it gives."""
        with self.top.expect_download() as download:
            self.press(selector)
        self.settled()
        return download.value.suggested_filename, Path(download.value.path()).read_bytes()

    def link(self):
        self.click("[data-share]:visible")
        link = self("#link").input_value()
        self.top.keyboard.press("Escape")
        return link

    def sheet(self):
        self.press("#print-sheet")
        expect(self.top.locator("#paper")).to_be_visible()
        return self.top

    def play(self):
        self.press(".at-the-table a:visible")
        return self.playing()

    def playing(self):
        """The phone page, which is the whole document."""
        expect(self.top.locator("#round")).to_be_visible()
        return self.top

    def titles(self):
        return self("#lists .about b")

    def wait_until_all_is_kept(self):
        count = sum(path.is_file() for path in Path("site/files").rglob("*"))
        script = "async () => (await (await caches.open((await caches.keys())[0])).keys()).length"
        self.wait_until(lambda: self.top.evaluate(script) >= count)

    def wait_until_drawn(self, count):
        """So many phone pages, by the app itself while it is idle."""
        script = """async () => {
          const request = indexedDB.open("muster /site/");
          await new Promise((done) => (request.onsuccess = done));
          const keys = request.result.transaction("pages").objectStore("pages").getAllKeys();
          await new Promise((done) => (keys.onsuccess = done));
          request.result.close();
          return keys.result.filter((key) => key.startsWith("page ")).length;
        }"""
        self.wait_until(lambda: self.top.evaluate(script) >= count)

    def wait_until(self, is_so):
        for _ in range(300):
            if is_so():
                return
            self.top.wait_for_timeout(200)
        raise AssertionError("It never came about.")
