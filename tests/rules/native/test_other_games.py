"""Expected values are worked by hand from the rulebooks."""

import pytest

from builder.analysis.attacks import odds_of
from tests.support import codes, force, stats


def test_tiny_wars_units():
    found = force("game: tiny-wars\nunits: [Infantry, Scout, APC, Tank, Artillery, Titan]")
    keys = ("movement", "health", "range", "min-range", "damage")
    assert [(u.costs["credits"], *map(stats(u).get, keys)) for u in found.units] == [
        (2, 2, 2, 2, None, 1),
        (2, 5, 2, 3, None, 1),
        (3, 6, 4, None, None, None),
        (4, 3, 5, 4, None, 2),
        (5, 1, 2, 10, 4, 3),
        (8, 2, 8, 8, None, 2),
    ]
    assert "4–10" in [stat.text for stat in found.units[4].printed_stats]


@pytest.mark.parametrize(
    ("rest", "legal", "findings"),
    [
        ("units: [Tank, {type: APC, units: [2x Infantry]}]", True, 0),
        ("units: [Tank, {type: APC, units: [3x Infantry]}]", False, 1),
        ("units: [2x Tank, {type: APC, units: [Scout]}]", False, 1),
        ("units: [4x APC]", True, 1),
        ("units: [Titan]", True, 1),
        ("units: [Titan]\nrulings: {four-units-required: true}", False, 1),
    ],
)
def test_tiny_wars_legality(rest, legal, findings):
    found = force("game: tiny-wars\n" + rest)
    assert (found.legal, len(found.findings)) == (legal, findings)


def test_over_the_limit_says_what_to_drop():
    (finding,) = force(
        "game: tiny-wars\nlimit: 12\nunits: [2x Infantry, Scout, Tank, APC]"
    ).findings
    assert (finding.code, finding.place.line) == ("over-limit", 2)
    assert finding.message == "The force costs 13 credits, 1 over its limit of 12."
    assert finding.hint == "Dropping one Infantry (2 credits) would fit."


def test_shanghai():
    squad, rider, gunner = force("""
        game: shanghai-2095
        units:
          - units:
              - {troops: Mercs, count: 2, weapon: Las Rifle, skills: [Sniper, Veteran]}
              - {troops: Militia, count: 2, weapon: Rifle}
              - {troops: Police}
          - {mount: Camel, weapon: Bow}
          - {type: hover-vehicle, weapon: Heavy MG}
    """).units
    assert [stats(squad)[key] for key in ("models", "morale-check-at", "morale")] == [5, 3, 3]
    assert stats(squad.units[0]) == {"movement": 9, "morale": 2, "to-hit": 5}
    shooters = (*squad.units[:2], rider, gunner)
    assert [tuple(stats(unit.profiles[0]).values()) for unit in shooters] == [
        (35, 1, 2),
        (20, 1, 1),
        (15, 0, 1),
        (50, "2D6", "2D6"),
    ]
    assert [stats(unit)["movement"] for unit in (rider, gunner)] == [10, 14]


def test_shanghai_can_narrow_who_is_trained():
    found = force(
        "game: shanghai-2095\nrulings: {only-infantry-trained: true}\n"
        "units: [{troops: Mercs, weapon: Rifle}]"
    )
    assert stats(found.units[0].profiles[0])["shots-still"] == 1


def test_phoenix_command():
    (unit,) = force("""
        game: phoenix-command
        units:
          - units:
              - {type: leader, stats: {command-rating: 2}}
              - stats: {troop-quality: 3, armour-pf: 6, pen: 3}
              - stats: {troop-quality: 9, pen: 4}
              - name: Blank
    """).units
    leader, first, second, blank = map(stats, unit.units)
    assert (leader["max-cp"], leader["brevets"]) == (2, 1)
    keys = (
        "command-check",
        "command-chance",
        "glanced-from",
        "pierced-from",
        "glances-up-to",
        "pierces-up-to",
    )
    assert [first[key] for key in keys] == [5, 60, 6, 10, 3, None]
    assert (second["command-chance"], second["pierces-up-to"]) == (100, 0)
    assert set(blank.values()) == {None}
    assert all(stat.blank for stat in unit.units[3].printed_stats)


@pytest.mark.parametrize(
    "units",
    [
        "[combatant]",
        "[{units: [combatant]}]",
        "[{units: [2x leader]}]",
        "[{units: [leader, hero]}]",
    ],
)
def test_phoenix_command_organisation(units):
    assert not force(f"game: phoenix-command\nunits: {units}").legal


def test_fireteam():
    found = force("""
        game: fireteam
        units:
          - type: platoon
            units:
              - {count: 2, units: [{count: 3, stats: {morale: 3}}]}
              - {type: gun, stats: {morale: 6}}
    """)
    (platoon,) = found.units
    assert stats(platoon)["activations"] == 7
    assert stats(platoon.units[0].units[0])["rally-chance"] == 50
    assert found.total == "7 elements, at least 24 figures"
    assert (found.legal, len(found.findings)) == (True, 3)


@pytest.mark.parametrize("limit", ["{figures: 9}", "{points: 9}"])
def test_a_blank_cost_is_an_error_under_its_limit(limit):
    assert codes(force(f"game: fireteam\nlimit: {limit}\nunits: [gun]")) == ["blank-cost"]


@pytest.mark.parametrize(("ruling", "sixths"), [("false", 6), ("true", 5)])
def test_a_natural_one_with_a_bonus(ruling, sixths):
    tank = force(f"game: tiny-wars\nrulings: {{natural-one-misses: {ruling}}}\nunits: [Tank]")
    assert odds_of(tank, situations=["flanking"]).shooters[0].chances[0].hit * 6 == sixths


def test_a_vehicle_costs_more_than_its_crew_and_each_weapon_adds():
    weapons = ["Bow", "Crossbow", "Pistol", "SMG", "Rifle", "Las Rifle", "Heavy MG", "Las Cannon"]
    arms = [[], *([one] for one in weapons), *([one, "Bow"] for one in weapons)]
    for crew in ("troops: Police", "troops: Mercs, skills: [Veteran, Sniper]"):
        kinds = ("figure", "vehicle", "hover-vehicle")
        entries = [f"{{type: {kind}, {crew}, weapon: {its}}}" for kind in kinds for its in arms]
        units = force(f"game: shanghai-2095\nunits: [{', '.join(entries)}]").units
        prices = [unit.costs["points"] for unit in units]
        foot, *vehicles = (prices[at : at + len(arms)] for at in range(0, len(prices), len(arms)))
        for own in vehicles:
            assert all(dear > cheap for dear, cheap in zip(own, foot, strict=True))
            assert all(own[0] < own[n] < own[n + len(weapons)] for n in range(1, len(weapons) + 1))


def test_a_vehicle_holds_figures_and_the_sheet_says_to_agree():
    bus = force("game: shanghai-2095\nunits: [{type: vehicle, units: [9x figure]}]")
    assert (codes(bus), bus.costs["figures"]) == ([], 10)
    assert any("agree on how many" in ruling.text for ruling in bus.rulings)


def test_a_unit_a_hero_and_a_vehicle_have_a_morale_marker():
    units = force("game: phoenix-command\nunits: [{units: [leader]}, hero, vehicle]").walk()
    marker = [("Fanatical", "Bold", "Shaken", "Panicked")]
    found = [[track.states for track in unit.tracks if track.states] for unit in units]
    assert found == [marker, [], marker, marker]


def test_a_helicopter_holds_elements_and_its_boxes_can_be_typed():
    typed = "{move: 36, armour: Light, range: 24, fire: 3D6, special: Hover}"
    air = force(f"game: fireteam\nunits: [{{type: helicopter, stats: {typed}, units: [gun]}}]")
    assert (codes(air), air.costs["elements"]) == ([], 2)
    assert stats(air.units[0]).items() >= {"move": 36, "armour": "Light", "fire": "3D6"}.items()
