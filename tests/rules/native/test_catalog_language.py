"""Faults that players have met in other builders, each on a tiny invented game."""

from fractions import Fraction

import pytest

from tests.support import codes, force, stats

UPGRADES = """
    stats: [aim]
    types:
      Trio: {models: 3, cost-per-model: 1.5, slots: kit, stats: {aim: 3}}
      Rat: 0.1
    slots:
      kit:
        max: any
        choices:
          Cannon: {cost: 20, one-model: true}
          Cloaks: {cost-per-model: 2}
          Scope: {add: {aim: 1}, requires: cloaks}
          Twin: {multiply: {aim: 2}, excludes: cannon}
          Drill: {set: {aim: 5}, grants: cloaks}
          Robes: {cost: 1, replaces: cloaks}
"""


@pytest.mark.parametrize(
    ("kit", "cost"),
    [("[]", 4.5), ("Cannon", 24.5), ("Cloaks", 10.5), ("Drill", 4.5), ("[Cloaks, Robes]", 5.5)],
)
def test_prices(kit, cost):
    assert force(f"units: [{{type: Trio, kit: {kit}}}]", UPGRADES).costs == {"points": cost}


def test_fractions_are_exact():
    found = force("limit: 1\nunits: [10x Rat]", UPGRADES)
    assert (found.legal, found.costs["points"]) == (True, Fraction(1))


@pytest.mark.parametrize("kit", ["Twin, Scope, Drill", "Drill, Twin, Scope", "Scope, Drill, Twin"])
def test_set_then_add_then_multiply_in_any_order(kit):
    found = force(f"units: [{{type: Trio, kit: [{kit}]}}]", UPGRADES)
    assert (found.legal, stats(found.units[0])["aim"]) == (True, 12)


@pytest.mark.parametrize(("kit", "code"), [("Scope", "needs-choice"), ("[Twin, Cannon]", "clash")])
def test_choices_that_do_not_go_together(kit, code):
    assert codes(force(f"units: [{{type: Trio, kit: {kit}}}]", UPGRADES)) == [code]


@pytest.mark.parametrize(("second", "legal"), [(350, True), (351, False)])
def test_two_categories_share_a_cap(second, legal):
    catalog = f"""
        types: {{Lord: 650, Hero: {second}}}
        limits: {{characters: {{of: [lord, hero], max: 50%}}}}
    """
    assert force("limit: 2000\nunits: [Lord, Hero]", catalog).legal is legal


def test_a_share_is_of_the_limit_or_of_what_was_spent():
    catalog = (
        "types: {Beast: 500, Horde: 1499, Giant: 501}\n"
        "limits: {rare: {of: [beast, giant], max: 25%, share-of: BASIS}}"
    )
    of_limit, of_spent = (catalog.replace("BASIS", basis) for basis in ("limit", "spent"))
    assert force("limit: 2000\nunits: [Beast, Horde]", of_limit).legal
    assert (
        "25% of the 1999 spent"
        in force("limit: 2000\nunits: [Beast, Horde]", of_spent).findings[0].message
    )
    assert (
        "25% of the limit of 2000"
        in force("limit: 2000\nunits: [Giant]", of_limit).findings[0].message
    )


@pytest.mark.parametrize(
    ("limit", "down", "up"), [(999, 0, 1), (1000, 1, 1), (1500, 1, 2), (2000, 2, 2)]
)
def test_one_per_thousand_scales_from_the_limit(limit, down, up):
    for way, allowed in (("down", down), ("up", up)):
        catalog = (
            f"types: {{Hero: 1}}\n"
            f"limits: {{heroes: {{of: hero, max: 1, per: 1000 points, round: {way}}}}}"
        )
        verdicts = [
            force(f"limit: {limit}\nunits: [{'Hero, ' * n}]", catalog).legal
            for n in (allowed, allowed + 1)
        ]
        assert verdicts == [True, False]


def test_one_for_every_two_of_another_type():
    catalog = "types: {Ship: 1, Sub: 1}\nlimits: {subs: {of: sub, max: 1, per: 2 ship}}"
    assert [force(f"units: [{n}x Ship, 2x Sub]", catalog).legal for n in (3, 4)] == [False, True]


def test_raising_the_limit_clears_an_error():
    catalog = "types: {Hero: 100}\nlimits: {heroes: {of: hero, max: 1, per: 500}}"
    assert [force(f"limit: {n}\nunits: [2x Hero]", catalog).legal for n in (500, 1000)] == [
        False,
        True,
    ]


LIMITED = """
    default-group: band
    types:
      Band: {group: true}
      Leader: {cost: 1, slots: weapon}
      Grunt: {cost: 1, slots: weapon}
    slots: {weapon: {choices: [Relic, Mortar]}}
    limits:
      leaders: {of: leader, in: group, max: 1}
      relic: {of: relic, max: 1}
      mortars: {of: mortar, in: band, max: 1, per: 5 models}
"""


@pytest.mark.parametrize(
    ("units", "legal"),
    [
        ("[]", True),
        ("[{units: [Leader]}, {units: [Leader]}]", True),
        ("[{count: 2, units: [Leader]}]", True),
        ("[{units: [2x Leader]}]", False),
        ("[{type: Grunt, weapon: Relic}]", True),
        ("[{type: Grunt, weapon: Relic}, {type: Leader, weapon: Relic}]", False),
        ("[{type: Grunt, weapon: Relic, count: 2}]", False),
        ("[{count: 2, units: [{type: Grunt, weapon: Relic}]}]", False),
        ("[{units: [4x Grunt, {type: Grunt, weapon: Mortar}]}]", True),
        ("[{units: [3x Grunt, {type: Grunt, weapon: Mortar}]}]", False),
    ],
)
def test_limits_in_a_group_and_in_the_force(units, legal):
    assert force(f"units: {units}", LIMITED).legal is legal


@pytest.mark.parametrize(("base", "result"), [("D6", "D6+1"), ("2D6", "2D6+1"), ("D6+3", "D6+4")])
def test_adding_to_dice(base, result):
    catalog = f"""
        stats: {{hits: {{kind: dice}}}}
        types: {{Ogre: {{stats: {{hits: {base}}}, modifiers: {{add: {{hits: 1}}}}}}}}
    """
    assert stats(force("units: [Ogre]", catalog).units[0]) == {"hits": result}


KNIGHT = """
    stats: {save: {kind: target}}
    rules: {tough: "Has {rating} wounds."}
    types: {Knight: {stats: {save: none}, rules: Tough (3), slots: kit}}
    slots:
      kit:
        max: any
        choices: {Horse: {rules: Tough (3)}, Shield: {set: {save: 4+}}, Charm: {improve: {save: 1}}}
"""


def test_ratings_add_up():
    (rule,) = force("units: [{type: Knight, kit: Horse}]", KNIGHT).units[0].rules
    assert (rule.name, rule.text) == ("Tough (6)", "Has 6 wounds.")


@pytest.mark.parametrize(
    ("kit", "save"), [("[]", "–"), ("Shield", "4+"), ("[Charm, Shield]", "3+")]
)
def test_a_save_given_and_improved(kit, save):
    (unit,) = force(f"units: [{{type: Knight, kit: {kit}}}]", KNIGHT).units
    assert [stat.text for stat in unit.printed_stats] == [save]


def test_a_formula_reads_the_parent_and_the_children():
    catalog = """
        stats: [drill, nerve, guns]
        types:
          Crew: {group: true, stats: {drill: 2, guns: = total(guns)}}
          Hand: {stats: {guns: 2, nerve: = parent.drill + 1}}
    """
    (crew,) = force("units: [{type: Crew, units: [3x Hand]}]", catalog).units
    assert (stats(crew)["guns"], stats(crew.units[0])["nerve"]) == (6, 3)


def test_a_faction_gets_only_its_units():
    assert "wrong-faction" in codes(force("game: emberwild\nfaction: Thornkin\nunits: [Marshal]"))
    assert "missing-faction" in codes(force("game: emberwild\nunits: [Marshal]"))


def test_an_exact_type_name_wins_over_a_count():
    found = force("units: [4x4 Truck, 2x 4x4 Truck, 4x Truck]", "types: {4x4 Truck: 10, Truck: 1}")
    assert [unit.costs["points"] for unit in found.units] == [10, 20, 4]


def test_a_catalog_update_renames_one_unit_and_deletes_another(tmp_path):
    found = force("units: [Archer, Slinger]", "types: {Bowman: {cost: 5, aliases: Archer}}")
    assert (found.units[0].type, codes(found)) == ("bowman", ["unknown-choice"])
    assert (tmp_path / "list.yaml").read_text() == "game: toy\nunits: [Archer, Slinger]"


def test_a_price_rise_drops_nothing_and_a_house_catalog_says_what_it_is():
    found = force("game: club-tiny-wars\nlimit: 13\nunits: [2x Infantry, Scout, Tank, APC]")
    assert "1 over" in found.findings[0].message
    assert len(found.units) == 4
    assert "house catalog 1, extends Tiny Wars 1" in found.game.label


@pytest.mark.parametrize(
    ("stat", "amount", "arrow"),
    [
        ("{}", 1, "▲"),
        ("{}", -1, "▼"),
        ("{better: low}", 1, "▼"),
        ("{better: low}", -1, "▲"),
        ("{kind: target}", 1, "▼"),
        ("{kind: target}", -1, "▲"),
        ("{}", 0, ""),
    ],
)
def test_an_arrow_says_better_or_worse_and_not_more_or_less(stat, amount, arrow):
    catalog = f"""
        stats: {{nerve: {stat}}}
        types: {{grunt: {{stats: {{nerve: 4}}, slots: kit}}}}
        slots: {{kit: {{choices: {{charm: {{add: {{nerve: {amount}}}}}}}}}}}
    """
    (grunt,) = force("units: [{type: grunt, kit: charm}]", catalog).units
    assert [each.arrow for each in grunt.stats] == [arrow]


def test_the_best_of_a_low_stat_is_the_lowest():
    catalog = """
        stats: {aim: {kind: target}, reach: }
        types:
          hunter:
            stats: {aim: = best(aim), reach: = best(reach)}
            profiles: {Bow: {stats: {aim: 5+, reach: 24}}, Knife: {stats: {aim: 3+, reach: 1}}}
    """
    assert stats(force("units: [hunter]", catalog).units[0]) == {"aim": 3, "reach": 24}


def test_a_share_of_groups_counts_what_their_members_cost():
    catalog = """
        types: {reserve: {group: true}, grunt: 10}
        limits: {reserves: {of: reserve, max: 25%}}
    """
    (finding,) = force("limit: 100\nunits: [{type: reserve, units: [3x grunt]}]", catalog).findings
    assert (
        "at most 25 points on Reserve (25% of the limit of 100), and spends 30" in finding.message
    )


def test_too_many_is_reported_at_the_first_unit_past_the_limit():
    catalog = "types: {hero: 1}\nlimits: {heroes: {of: hero, max: 2}}"
    (finding,) = force("units: [hero, hero, hero, hero]", catalog).findings
    assert finding.address == (2,)


def test_the_leader_is_never_the_one_to_drop():
    catalog = "types: {chief: {cost: 2, tags: leader}, grunt: 5}"
    (finding,) = force("limit: 6\nunits: [chief, grunt]", catalog).findings
    assert finding.hint == "Dropping one Grunt (5 points) would fit."


def test_a_choice_can_exclude_a_type():
    catalog = """
        types: {rider: {slots: kit, tags: mounted}, walker: {slots: kit}}
        slots: {kit: {choices: {Pavise: {excludes: mounted}}}}
    """
    army = force("units: [{type: walker, kit: pavise}, {type: rider, kit: pavise}]", catalog)
    assert [finding.message for finding in army.findings] == ["Pavise cannot be taken with Rider."]
