"""Lists as text, in the shapes that other builders and Muster write, for an invented game."""

import json
import random
from pathlib import Path
from textwrap import dedent

import pytest

from builder.app.library import Library
from builder.app.opener import Opener
from builder.app.pasted_lists import list_from_pasted
from builder.exchange.plain_text import as_markdown, as_text
from builder.exchange.text_lists import pasted_list
from builder.model import input_bounds
from builder.model.findings import MusterError
from builder.rules.bsdata.engine.evaluation import recategorise
from tests.rules.bsdata.builder_user import Builder, make_up
from tests.rules.bsdata.invented import (
    FLEET,
    FLEET_SYSTEM,
    HEADING,
    SMUGGLERS,
    changed,
    checked,
    install,
    said,
)
from tests.support import EXAMPLES, GAMES, TRIES, example, save, stats

# 40 + 15, then 3 × 10 + 2 × 2 + 12, then 3 × 10.
WANTED = """
    faction: Dockers
    units:
      - {type: Guild, with: [Salt]}
      - {type: Foreman, with: [Boss Hat, Sea Boots]}
      - type: Gang
        with: [{type: Docker, count: 2, with: [Maul]}, Docker, Lookout]
      - Gang
"""
APP = """\
Dawn Raid (131 points)

Dockers
Salt

Attached Units
Attached Unit 1

Foreman (55 points)
• Attached as: Leader (Character)
  • Boss Hat
  • Enhancement: Sea Boots

Gang (46 points)
• Attached as: Bodyguard
  • 1x Lookout
  • 3x Docker
    • 3x Cap
      1x Hook
      2x Maul

OTHER DATASHEETS

Gang (30 points)
  • 3x Docker
    • 3x Cap
      3x Hook

Exported with App Version: v2.0.5 (128), Data Version: v886
"""
BANNER = """\
+++++++++++++++++++++++++++++++++++++++++++++++
+ FACTION KEYWORD: Port - Dockers
+ GUILD: Salt (Old Hands)
+ TOTAL ARMY POINTS: 131pts
+
+ ENHANCEMENT: Sea Boots (on Char1: Foreman)
+ NUMBER OF UNITS: 3
+++++++++++++++++++++++++++++++++++++++++++++++
"""
FULL = f"""{BANNER}
HERO

Foreman (55 pts)
• Boss Hat
• Sea Boots (+15 pts)

TROOPS

Gang (46 pts)
• 1x Lookout
• 3x Docker
    • 3x Cap
    • 1x Hook
    • 2x Maul

Gang (30 pts)
• 3x Docker
    • 3x Cap
    • 3x Hook
"""
TOURNAMENT = f"""{BANNER}
Char1: 1x Foreman (55 pts): Boss Hat
Enhancement: Sea Boots (+15 pts)

4x Gang (46 pts)
• 1x Lookout
• 3x Docker
    1 with Cap, Hook
    2 with Cap, Maul
3x Gang (30 pts): 3 with Cap, Hook
"""
FRENCH = (
    APP.replace("Attached Units", "Unités Attachées")
    .replace("Attached Unit", "Unité Attachée")
    .replace("Attached as: Leader (Character)", "Attachée en tant que : Meneur (Personnage)")
    .replace("Attached as: Bodyguard", "Attachée en tant que : Gardes du Corps")
    .replace("Enhancement:", "Optimisation :")
    .replace("OTHER DATASHEETS", "AUTRES FICHES TECHNIQUES")
)
DATA = ("--catalogs", "data")


@pytest.fixture(autouse=True)
def fleet():
    install(FLEET_SYSTEM, FLEET, SMUGGLERS)


def pasted(text):
    """The force that it comes to, and each warning with its line."""
    library = Library([Path("data"), EXAMPLES / "catalogs"])
    made, warnings = list_from_pasted(pasted_list(text, "army.txt"), library)
    told = [(each.place.line, each.code, each.message) for each in warnings]
    return Opener(library).open(save(made.encode(), "made.yaml")).force, told


def leaders(force):
    """Each unit that joins another, with that one's cost."""
    tops = {top.id: top for each in force.chosen for top in each.inside}
    return [(top.name, tops[top.joins].costs["pts"]) for top in tops.values() if top.joins]


@pytest.mark.parametrize(
    "text", [APP, FRENCH, FULL, TOURNAMENT], ids=["app", "french", "full", "tournament"]
)
def test_each_shape_gives_the_same_army(text):
    force, warnings = pasted(text)
    assert (warnings, said(force), force.costs) == ([], [], {"pts": 131})
    assert make_up(force.chosen) == make_up(checked(WANTED).chosen)
    assert leaders(force) == ([("Foreman", 46)] if text in (APP, FRENCH) else [])


@pytest.mark.parametrize(
    "mangled",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: f"```\n{text}```\n",
        lambda text: text.replace("•", "-"),
        lambda text: text.replace("  ", "\xa0\xa0"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.replace("points", "Points").replace("Gang", "gang"),
        lambda text: "\n".join(line.strip() for line in text.splitlines()),
    ],
    ids=["crlf", "fenced", "dashes", "hard-spaces", "blank-lines", "case", "no-indents"],
)
def test_a_text_that_has_been_through_a_chat(muster, mangled):
    result = muster("import", save(mangled(APP).encode(), "army.txt"), *DATA)
    assert (result.exit_code, "warning" in result.output) == (0, False), result.output
    force = Opener(Library([Path("data")])).open(Path("army.yaml")).force
    assert make_up(force.chosen) == make_up(checked(WANTED).chosen)


def test_a_price_that_differs_is_named():
    _, warnings = pasted(APP.replace("(46", "(45").replace("(131", "(130"))
    assert warnings == [
        (1, "other-price", "Its total was 130 pts, and is now 131."),
        (14, "other-price", "Gang is 45 pts here, and 46 in the game's data."),
    ]


def test_nothing_is_dropped_silently():
    text = APP.replace("• 1x Lookout", "• 1x Lookout\n  • 1x Whistle")
    force, warnings = pasted(f"{text}Crane (20 points)\n  • 2x Chain\nsee you at eight\n")
    assert [(line, message) for line, code, message in warnings if code == "not-understood"] == [
        (17, "“Whistle” was not understood: Gang has no such option."),
        (31, "“Crane” was not understood: Port - Dockers has no such unit."),
        (33, "“see you at eight” was not understood."),
    ]
    assert said(force) == ["Port - Dockers has no unit “Crane”."]
    kept = Path("made.yaml").read_text("utf-8")
    assert [word for word in ("Whistle", "2× Chain", "at eight") if word not in kept] == []


def test_gear_that_no_options_give_is_named():
    _, warnings = pasted(APP.replace("• 3x Cap\n      3x Hook", "• 2x Cap\n      3x Hook"))
    said = "The text gives Gang 2× Cap, and the nearest that its options allow is 3."
    assert warnings == [(26, "other-gear", said)]


def test_an_option_that_is_not_allowed_is_kept_as_an_error():
    force, warnings = pasted(APP.replace("Salt", "Tar"))
    assert (warnings, said(force)) == ([], ["Sea Boots needs the Salt guild."])


def test_it_is_piped_in(muster):
    result = muster("import", "-", *DATA, input=APP)
    assert (result.exit_code, "Wrote dawn-raid.yaml" in result.output) == (0, True)


def test_one_that_is_named_as_a_list_file_is_not_called_bad_yaml(muster):
    result = muster("check", save(APP, "army.yaml"), *DATA)
    assert (result.exit_code, "muster import" in result.output) == (2, True)
    assert "indentation" not in result.output


def test_without_its_game_it_says_how_to_add_one(muster):
    result = muster("import", save(APP, "army.txt"))
    assert (result.exit_code, "muster data add" in result.output) == (2, True)
    assert not Path("army.yaml").exists()


def test_a_faction_that_two_games_have_needs_the_game(muster):
    second = {"gameSystem": FLEET_SYSTEM["gameSystem"] | {"id": "hw2", "name": "Harbour Wars 2"}}
    dockers = {"catalogue": FLEET["catalogue"] | {"gameSystemId": "hw2"}}
    install(second, changed(dockers, maul=None), folder="second")
    both = ("import", save(APP, "army.txt"), *DATA, "--catalogs", "second")
    assert "could be for Harbour Wars or Harbour Wars 2" in muster(*both).output
    assert "131 pts" in muster(*both, "--game", "Harbour Wars").output


@pytest.mark.parametrize(
    "text",
    [APP + "word\n" * input_bounds.PASTED_LINES, APP + "a" * (input_bounds.TEXT_LENGTH + 1)],
    ids=["lines", "one-line"],
)
def test_a_text_past_its_bounds(text):
    with pytest.raises(MusterError, match="A pasted list has at most 5,000 lines"):
        pasted(text)


def test_too_many_different_units(monkeypatch):
    monkeypatch.setattr(input_bounds, "PASTED_UNITS", 3)
    with pytest.raises(MusterError, match="at most 3 different units"):
        pasted(APP)


@pytest.mark.parametrize("spell", [as_text, as_markdown])
@pytest.mark.parametrize("game", GAMES)
def test_our_own_text_comes_back_for_our_own_games(game, spell):
    def gist(force):
        units = [(u.name, u.count, u.kit, u.notes, u.costs, stats(u)) for u in force.walk()]
        return force.name, force.player, force.faction, force.limits, units

    before = example(game).force
    after, warnings = pasted(spell(before))
    assert (gist(after), warnings) == (gist(before), [])


@pytest.mark.parametrize("seed", range(TRIES // 6))
def test_our_own_text_comes_back_for_a_community_game(seed):
    army, dice = (
        Builder(Library([Path("data")]), f"{HEADING}faction: Dockers\n"),
        random.Random(seed),
    )
    for _ in range(25):
        army.play(dice)
    for spell in (as_text, as_markdown):
        after, warnings = pasted(spell(army.force))
        assert (make_up(after.chosen), warnings) == (make_up(army.force.chosen), [])
        assert leaders(after) == leaders(army.force)


def test_our_own_text_keeps_names_notes_and_leaders(muster):
    typed = dedent(WANTED).replace("{type: Foreman,", "{type: Foreman, name: Ann (2), joins: b,")
    typed = typed.replace("- Gang", "- {type: Gang, id: b, notes: 'Late: *again*'}")
    text = muster("show", save(HEADING + typed), "--format", "text", *DATA).stdout
    muster("import", "-", "-o", "back.yaml", *DATA, input=text)
    assert (
        json.loads(muster("diff", "list.yaml", "back.yaml", "--json", *DATA).stdout)["changes"]
        == []
    )
    assert muster("show", "back.yaml", "--format", "text", *DATA).stdout.count("Late: *again*") == 1


TITLE = "Raid (70 points)\nDockers\nSalt\n\n"


@pytest.mark.parametrize(
    ("rest", "line", "words"),
    [
        ("Foreman (40 points)\nSEA BOOTS\nGang (30 points)", 6, "SEA BOOTS"),
        ("Foreman (40 points)\nGang (30 points)\nA proxy, see errata v1.2", 7, "errata"),
        ("2x Foreman (40 points)\nGang (30 points)", 5, "gives Foreman 2 models"),
        ("Foreman (40 points)\n•\nGang (30 points)\n" + "long " * 300, 8, "long long"),
    ],
    ids=["capitals", "version", "models", "lone-bullet-and-long-line"],
)
def test_a_line_that_only_looks_harmless_is_named(rest, line, words):
    ((at, _, message),) = pasted(TITLE + rest)[1]
    assert (at, words in message) == (line, True)


def test_gear_with_a_label_is_not_taken_for_a_leaders_part():
    foremen = "".join(
        f"Foreman (40 points)\n• Enhancement: {e}\n" for e in ("Sea Boots", "Boss Hat")
    )
    force, _ = pasted(f"{TITLE}Squad 1\n{foremen}")
    assert (force.costs, leaders(force)) == ({"pts": 40 + 15 + 40}, [])


def test_a_first_unit_is_not_taken_for_a_title(muster):
    text = "Foreman (40 points)\nGang (30 points)\n"
    names = ("--game", "Harbour Wars", "--faction", "Dockers")
    assert "70 pts" in muster("import", save(text, "army.txt"), *DATA, *names).output


@pytest.mark.parametrize("total", ["1995", "1,995", "1.995", "1 995"])
def test_a_total_in_the_banner(total):
    assert pasted_list(FULL.replace("131pts", f"{total}pts"), "army.txt").total == 1995


def test_nothing_in_our_own_text_is_passed_over():
    lines = [
        "[Crew]",
        "  • Boss Hat",
        "  Gang (30 pts)",
        "    • 3× Docker",
        "    Notes: one",
        "    Notes: two",
    ]
    head = "Raid\nHarbour Wars · community data x · Port - Dockers\n30 pts · legal · list x\n"
    force, warnings = pasted(head + "\n".join(lines))
    assert warnings == [(5, "not-understood", "“• Boss Hat” was not understood.")]
    assert force.units[-1].notes == "one two"


def test_ten_times_the_units_take_no_more_than_ten_times_the_work(monkeypatch):
    looked_at = []
    monkeypatch.setattr(
        "builder.rules.bsdata.engine.taking.recategorise",
        lambda pick: looked_at.append(pick) or recategorise(pick),
    )

    def work_for(gangs):
        looked_at.clear()
        force, _ = pasted(TITLE + "Gang (30 points)\n• 3x Docker\n\n" * gangs)
        assert force.costs == {"pts": 30 * gangs}
        return len(looked_at)

    assert work_for(100) <= 10 * work_for(10)
