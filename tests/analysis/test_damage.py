"""Damage that adds up, against a referee who throws every die in turn and knows nothing else."""

import json
import random
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

import pytest

from builder.analysis.attacks import odds_of
from builder.analysis.combatants import targets_in
from builder.analysis.dice import Spread, mixed, totals
from builder.model.findings import MusterError
from builder.model.values import Dice
from tests.support import TRIES, force, save


def every_throw(play):
    """Plays once for each way that the dice can fall, and gives each result's chance."""
    chances, waiting = Counter(), [()]
    while waiting:
        faces, thrown = waiting.pop(), []

        def die(sides, faces=faces, thrown=thrown):
            if len(thrown) >= len(faces):
                waiting.extend((*(face for face, _ in thrown), n) for n in range(2, sides + 1))
            thrown.append((faces[len(thrown)] if len(thrown) < len(faces) else 1, sides))
            return thrown[-1][0]

        result, ways = play(die), 1
        for _, sides in thrown:
            ways *= sides
        chances[result] += Fraction(1, ways)
    return chances


@dataclass
class Game:
    """Its dice are small, so that every throw can be tried. A negative amount is a die."""

    shots: int
    damage: int
    reroll: str
    critical: str
    spills: bool
    ward: bool
    troopers: int
    wounds: int

    @property
    def catalog(self):
        def amount(number):
            return f"D{-number}" if number < 0 else number

        reroll = f", reroll: {self.reroll}" if self.reroll else ""
        critical = f", on-critical: {{{self.critical}}}" if self.critical else ""
        rest = f"critical: 3{reroll}{critical}"
        return f"""
            stats: {{wounds: , save: {{kind: target}}, ward: {{kind: target}}}}
            types:
              Gun: {{tags: gun}}
              Squad:
                models: {self.troopers + 1}
                stats: {{wounds: {self.wounds}, save: none, ward: {"2+" if self.ward else "none"}}}
                includes: {{Chief: {{add: {{wounds: 1}}, set: {{save: 2+}}}}}}
            attack:
              when: has('gun')
              shots: {amount(self.shots)}
              hit: {{roll: D3, at-least: {3 if self.reroll == "failed" else 2}, {rest}}}
              save: {{roll: D2, at-least: = target.save}}
              damage: {amount(self.damage)}
              damage-save: {{roll: D2, at-least: = target.ward}}
              spills: {self.spills}
        """

    def play(self, die):
        """The wounds lost, and the models removed."""
        squad = [self.wounds] * self.troopers + [self.wounds + 1]
        wounds, models = sum(squad), len(squad)
        needed = 3 if self.reroll == "failed" else 2
        for _ in range(die(-self.shots) if self.shots < 0 else self.shots):
            roll = die(3)
            if self.reroll and roll < needed:
                roll = die(3)
            if roll >= needed:
                self.hit(die, squad, self.critical if roll == 3 else "")
            if roll == 3 and "extra" in self.critical:
                self.hit(die, squad, "")
        return wounds - sum(squad), models - len(squad)

    def hit(self, die, squad, critical):
        if not squad or (len(squad) == 1 and "skips" not in critical and die(2) == 2):
            return
        usual = 3 if "damage" in critical else self.damage
        for _ in range(die(-usual) if usual < 0 else usual):
            if self.ward and die(2) == 2:
                continue
            squad[0] -= 1
            if not squad[0]:
                del squad[0]
                if not (squad and self.spills):
                    return


@pytest.mark.parametrize("seed", range(2 * TRIES))
def test_the_whole_spread_matches_every_throw(seed):
    pick = random.Random(seed).choice
    game = Game(
        shots=pick([1, 2, -2]),
        damage=pick([1, 2, -2, -3]),
        reroll=pick(["", "1", "failed"]),
        critical=pick(
            ["", "extra-hits: 1", "skips: save", "damage: 3", "extra-hits: 1, skips: save"]
        ),
        spills=pick([True, False]),
        ward=pick([True, False, False]),
        troopers=pick([1, 2]),
        wounds=pick([1, 2]),
    )
    sides = force("units: [Gun, Squad]", game.catalog)
    (row,) = odds_of(sides, targets_in(sides)[1:]).shooters
    chance, ends = row.chances[0], every_throw(game.play)
    damage = chance.damage
    assert damage.spread == tuple((lost, float(its)) for (lost, _), its in sorted(ends.items()))
    assert damage.wounds == sum(lost * its for (lost, _), its in ends.items())
    assert damage.models == sum(removed * its for (_, removed), its in ends.items())
    assert damage.destroy == sum(its for (_, gone), its in ends.items() if gone > game.troopers)
    assert chance.per_activation == sum(its for (_, removed), its in ends.items() if removed)
    assert sum(bar.chance for bar in damage.bars) == pytest.approx(1)


SQUAD = """
    stats: {aim: {kind: target}, wounds: , shots: , damage: {kind: dice}, lore: {hidden: true}}
    types:
      Squad:
        models: 5
        stats: {aim: 4+, wounds: 1, lore: 1}
        gear: rifle
        slots: special
        includes: {Sergeant: {improve: {aim: 1}}}
      Walker: {stats: {wounds: 6, lore: 2}, tags: machine}
    slots:
      weapon: {choices: {Rifle: {profile: {shots: 1, damage: 1}}}}
      special:
        max: 2
        repeats: true
        choices: {Melta: {one-model: true, replaces: rifle, profile: {shots: 1, damage: D6}}}
    attack:
      weapon: [weapon, special]
      hit: {roll: D6, at-least: = aim}
      kill: []
"""


@pytest.mark.parametrize("shots", ["= shots", "= shots * models"])
def test_each_weapon_is_fired_by_those_who_carry_it(muster, shots):
    force("units: [{type: Squad, special: [Melta, Melta]}]", f"{SQUAD}      shots: {shots}\n")
    save("game: toy\nunits: [Walker]", "theirs.yaml")
    arguments = ("odds", "list.yaml", "theirs.yaml", "--catalogs", "games")
    rifle, melta = json.loads(muster(*arguments, "--json").stdout)
    assert (rifle["weapon"], rifle["hit"], rifle["kill"], rifle["destroy"]) == ("Rifle", 0.5, 0, 0)
    assert rifle["wounds"] == pytest.approx(1 / 2 + 1 / 2 + 2 / 3)
    both = every_throw(lambda die: min(sum(die(6) for _ in range(2) if die(2) == 2), 6))
    assert melta["kill"] == pytest.approx(1 / 12)
    assert melta["wounds"] == float(sum(lost * its for lost, its in both.items()))
    assert melta["destroy"] == melta["models"] == float(both[6])
    assert "Average wounds dealt" in muster(*arguments).output


def test_an_attack_reads_hidden_stats_and_the_targets_marks():
    rule = "= 6 if target.has('machine') else lore + target.lore"
    sides = force("units: [Squad, Walker]", SQUAD.replace("= aim}", f'"{rule}"}}'))
    (row,) = odds_of(sides, targets_in(sides)).shooters
    assert [chance.hit for chance in row.chances] == [Fraction(5, 6), Fraction(1, 6)]


def test_one_roll_with_several_results():
    catalog = """
        stats: [wounds]
        types: {Ogre: {stats: {wounds: 3}}}
        attack:
          shots: 2
          hit: {roll: D6, at-least: 4}
          result-roll: D6
          results: {Stunned: , Hurt: {at-least: 3, damage: 2}, Slain: {at-least: 6, kills: true}}
    """
    ogre = force("units: [Ogre]", catalog)
    (chance,) = odds_of(ogre, targets_in(ogre)).shooters[0].chances
    twelfth = Fraction(1, 12)
    assert chance.results == (("Stunned", 2 * twelfth), ("Hurt", 3 * twelfth), ("Slain", twelfth))
    table = [0, 0, 2, 2, 2, 3]
    ends = every_throw(lambda die: min(sum(table[die(6) - 1] for _ in range(2) if die(6) > 3), 3))
    assert (chance.kill, chance.damage.destroy) == (twelfth, ends[3])


def test_a_heading_that_was_written_for_a_chance_keeps_that_chance():
    catalog = """
        stats: [wounds]
        types: {Ogre: {stats: {wounds: 3}}}
        attack: {shots: 2, hit: {roll: D6, at-least: 4}, kill: [], heading: Chance of a wound}
    """
    ogre = force("units: [Ogre]", catalog)
    (chance,) = odds_of(ogre, targets_in(ogre)).shooters[0].chances
    assert (chance.text, chance.detail, chance.kill) == ("75%", "hit 50%", 0)


HORDE = """
    stats: [wounds]
    types: {{Horde: {{models: {models}, stats: {{wounds: {wounds}}}}}}}
    attack: {{shots: {shots}, hit: {{roll: D6, at-least: 6}}, damage: {damage}}}
"""


def test_a_thousand_shots_keep_their_precision():
    horde = force("units: [Horde]", HORDE.format(models=1, wounds=1, shots=1000, damage=1))
    (chance,) = odds_of(horde, targets_in(horde)).shooters[0].chances
    assert float(1 - chance.damage.destroy) == pytest.approx((5 / 6) ** 1000, rel=1e-12, abs=0)
    assert chance.text == ">99%"


def test_damage_past_the_limit_is_left_out_and_the_chances_stay(monkeypatch):
    monkeypatch.setattr("builder.model.input_bounds.ODDS_STEPS", 20_000)
    horde = force("units: [Horde]", HORDE.format(models=1000, wounds=1, shots="D2", damage=1))
    odds = odds_of(horde, targets_in(horde))
    (chance,) = odds.shooters[0].chances
    assert (chance.kill, chance.damage, chance.text) == (Fraction(1, 6), None, "–")
    assert "some is left out" in odds.note


def test_an_absurd_number_of_shots_is_refused():
    horde = force("units: [Horde]", HORDE.format(models=1, wounds=1, shots=10**9, damage=1))
    with pytest.raises(MusterError, match="very large rolls"):
        odds_of(horde, targets_in(horde))


@pytest.mark.parametrize("count", range(5))
@pytest.mark.parametrize("sides", [1, 2, 3, 6, 10])
def test_the_totals_of_dice_are_those_of_every_throw(count, sides):
    throws = product(range(1, sides + 1), repeat=count)
    assert totals(Dice(count, sides)) == Counter(map(sum, throws))


def test_thousands_of_long_chances_with_no_common_factor_are_mixed():
    wholes = range(2**1000, 2**1000 + 5000)
    thirds = [(1, Spread({True: whole // 3, False: whole - whole // 3})) for whole in wholes]
    assert abs(mixed(thirds).mean(int) - Fraction(1, 3)) < Fraction(1, 10**100)


def dealt(units, catalog):
    """Each weapon's mean wounds to a target that has plenty."""
    sides = force(f"units: [{units}, Walker]", catalog.replace("wounds: 6", "wounds: 999"))
    return [row.chances[0].damage.wounds for row in odds_of(sides, targets_in(sides)[-1:]).shooters]


@pytest.mark.parametrize(
    ("shots", "by_troopers", "by_the_sergeant"),
    [
        ("floor(models / 2)", 2, 0),
        ("ceil(models / 2)", 2, 1),
        ("models + 1", 5, 1),
        ("volley", 8, 2),
    ],
)
def test_a_units_shots_are_counted_once_whoever_fires_them(shots, by_troopers, by_the_sergeant):
    catalog = SQUAD.replace("lore: 1}", "lore: 1, volley: = 2 * models}").replace(
        "lore: {hidden", "volley: , lore: {hidden"
    )
    mean = Fraction(by_troopers, 2) + Fraction(2 * by_the_sergeant, 3)
    assert dealt("Squad", f"{catalog}      shots: = {shots}\n") == [mean]


def test_shots_that_come_by_way_of_a_stat_are_shared_among_the_carriers():
    catalog = SQUAD.replace("shots: 1", "shots: = models") + "      shots: = shots\n"
    assert dealt("{type: Squad, special: Melta}", catalog) == [Fraction(13, 6), Fraction(7, 4)]


def test_a_model_fires_both_of_two_like_weapons():
    twin = SQUAD.replace("gear: rifle", "gear: [rifle, rifle]").replace(
        "weapon: {choices", "weapon: {repeats: true, choices"
    )
    assert dealt("Squad", twin) == [2 * (Fraction(4, 2) + Fraction(2, 3))]


def test_a_weapon_that_all_have_given_up_is_no_mark():
    catalog = SQUAD.replace("max: 2", "max: 5").replace("= aim}", "= aim, when: not has('rifle')}")
    assert dealt(f"{{type: Squad, special: {['Melta'] * 5}}}", catalog) == [Fraction(8, 3) * 7 / 2]


def test_a_roll_against_the_targets_health_kills_outright():
    catalog = """
        stats: [health]
        types: {Ogre: {stats: {health: 4}}}
        attack: {hit: {roll: D6, at-least: 4}, kill: {roll: D6, beats: = target.health}}
    """
    ogre = force("units: [Ogre]", catalog)
    (chance,) = odds_of(ogre, targets_in(ogre)).shooters[0].chances
    assert (chance.kill, chance.text) == (Fraction(1, 6), "17%")
