import json
from textwrap import dedent

import pytest

from tests.rules.bsdata.invented import DOCKERS, HEADING, RAID, SYSTEM, install
from tests.support import EXAMPLES, GAMES, MODERN, save


@pytest.fixture
def diff(muster):
    def run(old, new, *flags):
        files = save(old, "old.yaml"), save(new, "new.yaml")
        install(SYSTEM, DOCKERS)
        return muster("diff", *files, "--catalogs", "data", *flags)

    return run


@pytest.mark.parametrize("game", GAMES)
def test_a_list_does_not_differ_from_itself(muster, game):
    path = EXAMPLES / "lists" / f"{game}.yaml"
    assert muster("diff", path, path).output.startswith("No unit differs.\n")


def test_order_and_spelling_are_no_difference(diff):
    result = diff(
        "game: tiny-wars\nunits: [2x Scout, Tank]", "game: tiny-wars\nunits: [tank, Scout, Scout]"
    )
    assert result.output.startswith("No unit differs.\n")


def test_units_that_came_and_went(diff):
    old, new = "game: tiny-wars\nunits: [3x Scout]", "game: tiny-wars\nunits: [Scout, Tank]"
    changes = json.loads(diff(old, new, "--json").stdout)["changes"]
    assert [(each["change"], each["name"], each["count"]) for each in changes] == [
        ("removed", "Scout", 2),
        ("added", "Tank", 1),
    ]
    assert (changes[0]["new"], changes[1]["old"]) == (None, None)


def test_a_soldier_is_followed_through_new_gear_and_a_new_name(diff):
    unit = "  - {{name: {}, weapon: {}, armour: Western, training: Militia}}\n".format
    old = f"{MODERN}units:\n{unit('Ann', 'M4A1')}{unit('Bo', 'RPK')}"
    new = f"{MODERN}units:\n{unit('Boris', 'RPK')}{unit('Ann', 'AK47')}"
    assert diff(old, new).output.splitlines()[:2] == [
        "Bo is now called Boris",
        "Ann gains AK47, and loses M4A1",
    ]


def test_a_community_list(diff):
    old = HEADING + dedent(RAID)
    new = old.replace("count: 4", "count: 5").replace("joins: Night Shift, ", "")
    result = diff(old, new)
    assert result.output.splitlines() == [
        "Big Ann no longer joins Night Shift (Gang)",
        "Night Shift gains Docker, Maul and Cap",
        "Night Shift 60 → 72 pts",
        "The force costs 157 pts, 7 over its limit of 150.",
        "Total 145 → 157 pts. Now not legal.",
    ]
    assert result.exit_code == 1


def test_two_games_are_not_compared(diff):
    result = diff("game: tiny-wars\nunits: [Tank]", HEADING + dedent(RAID))
    assert (result.exit_code, "two lists for one game" in result.output) == (2, True)
