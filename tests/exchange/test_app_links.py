"""Links to the app, from the command line and back to it."""

import json
from pathlib import Path
from urllib.parse import quote

import pytest

from builder.desktop.codes import qr
from builder.exchange import list_code
from builder.model import input_bounds
from tests.phone.table import codes_on
from tests.support import EXAMPLES, job, poor_photo, rasters, save, soldiers, text_of

APP = "https://harbour-club.github.io/muster/"
SQUAD = "name: Squad\ngame: tiny-wars\nlimit: 6\nunits: [Scout, Tank]\n"


def link_of(text):
    return list_code.link_to(job(text, app_url=APP).parcel, APP)


def test_the_sheet_carries_the_list_and_a_card_names_its_force_and_unit(muster):
    assert (
        muster("build", save(SQUAD), "--app-url", f"{APP}index.html#/lists/a.yaml").exit_code == 0
    )
    (sheet,), force = codes_on("output/list-sheet.pdf"), job(SQUAD).force
    assert sheet.startswith(f"{APP}#MUSTER:1:1/1:")
    assert list_code.decode([sheet], "").stamp.link == force.link
    assert codes_on("output/list-cards.pdf") == [
        f"{APP}#{force.link}/{unit.link}" for unit in force.units
    ]
    assert APP in text_of(Path("output/list-sheet.pdf").read_bytes()).replace("\x02", "-")


@pytest.mark.parametrize(
    ("in_the_file", "flag", "starts"),
    [("base-url", "--app-url", f"{APP}#"), ("app-url", "--base-url", APP)],
)
def test_a_flag_wins_over_the_file_s_other_address(muster, in_the_file, flag, starts):
    muster("cards", save(f"{SQUAD}print:\n  {in_the_file}: https://old.example\n"), flag, APP)
    code = codes_on("output/list-cards.pdf")[0]
    assert code.startswith(starts)
    assert (".html#" in code) == (flag == "--base-url")


@pytest.mark.parametrize("address", ["https://a.b/", APP, f"https://{'é' * 60}.example/"])
@pytest.mark.parametrize("entries", [20, 33, 90])
def test_no_code_is_larger_for_its_address(address, entries):
    parts = list_code.encode(job(soldiers(entries), app_url=address).parcel, address)
    assert max(qr(part).side for part in parts) <= 97 + 2 * 4
    assert list_code.decode(reversed(parts), "").text.count("weapon") == entries


def test_a_list_too_big_for_codes_says_what_to_do_and_still_has_a_link(muster):
    text = soldiers(1200)
    page = job(text, app_url=APP).sheet.page()
    assert "This list is too big for a code" in page
    assert muster("import", link_of(text), "-o", "again.yaml").exit_code == 0


def test_a_roster_s_sheet_says_that_it_is_not_in_its_code(muster):
    muster("sheet", EXAMPLES / "rosters/brinewatch.json", "--app-url", APP, "-o", "sheet.html")
    assert "A roster cannot travel in a code" in Path("sheet.html").read_text("utf-8")


@pytest.mark.parametrize(
    "as_sent",
    [
        str,
        lambda link: f"{APP}#{quote(link.partition('#')[2], safe='')}",
        lambda link: link.replace("#", "?fbclid=1#"),
        str.lower,
        lambda link: f" <{link}>",
    ],
)
def test_import_and_check_read_a_link(muster, as_sent):
    link = as_sent(link_of(SQUAD))
    assert "6 of 6 credits" in muster("check", link).output
    assert "6 of 6 credits" in muster("import", link, "-o", "again.yaml").output
    message = save(f"Here is mine: {link[:90]}\n{link[90:]}\nSee you at 7", "message.txt")
    assert muster("check", message, "--limit", 5).exit_code == 1
    assert muster("import", message, "-o", "third.yaml").exit_code == 0


def test_the_parts_of_a_link_are_checked_as_one_list(muster):
    parts = list_code.encode(job(soldiers(60), app_url=APP).parcel, APP)
    reports = json.loads(muster("check", *parts, link_of(SQUAD), save(SQUAD), "--json").stdout)
    assert [len(report["units"]) for report in reports] == [2, 60, 2]
    assert "Part 1 of" in muster("check", *parts[1:]).output


@pytest.mark.parametrize("command", ["check", "import"])
def test_a_link_with_no_list_in_it_says_so(muster, command):
    result = muster(command, f"{APP}#abcdef/ghijkl")
    assert result.exit_code == 2
    assert "Use the code on the sheet" in result.output


def test_a_link_past_its_bound_is_not_made(monkeypatch):
    monkeypatch.setattr(input_bounds, "LINK_LENGTH", 100)
    assert link_of(SQUAD) == ""


def test_a_link_is_read_from_a_poor_photo(muster):
    page = rasters(job(soldiers(25), app_url=APP).sheet_pdf(), 300)[-1]
    assert muster("import", save(poor_photo(page), "photo.jpg"), "-o", "again.yaml").exit_code == 0
    assert Path("again.yaml").read_text("utf-8").count("weapon") == 25
