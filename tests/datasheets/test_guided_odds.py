"""Each figure is worked out by hand from the game's rules, in the comment beside it."""

import json
import random
from fractions import Fraction as F

import pytest

from builder.app.odds_and_fills import odds_between
from tests.datasheets.rosters import (
    ELEVENTH,
    SIGMAR,
    TENTH,
    ability,
    blade,
    gun,
    host,
    opened,
    roster,
    spear,
    squad,
)

WALL = {"W": 60}  # so that no damage is lost
SHIELD = [ability("Invulnerable Save", "4+")]
SCREEN = [ability("Invulnerable Save", "It has a 5+ invulnerable save against ranged attacks.")]


def result(system, attacker, target, *situations):
    mine, theirs = opened(system, attacker), opened(system, target, name="foe.json")
    return odds_between(mine, theirs, situations).shooters[0].chances[0]


def test_ten_flayers_at_long_range(muster):
    flayers = gun("Flayer", number=10, keywords="Lethal Hits, Rapid Fire 1, Hazardous")
    mend = {"Mend": "It gets up again, now and then, if the dice allow."}
    file = roster(TENTH, squad("Warriors", 10, flayers, rules=mend))
    (row,) = json.loads(muster("odds", file, file, "--json").stdout)
    assert (row["models"], row["hit"]) == pytest.approx((10 / 6, 1 / 2))
    assert row["left-out"] == ["Hazardous", "Mend"]
    said = muster("odds", file).output
    assert "left out: Hazardous" in said
    assert "Warriors: Mend" in said


@pytest.mark.parametrize(
    ("weapon", "target", "situations", "wounds"),
    [
        (gun("G"), {}, [], F(1, 8)),  # half hit, half wound, half are saved
        (gun("G", S=8), {}, [], F(1, 2) * F(5, 6) * F(1, 2)),
        (gun("G", S=5), {}, [], F(1, 2) * F(4, 6) * F(1, 2)),
        (gun("G", S=3), {}, [], F(1, 2) * F(2, 6) * F(1, 2)),
        (gun("G", S=2), {}, [], F(1, 2) * F(1, 6) * F(1, 2)),
        (gun("G", AP=-4), {}, [], F(1, 4)),
        (gun("G", AP=-4), {"abilities": SHIELD}, [], F(1, 8)),
        (gun("G", AP=-4), {"abilities": SCREEN}, [], F(1, 4) * F(4, 6)),
        (blade("B", AP=-4), {"abilities": SCREEN}, [], F(1, 4)),
        (gun("G"), {"rules": {"Feel No Pain 5+": "Roll."}}, [], F(1, 8) * F(4, 6)),
        (gun("G"), {"rules": {"Stealth": "Hard to see."}}, [], F(2, 6) * F(1, 4)),
        (gun("G", A="D6", BS="N/A", keywords="Torrent"), {}, [], F(7, 2) * F(1, 4)),
        (gun("G", keywords="Sustained Hits D3"), {}, [], (F(1, 2) + F(2, 6)) * F(1, 4)),
        (gun("G", keywords="Twin Linked"), {}, [], F(1, 2) * F(3, 4) * F(1, 2)),
        (gun("G", keywords="Devastating Wounds"), {}, [], F(1, 2) * (F(1, 6) + F(2, 12))),
        (gun("G", keywords="Anti-FLY 2+"), {"keywords": ["Fly"]}, [], F(1, 2) * F(5, 12)),
        (gun("G", keywords="Anti-FLY 2+"), {}, [], F(1, 8)),
        (gun("G", keywords="Anti-Fly 3+, Devastating Wounds"), {"keywords": ["Fly"]}, [], F(1, 3)),
        (gun("G", keywords="Rapid Fire 2"), {}, ["half-range"], F(3, 8)),
        (gun("G", D="D6", keywords="Melta 2"), {}, ["half-range"], F(11, 16)),
        (gun("G", keywords="Heavy"), {}, ["stationary"], F(4, 6) * F(1, 4)),
        (gun("G", BS="2+", keywords="Heavy"), {}, ["stationary"], F(5, 6) * F(1, 4)),  # 1 misses
        (blade("B", keywords="Lance"), {}, ["charged"], F(1, 2) * F(4, 6) * F(1, 2)),
        (gun("G"), {}, ["cover"], F(1, 4) * F(2, 6)),
        (gun("G"), {"SV": "3+"}, ["cover"], F(1, 4) * F(2, 6)),  # no better, against no AP
        (gun("G", AP=-1), {"SV": "3+"}, ["cover"], F(1, 4) * F(2, 6)),
        (gun("G", keywords="Ignores Cover"), {}, ["cover"], F(1, 8)),
    ],
)
def test_tenth_edition(weapon, target, situations, wounds):
    found = result(TENTH, squad("A", 1, weapon), squad("T", 1, **WALL, **target), *situations)
    assert (found.damage.wounds, found.left_out) == (wounds, ())


@pytest.mark.parametrize(("keywords", "size", "shots"), [("Blast", 14, 3), ("Blast 2", 10, 5)])
def test_blast_counts_whole_fives(keywords, size, shots):
    found = result(ELEVENTH, squad("A", 1, gun("G", keywords=keywords)), squad("T", size))
    assert found.damage.wounds == F(shots, 8)


def test_cover_spoils_the_aim_in_eleventh_edition_and_its_save_is_a_column():
    target = squad("T", 1, InSv="5+", **WALL)
    found = result(ELEVENTH, squad("A", 1, gun("G", AP=-3)), target, "cover")
    assert found.damage.wounds == F(2, 6) * F(1, 2) * F(4, 6)


def test_a_save_with_a_limit_that_the_guide_does_not_know_is_named_and_not_counted():
    ward = [ability("Invulnerable Save", "Once a battle, it has a 2+ invulnerable save.")]
    found = result(TENTH, squad("A", 1, gun("G", AP=-4)), squad("T", 1, abilities=ward))
    assert (found.damage.wounds, found.left_out) == (F(1, 4), ("Invulnerable Save",))


VEIL = (
    "The bearer has a 4+ invulnerable save against ranged attacks, "
    "and a 5+ invulnerable save against melee attacks."
)


@pytest.mark.parametrize(
    ("name", "text", "weapon", "fails", "is_left_out"),
    [
        ("Veil", VEIL, gun, F(3, 6), False),
        ("Veil", VEIL, blade, F(4, 6), False),
        ("Veil", VEIL.replace("a 5+ invulnerable save", "Feel No Pain 6+"), gun, F(3, 6), True),
        ("Invulnerable Save", "2+ against ranged attacks, once per battle.", gun, 1, True),
        ("Feel No Pain 3+ (against spells)", "Roll.", gun, 1, True),
        ("Invulnerable Save", "It is 6+. It is 4+ against melee attacks.", blade, F(3, 6), False),
        ("Invulnerable Save", "It is 6+. It is 4+ against melee attacks.", gun, F(5, 6), False),
        (
            "Hourglass",
            "Once a battle, pick one. This model has a 2+ invulnerable save.",
            gun,
            1,
            True,
        ),
        ("Invulnerable Save", "4+*", gun, 1, True),
    ],
)
def test_each_score_has_its_own_limit(name, text, weapon, fails, is_left_out):
    target = squad("T", 1, abilities=[ability(name, text)])
    found = result(TENTH, squad("A", 1, weapon("W", AP=-4)), target)
    assert (found.damage.wounds, name in found.left_out) == (F(1, 4) * fails, is_left_out)


def test_a_model_that_is_not_on_the_table_is_no_target():
    engine = squad("Engine", 1, T=8, W=20)
    engine["selections"] += squad("Sir Hekhtur", 1, T=2)["selections"]
    assert result(TENTH, squad("A", 1, gun("G")), engine).damage.wounds == F(1, 2) * F(1, 12)


def test_an_anti_for_more_than_one_keyword_is_left_out():
    found = result(TENTH, squad("A", 1, gun("G", keywords="Anti-Fly/Beast 2+")), squad("T", 1))
    assert found.left_out == ("Anti-Fly/Beast 2+",)


@pytest.mark.parametrize("odd", [{"S": "2D6"}, {"D": "*"}, {"A": "see below"}, {"BS": "N/A"}])
def test_a_value_that_cannot_be_read_gives_no_figure(odd):
    assert result(TENTH, squad("A", 1, gun("G", **odd)), squad("T", 5)).text == "–"


@pytest.mark.parametrize(
    ("weapon", "keywords", "situations", "wounds"),
    [
        (spear("S"), [], [], F(1, 8)),
        (spear("S", Dmg=3), [], [], F(3, 8)),  # what is left over goes on to the next model
        (spear("S", Rnd=1), ["WARD (5+)"], [], F(1, 4) * F(4, 6) * F(4, 6)),
        (spear("S", keywords="Crit (2 Hits)"), [], [], F(4, 6) * F(1, 4)),
        (spear("S", keywords="Crit (Auto-wound)"), [], [], (F(1, 6) + F(1, 6)) * F(1, 2)),
        (spear("S", keywords="Crit (Mortal)"), [], [], F(1, 6) + F(2, 6) * F(1, 4)),
        (spear("S", keywords="Charge (+1 Damage)"), [], ["charged"], F(2, 8)),
        (spear("S", keywords="Anti-charge (+1 Rend)"), [], ["target-charged"], F(1, 6)),
        (
            spear("S", keywords="Anti‑**^^Wizard^^** (+1 Rend), Anti-Hero (+1 Rend)"),
            ["HERO", "WIZARD (2)"],
            [],
            F(1, 4) * F(5, 6),
        ),
        (spear("S"), [], ["all-out-attack"], F(1, 6)),
        (spear("S", keywords="Companion"), [], ["all-out-attack"], F(1, 8)),
        (spear("S"), [], ["all-out-defence"], F(1, 12)),
        (spear("S"), [], ["cover"], F(1, 12)),
    ],
)
def test_age_of_sigmar(weapon, keywords, situations, wounds):
    found = result(SIGMAR, host("A", 1, weapon), host("T", 10, keywords=keywords), *situations)
    assert (found.damage.wounds, found.left_out) == (wounds, ())


def test_against_a_game_played_with_real_dice():
    """Three guns of D3 shots: 3+ to hit, 4+ to wound, a 5+ save, D3 damage, at two-wound models."""
    weapon = gun("G", number=3, A="D3", BS="3+", AP=-1, D="D3", keywords="Sustained Hits 1")
    found = result(TENTH, squad("A", 3, weapon), squad("T", 3, W=2))
    roll, removed, games = random.Random(1).randint, 0, 20_000
    for _ in range(games):
        left = [2, 2, 2]
        for _ in range(sum(roll(1, 3) for _ in range(3))):
            for _ in range([0, 0, 1, 1, 1, 2][roll(0, 5)]):
                if left and roll(1, 6) >= 4 and roll(1, 6) < 5:
                    left[-1] -= roll(1, 3)
                    left = [wounds for wounds in left if wounds > 0]
        removed += 3 - len(left)
    assert float(found.damage.models) == pytest.approx(removed / games, abs=0.03)
