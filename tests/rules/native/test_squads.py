"""Who carries what, in a game of our own catalogs. docs/recipes.md has the plainest cases."""

import json
from pathlib import Path

import pytest

from builder.model.edits import Action, Edit
from tests.support import codes, force, opened, save, stats

SQUADS = """
    stats: {aim: {kind: target}, save: {kind: target}, wounds: , power: }
    army: [doctrine, motto]
    factions: {Red: {improve: {aim: 1}}, Blue: }
    types:
      Squad:
        models: 5
        cost: 3
        cost-per-model: 10
        stats: {aim: 4+, save: 5+, wounds: 1}
        gear: rifle
        slots: [size, special, sergeant, kit]
        holds: hero
        tags: line-troops
      Hero: {cost: 60, stats: {aim: 3+, wounds: 3}, slots: [weapon, mount]}
      Bunker: {cost: 9, stats: {wounds: 8}}
      Platoon:
        models: "= 10 + (1 if has('team') else 0)"
        stats: {wounds: 1}
        slots: extra
    slots:
      weapon: {choices: {Rifle: {profile: {power: 3}}}}
      size: {choices: {Doubled: {times: 2}}}
      kit: {choices: {Capes: {cost-per-model: 1}}}
      special:
        max: 9
        repeats: true
        choices: {Melta: {cost: 7, one-model: true, replaces: rifle, profile: {power: 8}}}
      sergeant:
        max: 2
        choices:
          Fist: {cost: 5, one-model: true, profile: {power: 6}}
          Plate: {cost: 2, one-model: true, improve: {save: 1}, add: {wounds: 1}}
      mount: {choices: {Boar: {tags: mount, grants: tusks, profiles: {Boar: {stats: {wounds: 2}}}}}}
      natural: {choices: {Tusks: {profile: {power: 5}}}}
      extra: {choices: {Team: {profiles: {Gunners: {stats: {wounds: 3}}}}}}
      doctrine: {choices: {Tough: {cost: 20, add: {wounds: 1}}, Sly: {factions: blue}}}
      motto: {free-text: true}
    tracks: {wounds: = wounds * models}
"""
FULL = (
    "{type: Squad, size: Doubled, special: [Melta, Melta], sergeant: [Fist, Plate], kit: Capes, "
    "units: [Hero]}"
)


def squads(units, faction="Blue", more=""):
    return force(f"faction: {faction}\n{more}\nunits: [{units}]", SQUADS)


def lineup(unit):
    return [(m.count, m.name, [name for name, _ in m.gear], m.wounds) for m in unit.lineup]


def test_each_model_has_his_own_gear_and_wounds(muster):
    (squad,) = squads(FULL).units
    assert lineup(squad) == [
        (1, "Sergeant", ["Rifle", "Fist", "Plate"], 2),
        (7, "", ["Rifle"], 1),
        (2, "", ["Melta"], 1),
    ]
    assert (stats(squad)["save"], squad.tracks[0].boxes) == (5, 11)
    assert squad.price == {"points": 2 * 3 + 10 * 10 + 2 * 7 + 5 + 2 + 10}
    (report,) = json.loads(muster("check", "list.yaml", "--catalogs", "games", "--json").stdout)
    assert report["units"][0]["keywords"] == ["line troops"]
    assert report["units"][0]["models"][2] == {
        "name": "Squad",
        "count": 2,
        "gear": ["Capes", "Melta"],
        "wounds": 1,
    }


def test_a_rifle_leaves_the_card_only_with_the_last_one():
    four, five, six = (squads(f"{{type: Squad, special: {['Melta'] * n}}}") for n in (4, 5, 6))
    assert [p.name for p in four.units[0].profiles] == ["Rifle", "Melta"]
    assert [p.name for p in five.units[0].profiles] == ["Melta"]
    assert (codes(five), codes(six)) == ([], ["too-many-choices"])


def test_a_mounts_gear_is_the_mounts():
    (hero,) = squads("{type: Hero, weapon: Rifle, mount: Boar}").units
    assert lineup(hero) == [(1, "", ["Rifle"], 3), (1, "Boar", ["Tusks"], 2)]
    assert (hero.models, hero.lineup[1].is_mount) == (1, True)


def test_a_model_that_a_choice_brings_has_its_own_wounds():
    (platoon,) = squads("{type: Platoon, extra: Team}").units
    assert (platoon.models, platoon.tracks[0].boxes) == (11, 13)


def test_a_faction_gives_no_unit_a_stat_that_it_lacks():
    squad, bunker = squads("Squad, Bunker", "Red").units
    assert (stats(squad)["aim"], stats(bunker)["aim"]) == (3, None)


def test_the_armys_choices_are_paid_for_once_and_checked():
    tough = squads("2x Bunker", more="army: {doctrine: Tough}")
    assert (tough.costs, stats(tough.outline[0])["wounds"]) == ({"points": 38}, 9)
    assert codes(squads("Bunker", "Red", "army: {doctrine: Sly}")) == ["wrong-faction"]
    assert codes(squads("Bunker", more="army: {doktrine: Sly}")) == ["unknown-key"]


def test_the_armys_choices_are_made_in_the_lists_own_form():
    workbook = opened("faction: Blue\nunits: [Bunker]", SQUADS).workbook
    tough = next(each for each in workbook.form("").controls() if each.label == "Tough")
    chosen = workbook.apply(tough.edit)
    assert (tough.note, chosen.force.costs) == ("20 points; Wounds +1", {"points": 29})
    assert chosen.apply(tough.edit).text == workbook.text
    assert "motto: Hold" in workbook.apply(Edit(Action.WRITE_IN, "", "motto", "Hold")).text


@pytest.mark.parametrize(("style", "file"), [("text", "out.txt"), ("csv", "out.csv")])
def test_a_squad_and_the_armys_choices_come_back_from(muster, style, file):
    squads(FULL, more="army: {doctrine: Tough, motto: Hold fast}")
    games = ("--catalogs", "games")
    save(muster("show", "list.yaml", "--format", style, *games).stdout, file)
    assert "warning" not in muster("import", file, "--game", "toy", "-o", "b.yaml", *games).output
    old, new = json.loads(muster("check", "list.yaml", "b.yaml", "--json", *games).stdout)
    assert (new["units"], new["army"]) == (old["units"], old["army"])
    assert new["army"]["choices"] == {"doctrine": ["Tough"], "motto": ["Hold fast"]}


def test_a_change_of_the_armys_choice_is_a_difference(muster):
    squads("Bunker", more="army: {doctrine: Tough}")
    save(Path("list.yaml").read_text().replace("Tough", "Sly"), "new.yaml")
    told = muster("diff", "list.yaml", "new.yaml", "--catalogs", "games").output
    assert "Army gains Sly, and loses Tough" in told


def test_a_new_list_makes_the_choices_that_its_army_must(muster):
    force("units: []", SQUADS.replace("doctrine: {choices", "doctrine: {min: 1, choices"))
    muster("new", "toy", "new.yaml", "--catalogs", "games")
    assert muster("check", "new.yaml", "--catalogs", "games").exit_code == 0


def test_games_prints_a_prices_formula(muster):
    catalog = """
        stats: [skill]
        types: {Band: {cost-per-model: = (7 - skill) * 4, stats: {skill: 3}, slots: kit}}
        slots: {kit: {choices: {Mail: "= 5 * models if has('band') else 2 * models + 1"}}}
    """
    force("units: []", catalog)
    told = muster("games", "toy", "--catalogs", "games").output
    assert "points a model = (7 - skill) * 4" in told
    assert "points = 5 * models if has('band') else 2 * models + 1" in told
    assert "firepower = lookup(" in muster("games", "shanghai-2095").output


@pytest.mark.parametrize(
    ("types", "units", "points"),
    [
        # A truck counts its heavy passengers, and a man his own choices.
        (
            "{Truck: {cost: = count('heavy'), slots: gun, holds: man}, Man: {slots: gun}}",
            "{type: Truck, gun: MG, units: [{type: Man, count: 3, gun: MG}]}",
            3,
        ),
        ("{Man: {cost: = count('heavy'), slots: gun}}", "{type: Man, gun: MG}", 1),
        ("{Crew: {models: = best(crew), cost-per-model: 10, gear: mg}}", "Crew", 30),
        # Doubling doubles a price, however it rests on the unit's size.
        ("{Mob: {models: 5, cost: = 40 + 2 * models, slots: size}}", "{type: Mob, size: Big}", 100),
        (
            "{Mob: {models: 5, cost: = crew * 5, stats: {crew: = 2 * models}, slots: size}}",
            "{type: Mob, size: Big}",
            100,
        ),
        # The faction is called Heavy too.
        ("{Man: {cost: = 10 + has('heavy'), slots: gun}}", "Man", 10),
    ],
)
def test_a_price_that_reads_the_unit(types, units, points):
    catalog = f"""
        stats: [crew]
        factions: [Heavy]
        types: {types}
        slots:
          gun: {{choices: {{MG: {{tags: heavy, profile: {{crew: 3}}}}}}}}
          size: {{choices: {{Big: {{times: 2}}}}}}
    """
    priced = force(f"faction: Heavy\nunits: [{units}]", catalog)
    assert (codes(priced), priced.costs) == ([], {"points": points})


def test_a_choice_needs_its_bearer_to_have_kept_what_it_requires():
    catalog = SQUADS.replace("Capes: {", "Capes: {requires: rifle, ")
    for meltas, faults in ((4, []), (5, ["needs-choice"])):
        units = f"units: [{{type: Squad, kit: Capes, special: {['Melta'] * meltas}}}]"
        assert codes(force(f"faction: Blue\n{units}", catalog)) == faults


def test_a_lone_rider_has_a_name():
    (hero,) = squads("{type: Hero, weapon: Rifle, mount: Boar}").units
    assert hero.who_carries_what == "Hero: Rifle; Boar: Tusks"
