"""All that `muster serve` does, with Python in the browser, and with the same results."""

import gzip
import io
import re
from pathlib import Path

import openpyxl
import pypdf
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.app.stand_in import REPO, zip_of
from tests.browser.comparing import compare_with_native
from tests.browser.devices import PHONE
from tests.phone.table import codes_on
from tests.rules.bsdata.invented import DOCKERS, SYSTEM, catalogue, model
from tests.support import EXAMPLES, GAMES, as_file, job, pages_of, rasters, save, soldiers, text_of

pytestmark = pytest.mark.app
SAMPLES = [
    *(EXAMPLES / "lists" / f"{game}.yaml" for game in GAMES),
    EXAMPLES / "rosters" / "brinewatch.json",
]


def test_a_list_is_built_filled_and_undone_by_one_python(tab, host):
    tab.start()
    expect(tab(".budget")).to_contain_text("13 of 13 credits")
    tab.click(".tree a:has-text('Tank')", "[data-edit=remove]")
    expect(tab(".budget")).to_contain_text("9 of 13 credits")
    expect(tab("#odds")).to_contain_text("Chance to hit")
    tab.click("#find-ways", "#ways button")
    expect(tab(".budget")).to_contain_text("13 of 13 credits")
    tab.click("#undo")
    expect(tab(".budget")).to_contain_text("9 of 13 credits")
    tab.home()
    expect(tab("#lists")).to_contain_text("9 of 13 credits")
    tab.top.go_back()
    expect(tab("#redo")).to_have_attribute("aria-disabled", "false")
    tab.top.go_forward()
    tab.settled().click("#lists button:has-text('Delete')", "#deleted button")
    expect(tab.titles()).to_have_text(["Starter Squad"])
    assert len(tab.pythons) == 1
    assert all(path.startswith("/site/") for path in host.asked)


def test_reports_and_cards_are_those_of_the_command_line(tab, muster):
    faulty = save("game: tiny-wars\nlimit: 3\nunits: [Tank, Tnak]", "faulty.yaml")
    tab.drop(*SAMPLES, faulty)
    flags = ("--catalogs", EXAMPLES / "catalogs")
    for path in (*SAMPLES, faulty):
        compare_with_native(tab, muster, path, *flags)


def test_the_sheet_goes_to_the_browser_s_print_and_comes_back_as_a_list(tab, devices, host):
    sheet = tab.start().click("#open-print").sheet()
    tab.wait_until(lambda: sheet.evaluate("window.printed"))
    pdf = sheet.pdf(prefer_css_page_size=True)
    (page,) = pages_of(save(pdf, "saved.pdf").read_bytes())
    assert "Starter Squad" in page
    assert "actual size" not in page
    assert re.search(r"catalog 1 · list \w{6}", page)
    (code,) = codes_on("saved.pdf")
    assert code.startswith(f"{host.url}#MUSTER:1:1/1:")
    tab.top.click("#to-the-list")
    expect(tab("#workbench")).to_be_visible()
    other = devices.new().home().drop("saved.pdf")
    expect(other(".budget")).to_contain_text("13 of 13 credits")


def test_files_of_every_kind_are_read(tab):
    sheet = job(soldiers(3)).sheet_pdf()
    book = openpyxl.Workbook()
    for row in (["Type", "Count"], ["Tank", 2]):
        book.active.append(row)
    book.save("armour.xlsx")
    tab.drop(
        save(as_file(rasters(sheet)[-1].rotate(5), "JPEG"), "photo.jpg"),
        save(sheet, "sheet.pdf"),
        save(zip_of(SYSTEM, DOCKERS), "wars.zip"),
        save(b"\xff\xd8\xff no picture", "torn.jpg"),
        "armour.xlsx",
    )
    tab.press("#receipts button:has-text('Tiny Wars')")
    expect(tab.titles()).to_have_count(3)
    expect(tab("#receipts")).to_contain_text("Added Harbour Wars")
    expect(tab("#receipts")).to_contain_text("This browser cannot read that picture.")
    expect(tab("#lists")).to_contain_text("8 credits")


def test_a_club_s_own_game_comes_with_its_app(tab):
    expect(tab.start("emberwild")("#verdict")).to_have_text("legal")


def test_a_drop_past_the_bound_is_refused(tab):
    tab.drop(save(bytes(51 * 2**20), "huge.pdf"))
    expect(tab("#receipts")).to_contain_text("over Muster's limit of 50 MB")


def test_a_photo_is_printed_upright_and_a_name_in_any_script(tab):
    exif = Image.Exif()
    exif[0x0112] = 6  # it was taken on its side
    save(as_file(Image.new("RGB", (3000, 2000), "#c02020"), "JPEG", exif=exif), "mini.jpg")
    name = "红灯 働く 전차 🐉"
    tab.drop(save(f"game: tiny-wars\nunits: [{{type: Tank, name: {name}}}]"))
    tab("#details input[type=file]").set_input_files("mini.jpg")
    expect(tab("#cards image")).to_be_visible()
    tab.click("#open-print")
    _, pdf = tab.saved("#print-cards")
    assert name.replace(" ", "") in text_of(pdf).replace(" ", "")
    expect(tab("#rehearsal")).not_to_contain_text("No font")
    (picture,) = pypdf.PdfReader(io.BytesIO(pdf)).pages[0].images
    assert picture.image.size == (600, 900)
    assert picture.image.getpixel((300, 450)) == pytest.approx((192, 32, 32), abs=4)


def test_a_game_is_fetched_when_asked_and_by_faction(devices):
    github = devices.github
    rivals = catalogue("Smugglers", model("Runner", cost=7))
    github.push(SYSTEM, DOCKERS, rivals)
    tab = devices.new(**PHONE).home()
    tab("#source").fill(REPO)
    assert not github.asked
    tab.click("#add-source", ".factions button:has-text('Smugglers')")
    expect(tab("#game-harbour-wars select")).to_have_value("Smugglers")
    assert sorted(github.sent_whole) == ["Harbour Wars.gst", "Smugglers.cat"]
    tab.click("#game-harbour-wars button:has-text('More factions')", ".factions button")
    expect(tab("#game-harbour-wars option")).to_have_count(3)
    tab("#game-harbour-wars select").select_option("Smugglers")
    tab.click("#game-harbour-wars [value=empty]", "#open-picker", "#picker [data-edit=add]")
    expect(tab(".budget")).to_contain_text("7 pts")


def test_the_first_screen_is_small_and_the_rest_comes_when_it_is_idle(devices, host):
    tab = devices.new(service_workers="block")
    tab.top.goto(host.url)
    expect(tab.top.locator("#doing")).to_have_text(re.compile("Getting Muster ready|Starting"))
    expect(tab("#home")).to_be_visible()
    files = [Path(f".{path}") for path in set(host.asked) if path.startswith("/site/files/")]
    assert [file.name for file in files if file.suffix == ".pack"] == ["start.pack"]
    assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) < 10_000_000


def test_it_can_be_installed(devices):
    tab = devices.with_profile("profile").home()
    session = tab.context.new_cdp_session(tab.top)
    tab.wait_until(lambda: not session.send("Page.getInstallabilityErrors")["installabilityErrors"])
    assert not session.send("Page.getAppManifest")["errors"]


def test_it_works_on_a_host_with_no_https(devices, host):
    tab = devices.with_profile("profile", "--host-resolver-rules=MAP club.test 127.0.0.1")
    tab.url = host.url.replace("127.0.0.1", "club.test")
    tab.context.route(f"{tab.url}**", lambda route: route.continue_())
    assert "Infantry" in text_of(tab.home().start().click("#open-print").saved("#print-cards")[1])
    assert not tab.top.evaluate("isSecureContext")
    tab.top.keyboard.press("Escape")
    expect(tab.play().locator("#offline")).to_contain_text("cannot be saved")


def test_a_download_that_is_cancelled_or_fails_changes_nothing(tab, devices):
    devices.github.push(SYSTEM, DOCKERS)
    held = []
    tab.context.route("https://raw.githubusercontent.com/**", lambda route: held.append(route))
    tab("#source").fill(REPO)
    tab.press("#add-source")
    tab.wait_until(lambda: held)
    tab.click("#download-close", "#add-source").wait_until(lambda: held[1:])
    held[1].abort()
    expect(tab("#download-said")).to_contain_text("could not reach raw.githubusercontent.com")
    tab.top.reload()
    expect(tab(".games form").first).to_be_visible()
    expect(tab("#game-harbour-wars")).to_have_count(0)
