"""A unit that stays on the list, and out of the game."""

import json
from pathlib import Path

import pytest

from builder.app.library import Library
from tests.rules.bsdata import invented
from tests.rules.bsdata.builder_user import Builder
from tests.support import MODERN, codes, force, job, phone_page, save, text_of

# Infantry cost 2 credits, a Tank 4 and a Titan 8.
SQUAD = """
    game: tiny-wars
    limit: 8
    units: [2x Infantry, {type: Titan, name: Old Iron, fielded: %s}, Tank]
"""
# A Foreman costs 40, his boots 15, and a Gang 30. An army has at most two Gangs.
CREW = """
    units:
      - {type: Guild, with: [Salt]}
      - {type: Foreman, joins: Night Shift, with: [Boss Hat, Sea Boots]}
      - {type: Gang, name: Night Shift, fielded: false, with: [%s]}
      - 2x Gang
"""


@pytest.fixture
def harbour():
    invented.install(invented.SYSTEM, invented.DOCKERS)


@pytest.mark.parametrize("no", ["false", "No", "OFF"])
def test_it_costs_nothing_and_is_printed_nowhere(no):
    squad = job(SQUAD % no)
    assert (squad.force.legal, squad.force.costs) == (True, {"credits": 8})
    assert "Old Iron" not in text_of(squad.cards_pdf()) + squad.sheet.page()
    assert "Old Iron" not in phone_page(squad.force)
    assert "Old Iron" in squad.parcel.text


def test_the_report_keeps_it_in_its_place(muster):
    (report,) = json.loads(muster("check", save(SQUAD % "false"), "--json").stdout)
    told = [
        (unit["name"], unit.get("fielded", True), unit["costs"]["credits"])
        for unit in report["units"]
    ]
    assert told == [("Infantry", True, 4), ("Old Iron", False, 0), ("Tank", True, 4)]


@pytest.mark.parametrize(
    ("typed", "found"), [("yes", ["over-limit"]), ("later", ["bad-value", "over-limit"])]
)
def test_any_other_value_fields_it(typed, found):
    assert sorted(codes(force(SQUAD % typed))) == found


def test_no_limit_counts_it():
    three = "game: tiny-wars\nrulings: {four-units-required: true}\nunits: [3x Scout, %s]"
    assert force(three % "Tank").legal
    assert not force(three % "{type: Tank, fielded: false}").legal


def test_a_group_takes_its_members_along_and_a_member_leaves_its_group():
    groups = """
        defaults: {armour: Western, training: Western, weapon: M4A1}
        units:
          - {name: Red, units: [{name: A}, {name: B, fielded: false}]}
          - {name: Blue, fielded: false, units: [{name: C}]}
    """
    section = force(MODERN + groups.replace("\n        ", "\n"))
    assert [unit.name for unit in section.walk()] == ["Red", "A"]
    assert [unit.name for unit in section.unfielded] == ["B", "Blue"]
    assert [unit.name for unit in section.walk_outline() if not unit.is_fielded] == [
        *("B", "Blue", "C")
    ]


def test_a_mistyped_choice_in_it_is_still_an_error(harbour):
    assert codes(force(f"{MODERN}units: [{{weapon: Nerf, fielded: false}}]"))[0] == "unknown-choice"
    assert codes(invented.checked(CREW % "Lookowt")) == ["unknown-choice"]


def test_a_catalogs_own_slot_of_that_name_keeps_its_meaning():
    catalog = "types: {Man: {cost: 1, slots: fielded}}\nslots: {fielded: {choices: {No: 2}}}"
    assert force("units: [{type: Man, fielded: No}]", catalog).costs == {"points": 3}


def test_in_a_community_game_its_leader_fights_alone(harbour):
    crew = invented.checked(CREW % "Lookout")
    assert (crew.verdict, crew.total) == ("legal", "115 pts")
    assert [(unit.name, unit.costs) for unit in crew.unfielded] == [("Night Shift", {"pts": 0})]
    assert not any("Night Shift" in unit.name for unit in crew.units)


def test_it_is_left_out_and_fielded_again_from_its_form(harbour):
    library = Library([Path("data")])
    squad = Builder(library, "game: tiny-wars\nunits: [2x Infantry, Tank]").show("Infantry")
    assert squad.pick("Leave out").total == 4
    assert squad.pick("Field it").total == 8
    text = invented.HEADING + invented.RAID.replace("\n    ", "\n")
    crew = Builder(library, text).show("Night Shift")
    assert crew.pick("Leave out").total == 85
    assert (crew.pick("Field it").total, crew.force.legal) == (145, True)
    assert "joins: Night Shift" in crew.workbook.text
