"""What a player can do in the browser, and what it says there, with no YAML and no flags."""

import ast
import re
from pathlib import Path

import pytest

from tests.exchange.test_rosters import HARBOUR
from tests.support import MM, MODERN, ROOT, pages_of, rasters, save, text_of
from tests.web.test_routes import app, report, saved
from tests.web.window import Page, Window

SHANGHAI = "game: shanghai-2095\n"
TERMINAL_TALK = re.compile(r"`|(?<![\w-])--[a-z]")
# What only a command, or only a catalog's author, is ever told.
NOT_ON_SCREEN = (
    *("cli/", "desktop/", "rules/native/catalog/", "app/publish", "app/night/agreed_game"),
    *("render/sheet/page", "render/system_fonts", "rules/native/starters", "rules/native/owned"),
    *("rules/bsdata/lists/starter", "app/catalog_tools", "rules/attack_definitions"),
)


def window_on(text, at="0"):
    save(text, "lists/a.yaml")
    return Window(app().test_client(), at=at)


def sentences_in(node):
    """All but docstrings, and what a Hint says in a terminal."""
    if isinstance(node, ast.Constant):
        yield from [node.value] if isinstance(node.value, str) and " " in node.value else []
    elif isinstance(node, ast.Call) and ast.unparse(node.func) == "Hint":
        yield from (text for later in node.args[1:] + node.keywords for text in sentences_in(later))
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        yield from (text for child in ast.iter_child_nodes(node) for text in sentences_in(child))


def test_every_sentence_that_speaks_of_a_terminal_has_another_for_the_screen():
    found = []
    for path in (ROOT / "builder").rglob("*.py"):
        if not path.relative_to(ROOT / "builder").as_posix().startswith(NOT_ON_SCREEN):
            found += filter(TERMINAL_TALK.search, sentences_in(ast.parse(path.read_text("utf-8"))))
    assert found == []


@pytest.mark.parametrize(
    "text",
    [
        MODERN + "colour: red\nlimit: abc\nrulings: {one-optic: perhaps}\nprint: {paper: a9}",
        MODERN + "units: [{weapon: RPK, count: 0, hat: Cap, stats: {armour: 9}}]",
        MODERN + "units: [{weapon: RPK, id: a}, {weapon: RPK, id: a}]",
        MODERN + "units: [{weapon: RPK, attachments: [Foregrip, Qqqq]}]\ndefaults: {zzz: 1}",
        MODERN + "units: [{weapon: RPK, attachments: [Red Dot, Small Scope]}]",
        "game: phoenix-command\nunits: [{type: Unit, units: [Leader]}, Combatant]",
        "game: tiny-wars\nunits: [{type: APC, units: [Tank]}]",
    ],
)
def test_mistakes_are_put_right_with_buttons_alone(text):
    window = window_on(text)
    assert not report()["legal"]
    for _ in range(8):
        assert not re.search(r"`|--\w|YAML|\w: [\[{]", window.page.text)
        if fixes := window.fixes():
            assert window.use(next(iter(fixes.values()))) == 200
    assert report()["legal"], saved()


def test_a_unit_that_cannot_stand_alone_is_put_in_a_group():
    text = "game: phoenix-command\nunits:\n  - type: Leader  # the boss\n  - Combatant\n"
    window = window_on(text)
    window.use(window.fixes()["Put it in a new Unit"])
    window.use(window.fixes()["Put it in Unit"])
    (group,) = report()["units"]
    assert {each["type"] for each in group["units"]} == {"leader", "combatant"}
    assert "# the boss" in saved()


def test_a_bad_value_in_the_file_is_shown_in_its_field():
    text = "game: fireteam\nlimit: abc\nunits: [{type: fire team, count: 0, stats: {morale: x}}]"
    unit, settings = window_on(text), window_on(text, at="")
    fields = unit["count"], unit["enter-morale"], settings["limit-elements"]
    assert [field["value"] for field in fields] == ["0", "x", "abc"]
    assert all(f"“{field['value']}”" in field["data-problem"] for field in fields)


def test_the_defaults_of_a_list_and_of_a_group():
    text = MODERN + "units:\n  - units:\n      - weapon: RPK\n"
    settings = window_on(text, at="")
    settings.use("default-armour-western")
    settings.use("default-armour-special-forces")
    assert "defaults: {armour: [Western, Special Forces]}" in saved()
    assert report()["units"][0]["units"][0]["stats"]["armour"] == 4 + 1
    group = Window(settings.client)
    group.use("default-armour-western")
    assert report()["units"][0]["units"][0]["stats"]["armour"] == 4
    group.use("default-armour-western")
    settings.use("default-armour-western")
    settings.use("default-armour-special-forces")
    assert saved() == text


@pytest.mark.parametrize("typed", ["{morale: 2}", "{stats: {morale: 2}}"])
def test_a_default_stat_is_changed_where_it_was_typed(typed):
    text = f"game: fireteam\ndefaults: {typed}\nunits: [fire team]\n"
    window_on(text, at="").use("default-morale", "4")
    assert saved() == text.replace("2", "4")


@pytest.mark.parametrize(
    ("game", "steps", "weapons"),
    [
        (SHANGHAI, ["add-figure", "pick-weapon-rifle"], ["Rifle"]),
        (SHANGHAI, ["add-figure", "pick-weapon-bow", "pick-weapon-rifle"], ["Bow", "Rifle"]),
        ("game: emberwild\n", ["add-marshal", "pick-weapon-spear"], ["Spear"]),
    ],
)
def test_a_first_weapon_is_not_joined_by_one_that_nobody_chose(game, steps, weapons):
    window = window_on(game, at="")
    for step in steps:
        window.use(step)
    assert [profile["name"] for profile in report()["units"][0]["profiles"]] == weapons


def test_the_choice_of_odds_is_kept_and_printed():
    save(SHANGHAI + "name: Raiders\nunits: [{name: Thug}]", "lists/them.yaml")
    save("game: tiny-wars\nname: Tanks", "lists/other.yaml")
    window = window_on(SHANGHAI + "units: [{troops: Mercs, weapon: Rifle}]")
    assert ("Raiders" in window.page.text, "Tanks" in window.page.text) == (True, False)
    window.use("versus", "them.yaml")
    for situation in ("partial-cover", "hard-cover"):
        window.use(f"situation-{situation}", "true")
    window.client.post("/lists/them.yaml/rename", data={"title": "Pirates"})
    later = Window(app().test_client())
    assert later["undo"]["aria-disabled"] == "true"
    # 2D6 hits on 8, so on 10 at −2: 6 throws in 36. Two shots give 1 − (30/36)² = 31%.
    for text in (later.page.text, text_of(later.client.get("/lists/a.yaml/sheet.pdf").data)):
        assert re.search(r"Thug.*?31%", text)
        assert "Against Pirates. With Hard cover (−2). Partial cover does not count" in text


def test_what_would_not_fit_the_paper_is_not_offered():
    window = window_on("game: tiny-wars\nprint: {backs: fold}\nunits: [Tank]")
    sizes = {
        e["value"]: "disabled" in e for e in window.page.elements if e.get("value") in ("a5", "a6")
    }
    assert sizes == {"a5": True, "a6": False}  # two of 148 mm do not fit inside A4's margins
    window.use("print-one-per-page", "true")
    window.use("print-size", "a5")
    assert window.use("print-one-per-page", "false") == 200
    assert "print-cards" not in window.page.by_id
    assert "does not fit the paper" in window.client.get("/lists/a.yaml/rehearsal").text


OPTIONS = {
    "paper": ("letter", "a4"),
    "backs": ("fold", "none"),
    "bleed": ("2", "0"),
    "base-url": ("https://club.example", ""),
    **dict.fromkeys(("landscape", "ink-saver", "card-each", "one-per-page"), ("true", "false")),
    "size": ("a6", "poker"),
}


def test_every_print_option_can_be_switched_off_again():
    window = window_on(text := "game: tiny-wars\nunits: [Tank]\n")
    for option, (on, _) in OPTIONS.items():
        window.use(f"print-{option}", on)
        assert f"{option}: " in saved()
    for option, (_, off) in OPTIONS.items():
        window.use(f"print-{option}", off)
    assert (saved(), window["undo"]["aria-disabled"]) == (text, "true")


def test_a_rosters_print_options_are_kept_and_can_be_switched_off():
    save(HARBOUR, "lists/h.ros")
    window = Window(app().test_client(), "h.ros")

    def page_width():
        return rasters(app().test_client().get("/lists/h.ros/cards.pdf").data, 72)[0].width / MM

    window.use("print-size", "a6")
    window.use("print-one-per-page", "true")
    assert page_width() == pytest.approx(105, abs=1)
    window.use("print-one-per-page", "false")
    assert page_width() > 200
    assert (window.use("print-bleed", "9"), Path("lists/h.ros").read_text("utf-8")) == (
        422,
        HARBOUR,
    )


def test_the_print_panel_gives_reasons_and_warnings():
    save(b"no picture", "lists/x.jpg")
    window = window_on("game: tiny-wars\nlimit: 1\nunits: [{type: Tank, image: x.jpg}, Scout]")
    assert "over its limit of 1" in window.page.text.partition("This list is not legal")[2]
    assert "not a JPEG" in Page(window.client.get("/lists/a.yaml/rehearsal").text).text
    (cards,) = pages_of(window.client.get("/lists/a.yaml/cards.pdf?only=Scout&force=1").data)
    assert ("Scout" in cards, "Tank" in cards) == (True, False)
