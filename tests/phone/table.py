"""A published site on a web host that can be switched off, and what a player does with it."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import zxingcpp
from playwright.sync_api import expect

from tests.support import MODERN, rasters, save

SOLDIERS = f"name: Section\n{MODERN}defaults: {{armour: Western, training: Western}}\nunits: "


class Host:
    """Serves the test's folder, so the site is under a path of its own."""

    cache_control = "no-cache"

    def __init__(self):
        self.port, self.has_signal = 0, threading.Event()
        self.has_signal.set()
        self.asked = []
        self.start()
        self.url = f"http://127.0.0.1:{self.port}/site/"

    def start(self):
        has_signal, asked, cache_control = self.has_signal, self.asked, self.cache_control

        class Files(SimpleHTTPRequestHandler):
            def do_GET(self):
                has_signal.wait()
                asked.append(self.path)
                # A date in whole seconds would hide a change made within one.
                del self.headers["If-Modified-Since"]
                super().do_GET()

            def end_headers(self):
                self.send_header("Cache-Control", cache_control)
                super().end_headers()

            def log_message(self, *_):
                pass

        handler = partial(Files, directory=Path.cwd())
        self.server = ThreadingHTTPServer(("127.0.0.1", self.port), handler)
        self.port = self.server.server_port
        threading.Thread(target=self.server.serve_forever, args=[0.02], daemon=True).start()

    def stop(self):
        self.has_signal.set()
        self.server.shutdown()
        self.server.server_close()


def codes_on(pdf):
    """In the order of the cards."""
    found = (
        (number, code.position.top_left.y // 200, code.position.top_left.x, code.text)
        for number, picture in enumerate(rasters(Path(pdf).read_bytes()))
        for code in zxingcpp.read_barcodes(picture)
    )
    return list(dict.fromkeys(text for *_, text in sorted(found)))


def publisher(muster, host):
    def publish(text=None, *flags, name="list.yaml"):
        """Gives the address of the list's page."""
        path = save(text, name) if text else name
        result = muster("publish", path, "-o", "site", "--base-url", host.url, *flags)
        assert result.exit_code == 0, result.output
        pages = (line for line in result.output.splitlines() if line.endswith("-cards.pdf"))
        link = Path(next(pages, "")).name.removesuffix("-cards.pdf")
        return f"{host.url}{link}.html"

    return publish


def cards_of(address):
    return codes_on(f"site/{address.rpartition('/')[2].removesuffix('.html')}-cards.pdf")


def unit(page, name):
    return page.locator("article", has=page.get_by_role("heading", name=name, exact=True))


def scan(page, code):
    """What the code opens."""
    page.goto("about:blank")
    page.goto(code)
    return page.locator(".unit.found, .signpost.found")


def titles(page):
    return page.locator("article h2")


def saved_for_offline(page):
    expect(page.locator("#offline")).to_contain_text("Saved on this phone")
