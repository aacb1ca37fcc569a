import csv
import json

import pytest

from tests.support import MODERN, save

ANN = "name: Hammer\nplayer: Ann\ngame: tiny-wars\nunits: [4x Tank]"


@pytest.fixture
def entries(muster):
    save("game: tiny-wars\nlimit: 16\nrulings: {four-units-required: true}", "entries/event.yaml")
    muster("cards", save(ANN, "entries/ann.yaml"), "-o", "entries/ann.pdf")
    save("name: Big\nplayer: Bo\ngame: tiny-wars\nlimit: 99\nunits: [4x Titan]", "entries/bo.yaml")
    save(
        "name: Few\nplayer: bo\ngame: tiny-wars\nrulings: {four-units-required: false}\n"
        "units: [Titan]",
        "entries/bo2.yml",
    )
    save("units: [", "entries/broken.yaml")
    save("name: =Wrong\n" + MODERN + "units: [{weapon: RPK}]", "entries/cy.yaml")
    return "entries", "--event", "entries/event.yaml"


def test_one_table_for_a_folder(muster, entries):
    result = muster("check", *entries, "--csv")
    rows = list(csv.DictReader(result.stdout.splitlines()))
    assert result.exit_code == 2
    assert [(row["List"], row["Verdict"]) for row in rows] == [
        ("Hammer", "legal"),
        ("Big", "not legal"),
        ("Few", "not legal"),
        ("broken.yaml", "unreadable"),
        ("'=Wrong", "not legal"),
    ]
    assert (rows[0]["Files"], rows[0]["Total"]) == ("ann.pdf, ann.yaml", "16 of 16 credits")
    assert "2 different lists" in rows[1]["Remarks"]
    assert "own limit of 99 credits (not applied)" in rows[1]["Remarks"]
    assert "Changes the ruling four-units-required" in rows[2]["Remarks"]
    assert "5 lists in 6 files: 1 legal" in muster("check", *entries).stdout


@pytest.mark.parametrize("catalog", ["club", "club.yaml"])
def test_the_organisers_catalog_decides_and_both_totals_are_given(muster, entries, catalog):
    save(
        "id: club\nname: Club\nversion: 2\nextends: tiny-wars\ntypes: {tank: 5}",
        "entries/club.yaml",
    )
    save(f"game: tiny-wars\nlimit: 16\ncatalog: {catalog}", "entries/event.yaml")
    reports = json.loads(muster("check", *entries, "--json").stdout)
    assert len(reports) == 6
    assert (reports[0]["legal"], reports[0]["costs"]) == (False, {"credits": 20})
    assert "tiny-wars 1 at 16 credits; with club 2 it is 20 credits" in reports[0]["remarks"][0]


def test_what_is_not_checked_is_named(muster, entries):
    save("", "entries/late/dee.yaml")
    save("", "entries/eve.csv")
    assert "Not checked: eve.csv and late/." in muster("check", *entries).stderr


def test_an_event_cannot_name_a_catalog_outside_its_folder(muster, entries):
    save("game: tiny-wars\ncatalog: ../club.yaml", "entries/event.yaml")
    assert "event file's folder" in muster("check", *entries).stderr
