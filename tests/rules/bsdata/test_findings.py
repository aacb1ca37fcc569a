"""What a player is told, and what is never called legal."""

from pathlib import Path

import pytest

from tests.rules.bsdata.invented import (
    DOCKERS,
    SYSTEM,
    all_of,
    as_json,
    catalogue,
    category,
    checked,
    element,
    entry,
    force,
    game,
    group,
    has,
    hidden_if,
    install,
    keyword,
    lacks,
    least,
    link,
    model,
    modifier,
    most,
    part,
    profile,
    rule,
    said,
    system,
    unit,
    when,
)
from tests.support import codes


def test_every_mistake_is_at_its_line_with_its_numbers_and_a_fix():
    install(SYSTEM, DOCKERS)
    army = checked("""
        limit: 150
        units:
          - {type: Guild, with: [Tar]}
          - type: Foreman
            with: [Sea Boots]
          - type: Gang
            with: [7x Docker]
          - 2x Gang
          - Forman
    """)
    assert [(each.place.line, each.message, each.hint) for each in army.findings] == [
        (
            3,
            "The force costs 185 pts, 35 over its limit of 150.",
            "Dropping one Foreman (55 pts) would fit.",
        ),
        (4, "The army needs at least 1 Boss, and has 0.", "Add Boss Hat to Foreman."),
        (7, "Sea Boots needs the Salt guild.", "Choose Salt under Guild, or remove Sea Boots."),
        (9, "Gang has 7 models from “Hands”, and may have at most 6.", "Remove 1, from Docker."),
        (10, "The army has 3 units of Gang, and may have at most 2.", "Remove 1."),
        (11, "Port - Dockers has no unit “Forman”.", "Did you mean Foreman?"),
    ]


@pytest.mark.parametrize(
    ("hiding", "reason"),
    [
        (lacks("rat"), "needs Rat"),
        (has("gull"), "cannot go with Gull"),
        (has("bird"), "cannot go with Gull (Bird)"),
        (all_of("and", lacks("rat"), lacks("cat")), "needs Rat or Cat"),
        (all_of("or", lacks("rat"), lacks("cat")), "needs Cat and needs Rat"),
        (all_of("not", has("rat")), "needs Rat"),
        (when("lessThan", 3, "gull"), "needs at least 3 Gull"),
        (when("notInstanceOf", 1, "gull", "ancestor"), "is only for Gull"),
        (when("instanceOf", 1, "dockers", "primary-catalogue"), "is not for Dockers"),
        (
            when("lessThan", 900, "any", "roster", field="limit::pts"),
            "needs a limit of at least 900 pts",
        ),
        (when("always", 0, "any"), "is not on offer in Hand"),
    ],
)
def test_an_option_that_is_not_allowed_says_why(hiding, reason):
    others = model("Gull", keyword("bird")), model("Rat"), model("Cat")
    game(model("Hand", entry("Net", hidden_if(hiding))), *others, rules=[category("Bird")])
    assert said(checked("limit: 500\nunits: [Gull, {type: Hand, with: [Net]}]")) == [
        f"Net {reason}."
    ]


def test_a_share_of_the_limit():
    share = most(25, "force", field="limit::pts", percentValue=True)
    rules = [category("Hero"), force("Crew", keyword("hero", share))]
    game(model("Ann", keyword("hero", primary=True), cost=30), rules=rules)
    assert said(checked("limit: 120\nunits: [Ann]")) == []
    assert said(checked("limit: 100\nunits: [Ann]")) == [
        "The army spends 30 pts on Hero, and may spend at most 25 (25%)."
    ]


def test_a_unit_in_a_force_with_no_place_for_it_is_told_where_to_go():
    forces = force("Crew", keyword("hero")), force("Flock", keyword("bird"))
    game(
        model("Gull", keyword("bird", primary=True), least(1)),
        rules=[category("Hero"), category("Bird"), *forces],
    )
    assert said(checked("units: []")) == []
    assert [each.hint for each in checked("units: [Gull]").findings] == [
        "Put it in a force of Flock."
    ]


def test_the_datas_own_messages():
    notes = (
        modifier("add", kind, f"{{this}} is {kind}", has("rat")) for kind in ("error", "warning")
    )
    game(model("Hand", *notes), model("Rat"))
    assert said(checked("units: [Hand]")) == []
    army = checked("units: [Hand, Rat]")
    assert [(f.severity, f.message) for f in army.findings] == [
        ("error", "Hand is error."),
        ("warning", "Hand is warning."),
    ]


def test_a_leader_joins_only_what_its_association_allows():
    leads = element(
        "associations",
        [when("instanceOf", 1, "gang", "self")],
        id="leads",
        name="Leads",
        scope="force",
        childId="unit",
    )
    game(model("Ann", leads), unit("Gang"), unit("Flock"))
    assert said(checked("units: [{type: Ann, joins: Gang}, Gang, Flock]")) == []
    (finding,) = checked("units: [{type: Ann, joins: Flock}, Gang, Flock]").findings
    assert (finding.message, finding.hint) == ("Ann cannot join Flock.", "It can join Gang.")
    assert codes(checked("units: [{type: Ann, joins: Gang}, 2x Gang]")) == ["ambiguous-choice"]


UNKNOWN = {
    "teleport": modifier("teleport", "pts", 1),
    "flavour": modifier("set", "flavour", 1),
    "sideways": modifier("set", "pts", 1, has("hand", "sideways")),
    "roughly": modifier("set", "pts", 1, when("roughly", 1, "hand")),
    "xor": modifier("set", "pts", 1, all_of("xor", has("hand"))),
    "about": part("constraints", id="c1", type="about", value=1, field="selections"),
    "onTuesdays": most(1, onTuesdays=True),
    "header": modifier("set", "pts", 1, when("instanceOf", 1, "header", "self")),
    "2*50": modifier("set", "pts", "2*50"),
    "modifiers": most(1, modifiers=[modifier("set", "value", 2)[1]]),
    "affects": keyword("crowd"),
    "onlyOnFoot": part("associations", id="a1", scope="force", onlyOnFoot=True),
    "tariffs": part("tariffs", value=1),
}


@pytest.mark.parametrize("word", UNKNOWN)
def test_what_is_not_understood_is_named_where_it_touches_the_list(word):
    crowd = category("Crowd", modifier("set", "pts", 1, scope="force", affects="entries"))
    game(model("Hand", UNKNOWN[word], cost=5), rules=[crowd])
    army = checked("units: [Hand]")
    assert (army.checked, army.legal, codes(army)) == ("partly", True, ["not-understood"])
    assert (word in said(army)[0], army.costs) == (True, {"pts": 5})
    assert "legal" not in army.verdict


def test_what_the_list_does_not_touch_leaves_it_fully_checked():
    game(model("Hand", UNKNOWN["teleport"]), model("Gull", link("gone"), keyword("gone")))
    assert (checked("units: [Gull]").checked, said(checked("units: [Gull]"))) == ("all", [])


def test_an_unknown_limit_on_what_was_not_taken_might_have_asked_for_it():
    game(model("Hand", entry("Net", UNKNOWN["about"])))
    assert checked("units: [Hand]").checked == "partly"


def test_an_unknown_word_in_a_profile():
    game(model("Hand", profile("Hand", modifier("shuffle", "M", 1), M="1")))
    assert checked("units: [Hand]").checked == "partly"


def test_a_missing_library_is_named_in_every_output(muster):
    needs = link("stores", container="catalogueLinks", name="Ship's Stores")
    install(
        system(), catalogue("Dockers", needs, model("Hand", profile("Hand", M="1", A="1", D="1")))
    )
    army = checked("units: [Hand]")
    assert (army.checked, "Ship's Stores" in said(army)[0]) == ("partly", True)
    muster("sheet", "list.yaml", "-o", "sheet.html", "--catalogs", "data")
    muster("publish", "list.yaml", "-o", "site", "--catalogs", "data")

    assert "Only part of the game" in Path("sheet.html").read_text("utf-8")
    assert all(
        "only partly checked" in page.read_text("utf-8") for page in Path("site").rglob("*.html")
    )
    table = muster("check", ".", "--catalogs", "data").output
    assert "0 legal, 1 with no error found but not checked in full" in table


def test_rules_where_the_format_has_none_and_an_object_for_a_list():
    for faction in (
        catalogue("Dockers", model("Hand"), most(0)),
        catalogue("Dockers", model("Hand", constraints=most(0)[1])),
    ):
        install(system(), faction, spell=as_json)
        assert checked("units: [Hand]").checked == "partly"


def test_an_unknown_rule_might_have_shown_a_role_that_is_needed():
    shows = modifier("set", "hidden", False, when("roughly", 1, "hand"))
    crew = force("Crew", keyword("hero", least(1), shows, hidden=True))
    game(rules=[category("Hero"), crew])
    assert checked("units: []").checked == "partly"


def test_where_the_data_has_no_rule_for_joining_its_text_is_asked():
    game(model("Ann", rule("Leader", "She can lead a GANG.")), unit("Gang"), unit("Flock"))
    assert said(checked("units: [{type: Ann, joins: Gang}, Gang]")) == []
    army = checked("units: [{type: Ann, joins: Flock}, Flock]")
    assert (army.legal, said(army)) == (True, ["Nothing in the data says that Ann can join Flock."])


def test_associations_that_must_be_made():
    def tied_to(child, scope):
        return part("associations", id=child, min=1, max=1, scope=scope, childId=child)

    flag = entry("Flag", tied_to("hand", "parent"))
    game(model("Ann", tied_to("gang", "force")), unit("Gang", flag, model("Hand")))
    assert said(checked("units: [Ann, {type: Gang, with: [Flag]}]")) == [
        "Ann must join a unit.",
        "Gang has no Hand to carry Flag.",
    ]
    assert (
        said(checked("units: [{type: Ann, joins: Gang}, {type: Gang, with: [Flag, Hand]}]")) == []
    )


def test_a_limit_says_what_would_raise_it_and_an_empty_group_what_would_fill_it():
    more = modifier("set", "max-1", 2, has("drill"))
    tools = group("Tools", least(1, id="least"), entry("Net", hidden_if(lacks("drill"))))
    game(model("Hand", most(0), more, tools), entry("Drill"))
    assert [each.hint for each in checked("units: [Hand]").findings] == [
        "Remove 1. To have more, it needs Drill.",
        "None is on offer yet: Net needs Drill.",
    ]


def test_a_force_of_another_faction_says_whose_it_is():
    theirs = hidden_if(when("notInstanceOf", 1, "pirates", "primary-catalogue"))
    fleet = force("Fleet", force("Wing"), force("Prize", theirs))
    install(system(fleet), catalogue("Dockers"), catalogue("Pirates"))
    (finding,) = checked("faction: Dockers\nunits: [{type: Prize, units: []}]").findings
    assert finding.hint == "Give it the faction Pirates, or remove Prize."
