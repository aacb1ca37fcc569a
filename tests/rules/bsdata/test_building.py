"""A community list, built through its Form and Picker."""

import json
import random
from pathlib import Path

import pytest

from builder.analysis.fill import fill
from builder.app.library import Library
from builder.model.edits import Action, Edit
from builder.model.findings import MusterError
from builder.model.form import Counter
from tests.rules.bsdata.builder_user import Builder, make_up
from tests.rules.bsdata.invented import (
    FLEET,
    FLEET_SYSTEM,
    HEADING,
    SMUGGLERS,
    category,
    entry,
    game,
    group,
    has,
    install,
    keyword,
    least,
    model,
    modifier,
    most,
    part,
    profile,
    said,
    unit,
)
from tests.support import TRIES, save

EMPTY = f"{HEADING}faction: Dockers\n"


def builder(text=f"{HEADING}units:\n"):
    return Builder(Library([Path("data")]), text)


@pytest.fixture
def army():
    install(FLEET_SYSTEM, FLEET, SMUGGLERS)
    return builder(f"{EMPTY}units:\n")


@pytest.fixture
def crew(army):
    """Legal, at 40 + 30."""
    return army.pick("Salt", "Add Foreman").add("Gang")


def hands(army):
    """The models of the first Gang, and their gear."""
    gang = next(top for top in army.force.chosen[0].inside if top.name == "Gang")
    return {path[-1]: count for path, count in make_up(gang.inside).items()}


def test_what_every_list_needs_is_asked_first(army):
    assert [finding.question for finding in army.force.findings] == ["Guild", "Boss"]
    assert [(each.label, each.is_wanting) for each in army.form.items[:2]] == [
        ("Guild", True),
        ("Boss", True),
    ]
    army.pick("Salt", "Add Foreman")
    assert (army.force.legal, army.force.questions, army.total) == (True, [], 40)
    assert army.item("Boss Hat").control.taken == 1


def test_a_unit_that_is_there_is_offered_as_the_general(army):
    army.add("Foreman").show()
    assert army.item("Foreman").note == "Boss Hat"
    assert [each.question for each in army.pick("Foreman").force.questions] == ["Guild"]


def test_units_are_offered_by_role_with_prices_and_counts(crew):
    offered = [
        (r.role, r.option.label, r.option.note, r.taken, r.allowed) for r in crew.picker.recruits
    ]
    assert offered == [
        ("Forces", "Boat", "", 0, 2),
        ("Hero", "Foreman", "40 pts", 1, None),
        ("Troops", "Gang", "30 pts", 1, 2),
        ("Allies and other forces", "Crew", "", 1, None),
    ]
    assert dict(crew.picker.roles)["Hero"] == "1 taken, at most 2"


def test_options_are_a_tree(crew):
    assert (crew.item("Hands").note, crew.item("Arms").note) == ("3 of 3–6", "choose one")
    docker, maul, hook = map(crew.item, ("Docker", "Maul", "Hook"))
    assert (type(docker.control), docker.control.most, docker.price) == (Counter, 6, "10 pts")
    assert (maul.is_one_of, maul.price, hook.effect) == (True, "2 pts", "A 1 · D D3")
    assert (docker.items[0].effect, docker.items[0].control) == ("Has Cap", None)
    assert crew.workbook.previews(crew.at)[maul.id].prices == ("+6 pts",)


def test_picking_one_gives_up_the_other(crew):
    assert hands(crew.pick("Maul")) == {"Docker": 3, "Cap": 3, "Maul": 3}
    assert hands(crew.pick("Maul")) == {"Docker": 3, "Cap": 3, "Maul": 3}
    assert hands(crew.pick("Hook")) == {"Docker": 3, "Cap": 3, "Hook": 3}


def test_raising_one_count_lowers_the_default(crew):
    assert hands(crew.set("Docker", 6).pick("Lookout"))["Docker"] == 5
    assert (crew.total, crew.force.legal) == (40 + 5 * 10 + 12, True)
    assert hands(crew.pick("Lookout")) == {"Docker": 6, "Cap": 6, "Hook": 6}


def test_one_model_is_equipped_differently(crew):
    crew.pick("Equip one differently")
    crew.apply(crew.item("Maul", 1).control.edit)
    assert (hands(crew), crew.total) == ({"Docker": 3, "Cap": 3, "Hook": 2, "Maul": 1}, 72)


@pytest.mark.parametrize("typed", ["-1", "two", "1.5", "1001"])
def test_a_count_that_is_none_is_refused(crew, typed):
    with pytest.raises(MusterError, match="whole number from 0 to 1,000"):
        crew.set("Docker", typed)


def test_what_is_not_allowed_is_folded_away_with_its_reason(crew):
    crew.show().pick("Tar").show("Foreman")
    assert "Sea Boots" not in [item.label for item in crew.items()]
    barred = crew.workbook.previews(crew.at)[crew.item("Not allowed here").id].barred
    assert barred == (("Sea Boots", "needs the Salt guild"),)


def test_an_option_that_stops_being_allowed_is_kept_until_it_is_fixed(crew):
    crew.show("Foreman").set("Sea Boots", 1).show().pick("Tar")
    (finding,) = crew.force.findings
    assert (crew.force.unit_at(finding.address).name, crew.total) == ("Foreman", 85)
    assert (crew.fix("Remove Sea Boots from Foreman").force.legal, crew.total) == (True, 70)


def test_each_plain_fault_has_a_fix(army):
    units = "[{type: Gang, with: [7x Docker, Whistle]}, Gang, Gang, Crane]"
    army = builder(f"{EMPTY}units: {units}\n").pick("Salt", "Add Foreman")
    while fixes := [finding.fix for finding in army.force.findings if finding.fix]:
        army.apply(fixes[0])
    assert (said(army.force), army.total) == ([], 40 + 60 + 30)


def test_forces_nest_and_allies_have_their_own_faction(crew):
    crew.show("Gang").pick("Remove").add("Boat", "Gang")
    assert [unit.name for unit in crew.force.outline[-1].walk()] == ["Boat", "Gang"]
    assert "Foreman" not in [each.option.label for each in crew.picker.recruits]
    crew.add("Crew").pick("Port - Smugglers").add("Runner")
    assert [force.faction for force in crew.force.chosen] == ["Port - Dockers", "Port - Smugglers"]
    assert (crew.force.legal, crew.total) == (True, 95)


def led_by_the_foreman(army):
    tops = {top.id: top for top in army.force.chosen[0].inside}
    return next(tops.get(top.joins) for top in tops.values() if top.name == "Foreman")


def test_a_leader_stays_with_its_unit_through_copies_names_and_moves(crew):
    crew.set("Docker", 4).show("Foreman").pick("Gang")
    for change in (
        lambda: crew.show("Gang").pick("Copy").set("Docker", 3).pick("Move up"),
        lambda: crew.show("Gang", 1).set("Name", "Night: Shift #2"),
        lambda: crew.set("Name", ""),
    ):
        change()
        assert (led_by_the_foreman(crew).costs, said(crew.force)) == ({"pts": 40}, [])
    crew.show("Gang", 1).pick("Remove")
    assert (led_by_the_foreman(crew), said(crew.force)) == (None, [])


def test_an_edit_leaves_the_rest_of_the_file_as_it_was_typed(army):
    units = "  - {type: guild, with: [salt]}  # for the boots\n  - gang\n"
    text = f"# Mine\n{EMPTY}force: crew\nunits:\n{units}"
    army = builder(text).show("Gang").set("Notes for the card", "Late again.")
    assert army.workbook.text.replace(f"data: {army.force.game.version}\n", "") == text.replace(
        "- gang", "- type: gang\n    notes: Late again."
    )


def test_an_edit_that_names_nothing_is_refused(crew):
    with pytest.raises(LookupError):
        crew.apply(Edit(Action.ADD, "", "no-such-key"))


def test_a_pair_of_heroes_is_a_unit_for_all_that_it_looks_like_a_setting():
    def hero(name, *parts, **values):
        return entry(name, keyword("hero", primary=True), most(1), *parts, **values)

    stats = profile("Ann", M="5", A="2", D="1", Save="4+", Traits="-")
    game(
        hero("Ann", stats, cost=10),
        hero("Bo", cost=10),
        hero("The Twins", entry("Cy", cost=5)),
        entry("Weather", most(1), group("Kinds", most(1), entry("Fog"), entry("Rain"))),
        rules=[category("Hero")],
    )
    offered = [each.option.label for each in builder().picker.recruits]
    assert offered == ["Ann", "Bo", "The Twins", "Crew"]


def test_a_limit_in_a_game_with_no_points_is_only_a_warning():
    game(unit("Team", model("Hand", least(1))))
    path = Path("data/Harbour Wars.gst")
    text = path.read_text()
    path.write_text(text[: text.index("<costTypes>")] + text.partition("</costTypes>")[2])
    force = builder(f"{HEADING}limit: 100\nunits: [Team]\n").force
    assert (force.legal, said(force)) == (
        True,
        ["Harbour Wars has no points, so a limit does nothing."],
    )


@pytest.mark.parametrize("seed", range(TRIES // 6))
def test_random_play_always_leaves_the_list_that_it_shows(army, seed):
    dice = random.Random(seed)
    for _ in range(30):
        army.play(dice)
        again = army.reopened(army.workbook.text).force
        assert (make_up(again.chosen), said(again)) == (
            make_up(army.force.chosen),
            said(army.force),
        )
        assert not {"unknown-choice", "ambiguous-choice"} & {each.code for each in again.findings}
        ids = [control.id for control in army.form.controls() if control.id]
        assert len(ids) == len(set(ids))


def totals_of_ways(muster, *flags):
    result = muster("fill", "list.yaml", "--catalogs", "data", "--json", *flags)
    return [way["costs"]["pts"] for way in json.loads(result.stdout)]


def test_fill_adds_units_at_their_allowed_sizes(muster, crew):
    """One more Gang is allowed, of 3 to 6 at 10 each, and one more Foreman at 40."""
    save(crew.show().set("Limit in pts", 170).workbook.text)
    assert totals_of_ways(muster)[0] == 70 + 60 + 40
    save(crew.set("Limit in pts", 99).workbook.text)
    assert totals_of_ways(muster) == []


def test_fill_keeps_to_a_collection(muster, crew):
    save(crew.show().set("Limit in pts", 170).workbook.text)
    save("units: [Foreman, {type: Gang, with: [7x Docker]}]", "mine.yaml")
    assert set(totals_of_ways(muster, "--collection", "mine.yaml")) == {70 + 40, 70 + 30}


def test_a_check_names_the_models_that_a_collection_lacks(muster, crew):
    save(crew.workbook.text)
    save("units: [Foreman]", "mine.yaml")
    result = muster("check", "list.yaml", "--catalogs", "data", "--collection", "mine.yaml")
    assert "Your collection has 0 of the 3 needed for Gang." in result.output


def test_a_price_that_waits_on_a_choice_is_given_from_the_cheapest():
    def one_of(name, *options):
        return group(name, least(1), most(1), *options)

    heavy = entry("Heavy", one_of("Shells", entry("Smoke", cost=3), entry("Fire", cost=9)), cost=20)
    game(model("Gun", one_of("Barrels", heavy, entry("Long", cost=25)), cost=10))
    assert builder().recruit("Gun").option.note == f"from {10 + 20 + 3} pts"


def test_a_choice_inside_a_setting_that_comes_by_default_is_asked_first():
    kinds = group("Kinds", least(1), most(1), entry("Fog"), entry("Rain"))
    game(entry("Banner", most(1)), entry("Weather", most(1), kinds, defaultAmount=1))
    assert [each.label for each in builder().form.items[:2]] == [
        "Weather",
        "Other choices for the army",
    ]


@pytest.mark.parametrize(("start", "picked"), [(0, ["Feint", "Rush"]), (1, ["Rush"])])
def test_nothing_gives_way_in_a_group_that_is_still_short(start, picked):
    plans = [entry("Feint", most(1), defaultAmount=start), entry("Rush", most(1)), entry("Wait")]
    game(model("Chief", group("Plans", least(2), most(2), *plans)))
    army = builder().add("Chief").pick(*picked)
    assert set(make_up(army.force.chosen[0].inside[0].inside)) == {("Feint",), ("Rush",)}
    assert army.force.legal


def test_an_option_that_starts_at_none_need_not_be_declined():
    game(model("Chief", entry("Horn", most(1), defaultAmount=0)))
    assert "Horn" not in builder().add("Chief").pick("Horn", "Horn").workbook.text


def test_a_default_gives_way_in_a_group_whose_maximum_it_lowers():
    two_hands = modifier("set", "max-1", 1, has("rifle", "parent"))
    arms = group("Arms", most(2), two_hands, entry("Rifle", defaultAmount=1), entry("Pistol"))
    game(model("Guard", arms))
    army = builder().add("Guard").pick("Pistol")
    assert (make_up(army.force.chosen[0].inside[0].inside), army.force.legal) == (
        {("Pistol",): 1},
        True,
    )


def test_a_limit_on_a_keyword_of_its_own_name_is_the_units():
    own = category("Chief", most(1, "force", includeChildSelections=True))
    game(model("Chief", keyword("chief"), id="the-chief"), rules=[own])
    chief = builder().add("Chief").recruit("Chief")
    assert (chief.taken, chief.allowed) == (1, 1)


@pytest.mark.parametrize(("limit", "codes"), [(50, ["over-limit"]), (100, ["too-many"])])
def test_a_limit_that_the_data_has_too_is_reported_once(limit, codes):
    cap = most(50, "roster", field="pts", childId="any", includeChildSelections=True)
    game(model("Giant", keyword("all"), cost=60), rules=[category("All", cap)])
    force = builder(f"{HEADING}limit: {limit}\nunits: [Giant]\n").force
    assert [finding.code for finding in force.findings] == codes


def test_comments_inside_an_option_outlast_changes_to_it(army):
    lines = [
        "units:",
        "  - type: Gang",
        "    with:",
        "      - type: Docker",
        "        count: 3  # painted",
        "        with:",
        "          # borrowed",
        "          - Maul  # magnetised",
        "",
    ]
    typed = "\n".join(lines)
    army = builder(EMPTY + typed).show("Gang").set("Docker", 4).pick("Hook")
    assert army.workbook.text.endswith(typed.replace("3", "4").replace("Maul", "Hook"))


def test_a_battle_size_sets_the_limit_unless_another_was_typed():
    sizes = group("Sizes", least(1), most(1), entry("Raid (100 pts)"), entry("War (300 Points)"))
    game(entry("Size", least(1), most(1), sizes), model("Hand", cost=5))
    army = builder()
    assert army.pick("Raid (100 pts)").force.limits == {"pts": 100}
    assert army.pick("War (300 Points)").force.limits == {"pts": 300}
    assert army.set("Limit in pts", 250).pick("Raid (100 pts)").force.limits == {"pts": 250}


def test_a_unit_in_several_stacks_follows_an_option_that_doubles_it():
    doubling = [modifier("set", id_, 6, has("doubled", "parent")) for id_ in ("min-1", "max-1")]
    hands = model("Hand", least(3), most(3), *doubling, entry("Horn", most(1)), cost=10)
    game(unit("Team", hands, entry("Doubled", most(1))))
    army = builder().add("Team").pick("Equip one differently", "Doubled")
    assert (army.total, army.force.legal) == (60, True)
    assert (army.pick("Doubled").total, army.force.legal) == (30, True)


def test_a_leader_is_not_offered_a_fellow_leader_that_his_rule_names():
    def leader(name, text):
        return model(name, part("rules", id=f"{name}-leads", name="Leader", description=text))

    game(
        leader("Mate", "Joins a Team, even with a Skipper."),
        leader("Skipper", "Joins a Team."),
        unit("Team", model("Hand", least(1))),
    )
    army = builder().add("Skipper", "Team", "Mate")
    assert [each.label for each in army.item("Joins").items] == ["No unit", "Team"]


def test_fill_shows_the_entries_that_it_would_add(crew):
    way = fill(crew.show().set("Limit in pts", 170).workbook).ways[0]
    assert sum(unit.costs["pts"] for unit in way.units) == 100
    assert len(way.units) == len(way.add)


def test_what_the_settings_cost():
    game(entry("Lore", least(1), most(1), entry("Storms", most(1), cost=20)), model("Hand", cost=5))
    army = builder().add("Hand").show()
    assert army.force.cost_of_settings(army.force.currencies[0]) == ""
    assert army.pick("Storms").force.cost_of_settings(army.force.currencies[0]) == "20"
