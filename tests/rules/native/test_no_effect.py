"""`catalog check` reports whatever can have no effect, and a house catalog may remove things."""

import pytest

from tests.rules.native.test_squads import SQUADS
from tests.support import EXAMPLES, GAMES, ROOT, force, save

BASE = """
    stats: {move: , range: , traits: {kind: text}}
    types: {Scout: {stats: {move: 6, traits: Sly}, slots: kit}, Wagon: {tags: cart, slots: load}}
    slots:
      kit: {max: 2, choices: {Bow: {profile: {range: 18}}, Boots: 1}}
      load: {choices: [Hay]}
    attack: {weapon: kit, hit: {roll: D6, at-least: 4}}
"""


def boots(text):
    return f"slots: {{kit: {{choices: {{Boots: {{{text}}}}}}}}}"


@pytest.mark.parametrize(
    ("addition", "said"),
    [
        (boots("add: {range: 6}"), "use `modifiers` with `to`"),
        (boots("modifiers: {to: bow, add: {move: 1}}"), "has no “move”"),
        (boots("modifiers: {to: scout, add: {move: 1}}"), "no profile that is “scout”"),
        (boots("modifiers: {each: true, add: {move: 1}}"), "“each” has no effect"),
        (boots("modifiers: {when: move > 3}"), "“when” has no effect"),
        (boots("times: 1"), "“times” has no effect"),
        (boots("improve: {move: 1}") + "\ntypes: {Scout: {stats: {move: none}}}", "start it at 7+"),
        ("slots: {way: {choices: {Swap: {grants: bow}}}}\narmy: way", "“grants” has no effect"),
        (boots("replaces: hay"), "can have “hay”"),
        (boots("excludes: cart"), "can have “cart”"),
        (boots("one-model: true"), "“one-model” has no effect"),
        ("types: {Scout: {cost: = count('load')}}", "count('load') is always 0"),
        ("types: {Scout: {cost: = 5 * has('cart')}}", "has('cart') is never true"),
        ("types: {Wagon: {cost: = move}}", "reads “move”, which its units never have"),
        ("types: {Scout: {cost: = total(move)}}", "holds none"),
        ("types: {Band: {group: true, models: 5}}", "“models” has no effect"),
        ("slots: {load: {repeats: true}}", "“repeats” has no effect"),
        ("stats: {nerve: }", "Nothing uses the stat “Nerve”"),
        ("stats: {traits: {max: 3}}", "“max” has no effect"),
        ("stats: {move: {hidden: true}}", "no formula reads it"),
        ("currencies: [points, gold]", "Nothing uses the currency"),
        ("limits: {few: {of: scout, max: 2, round: up}}", "“round” has no effect"),
        ("limits: {few: {of: scout, max: 20%, per: 5 models}}", "“per” has no effect"),
        ("limits: {few: {of: scout, min: 0}}", "at least 0"),
        ("rulings: {night: {text: Dark., otherwise: Light.}}", "“otherwise” has no effect"),
        ("tracks: {mood: {states: [Calm, Cross], boxes: 3}}", "“boxes” has no effect"),
        ("attack: {shots: 2}", "“shots” has no effect"),
        ("attack: {hit: {on-critical: {extra-hits: 1}}}", "“on-critical” has no effect"),
        ("attack: {hit: {critical: 6, on-critical: {skips: save}}}", "“skips” has no effect"),
        ("attack: {hit: {critical: 7}}", "“critical” has no effect: the dice show 1 to 6"),
        (
            "attack: {hit: {roll: 2D6+1, fumble: 1}}",
            "“fumble” has no effect: the dice show 2 to 12",
        ),
        ("attack: {hit: {roll: 2D6, reroll: 1}}", "“reroll” has no effect"),
        ("attack: {result-roll: D6+1, results: {Hurt: 7, Gone: 8}}", "D6+1 never reaches 8"),
        ("attack: {result-roll: D6, results: {Hurt: 4, Gone: 4}}", "“gone” has no effect"),
        ("attack: {situations: {fog: 0}}", "“fog” has no effect"),
        ("attack: {targets: {Deer: {stats: {move: 9}}}}", "never reads it"),
    ],
)
def test_it_is_reported_at_its_line(muster, addition, said):
    force("units: []", BASE)
    save(f"id: house\nname: House\nextends: toy\n{addition}\n", "games/house.yaml")
    result = muster("catalog", "check", "games/house.yaml")
    assert said in result.output
    assert (result.exit_code, result.output.count("house.yaml:4:")) == (0, 1), result.output


@pytest.mark.parametrize("catalog", [BASE, SQUADS])
def test_a_sound_catalog_has_no_warning(muster, catalog):
    force("units: []", catalog)
    assert "warning" not in muster("catalog", "check", "games/toy.yaml").output


def test_nor_has_any_of_ours(muster):
    ours = [*(ROOT / "catalogs" / f"{game}.yaml" for game in GAMES), *EXAMPLES.glob("catalogs/*")]
    assert [path for path in ours if "warning" in muster("catalog", "check", path).output] == []


@pytest.mark.parametrize(
    ("game", "removal"),
    [
        ("tiny-wars", "types: {titan: remove}"),
        ("shanghai-2095", "types: {hover-vehicle: remove}"),
        ("shanghai-2095", "types: {squad: remove}\ndefault-group: remove"),
        ("shanghai-2095", "stats: {morale-check-at: remove}"),
        ("phoenix-command", "types: {hero: remove}"),
        ("fireteam", "types: {vehicle: remove}"),
        ("fireteam", "currencies: {points: remove}\nstats: {points: remove}"),
    ],
)
def test_what_is_removed_leaves_the_lists_that_name_it(muster, game, removal):
    save(f"id: house\nname: House\nextends: {game}\n{removal}\n", "house.yaml")
    result = muster("catalog", "check", "house.yaml")
    assert result.exit_code == 0, result.output


def test_a_house_catalogs_own_mention_of_it_is_still_a_mistake(muster):
    house = "extends: tiny-wars\ntypes: {titan: remove, apc: {holds: [infantry, titan]}}"
    result = muster("catalog", "check", save(f"id: house\nname: House\n{house}", "house.yaml"))
    assert "There is no type or tag “titan”" in result.output
