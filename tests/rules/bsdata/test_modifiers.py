"""What modifiers and conditions do, with answers worked out from the format's description."""

import pytest

from builder.model.stats import sum_of
from tests.rules.bsdata.invented import (
    all_of,
    catalogue,
    category,
    checked,
    element,
    entry,
    for_each,
    force,
    game,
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
    said,
    shared,
    stat_of,
    system,
    unit,
    when,
)


def changed(printed, *modifiers):
    game(model("Hand", profile("Hand", *modifiers, M="1", A="1", D=printed)))
    return stat_of(checked("units: [Hand]"), "D")


@pytest.mark.parametrize(
    ("printed", "kind", "value", "more", "result"),
    [
        ('5"', "increment", 2, {}, '7"'),
        ("4+", "decrement", 1, {}, "3+"),
        ("-1", "decrement", 1, {}, "-2"),
        ("D6", "increment", 1, {}, "D6+1"),
        ("2D6+1", "increment", 2, {}, "2D6+3"),
        ("D6+1", "decrement", 1, {}, "D6"),
        ("D6+3", "increment", 1, {"position": -1}, "D6+4"),
        ("2D6+3", "increment", 1, {"position": 1}, "3D6+3"),
        ("6-12", "increment", 1, {"position": 0}, "7-13"),
        ("6-12", "increment", 6, {"position": 2}, "6-18"),
        ("D3", "multiply", 2, {}, "2D3"),
        ("5", "divide", 2, {}, "2.5"),
        ("2.5", "floor", 2, {}, "2.5"),
        ("1", "floor", 2, {}, "2"),
        ("9", "ceil", 6, {}, "6"),
        ("Heavy", "append", "Slow", {}, "Heavy Slow"),
        ("Heavy", "append", "Slow", {"join": ", "}, "Heavy, Slow"),
        ("Heavy", "prepend", "Slow", {"join": ", "}, "Slow, Heavy"),
        ("Heavy, Slow", "replace", "Fast", {"arg": "Slow"}, "Heavy, Fast"),
        ("4", "set", "D6", {}, "D6"),
    ],
)
def test_a_stat_changes(printed, kind, value, more, result):
    assert changed(printed, modifier(kind, "D", value, **more)).text == result


def test_the_stages_win_over_the_listed_order():
    listed = [("replace", 0), ("ceil", 9), ("multiply", 3), ("set", 4)]
    modifiers = [modifier(kind, "D", value, arg="9") for kind, value in listed]
    assert changed("1", *modifiers).text == "0"  # 4, 12, 9, and then the 9 is replaced


def test_making_room_for_a_bonus_is_no_part_of_the_sum():
    stat = changed(
        "D6",
        modifier("append", "D", "+0", join=""),
        modifier("increment", "D", 1, position=-1),
        modifier("replace", "D", "", arg="+0"),
    )
    assert (stat.text, [each.amount for each in stat.parts]) == ("D6+1", ["D6", "1"])


def crew(reach):
    charm = entry("Charm", modifier("increment", "A", 1, **reach))
    knife = entry("Knife", least(1), profile("Knife", kind="Weapon", A="1", D="1", M="-"))
    mate = model(
        "Mate", least(1), profile("Mate", M="1", A="1", D="1"), knife, charm, keyword("tall")
    )
    boat = unit("Boat", profile("Boat", M="1", A="1", D="1"), mate)
    game(boat, model("Gull", profile("Gull", M="1", A="1", D="1")), rules=[category("Tall")])
    army = checked("units: [{type: Boat, with: [{type: Mate, with: [Charm]}]}, Gull]")
    names = ("Boat", "Mate", "Knife", "Gull")
    lines = {p.name: p.stats for u in army.units for p in u.profiles} | {
        "Gull": army.units[1].stats
    }
    return " ".join(n for n in names if any(s.id == "A" and s.text == "2" for s in lines[n]))


@pytest.mark.parametrize(
    ("scope", "affects", "reached"),
    [
        ("parent", "self.profiles.Fighter", "Mate"),
        ("model", "entries.profiles.Weapon", "Knife"),
        ("unit", "self.entries.profiles.Fighter", "Boat Mate"),
        ("root-entry", "entries.recursive.profiles.Weapon", "Knife"),
        ("root-entry", "entries.profiles.Weapon", ""),
        ("force", "entries.recursive.profiles.Fighter", "Boat Mate Gull"),
        ("roster", "entries.recursive.tall.profiles.Fighter", "Mate"),
    ],
)
def test_a_modifier_goes_up_to_its_scope_and_down_again(scope, affects, reached):
    assert crew({"scope": scope, "affects": affects}) == reached


@pytest.mark.parametrize(
    ("test", "holds"),
    [
        (all_of("count", has("a"), has("b"), has("c"), min=2, max=2), True),
        (all_of("count", has("a"), has("b"), has("c"), min=1, max=1), False),
        (all_of("not", has("a"), has("c")), True),
        (all_of("not", has("a"), has("b")), False),
        (all_of("or", has("c"), lacks("c")), True),
        (when("always", 0, "c"), True),
        (when("never", 0, "a"), False),
        (when("instanceOf", 1, "crew"), True),
        (when("instanceOf", 1, "dockers", "primary-catalogue"), True),
        (when("atLeast", 500, "any", "roster", field="limit::pts"), True),
        (when("greaterThan", 500, "any", "roster", field="limit::pts"), False),
        (when("equalTo", 7, "b", field="pts"), True),
    ],
)
def test_a_condition(test, holds):
    hand = model("Hand", modifier("increment", "pts", 100, test))
    game(hand, entry("A"), entry("B", cost=7), entry("C"))
    assert checked("limit: 500\nunits: [A, B, Hand]").costs == {"pts": 107 if holds else 7}


def test_an_option_is_an_instance_of_every_force_that_it_is_in():
    is_in_fleet = when("instanceOf", 1, "fleet", "parent")
    game(
        unit(
            "Boat",
            model("Mate", least(1), entry("Pay", least(1), modifier("set", "pts", 5, is_in_fleet))),
        ),
        rules=[force("Fleet", force("Wing"))],
    )
    assert checked("units: [{type: Wing, units: [Boat]}]").costs == {"pts": 5}


def test_later_copies_cost_more():
    earlier = when(
        "atLeast",
        2,
        "any",
        container="localConditionGroups",
        repeats=1,
        parts=[when("before", 1, "any", "self"), when("instanceOf", 1, "gun", "self")],
    )
    game(model("Gun", modifier("set", "pts", 60, earlier), cost=50), model("Gull", cost=1))
    army = checked("units: [Gull, 4x Gun]")
    assert [each.costs["pts"] for each in army.units] == [1, 50, 50, 60, 60]
    assert [(each.count, each.costs["pts"]) for each in army.entries] == [(1, 1), (4, 220)]


def test_a_cumulative_price_is_that_of_copies_that_each_cost_more():
    dearer = modifier("cumulative-add", "pts", 2, for_each("hand", "parent"))
    game(unit("Gang", model("Hand", dearer, cost=10)))
    assert checked("units: [{type: Gang, with: [3x Hand]}]").costs == {"pts": 12 + 14 + 16}


def test_every_cost_keeps_its_sum():
    per_five = modifier("increment", "pts", 20, for_each("hand", value=5))
    veterans = modifier("increment", "pts", 2, has("drill", "parent"))
    game(unit("Gang", per_five, model("Hand", veterans, cost=10), entry("Drill", cost=-5), cost=30))
    (gang,) = checked("units: [{type: Gang, with: [11x Hand, Drill]}]").units
    assert gang.costs == {"pts": 30 + 40 + 11 * 12 - 5}
    assert sum_of(gang.price_parts["pts"]) == (
        "Gang 30 + (11 Hand) 40 + 11× Hand (10 + Drill 2 each) 132 − Drill 5"
    )


def test_a_price_can_go_by_what_is_inside_it():
    free = modifier("decrement", "pts", 1, for_each("any", field="pts"))
    game(model("Chest", free, entry("Sword", cost=8)))
    army = checked("units: [{type: Chest, with: [2x Sword]}]")
    assert (army.costs, said(army)) == ({"pts": 0}, [])


def test_the_first_hero_leads():
    leads = modifier("set-primary", "category", "leader", lacks("leader"))
    game(model("Ann", leads), model("Bo", leads), rules=[category("Leader")])
    assert [each.type_name for each in checked("units: [Bo, Ann]").units] == ["Leader", ""]


def test_of_several_roles_on_one_element_the_first_counts():
    roles = keyword("fast", primary=True), keyword("slow", primary=True)
    rules = [category("Fast"), category("Slow"), force("Crew", keyword("fast"))]
    game(model("Gull", *roles), rules=rules)
    assert (checked("units: [Gull]").legal, checked("units: [Gull]").units[0].type_name) == (
        True,
        "Fast",
    )


def test_names_take_annotations_and_answer_to_either():
    game(model("Hand", modifier("set", "annotation", "old"), modifier("append", "name", "Mk 2")))
    army = checked("units: [Hand, Hand Mk 2 (old)]")
    assert ([each.name for each in army.units], said(army)) == (["Hand Mk 2 (old)"] * 2, [])


def test_a_hidden_cost_type_is_shown_only_if_a_modifier_shows_it():
    def kind(name, *parts):
        return element("costTypes", parts, id=name, name=name, hidden=True)

    costs = [part("costs", typeId=name, value=1) for name in ("slots", "fame")]
    game(
        model("Hand", *costs), rules=[kind("slots"), kind("fame", modifier("set", "hidden", False))]
    )
    assert checked("units: [Hand]").costs == {"pts": 0, "fame": 1}


@pytest.mark.parametrize(("editor", "is_legal"), [({}, False), ({"type": "gameSystem"}, True)])
def test_a_forces_limit_on_selections_goes_by_its_editor(editor, is_legal):
    install(system(force("Crew", most(1, "roster")), **editor), catalogue("Dockers", model("Hand")))
    assert checked("units: [2x Hand]").legal == is_legal


def test_a_link_to_a_shared_force_and_a_library():
    rules = [shared(force("Wing")), force("Fleet", link("wing", container="forceEntryLinks"))]
    imports = link("stores", container="catalogueLinks", importRootEntries=True)
    stores = catalogue(
        "Stores", model("Gull", cost=3), model("Rat", **{"import": False}), library=True
    )
    install(system(*rules), catalogue("Dockers", imports), stores)
    army = checked("units: [{type: Wing, units: [Gull, Rat]}]")
    assert (army.costs, said(army)) == ({"pts": 3}, ["Dockers has no unit “Rat”."])


def test_the_attributes_of_format_2_01():
    old_cost = part("costs", name="pts", costTypeId="pts", value="12.0")
    stats = [part("characteristics", name=n, characteristicTypeId=n, value="3") for n in "MAD"]
    line = element("profiles", stats, id="p", name="Hand", profileTypeName="Fighter")
    game(model("Hand", old_cost, line))
    army = checked("units: [Hand]")
    assert (army.costs, stat_of(army, "A").text) == ({"pts": 12}, "3")


def test_a_count_among_ancestors_finds_a_mount_beside_any_of_them():
    lance = entry("Lance", hidden_if(lacks("mount", "ancestor")))
    game(unit("Knight", model("Rider", lance), model("Mule", subType="mount")))
    rider = "{type: Rider, with: [Lance]}"
    assert said(checked(f"units: [{{type: Knight, with: [{rider}, Mule]}}]")) == []
    assert said(checked(f"units: [{{type: Knight, with: [{rider}]}}]")) == ["Lance needs mounts."]


def test_a_modifier_reaches_out_from_inside_a_group_of_rules():
    dearer = modifier("increment", "pts", 100, scope="force", affects="entries")
    inner = element("infoGroups", [dearer], id="inner", name="Inner")
    game(model("Hand", element("infoGroups", [inner], id="outer", name="Outer"), cost=10))
    assert checked("units: [Hand]").costs == {"pts": 110}


def test_a_long_chain_of_costs_is_no_loop():
    def gun(number):
        next_one = for_each(f"gun-{number + 1}", "force", field="pts")
        return model(f"Gun {number}", modifier("increment", "pts", 1, next_one), cost=1)

    game(*map(gun, range(25)))
    army = checked(f"units: [{', '.join(f'Gun {number}' for number in range(25))}]")
    assert (army.costs, said(army)) == ({"pts": sum(range(1, 26))}, [])
