"""Times the app in Chromium, beside bare Pyodide and beside `muster serve`."""

import gzip
import shutil
import statistics
import time
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from app_site.__main__ import write_site
from app_site.packs import packs_of
from app_site.python_files import NPM, python_files
from app_site.site_files import site_of
from benchmarks.community import DATA, LISTS
from benchmarks.edits import serving
from benchmarks.lists import company
from benchmarks.timing import MUSTER, ROUNDS, row
from tests.browser.devices import Tab
from tests.phone.table import Host

EDITS = 60
BARE = """<script>
const code = `const {loadPyodide} = await import("${location.href}pyodide/pyodide.mjs");
postMessage((await loadPyodide()).runPython("1"))`;
const url = URL.createObjectURL(new Blob([code], {type: "text/javascript"}));
new Worker(url, {type: "module"}).onmessage = () => (document.title = "ready");
</script>"""
# From a click until its answer is on the page, and then a pause for the previews.
EDIT = """async (page, selector) => {
  const pause = (time) => new Promise((done) => setTimeout(done, time));
  const start = performance.now();
  page.querySelector(selector).click();
  await new Promise((done) => {
    const look = () => page.ariaBusy === "false" && done();
    new MutationObserver(look).observe(page, {attributeFilter: ["aria-busy"]});
  });
  const taken = performance.now() - start;
  while (page.querySelector("[data-awaited]")) await pause(20);
  await pause(300);
  return taken;
}"""
IN_THE_FRAME = "document.querySelector('#pages iframe')?.contentDocument"


class CachingHost(Host):
    """Bare Pyodide has no service worker, so the browser's own cache keeps it."""

    cache_control = "max-age=600"


def the_app() -> None:
    write_site(site_of(packs_of(python_files(), {})), Path("site"))
    shutil.copytree(NPM / "pyodide", "bare/pyodide")
    Path("bare/index.html").write_text(BARE)
    Path("lists").mkdir()
    company(30, "lists/company.yaml")
    host = CachingHost()
    with sync_playwright() as playwright:
        launch = playwright.chromium.launch_persistent_context
        tab = Tab(launch("profile", executable_path=shutil.which("chromium")), host.url)
        tab.context.set_default_timeout(120_000)
        tab.home()
        paths = (Path(f".{path}") for path in set(host.asked))
        first = [path for path in paths if path.is_file() and "writer" not in path.name]
        size = sum(len(gzip.compress(path.read_bytes(), 6)) for path in first)
        row("The first screen, with gzip", f"{size / 1e6:.1f} MB", "", "")
        tab.drop("lists/company.yaml").wait_until_all_is_kept()
        tab.wait_until_drawn(1)
        _starts(tab, host)
        _edits(tab, "30 soldiers", "company.yaml", "[role=checkbox]", [])
        if DATA.is_dir():
            _edits_to_a_community_list(tab)
    host.stop()


def _starts(tab: Tab, host: Host) -> None:
    list_page = tab.top.url
    tab.play()
    play_page, bare = tab.top.url, host.url.replace("site", "bare")
    tab.top.goto("about:blank")

    def until(address: str, condition: str) -> float:
        page: Page = tab.context.new_page()
        start = time.perf_counter()
        page.goto(address, wait_until="commit")
        page.wait_for_function(f"() => {condition}", polling=20)
        taken = time.perf_counter() - start
        page.close()
        time.sleep(1)
        return taken

    starts = {
        "bare": (bare, "document.title === 'ready'"),
        "A later start, to the home page": (host.url, f"{IN_THE_FRAME}?.getElementById('home')"),
        "… to a list of 30, ready to edit": (
            list_page,
            f"{IN_THE_FRAME}?.body?.ariaBusy === 'false'",
        ),
        "… until the player's lists show": (host.url, "document.querySelector('#lists li')"),
        "A force, ready to play": (play_page, "document.querySelector('.unit')"),
    }
    until(*starts["bare"])
    rounds = [{work: until(*how) for work, how in starts.items()} for _ in range(ROUNDS)]
    medians = {work: statistics.median(each[work] for each in rounds) for work in starts}
    pyodide = medians.pop("bare")
    for work, ours in medians.items():
        ratio = f"{ours / pyodide:.2f}× the time"
        row(work, f"{ours:.2f} s", f"bare Pyodide: {pyodide:.2f} s", ratio)


def _edits_to_a_community_list(tab: Tab) -> None:
    data, faction = DATA / "wh40k-10e.zip", "Imperium - Adeptus Astartes - Space Marines"
    heading = f"game: Warhammer 40,000 10th Edition\nfaction: {faction}\nlimit: 2000\nunits:\n"
    Path("lists/marines.yaml").write_text(heading + LISTS["wh40k-10e", faction])
    tab.open(tab.url).home().drop(data, "lists/marines.yaml")
    work = "2,000 points of Space Marines"
    _edits(tab, work, "marines.yaml?at=2", "[role=checkbox]", ["--catalogs", str(data)])


def _edits(tab: Tab, work: str, route: str, control: str, flags: list[str]) -> None:
    with serving(MUSTER, "lists", "--app-url", tab.url, *flags) as url:
        native = tab.context.new_page()
        native.goto(f"{url}lists/{route}")
        tab.open(f"{tab.url}#/lists/{route}")("#workbench").wait_for()
        sides: list[Callable[[], float]] = [
            lambda: tab("body").evaluate(EDIT, control),
            lambda: native.locator("body").evaluate(EDIT, control),
        ]
        times = [[side() for side in sides] for _ in range(EDITS)]
        native.close()
    ours, theirs = map(statistics.median, zip(*times, strict=True))
    ratio = f"{ours / theirs:.2f}× the time"
    row(f"An edit, {work}", f"{ours:.0f} ms", f"`muster serve`: {theirs:.0f} ms", ratio)
