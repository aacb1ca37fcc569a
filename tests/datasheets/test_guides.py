"""Finding, reading and checking guides."""

import pytest

import builder
from builder.model.phrases import Phrases
from tests.datasheets.rosters import TENTH, gun, opened, roster, squad
from tests.support import ROOT, codes, save

SHIPPED = sorted([*ROOT.glob("catalogs/guides/*.yaml"), *ROOT.glob("examples/catalogs/guides/*")])


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_a_shipped_guide_is_sound(muster, path):
    assert muster("catalog", "check", path).output.endswith("is ready.\n")


@pytest.mark.parametrize(
    ("phrase", "text", "found"),
    [
        ("Anti-KEYWORD X+", "anti‑Epic Hero 4+", ("4", "epic hero")),
        ("Rapid Fire X", "RAPID FIRE D6+3", ("d6+3", "")),
        ("MAY_HAVE_*", "MAY_HAVE_ARMOUR", ("", "")),
        ("Heavy", "Heavy Bolter", None),
        ("* Only", "Commonly", None),
        ("a * a * a * a * a * a * b", "a " * 5000, None),
        ("(.*)+", "anything", ("", "")),
    ],
    ids=lambda value: str(value)[:20],
)
def test_phrases(phrase, text, found):
    assert Phrases([phrase]).match(text) == found


@pytest.mark.parametrize("column", ["W", "Wounds", "HEALTH", "HP"])
def test_wounds_need_no_guide(column):
    unit = squad("Ogre", 1, Health=1)
    unit["selections"][0]["profiles"][0]["characteristics"] = [
        {"name": name, "$text": "7"} for name in ("M", "T", column)
    ]
    assert opened("Toy", unit).force.units[0].lineup[0].wounds == 7


@pytest.mark.parametrize("file", ["games/toy.yaml", "games/guides/any.yml"])
@pytest.mark.parametrize(
    "heading", ["guide: toy", "Guide:\r\n- Other\r\n- TOY", "guide: [a, id-1]"]
)
def test_a_players_guide_is_found_by_name_or_id_and_names_the_wounds(file, heading):
    save(f"# Mine\n{heading}\nwounds: T\n", file)
    file = roster("Toy", squad("Ogre", 2, T=9), gameSystemId="id-1")
    assert builder.check(file, catalogs="games")["units"][0]["models"][0]["wounds"] == 9


def test_a_players_guide_can_build_on_ours():
    save(
        f"guide: {TENTH}\nlike: {TENTH}\nlook: {{colour: teal}}\ncounters: {{round: 3}}",
        "games/a.yaml",
    )
    game = opened(TENTH, squad("Ogre", 1)).force.game
    assert (game.look.colour, game.attack is not None) == ("#0f6068", True)
    assert [(counter.name, counter.up_to) for counter in game.counters] == [
        ("Round", 3),
        ("Victory points", None),
        ("Command points", None),
    ]


@pytest.mark.parametrize(
    ("mistake", "said"),
    [
        ("wound: W", "Did you mean wounds?"),
        ("like: Nothing", "no other guide"),
        ("look: {colour: mauve}", "six hex digits"),
        ("factions:\n  Imps: #ff0000", "a # starts a comment"),
        ("wounds: '!!'", "needs a letter"),
        ("attack: {shots: lots}", "is not a number or dice"),
        ("attack: {shots: = ruling('a')}", "cannot use ruling()"),
        ("attack: {when: has('blast')}", "does not have"),
        (
            f"melee: &a [{'a,' * 200}]\nphases: {{a: *a, b: *a, c: *a, d: *a, e: *a}}",
            "1,000 phrases",
        ),
        ("phases: [Fight]\nphase-colours: {Figth: red}", "Did you mean Fight?"),
        ("phases: [a", "a.yaml:"),
    ],
)
def test_a_broken_guide_is_named_and_ours_stands_in(muster, mistake, said):
    save(f"guide: {TENTH}\n{mistake}\n", "games/a.yaml")
    force = opened(TENTH, squad("Ogre", 1)).force
    assert ("broken-guide" in codes(force), force.legal) == (True, True)
    assert force.game.attack is not None
    checked = muster("catalog", "check", "games/a.yaml")
    assert checked.exit_code
    assert said in checked.output


def test_a_guide_on_one_line_is_found():
    save("{guide: Toy, wounds: T}", "games/a.yaml")
    assert opened("Toy", squad("Ogre", 2, T=9)).force.units[0].lineup[0].wounds == 9


def test_a_mistyped_column_is_warned_of_and_the_usual_one_is_used():
    save("guide: Toy\nwounds: Wound\nranged: Gunns", "games/a.yaml")
    pistol = gun("Pistol")
    pistol["profiles"][0]["typeName"] = "Gunnes"
    force = opened("Toy", squad("Ogre", 2, pistol, W=3)).force
    assert (codes(force).count("broken-guide"), force.units[0].lineup[0].wounds) == (2, 3)


def test_a_name_that_a_comma_has_split_is_warned_of(muster):
    said = muster("catalog", "check", save("guide: [Warhammer 40,000 9th Edition]")).output
    assert "Did you mean Warhammer 40,000 9th Edition?" in said


def test_a_guide_among_entries_is_no_entry(muster):
    save("guide: Toy\nwounds: T", "night/guide.yaml")
    roster("Toy", squad("Ogre", 1), name="night/a.json")
    assert muster("check", "night", "--catalogs", "night").exit_code == 0


@pytest.mark.parametrize(("depth", "said"), [(8, "is ready"), (9, "over 8 deep")])
def test_a_chain_of_guides_names_its_bound(muster, depth, said):
    save("guide: G0", "games/0.yaml")
    for number in range(1, depth + 1):
        last = save(f"guide: G{number}\nlike: G{number - 1}", f"games/{number}.yaml")
    assert said in muster("catalog", "check", last, "--catalogs", "games").output
