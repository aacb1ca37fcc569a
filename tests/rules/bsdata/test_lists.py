"""How a list's words are read, and what is made up for it."""

import json
from pathlib import Path

import pytest

from builder.app.library import Library
from builder.model.findings import MusterError
from tests.rules.bsdata.invented import (
    DOCKERS,
    HEADING,
    RAID,
    SYSTEM,
    catalogue,
    checked,
    entry,
    force,
    game,
    group,
    has,
    hidden_if,
    install,
    lacks,
    least,
    link,
    model,
    modifier,
    most,
    opened,
    said,
    shared,
    stat_of,
    system,
    unit,
    when,
)
from tests.support import codes, save

BOSS = "{type: Foreman, with: [Boss Hat]}"


@pytest.fixture
def harbour():
    install(SYSTEM, DOCKERS)


def gear(army, at=-1):
    return sorted(name for each in army.units[at].gear for name in each.names)


def test_a_whole_list(harbour):
    army = checked(RAID)
    assert (army.verdict, army.checked, army.total) == ("legal", "all", "145 of 150 pts")
    assert [each.name for each in army.units] == [
        "Army",
        "Big Ann (Foreman)",
        "Night Shift (Gang)",
        "Gang",
    ]
    assert stat_of(army, "M", "Foreman").sum == 'M 7" = 5" + Sea Boots 2'
    assert gear(army) == ["3× Cap", "3× Docker", "3× Hook"]
    assert "Big Ann (Foreman)" in gear(army, 2)


def test_the_json_keeps_the_files_order_and_counts(harbour, muster):
    save(f"{HEADING}units: [2x Gang, {{type: Guild, with: [Tar]}}, {BOSS}]")
    (report,) = json.loads(muster("check", "list.yaml", "--json", "--catalogs", "data").stdout)
    rows = [(each["name"], each["count"], each["costs"]["pts"]) for each in report["units"]]
    assert rows == [("Gang", 2, 60), ("Guild", 1, 0), ("Foreman", 1, 40)]
    assert (report["checked"], report["catalog"]["origin"]) == ("all", "community")


@pytest.mark.parametrize(
    ("options", "cost"),
    [
        ("[5x Docker]", 50),
        ("[5 × dockers]", 50),
        ("[Docker x5]", 50),
        ("5 Docker", 50),
        ("{type: DOCKER, count: 5}", 50),
        ("[2x Docker, {type: Docker, count: 3, with: Maul}]", 56),
        ("4x Docker, Lookout", 52),
        ("[Lookout]", 32),
    ],
)
def test_options_as_people_type_them(harbour, options, cost):
    army = checked(f"units:\n  - {BOSS}\n  - type: Gang\n    with: {options}")
    assert (said(army), army.costs["pts"] - 40) == ([], cost)


@pytest.mark.parametrize(("options", "have"), [("[2x Docker]", 2), ("[0x Docker, Lookout]", 1)])
def test_a_count_that_is_given_stands(harbour, options, have):
    army = checked(f"units: [{BOSS}, {{type: Gang, with: {options}}}]")
    assert said(army) == [f"Gang needs at least 3 models from “Hands”, and has {have}."]


def test_a_starting_amount_is_given_unless_it_is_declined():
    game(model("Hand", entry("Rope", cost=1, defaultAmount=2)))
    army = checked("units: [Hand, {type: Hand, with: [0x Rope]}, {type: Hand, with: [Rope]}]")
    assert [each.costs.get("pts", 0) for each in army.units] == [2, 0, 1]


def test_what_one_army_has_once_is_not_started_in_each_force():
    charter = entry("Charter", most(1, "roster"), cost=5, defaultAmount=1)
    game(charter, rules=[force("Fleet", force("Wing"))])
    army = checked("units: [{type: Wing, count: 2, units: []}]")
    assert (army.costs, said(army)) == ({"pts": 5}, [])


def test_an_entry_that_hides_once_it_is_taken_is_never_asked_for():
    game(entry("Read Me", least(1), hidden_if(has("any")), cost=500, defaultAmount=1))
    assert (checked("units: []").costs, said(checked("units: []"))) == ({"pts": 0}, [])


def test_an_exact_name_wins_over_a_count_and_over_folding():
    game(
        model(
            "Hand",
            entry("2 Oars", cost=1),
            entry("Oars", cost=10),
            entry("Luck +1", id="a", cost=100),
            entry("Luck -1", id="b", cost=1000),
        )
    )
    assert checked("units: [{type: Hand, with: [2 Oars, Luck -1]}]").costs == {"pts": 1001}


def test_with_looks_through_a_child_that_is_mandatory_and_single():
    rider = model("Rider", least(1), most(1), group("Mounts", entry("Mule", cost=7)), cost=20)
    game(unit("Captain", rider), unit("Squad", model("Guard", least(1), entry("Pike"))))
    for options in ("Mule", "Rider, Mule", "Mule, Rider"):
        army = checked(f"units: [{{type: Captain, with: [{options}]}}]")
        assert (army.costs, said(army)) == ({"pts": 27}, [])
    (finding,) = checked("units: [{type: Squad, with: [Pike]}]").findings
    assert finding.hint == "It is an option of Guard: write {type: Guard, with: [Pike]}."


def test_the_name_that_is_not_hidden_wins_wherever_its_reason_stands():
    cheap = model("Hand", hidden_if(has("strike")), id="cheap", cost=1)
    game(cheap, model("Hand", hidden_if(lacks("strike")), id="dear", cost=9), entry("Strike"))
    lists = ("Hand", "Strike, Hand", "Hand, Strike")
    armies = [checked(f"units: [{units}]") for units in lists]
    assert [(each.costs["pts"], said(each)) for each in armies] == [(1, []), (9, []), (9, [])]


def test_an_ambiguous_name_lists_refs_that_settle_it():
    hands = (
        group("Left", link("gun", id="l")),
        group("Right", link("gun", modifier("set", "pts", 3), id="r")),
    )
    game(shared(entry("Gun", cost=1)), model("Hand", *hands))
    (finding,) = checked("units: [{type: Hand, with: [Gun]}]").findings
    assert finding.code == "ambiguous-choice"
    assert 'ref: "l::gun" (Left) or ref: "r::gun" (Right)' in finding.hint
    army = checked('units: [{type: Hand, with: [{type: Gun, ref: "r::gun"}]}]')
    assert (army.costs, said(army)) == ({"pts": 3}, [])


@pytest.fixture
def fleets():
    forces = [
        force("Secret", hidden=True, sortIndex=1),
        force("Raid", sortIndex=3),
        force("Fleet", force("Wing"), sortIndex=2),
    ]
    others = catalogue("Sea - Pirates", model("Parrot", cost=2))
    install(system(*forces), catalogue("Port - Dockers", model("Hand", cost=1)), others)


def shape(force):
    return (force.entry.name, *map(shape, force.forces))


@pytest.mark.parametrize(
    ("text", "forces"),
    [
        ("units: [Hand]", [("Fleet",)]),
        ("force: raid\nunits: [Hand]", [("Raid",)]),
        ("units: [{type: Wing, units: [Hand]}]", [("Fleet", ("Wing",))]),
        ("units: [Hand, {type: Raid, units: [Hand]}]", [("Fleet",), ("Raid",)]),
        ("units: [{type: Raid, count: 2, units: [Hand]}]", [("Raid",), ("Raid",)]),
        ("units: [{type: Wing, faction: Pirates, units: [Parrot]}]", [("Fleet", ("Wing",))]),
    ],
)
def test_where_entries_go(fleets, text, forces):

    result = opened(f"faction: Dockers\n{text}")
    assert (list(map(shape, result.workbook._resolved.muster.army.forces)), said(result.force)) == (
        forces,
        [],
    )


def test_a_hidden_force_is_an_error_only_where_another_is_shown(fleets):
    assert codes(checked("faction: Dockers\nforce: Secret\nunits: []")) == ["not-allowed"]
    game(rules=[force("Secret", hidden=True)])
    assert codes(checked("faction: Dockers\nunits: []")) == []


@pytest.mark.parametrize(
    ("line", "code", "hint"),
    [
        ("", "missing-faction", "Port - Dockers or Sea - Pirates"),
        ("faction: Pirats", "unknown-choice", "Did you mean Sea - Pirates?"),
        ("faction: r", "ambiguous-choice", "Port - Dockers or Sea - Pirates"),
    ],
)
def test_a_faction_that_is_unclear(fleets, line, code, hint):
    (finding,) = checked(f"{line}\nunits: [Hand]").findings
    assert (finding.code, hint in finding.hint) == (code, True)


@pytest.mark.parametrize(
    ("default", "line", "limits"),
    [
        (50, "", {"pts": 50}),
        (0, "", {}),
        (50, "limit: 0", {}),
        (50, "limit: 70 points", {"pts": 70}),
    ],
)
def test_the_limit(default, line, limits):
    install(system(limit=default), catalogue("Dockers"))
    assert checked(f"{line}\nunits: []").limits == limits


def test_a_rule_that_goes_by_the_limit_says_when_there_is_none():
    game(model("Hand", hidden_if(when("atLeast", 99, "any", "roster", field="limit::pts"))))
    assert [codes(checked(f"{line}\nunits: [Hand]")) for line in ("", "limit: 50")] == [
        ["no-limit"],
        [],
    ]


def test_the_version_that_a_list_names_is_used_if_it_is_at_hand():
    for folder, cost in (("data/new", 2), ("data/old", 1)):
        install(system(), catalogue("Dockers", model("Hand", cost=cost)), folder=folder)

    old = Library([Path("data/old")]).named("Harbour Wars").version
    assert checked("units: [Hand]").costs == {"pts": 2}
    army = checked(f"data: {old}\nunits: [Hand]")
    assert (army.costs, codes(army)) == ({"pts": 1}, [])
    army = checked("data: abcdef123\nunits: [Hand]")
    assert (army.costs, army.legal, codes(army)) == ({"pts": 2}, True, ["other-catalog"])


def test_mistakes_of_form_all_come_in_one_run(harbour):
    army = checked(f"""
        colour: red
        units:
          - {BOSS}
          - {{type: Gang, whit: [Lookout]}}
          - {{type: Gang, count: some, joins: Nobody}}
          - Gang: [Lookout]
          - {{name: Gang}}
    """)
    assert [(each.place.line, each.code) for each in army.findings] == [
        (3, "unknown-key"),
        (6, "unknown-key"),
        (7, "bad-value"),
        (7, "unknown-choice"),
        (8, "unknown-key"),
        (9, "missing-type"),
    ]


def test_the_name_that_is_displayed_wins_over_anothers_own():
    lone = link("gang", modifier("set", "name", "Gang (one)"), modifier("set", "pts", 1), id="one")
    game(shared(unit("Gang", cost=5)), link("gang"), lone)
    army = checked("units: [Gang, Gang (one)]")
    assert ([each.costs["pts"] for each in army.units], said(army)) == ([5, 1], [])


def test_a_ref_that_leads_to_another_name_is_pointed_out():
    game(model("Hand"), model("Gull"))
    army = checked("units: [{type: Hand, ref: gull}]")
    assert (codes(army), army.units[0].name) == (["other-name"], "Gull")


@pytest.mark.parametrize(("automatic", "found"), [(True, []), (False, ["too-few"])])
def test_a_wider_minimum_is_made_up_only_if_the_data_says_so(automatic, found):
    game(entry("Charter", least(1, "roster", automatic=automatic)))
    assert codes(checked("units: []")) == found


def test_a_faction_is_not_guessed_while_a_file_cannot_be_read():
    install(system(), catalogue("Old Dockers"), catalogue("Pirates"))
    save("<catalogue", "data/Dockers.cat")
    with pytest.raises(MusterError, match=r"Dockers\.cat"):
        checked("faction: Dockers\nunits: []")
    assert codes(checked("faction: Old Dockers\nunits: []")) == []


def test_a_name_that_is_displayed_only_once_its_options_are_taken():
    game(model("Hand", modifier("append", "name", "with net", has("net", "self")), entry("Net")))
    army = checked("units: [Hand, {type: Hand with net, with: [Net]}]")
    assert ([each.name for each in army.units], said(army)) == (["Hand", "Hand with net"], [])
    assert codes(checked("units: [Hand with oar]")) == ["unknown-choice"]
