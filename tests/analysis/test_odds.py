import json
from fractions import Fraction
from itertools import product

import pytest

from builder.analysis.attacks import odds_of
from builder.analysis.combatants import targets_in
from builder.analysis.dice import Contest, Outcome
from builder.model.attack import Target
from builder.model.values import Dice
from tests.support import MODERN, force, save


def chance_to_beat(roll, against, ties):
    return Contest(roll, against, ties).outcomes().mean(lambda each: each is Outcome.SUCCESS)


def naive(mine, theirs):
    throws = list(product(range(1, 7), repeat=mine + theirs))
    return Fraction(sum(sum(throw[:mine]) > sum(throw[mine:]) for throw in throws), len(throws))


@pytest.mark.parametrize(("mine", "theirs"), list(product(range(4), repeat=2)))
def test_opposed_dice_match_enumeration(mine, theirs):
    assert chance_to_beat(Dice(mine, 6), Dice(theirs, 6), ties=False) == naive(mine, theirs)


def test_the_figures_that_players_can_check():
    assert chance_to_beat(Dice(5, 6), Dice(0, 6), ties=False) == 1
    assert chance_to_beat(Dice(1, 6), Dice(1, 6), ties=False) == Fraction(15, 36)


def test_a_kill_is_a_hit_and_a_wound_and_an_activation_is_every_shot(muster):
    save(MODERN + "units: [{name: A, weapon: AK47}]", "mine.yaml")
    save(MODERN + "units: [{name: B, weapon: RPK, armour: Ghillie}]", "theirs.yaml")
    hit, kill = naive(3, 2), naive(3, 2) * naive(4, 2)
    assert json.loads(muster("odds", "mine.yaml", "theirs.yaml", "--json").stdout) == [
        {
            "attacker": "A",
            "target": "B",
            "weapon": "AK47",
            "hit": float(hit),
            "kill": float(kill),
            "kill-per-activation": float(1 - (1 - kill) ** 4),
            **dict.fromkeys(["wounds", "models", "destroy"], float(1 - (1 - kill) ** 4)),
        }
    ]


@pytest.mark.parametrize(
    ("situations", "needed"),
    [
        ([], 7),
        (["partial-cover"], 8),
        (["hard cover", "partial cover"], 9),
        (["prone", "long-range"], 12),
    ],
)
def test_shanghai(situations, needed):
    shooter = force("game: shanghai-2095\nunits: [{skills: Veteran, weapon: [Pistol, Heavy MG]}]")
    pistol, gun = (
        row.chances[0] for row in odds_of(shooter, [Target("T", {})], situations).shooters
    )
    hit = Fraction(sum(a + b >= needed for a, b in product(range(1, 7), repeat=2)), 36)
    assert (pistol.hit, pistol.kill, pistol.per_activation) == (hit, hit, 1 - (1 - hit) ** 2)
    assert gun.per_activation == hit


@pytest.mark.parametrize(
    ("situations", "sixths"),
    [
        ([], 5),
        (["cover"], 4),
        (["flanking"], 6),
        (["cover", "evading"], 2),
        (["cover", "focus"], 5),
    ],
)
def test_tiny_wars(situations, sixths):
    (tank,) = odds_of(
        force("game: tiny-wars\nunits: [Tank, APC]"), [Target("T", {})], situations
    ).shooters
    chance = tank.chances[0]
    assert (chance.hit, chance.critical, chance.kill) == (Fraction(sixths, 6), Fraction(1, 6), None)


def test_phoenix_command_has_verdicts_and_no_chances():
    targets = targets_in(
        force(
            "game: phoenix-command\nunits: ["
            + ", ".join(f"{{type: hero, stats: {{armour-pf: {pf}}}}}" for pf in (4, 5, 8, 9))
            + ", hero]"
        )
    )
    (row,) = odds_of(
        force("game: phoenix-command\nunits: [{type: hero, stats: {pen: 8}}]"), targets
    ).shooters
    assert [chance.verdict for chance in row.chances] == [
        "penetrates",
        "glances",
        "glances",
        "stopped",
        "",
    ]
    assert {chance.hit for chance in row.chances} == {None}


def test_a_rolled_number_of_shots():
    catalog = (
        "types: {Gun: 1}\n"
        "attack: {hit: {roll: D6, at-least: 4}, kill: [], shots: D3, targets: [Any]}"
    )
    (row,) = odds_of(force("units: [Gun]", catalog)).shooters
    assert row.chances[0].per_activation == (Fraction(1, 2) + Fraction(3, 4) + Fraction(7, 8)) / 3


def test_a_hit_is_never_shown_as_a_kill():
    catalog = """
        stats: [save]
        types: {Boat: {stats: {save: none}}}
        attack: {hit: {roll: D6, at-least: 4}, kill: {roll: = target.save, beats: D6}}
    """
    boat = force("units: [Boat]", catalog)
    (chance,) = odds_of(boat, targets_in(boat)).shooters[0].chances
    assert (chance.text, chance.hit, chance.kill) == ("–", 0.5, None)


def test_a_game_with_no_such_rule_says_so(muster):
    path = save("game: fireteam\nunits: [hq]")
    assert "no rule for attacks" in muster("odds", path, path).output
