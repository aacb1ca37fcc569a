"""Lists, history and ticks outlast whatever a browser and an update do."""

import gzip
import os
import pickle
import shutil
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from app_site.__main__ import write_site
from app_site.site_files import site_of
from tests.support import EXAMPLES, save, text_of

pytestmark = pytest.mark.app
ADD_SCOUT = "[aria-label='Add Scout']"
NAME = "#details input[data-key=name]"


def test_all_is_there_after_the_browser_is_closed_and_with_no_signal(devices, host):
    tab = devices.with_profile("profile").home().start().click(ADD_SCOUT)
    tab.play().click("#next")
    tab.wait_until_all_is_kept()
    tab.context.close()
    host.stop()
    tab = devices.with_profile("profile")
    tab.top.goto(host.url)
    expect(tab.top.locator("#start #lists")).to_contain_text("Starter Squad")
    expect(tab("#lists")).to_contain_text("15 of 13 credits")
    tab.settled().click("#lists .about", "#undo", "#open-print")
    assert "Infantry" in text_of(tab.saved("#print-cards")[1])
    expect(tab.sheet().locator("#paper h1")).to_have_text("Starter Squad")
    tab.top.go_back()
    expect(tab("#workbench")).to_be_visible()
    expect(tab.settled().play().locator("#round")).to_have_text("2")
    tab.home().drop(EXAMPLES / "force.csv")
    tab.press("#receipts button:has-text('Modern')")
    expect(tab("#workbench")).to_be_visible()


def test_a_list_that_was_never_played_opens_from_the_start_screen_without_python(tab, host):
    tab.start().wait_until_drawn(1)
    later = tab.another()
    later.context.route("**/python-worker.js", lambda route: None)
    later.top.goto(host.url, wait_until="commit")
    later.top.click("#start #lists >> text=Play")
    expect(later.playing().locator("h1")).to_have_text("Starter Squad")


def test_two_tabs_edit_one_list_at_once(tab):
    tab.start()
    other = tab.another().open(tab.top.url)
    expect(other("#workbench")).to_be_visible()
    burst = "(button) => { for (let times = 0; times < 5; times++) button.click() }"
    tab(ADD_SCOUT).evaluate(burst)
    other("[aria-label='Add Tank']").evaluate(burst)
    for each in (tab, other):
        expect(each(".budget")).to_contain_text("43 of 13 credits")  # 13 + 5 × 2 + 5 × 4
    other.home().click("#lists button:has-text('Delete')")
    expect(tab("#trouble")).to_contain_text("This list is not here.")


def test_typing_outlasts_a_reload_and_a_closed_tab(tab):
    tab.start()
    tab(NAME).fill("Reloaded")
    tab.top.reload()
    expect(tab(".tree")).to_contain_text("Reloaded")
    address = tab.settled().top.url
    tab(NAME).fill("Closed")
    tab.top.close(run_before_unload=True)
    expect(tab.another().open(address)(".tree")).to_contain_text("Closed")


def test_a_backup_restores_in_another_browser_and_opens_on_the_desktop(tab, devices, muster):
    expect(tab("#safekeeping")).to_contain_text("Your lists live in this browser")
    tab.start().click("[aria-label='Add Scout']", "#undo").home()
    name, backup = tab.saved("#safekeeping a")
    other = devices.new().home().drop(save(backup, name))
    expect(other("#receipts")).to_contain_text("Restored 1 list")
    other.top.keyboard.press("Escape")
    other.click("#lists .about", "#redo")
    expect(other(".budget")).to_contain_text("15 of 13 credits")
    zipfile.ZipFile(name).extractall("unpacked")
    assert "1 list in 1 file: 1 legal" in muster("check", "unpacked").output


def test_persistent_storage_is_asked_for_once_there_is_a_list(devices):
    tab = devices.new()
    tab.context.add_init_script("navigator.storage.persist = async () => true")
    expect(tab.home()(".unless-persistent")).to_be_visible()
    expect(tab.start().home()(".if-persistent")).to_be_visible()


def test_a_full_storage_is_said_at_once_and_the_change_waits(devices, host):
    tab = devices.with_profile("profile").home().start()
    session, origin = tab.context.new_cdp_session(tab.top), host.url.removesuffix("/site/")
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    # A browser looks at its quota only now and then.
    big = save(
        b"game: tiny-wars\nunits: [Tank]\n#" + os.urandom(400_000).hex().encode(), "big.yaml"
    )
    for _ in range(80):
        if tab.click(ADD_SCOUT)("#unsaved .notice").count():
            break
        tab.top.wait_for_timeout(500)
    expect(tab.top.locator("#not-stored")).to_contain_text("storage is full")
    expect(tab("#unsaved")).to_contain_text("Not saved: Add Scout")
    before = tab(".budget span").first.inner_text()
    assert tab.home().saved("#safekeeping a")[1]
    expect(tab.drop(big)("#receipts")).to_contain_text("storage is full")
    tab.top.keyboard.press("Escape")
    expect(tab("#lists li")).to_have_count(1)
    expect(tab("#lists")).to_contain_text(before.strip())
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    tab.click("#unsaved [value=retry]")
    expect(tab("#lists")).to_contain_text(f"{int(before.split()[0]) + 2} of 13 credits")


def test_a_refused_storage_is_said_at_once(devices, host):
    tab = devices.new()
    tab.context.add_init_script(
        "indexedDB.open = () => { throw new DOMException('', 'SecurityError') }"
    )
    expect(tab.open(host.url).top.locator("#failed")).to_contain_text("refuses Muster any storage")


@pytest.mark.parametrize(
    ("lost", "why"),
    [
        ("start.pack", "start.pack could not be fetched (HTTP status 404)"),
        ("pyodide.asm.wasm", "pyodide.asm.wasm could not be fetched"),
        ("disk.js", "Its scripts could not be fetched"),
        ("main.js", "Its scripts could not be fetched"),
    ],
)
def test_a_failed_start_says_why(devices, host, built, lost, why):
    Path("site").unlink()
    shutil.copytree(
        built / "app", "site", ignore=shutil.ignore_patterns(lost), copy_function=os.link
    )
    tab = devices.new().open(host.url)
    expect(tab.top.locator("#failed")).to_be_visible()
    expect(tab.top.locator("#why")).to_contain_text(why)
    Path("site").rename("broken")
    Path("site").symlink_to(built / "app")
    tab.top.click("text=Try again")
    expect(tab("#home")).to_be_visible()
    devices.faults.clear()


def test_an_update_leaves_an_open_tab_whole_and_is_used_from_the_next(tab, host, built):
    def version(of):
        return of.top.evaluate("JSON.parse(document.getElementById('site').textContent).version")

    tab.start().wait_until_all_is_kept()
    packs = pickle.loads((built / "packs.pickle").read_bytes())
    changed = {n: gzip.compress(gzip.decompress(packs[n]), 1) for n in ("start", "printing")}
    Path("site").unlink()
    write_site(site_of(packs | changed), Path("site"))
    tab(NAME).press_sequentially("Old ")
    host.asked.clear()
    tab.top.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(tab.top.locator("#newer")).to_be_visible()
    fetched = {Path(path).name for path in host.asked}
    assert fetched == {"sw.js", "start.pack", "printing.pack"}
    tab.top.keyboard.type("Guard")
    expect(tab(".tree")).to_contain_text("Old Guard")
    host.stop()
    newer = tab.another().home()
    assert version(newer) != version(tab)
    newer.top.wait_for_timeout(4000)  # in which it would clear away the old files
    assert "Old Guard" in text_of(tab.click("#open-print").saved("#print-cards")[1])
    assert len(tab.pythons) == 1
    newer.click("#lists .about", "#open-print")
    assert "Old Guard" in text_of(newer.saved("#print-cards")[1])
