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
from benchmarks.community import DATA
from benchmarks.edits import serving
from benchmarks.lists import company
from benchmarks.timing import MUSTER, ROUNDS, row
from tests.browser.devices import Tab
from tests.phone.table import Host
from tests.proof.big_lists import LISTS

EDITS = 60
BARE = """<script>
const code = `const {loadPyodide} = await import("${location.href}pyodide/pyodide.mjs");
postMessage((await loadPyodide()).runPython("1"))`;
const url = URL.createObjectURL(new Blob([code], {type: "text/javascript"}));
new Worker(url, {type: "module"}).onmessage = () => (document.title = "ready");
</script>"""
# From a click until its answer is on the page, and until it had come. Then the previews come.
EDIT = """async (page, selector) => {
  const pause = (time) => new Promise((done) => setTimeout(done, time));
  const host = window.musterHost ?? window;
  const plain = host.fetch;
  let answered = 0;
  host.fetch = async (...given) => {
    const response = await plain(...given);
    answered ||= given[1]?.method === "POST" && performance.now() - start;
    return response;
  };
  const start = performance.now();
  page.querySelector(selector).click();
  await new Promise((done) => {
    const look = () => page.ariaBusy === "false" && done();
    new MutationObserver(look).observe(page, {attributeFilter: ["aria-busy"]});
  });
  const taken = performance.now() - start;
  while (page.querySelector("[data-awaited]")) await pause(20);
  await pause(300);
  host.fetch = plain;
  return [taken, answered];
}"""
IN_THE_FRAME = "document.querySelector('#pages iframe')?.contentDocument"
AT_HOME = f"{IN_THE_FRAME}?.getElementById('home')"
READY = f"{IN_THE_FRAME}?.body?.ariaBusy === 'false'"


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
        list_page = tab.top.url
        starts = {
            "A later start, to the home page": (host.url, AT_HOME),
            "… to 30 soldiers, ready to edit": (list_page, READY),
            "… until the player's lists show": (host.url, "document.querySelector('#lists li')"),
            "A force, ready to play": (tab.play().url, "document.querySelector('.unit')"),
        }
        _starts(tab, starts)
        _edits(tab, "30 soldiers", "company.yaml", "[data-key=attachments][value=foregrip]", [])
        if DATA.is_dir():
            _edits_to_a_community_list(tab)
    host.stop()


def _starts(tab: Tab, ours: dict[str, tuple[str, str]]) -> None:
    """Each is an address, and what its page must come to."""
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

    starts = {"bare": (tab.url.replace("site", "bare"), "document.title === 'ready'"), **ours}
    until(*starts["bare"])
    rounds = [{work: until(*how) for work, how in starts.items()} for _ in range(ROUNDS)]
    medians = {work: statistics.median(each[work] for each in rounds) for work in starts}
    pyodide = medians.pop("bare")
    for work, taken in medians.items():
        ratio = f"{taken / pyodide:.2f}× the time"
        row(work, f"{taken:.2f} s", f"bare Pyodide: {pyodide:.2f} s", ratio)


def _edits_to_a_community_list(tab: Tab) -> None:
    data, faction = DATA / "wh40k-10e.zip", "Imperium - Adeptus Astartes - Space Marines"
    heading = f"game: Warhammer 40,000 10th Edition\nfaction: {faction}\nlimit: 2000\nunits:\n"
    Path("lists/marines.yaml").write_text(heading + LISTS["wh40k-10e", faction])
    tab.open(tab.url).home().drop(data, "lists/marines.yaml")
    work = "2,000 points of Space Marines"
    _starts(tab, {f"A later start, to {work}": (f"{tab.url}#/lists/marines.yaml", READY)})
    _edits(tab, work, "marines.yaml?at=2", "[role=checkbox]", ["--catalogs", str(data)])


def _edits(tab: Tab, work: str, route: str, control: str, flags: list[str]) -> None:
    with serving(MUSTER, "lists", "--app-url", tab.url, *flags) as url:
        native = tab.context.new_page()
        native.goto(f"{url}lists/{route}")
        tab.open(f"{tab.url}#/lists/{route}")("#workbench").wait_for()
        sides: list[Callable[[], list[float]]] = [
            lambda: tab("body").evaluate(EDIT, control),
            lambda: native.locator("body").evaluate(EDIT, control),
        ]
        times = [[side() for side in sides] for _ in range(EDITS)]
        native.close()
    for part, label in enumerate((f"An edit, {work}", "… its answer alone")):
        ours, theirs = (statistics.median(each[side][part] for each in times) for side in (0, 1))
        ratio = f"{ours / theirs:.2f}× the time"
        row(label, f"{ours:.0f} ms", f"`muster serve`: {theirs:.0f} ms", ratio)
