"""Expected values are the rulebook's tables, typed here apart from the catalog."""

from itertools import product

import pytest

from benchmarks.soldiers import soldiers
from tests.support import MODERN, codes, force, stats

# Range, accuracy, power, rate of fire, blast, movement.
WEAPONS = {
    "M4A1": (13, 5, 2, 4, 0, 13),
    "M249 Para": (15, 7, 3, 5, 0, 6),
    "M203": (10, 2, 8, 1, 5, 11),
    "M14 EBR": (16, 8, 7, 2, 0, 9),
    "Javelin": (17, 9, 9, 1, 10, 5),
    "AK47": (11, 3, 4, 4, 0, 12),
    "RPD": (12, 4, 5, 5, 0, 8),
    "RPK": (14, 6, 6, 5, 0, 10),
    "RPG7": (10, 2, 8, 1, 7, 7),
}
ARMOUR = {
    "Clothes": (1, 0),
    "African": (2, 1),
    "Ghillie": (2, 2),
    "East Asian": (3, 1),
    "Western": (4, 1),
}
TRAINING = {
    "Partisan": (0, 0, 0),
    "Militia": (1, 0, 0),
    "Non Western": (1, 1, 1),
    "Western": (2, 2, 2),
}
OPTICS = {None: 0, "Red Dot": 1, "Small Scope": 2, "Sniper Scope": 3}
EITHER = (False, True)


@pytest.mark.parametrize("weapon", WEAPONS)
def test_every_loadout(weapon):
    reach, accuracy, power, rate, blast, movement = WEAPONS[weapon]
    entries, expected = [], []
    for armour, special, training, elite, optic, grip, silencer in product(
        ARMOUR, EITHER, TRAINING, EITHER, OPTICS, EITHER, EITHER
    ):
        entries.append(
            {
                "weapon": weapon,
                "armour": ["Special Forces"] * special + [armour],
                "training": [training] + ["Elite"] * elite,
                "attachments": ["Silencer"] * silencer
                + [optic] * bool(optic)
                + ["Foregrip"] * grip,
            }
        )
        expected.append(
            {
                "movement": movement + TRAINING[training][0] + elite,
                "range": reach + grip - silencer,
                "accuracy": accuracy + TRAINING[training][1] + elite + OPTICS[optic] + grip,
                "power": power - silencer,
                "rate-of-fire": rate,
                "blast": blast,
                "armour": ARMOUR[armour][0] + special,
                "evasion": ARMOUR[armour][1] + TRAINING[training][2] + elite + silencer,
            }
        )
    assert len(entries) * len(WEAPONS) == 11_520
    assert [stats(unit) for unit in soldiers("mmc", entries)] == expected


def test_a_stat_keeps_its_sum():
    (unit,) = force(MODERN + "units: [{weapon: rpg 7, armor: [Special Forces, Western]}]").units
    assert "Armour 5 = Western 4 + Special Forces 1" in [stat.sum for stat in unit.stats]


def test_switches():
    entry = (
        "units: [{weapon: M4A1, armour: [Western, Special Forces], attachments: [Red "
        "Dot, Small Scope]}]"
    )
    usual = force(MODERN + entry)
    changed = force(MODERN + "rulings: {one-optic: false, special-forces-evasion: yes}\n" + entry)
    assert (usual.legal, stats(usual.units[0])["evasion"]) == (False, 1)
    assert (changed.legal, stats(changed.units[0])["evasion"]) == (True, 2)


@pytest.mark.parametrize(
    ("keys", "code", "legal"),
    [
        ("weapon: M4A1, training: Elite", "needs-base", False),
        ("weapon: M4A1, armour: [Western, Clothes]", "too-many-choices", False),
        ("weapon: M4A1, attachments: [Foregrip, foregrip]", "repeated-choice", False),
        ("weapon: M4A1, stats: {power: 9}", "derived-stat", False),
        ("name: Unarmed", "missing-choice", False),
        ("weapon: RPG7, attachments: Silencer", "too-many", True),
    ],
)
def test_faults(keys, code, legal):
    found = force(f"{MODERN}units: [{{{keys}}}]")
    assert (codes(found), found.legal) == ([code], legal)


def test_a_group_moves_as_its_slowest_sergeant_or_else_its_corporal():
    squad, plain = force(
        MODERN
        + """units:
      - type: squad
        units:
          - {weapon: Javelin, rank: Corporal}
          - units: [{weapon: M4A1, rank: Sergeant}, {weapon: RPK, rank: Sergeant}]
          - units: [{weapon: RPD, rank: Corporal}]
      - units: [{weapon: M4A1}]"""
    ).units
    assert [stats(group)["movement"] for group in (squad, squad.units[2], plain)] == [10, 8, None]


def test_the_nearest_default_wins_and_counts_multiply():
    found = force(
        MODERN
        + """defaults: {armour: Western, weapon: AK47}\nunits:
      - {count: 2, defaults: {armour: Ghillie}, units: [{count: 3}, {armour: Clothes}]}
      - soldier"""
    )
    assert [stats(unit)["armour"] for unit in found.walk() if not unit.is_group] == [2, 1, 4]
    assert found.costs["figures"] == 9
