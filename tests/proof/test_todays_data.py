"""Eleven repositories at their newest."""

import json

import pytest

from builder.rules.bsdata.engine.breaches import breaches_of
from builder.rules.bsdata.engine.looks import info_of
from builder.rules.bsdata.engine.totals import total_of
from builder.rules.bsdata.lists.offers import each_as_it_comes, new_army
from builder.rules.bsdata.telling.doubts import doubts_about
from builder.rules.bsdata.telling.findings import findings_of
from tests.proof.real_data import DATA, MARKS, library_of, rows_of
from tests.support import save

pytestmark = MARKS
READABLE = [row for row in rows_of("now.tsv") if "frostgrave" not in row["catalogs"]]
REPOSITORIES = pytest.mark.parametrize("row", READABLE, ids=lambda row: row["repo"])
TENTH = ("--catalogs", DATA / "now" / "wh40k-10e.zip")
LISTS = DATA.parent / "lists"


@REPOSITORIES
def test_everything_that_can_be_added_resolves(row, record_property):
    added = 0
    for system in library_of(row["catalogs"]).community.systems:
        for faction in system.factions:
            book = system.book(faction)
            army, before = new_army(book, faction.name), added
            for pick in each_as_it_comes(army):
                parts = [pick, *pick.inside()]
                assert all(info.name is not None for part in parts for info in info_of(part))
                assert all(abs(cost) < 100_000 for cost in total_of(parts).values())
                assert all(told.finding.message for told in findings_of(breaches_of(army)))
                added += 1
            doubts = {finding.code for finding in doubts_about(army)}
            assert added > before, faction.name
            assert doubts == ({"missing-library"} if book.missing else set()), faction.name
            assert {f"{name}.json" for name in book.missing} <= set(row["absent"].split("|"))
    record_property("added", added)


@REPOSITORIES
def test_no_file_has_a_construct_that_is_unknown(muster, row):
    result = muster("catalog", "check", DATA / row["catalogs"])
    assert (result.exit_code, "does not know" in result.output) == (0, False)


def test_the_first_format_is_refused_by_name(muster):
    result = muster("games", "Frostgrave", "--catalogs", DATA / "now" / "frostgrave.zip")
    assert (result.exit_code, "format 1.15" in result.output) == (2, True)


def test_one_repository_holds_several_games(muster):
    result = muster("games", "--json", "--catalogs", DATA / "now" / "wh40k-killteam.zip")
    names = [game["name"] for game in json.loads(result.stdout) if game["origin"] == "community"]
    assert names == [f"Warhammer 40,000: Kill Team ({year})" for year in (2018, 2021, 2024)]


def test_catalogues_that_share_an_id_are_all_factions():
    (system,) = library_of("now/team-yankee.zip").community.systems
    assert {"NATO - Canada", "NATO - France"} <= {each.name for each in system.factions}


def test_the_tomb_guard(muster):
    (report,) = json.loads(muster("check", LISTS / "tomb-guard.yaml", "--json", *TENTH).stdout)
    assert (report["legal"], report["checked"], report["costs"]) == (True, "all", {"pts": 575})
    assert [unit["costs"]["pts"] for unit in report["units"]] == [0, 0, 105, 200, 90, 180]
    explained = muster("show", LISTS / "tomb-guard.yaml", "--explain", *TENTH).output
    assert 'M 7" = 5" + Destroyer Ankh 2' in explained
    assert "Voidscythe: A 5 = 3 + Destroyer Ankh 2" in explained


def test_the_tomb_guards_mistakes(muster):
    result = muster("check", LISTS / "tomb-guard-mistakes.yaml", "--json", *TENTH)
    said = {
        f["line"]: f"{f['message']} {f['hint']}" for f in json.loads(result.stdout)[0]["findings"]
    }
    wanted = {
        6: ["Warlord"],
        10: ["Veil of Darkness needs the Awakened Dynasty detachment."],
        12: ["21", "20"],
        13: ["4", "3"],
        14: ["equipped identically"],
        18: ["Doomsday Arc", "Doomsday Ark"],
    }
    assert (result.exit_code, list(said)) == (1, list(wanted))
    assert [w for line, words in wanted.items() for w in words if w not in said[line]] == []


def test_a_missing_library_leaves_a_list_partly_checked(muster):
    save("game: wh40k-11e\nfaction: Blood Angels\nunits: []")
    result = muster("check", "list.yaml", "--json", "--catalogs", DATA / "now" / "wh40k-11e.zip")
    (report,) = json.loads(result.stdout)
    assert report["checked"] == "partly"
    assert any("Imperium - Space Marines" in each["message"] for each in report["findings"])
