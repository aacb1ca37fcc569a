"""An organiser's evening in the app."""

import io
import re
import zipfile

import pytest
from playwright.sync_api import expect

from tests.app.stand_in import zip_of
from tests.app.test_club_night import squad
from tests.rules.bsdata.invented import DOCKERS, SYSTEM
from tests.support import pages_of, save

pytestmark = pytest.mark.app


def test_a_night_is_checked_printed_published_and_kept(tab, muster):
    muster("cards", save(squad("Bo", "[Scout]")), "-o", "bo.pdf")
    tab("#event-game").select_option("tiny-wars")
    tab("#event-limit").fill("10")
    tab.click("text=Make an event")
    tab("#term-players").fill("Ann\nBo\nCy\nDee")
    tab.click("text=Save the terms")
    entries = [save(squad("Ann"), "ann.yaml"), "bo.pdf", save(squad("Cy", "[2x Titan]"), "cy.yaml")]
    tab("#files").set_input_files(entries)
    verdicts = ["legal", "legal", "not legal", "not entered"]
    expect(tab(".entrants .verdict")).to_have_text(verdicts)
    tab.top.reload()
    expect(tab(".entrants .verdict")).to_have_text(verdicts)

    (cards,) = pages_of(tab.settled().saved("text=All cards")[1])
    assert re.findall(r"(\w+) · \w+ Squad", cards) == ["Ann", "Ann", "Bo"]
    site = zipfile.ZipFile(io.BytesIO(tab.saved("button:text-is('Publish')")[1]))
    assert re.findall(rb"\w+ Squad", site.read("index.html")) == [b"Anns Squad", b"Bos Squad"]

    tab.press("text=All sheets")
    expect(tab.top.locator("#paper h1")).to_have_text(["Anns Squad", "Bos Squad"])
    bands = "(all) => new Set(all.map((each) => getComputedStyle(each).backgroundColor)).size"
    assert tab.top.locator("#paper header").evaluate_all(bands) == 2
    assert len(pages_of(tab.top.pdf())) == 2
    tab.top.click("text=← The event")
    tab.settled().click("text=Cys Squad")
    expect(tab(".findings")).to_contain_text("6 over its limit")


def test_a_community_game_s_night_is_printed_and_published(tab):
    tab.drop(save(zip_of(SYSTEM, DOCKERS), "harbour.zip"))
    tab.top.reload()
    ann = "game: Harbour Wars\nname: Dawn Raid\nplayer: Ann\nfaction: Dockers\nunits:\n"
    ann += "  - {type: Guild, with: [Salt]}\n  - {type: Foreman, with: [Boss Hat]}\n  - Gang\n"
    bo = "Night Shift (70 points)\n\nDockers\nSalt\n\n"
    bo += "Foreman (40 points)\n• Boss Hat\n\nGang (30 points)\n"
    event = save("name: Cup\ngame: Harbour Wars\nlimit: 100\nplayers: [Ann, Bo]", "cup.yaml")
    tab.settled()("#files").set_input_files([event, save(ann, "ann.yaml"), save(bo, "bo.txt")])
    expect(tab(".entrants .verdict")).to_have_text(["legal", "legal"])

    cards = " ".join(pages_of(tab.settled().saved("text=All cards")[1]))
    # Each has two units and an army card.
    assert (cards.count("Ann · Dawn Raid"), cards.count("Bo · Night Shift")) == (3, 3)
    site = zipfile.ZipFile(io.BytesIO(tab.saved("button:text-is('Publish')")[1]))
    assert re.findall(rb"<b>(.*?)</b>", site.read("index.html")) == [b"Dawn Raid", b"Night Shift"]
    tab.press("text=All sheets")
    expect(tab.top.locator("#paper h1")).to_have_text(["Dawn Raid", "Night Shift"])
