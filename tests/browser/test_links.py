"""Links and printed codes, on a phone that has never seen the list."""

from pathlib import Path

import pytest
from PIL import ImageOps
from playwright.sync_api import expect

from builder.exchange import list_code
from builder.exchange.parcel import Parcel, Stamp
from tests.browser.devices import PHONE
from tests.phone.table import codes_on, titles
from tests.rules.bsdata.invented import DOCKERS, SYSTEM, catalogue, changed, model
from tests.support import as_file, rasters, save, soldiers

pytestmark = pytest.mark.app
SQUAD = "name: Squad\nplayer: Ada\ngame: tiny-wars\nunits: [Scout, Tank]\n"


def link_for(text, host):
    return list_code.link_to(Parcel(text, Stamp(stem="theirs")), host.url)


def printed(muster, host, text):
    """The codes on the sheet, and those on the cards."""
    assert muster("build", save(text), "--app-url", host.url).exit_code == 0
    return codes_on("output/list-sheet.pdf"), codes_on("output/list-cards.pdf")


def test_a_shared_link_opens_ready_to_play_and_can_be_kept(tab, devices, host):
    link = tab.start().link()
    phone = devices.new(**PHONE).open(link)
    page = phone.playing()
    expect(titles(page)).to_have_text(["2× Infantry", "Scout", "Tank", "APC"])
    assert not any("MUSTER" in path for path in host.asked)
    page.click("#next")
    page.click("footer >> text=All forces")
    expect(phone("#visitors")).to_contain_text("Starter Squad")
    expect(phone.titles()).to_have_count(0)
    phone.open(link).playing().click("#keep")
    expect(phone("#workbench")).to_be_visible()
    phone.settled().click("[aria-label='Add Titan']")
    expect(phone.play().locator("#round")).to_have_text("2")
    expect(titles(page)).to_have_count(5)
    expect(phone.home().titles()).to_have_text(["Starter Squad"])


def test_a_card_asks_for_its_sheet_and_then_needs_no_python(devices, host, muster):
    (sheet,), (scout, tank) = printed(muster, host, SQUAD)
    phone = devices.new(**PHONE).open(tank)
    expect(phone.top.locator("#not-met")).to_be_visible()
    assert not phone.pythons
    expect(phone.open(sheet).playing().locator(".found h2")).to_have_text("Tank")
    phone.top.locator(".found .boxes input").first.check()
    expect(phone.top.locator("#offline")).to_contain_text("Saved on this phone")
    host.stop()
    later = phone.another()
    expect(later.open(scout).playing().locator(".found h2")).to_have_text("Scout")
    expect(later.open(tank).playing().locator(".found .boxes input").first).to_be_checked()
    expect(later.open(sheet).playing().locator("h1")).to_have_text("Squad")
    later.top.reload()
    later.playing()
    assert not later.pythons


def test_a_later_edition_keeps_the_ticks_and_never_replaces_the_player_s_own(devices, host):
    phone = devices.new(**PHONE)
    phone.open(link_for(SQUAD, host)).playing().click("#next")
    page = phone.open(link_for(SQUAD.replace("Tank", "Tank, APC"), host)).playing()
    expect(titles(page)).to_have_count(3)
    expect(page.locator("#round")).to_have_text("2")
    page.click("#keep")
    expect(phone("#workbench")).to_be_visible()
    page = phone.open(link_for(SQUAD.replace("Scout, ", ""), host)).playing()
    expect(titles(page)).to_have_count(1)
    expect(page.locator("#odds-tab")).to_be_visible()
    page.click("#odds-tab")
    expect(page.locator("#the-odds")).to_contain_text("APC")
    phone.home()
    expect(phone("#lists")).to_contain_text("9 credits")
    expect(phone("#visitors")).to_contain_text("4 credits")


def test_a_big_list_is_scanned_part_by_part_in_any_order(devices, host, muster):
    parts, _ = printed(muster, host, soldiers(60))
    assert len(parts) > 1
    phone = devices.new(**PHONE)
    for number, part in enumerate(reversed(parts[1:]), 1):
        expect(phone.another().open(part)("h1")).to_have_text(
            f"{number} of {len(parts)} codes scanned"
        )
    expect(titles(phone.open(parts[0]).playing())).to_have_count(60)


def test_the_camera_reads_a_sheet(devices, host, muster):
    muster("sheet", save(SQUAD))  # with no link in its code
    page = rasters(Path("output/list-sheet.pdf").read_bytes(), 150)[0]
    page = ImageOps.pad(page.crop(ImageOps.invert(page.convert("L")).getbbox()), (1920, 1080))
    save(as_file(page, "JPEG") * 2, "camera.mjpeg")
    camera = f"--use-file-for-fake-video-capture={Path('camera.mjpeg').resolve()}"
    flags = ("--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream", camera)
    phone = devices.with_profile("profile", *flags).home()
    phone.press("[data-app=scan]")
    expect(titles(phone.playing())).to_have_text(["Scout", "Tank"])


def test_with_no_camera_a_photo_will_do(tab, muster):
    muster("sheet", save(SQUAD))
    save(as_file(rasters(Path("output/list-sheet.pdf").read_bytes())[0]), "photo.png")
    tab.press("[data-app=scan]")
    expect(tab.top.locator("#scanned")).to_contain_text("You can use a photo instead.")
    tab.top.set_input_files("#photo", "photo.png")
    expect(titles(tab.playing())).to_have_text(["Scout", "Tank"])


def test_a_link_names_a_missing_game_and_fetches_it_only_when_asked(devices, host):
    github, rivals = devices.github, catalogue("Port - Smugglers", model("Runner", cost=7))
    system = changed(SYSTEM, hw={"name": "Gaslands"})
    github.push(system, DOCKERS, rivals, repo="BSData/gaslands")
    text = "name: Night Run\ngame: Gaslands\nfaction: Port - Smugglers\nunits: [Runner]\n"
    phone = devices.new(**PHONE).open(link_for(text, host))
    expect(phone("main")).to_contain_text("This force is for Gaslands, with Port - Smugglers.")
    assert not github.asked
    phone.press("#fetch button")
    expect(titles(phone.playing())).to_have_text(["Runner"])
    assert sorted(github.sent_whole) == ["Gaslands.gst", "Port - Smugglers.cat"]


def test_a_stranger_s_link_or_address_does_no_harm(tab, devices, host):
    saved = []
    tab.top.on("download", saved.append)
    markup = "<img src=//example.invalid/x onerror=alert(1)>"
    for address, said in {
        link_for(SQUAD, host)[:-30]: "is damaged",
        f"{host.url}#MUSTER:1:1/1:00000000:{'A' * 70_000}:0000": "limit of 60,000 characters",
        link_for("#" * 2_000_000, host): "unpacks to over 1 MB",
        link_for(f"game: '{markup}'", host): f"This force is for {markup}.",
        f"{host.url}#/backup.zip": "Your lists",
        f"{host.url}#/lists/..%2F..%2Fapp%2Fmodules.json": "not found",
    }.items():
        tab.top.goto(address)
        expect(tab("main")).to_contain_text(said)
    tab.top.goto(link_for(f"name: '{markup}'\ngame: tiny-wars\nunits: [Tank]", host))
    expect(tab.playing().locator("h1")).to_have_text(markup)
    assert not saved
    assert not devices.github.asked


def test_a_force_that_was_edited_since_opens_at_once_and_then_catches_up(tab):
    address = tab.start().play().url
    tab.top.locator(".fold").first.click()
    tab.top.go_back()
    expect(tab("#workbench")).to_be_visible()
    tab.settled().click("[aria-label='Add Titan']")
    page = tab.open(address).playing()
    expect(titles(page)).to_have_count(4)
    expect(titles(page)).to_have_count(5)
