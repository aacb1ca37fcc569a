"""Lists that are pasted, changed at random, filled and updated, in real games."""

import json
import random
import re
from pathlib import Path

import pytest

from builder.analysis.fill import fill
from builder.app.pasted_lists import list_from_pasted
from builder.exchange.plain_text import as_text
from builder.exchange.text_lists import pasted_list
from tests.proof.real_data import DATA, MARKS, ROSTERS, TEXT_LISTS, library_of, rows_of
from tests.proof.test_in_a_browser import PLAYS
from tests.rules.bsdata.builder_user import Builder, make_up
from tests.rules.bsdata.invented import said

pytestmark = MARKS
needs_texts = pytest.mark.skipif(not TEXT_LISTS.is_dir(), reason="MUSTER_TEXT_LISTS is not set")


def empty(repository, limit=""):
    library = library_of(f"now/{repository}.zip")
    heading = {"game": PLAYS[repository].game, "faction": PLAYS[repository].faction, "limit": limit}
    return Builder(library, "".join(f'{k}: "{v}"\n' for k, v in heading.items() if v))


def pasted(text, library):
    written, warnings = list_from_pasted(pasted_list(text, "pasted"), library)
    return Builder(library, written), warnings


def sample(name):
    return pasted((TEXT_LISTS / name).read_text("utf-8"), library_of("now/wh40k-11e.zip"))


@needs_texts
@pytest.mark.parametrize(
    ("name", "total", "leaders"),
    [
        ("new-recruit-full.txt", 1995, 0),
        ("new-recruit-tournament.txt", 1995, 0),
        ("official-app.txt", 1975, 3),
    ],
)
def test_an_export_comes_to_the_total_that_it_states(name, total, leaders):
    army, warnings = sample(name)
    assert (army.total, army.force.legal) == (total, True)
    assert army.workbook.text.count("joins:") == leaders
    assert {each.code for each in warnings} <= {"assumed"}


@needs_texts
def test_both_of_new_recruits_exports_give_the_same_gear():
    """The full one pools a unit's gear, so it cannot say which model has what."""

    def gear(kind):
        units = sample(f"new-recruit-{kind}.txt")[0].force.walk()
        return sorted((u.name, sorted(g.names)) for u in units for g in u.gear if g.slot == "gear")

    assert gear("full") == gear("tournament") != []


@needs_texts
def test_each_rise_in_price_since_a_french_export_is_named():
    army, warnings = sample("official-app-french.txt")
    prices = (re.search(r"is (\d+) pts here, and (\d+)", each.message) for each in warnings)
    assert army.total == 2000 + sum(int(found[2]) - int(found[1]) for found in prices if found)
    assert army.workbook.text.count("joins:") == 4
    assert [each.place.line for each in warnings if each.code == "not-understood"] == [5]
    assert [each.code for each in army.force.findings] == ["over-limit"]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("repository", PLAYS)
def test_random_play_survives_its_file_and_its_text(repository, seed):
    army, dice = empty(repository), random.Random(seed)
    for _ in range(30):
        army.play(dice)
    again = army.reopened(army.workbook.text).force
    assert (make_up(again.chosen), said(again)) == (make_up(army.force.chosen), said(army.force))
    back, _ = pasted(as_text(army.force), army.library)
    assert (make_up(back.force.chosen), back.force.costs) == (make_up(again.chosen), again.costs)


def test_fill_gives_legal_lists_within_the_limit():
    army = empty("wh40k-10e", 1000).pick("1. Incursion (1000 Point limit)", "Awakened Dynasty")
    ways = fill(army.add("Overlord").pick("Warlord").workbook).ways
    assert ways
    assert all(way.force.legal and 950 < way.force.costs["pts"] <= 1000 for way in ways)


@pytest.mark.parametrize(
    "pair",
    [row for row in rows_of("pairs.tsv") if "wh40k-10e" in row["repo"]],
    ids=lambda row: row["roster"],
)
def test_a_list_survives_years_of_updates(muster, pair):
    def report():
        return json.loads(muster("check", "list.yaml", "--json").stdout)[0]

    muster("data", "add", DATA / pair["catalogs"])
    muster("import", ROSTERS / pair["roster"], "-o", "list.yaml")
    text, then = Path("list.yaml").read_text("utf-8"), report()["costs"]
    muster("data", "add", DATA / "now/wh40k-10e.zip")
    told = muster("check", "list.yaml").output
    assert (Path("list.yaml").read_text("utf-8"), report()["costs"]) == (text, then)
    assert "loses Awakened Dynasty" not in told  # once the only detachment, and now one of many
    muster("data", "accept", "list.yaml")
    assert f"Total {then['pts']} → {report()['costs']['pts']} pts" in told
    assert Path("list.yaml").read_text("utf-8").count("type:") >= text.count("type:")
