"""A list survives a new version of its game's data."""

import json
from textwrap import dedent

import pytest

from tests.app.stand_in import REPO
from tests.rules.bsdata.invented import DOCKERS, HEADING, RAID, SYSTEM, changed
from tests.support import save


def price(value):
    return {"costs": [{"name": "pts", "typeId": "pts", "value": value}]}


REBALANCED = changed(
    DOCKERS,
    foreman=price(35),
    gang={"name": "Crew of Hands"},
    maul={"name": "Mallet"},
    lookout=None,
    **{"port-dockers": {"name": "Port - Stevedores"}},
)


@pytest.fixture
def army(muster, github):
    sha = github.push(SYSTEM, DOCKERS)
    muster("data", "add", REPO)
    return save(f"# Mine\n{HEADING}faction: Dockers\ndata: {sha[:10]}{dedent(RAID)}")


def report_on(muster, army):
    return json.loads(muster("check", army, "--json").stdout)[0]


def test_an_update_says_what_it_would_do_and_changes_no_list(muster, github, army):
    text = army.read_text()
    github.push(SYSTEM, REBALANCED)
    said = muster("data", "update").output.splitlines()
    assert [line.strip() for line in said if line.startswith("  ")] == [
        "Faction Port - Dockers → Port - Stevedores",
        "Big Ann 55 → 50 pts",
        "Gang is now called Crew of Hands (×2)",
        "Night Shift: Maul is now called Mallet",
        "Night Shift loses Lookout",
        "Night Shift 60 → 48 pts",
        "Night Shift (Crew of Hands) has no option “Lookout”.",
        "Total 145 → 128 pts. Now not legal.",
    ]
    report = report_on(muster, army)
    assert (army.read_text(), report["legal"], report["costs"]) == (text, True, {"pts": 145})
    assert "With the new data: Big Ann 55 → 50 pts." in muster("check", army).output
    assert muster("build", army).exit_code == 0


def test_a_unit_that_is_not_fielded_follows_renames_too(muster, github, army):
    army.write_text(army.read_text().replace("- Gang\n", "- {type: Gang, fielded: false}\n"))
    github.push(SYSTEM, REBALANCED)
    muster("data", "update")
    muster("data", "accept", army)
    assert "- {type: Crew of Hands, fielded: false}" in army.read_text()


def test_accepting_follows_renames_and_drops_nothing(muster, github, army):
    text, sha = army.read_text(), github.push(SYSTEM, REBALANCED)
    muster("data", "update")
    assert muster("data", "accept", army).exit_code == 1
    accepted = army.read_text()
    assert accepted.startswith("# Mine\n")
    assert f"faction: Port - Stevedores\ndata: {sha}\n" in accepted
    assert "with: [{type: Docker, count: 4, with: [Mallet]}, Lookout]" in accepted
    assert (accepted.count("Crew of Hands"), accepted.count("\n")) == (2, text.count("\n"))
    assert report_on(muster, army)["costs"] == {"pts": 128}
    assert "uses the newest data already" in muster("data", "accept", army).output


def test_a_rename_is_followed_where_two_things_swap_names(muster, github, army):
    github.push(SYSTEM, changed(DOCKERS, hook={"name": "Maul"}, maul={"name": "Hook"}))
    muster("data", "update")
    assert muster("data", "accept", army).exit_code == 0
    assert "count: 4, with: [Hook]" in army.read_text()
    assert report_on(muster, army)["costs"] == {"pts": 145}


def test_a_unit_that_has_gone_stays_in_the_file(muster, github, army):
    github.push(SYSTEM, changed(DOCKERS, foreman=None))
    assert "Big Ann is no longer in the game's data" in muster("data", "update").output
    muster("data", "accept", army)
    assert "{type: Foreman, name: Big Ann, joins: Night Shift, with:" in army.read_text()


def test_a_list_opens_with_its_own_version_after_several_updates(muster, github, army):
    for cost in (41, 42, 43):
        github.push(SYSTEM, changed(DOCKERS, foreman=price(cost)))
        muster("data", "update")
    assert report_on(muster, army)["costs"] == {"pts": 145}
    assert "Big Ann 55 → 58 pts" in muster("check", army).output


def test_a_renamed_game_still_opens_its_lists(muster, github, army):
    github.push(changed(SYSTEM, hw={"name": "Port Wars"}), DOCKERS)
    muster("data", "update")
    assert muster("check", army).exit_code == 0
    assert muster("data", "accept", army).exit_code == 0
    assert "game: Port Wars" in army.read_text()


def test_a_list_that_names_no_version_follows_the_data_and_is_told_so(muster, github, army):
    save(HEADING + dedent(RAID), army)
    github.push(SYSTEM, changed(DOCKERS, docker=price(9)))
    said = muster("data", "update").output
    assert ("follows the data" in said, "Gang 30 → 27 pts" in said) == (True, True)


def test_an_event_holds_every_list_to_the_newest_version(muster, github, army):
    github.push(SYSTEM, changed(DOCKERS, foreman=price(50)))
    muster("data", "update")
    event = save("game: Harbour Wars\nlimit: 150\n", "events/night.yaml")
    assert "155 of 150 pts" in muster("check", army, "--event", event).output


def test_what_came_by_default_is_kept_when_the_default_changes(muster, github, army):
    bounds = [{"id": "min-1", "type": "min", "value": 2, "field": "selections", "scope": "parent"}]
    fewer = changed(
        DOCKERS, hands={"constraints": bounds}, arms={"defaultSelectionEntryId": "maul"}
    )
    github.push(SYSTEM, fewer)
    said = muster("data", "update").output.splitlines()
    assert [line.strip() for line in said if line.startswith("  ")] == [
        "The total stays at 145 of 150 pts. Still legal."
    ]
    muster("data", "accept", army)
    assert report_on(muster, army)["costs"] == {"pts": 145}


def test_a_change_of_letter_case_is_no_news(muster, github, army):
    github.push(SYSTEM, changed(DOCKERS, maul={"name": "MAUL"}))
    assert "is now called" not in muster("data", "update").output
