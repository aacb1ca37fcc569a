"""The links that release 1.0 printed, and the templates that players wrote for it."""

import re
from pathlib import Path

import pytest
import zxingcpp

from tests.support import rasters, text_of

HERE = Path(__file__).parent
BASE = "https://club.example/lists"
LISTS = ["patrol.yaml", "mistakes.yaml", "harbour.ros"]


def test_printed_links_open_their_page_and_their_unit(muster):
    links = (HERE / "links.txt").read_text().split()
    muster("publish", *LISTS, "-o", "site", "--base-url", BASE, "--catalogs", "games", "--force")
    for link in links:
        page, _, unit = link.partition("#")
        assert not unit or f'id="{unit}"' in Path("site", page).read_text("utf-8")
    printed = {
        code.text
        for pdf in Path("site").glob("*.pdf")
        for picture in rasters(pdf.read_bytes())
        for code in zxingcpp.read_barcodes(picture)
    }
    assert {f"{BASE}/{link}" for link in links} <= printed


@pytest.mark.parametrize("name", LISTS)
def test_a_template_has_its_blocks_and_variables(muster, name):
    flags = ["--templates", "look", "--catalogs", "games", "--base-url", BASE, "--force"]
    muster("sheet", name, "-o", "sheet.html", *flags)
    page = Path("sheet.html").read_text("utf-8")
    then = (HERE / "look" / f"{Path(name).stem}.txt").read_text("utf-8").splitlines()
    assert [line.rstrip() for line in re.findall("^@ .*", page, re.MULTILINE)] == then
    assert re.search(r'h1::after { content: " a4 #\w+ True True \w', page)


@pytest.mark.parametrize(
    ("name", "unit"), [("patrol.yaml", "Old Crow"), ("harbour.ros", "Dockers")]
)
def test_a_whole_copy_of_the_released_templates_still_prints(muster, name, unit):
    muster("sheet", name, "-o", "sheet.pdf", "--templates", "copied", "--catalogs", "games")
    assert unit in text_of(Path("sheet.pdf").read_bytes())
