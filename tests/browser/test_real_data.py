"""The app with other people's rosters and games, where those are at hand."""

import pytest
from playwright.sync_api import expect

from tests.browser.comparing import compare_with_native
from tests.browser.devices import PHONE
from tests.proof.big_lists import LISTS
from tests.proof.real_data import DATA, ROSTERS, files_in, two_thousand_points
from tests.support import pages_of, poor_photo, rasters, save

pytestmark = [
    pytest.mark.app,
    pytest.mark.skipif(not (DATA.is_dir() and ROSTERS.is_dir()), reason="No real data is named"),
]


def test_every_roster_is_reported_as_on_the_command_line(tab, muster):
    rosters = sorted(p for p in ROSTERS.iterdir() if p.suffix in (".ros", ".rosz", ".json"))
    tab("#files").set_input_files(rosters)
    expect(tab("#receipts .added")).to_have_count(len(rosters), timeout=240_000)
    for number, path in enumerate(rosters):
        compare_with_native(tab, muster, path, cards=number % 10 == 0)


@pytest.mark.parametrize(("game", "faction"), list(LISTS)[1:])
def test_two_thousand_points_go_from_a_poor_photo_to_a_new_phone(
    tab, devices, muster, game, faction
):
    data, path = DATA / "now" / f"{game}.zip", two_thousand_points(game, faction)
    tab.drop(data, path)
    compare_with_native(tab, muster, path, "--catalogs", data)
    total = tab(".budget span").first.inner_text().strip()
    pdf = tab.sheet().pdf(prefer_css_page_size=True)
    (page,) = (number for number, text in enumerate(pages_of(pdf)) if "Open on a phone" in text)
    devices.github.push_files(files_in(game), f"BSData/{game}")
    phone = devices.new(**PHONE).home()
    phone.press("[data-app=scan]")
    phone.top.set_input_files("#photo", save(poor_photo(rasters(pdf, 300)[page]), "photo.jpg"))
    phone.press("#fetch button")
    expect(phone.playing().locator(".spent")).to_have_text(total)
    assert 0 < len(devices.github.sent_whole) < len(files_in(game)) / 3
