"""An army on one screen, and no tick lost."""

import re
import time
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.datasheets.rosters import TENTH, ability, gun, roster, squad
from tests.phone.table import SOLDIERS, cards_of, scan, titles, unit
from tests.support import EXAMPLES, GAMES

COLUMN = (
    "name: Column\ngame: tiny-wars\nunits: [2x Infantry, {type: Tank, name: <i>Anvil</i>}, Scout]"
)
BLAST = "Add a die for every five models in the target."
HELD = "It stays put, however hard it is pushed."


@pytest.fixture
def column(publish, phone):
    phone.goto(address := publish(COLUMN))
    return address


@pytest.fixture
def army(publish, phone):
    def line(name, size, wounds, *abilities):
        weapon = gun("Mortar", number=size, keywords="Blast, Smoky")
        rules = {"Blast": BLAST, "Held": HELD}
        return squad(
            name, size, weapon, abilities=abilities, rules=rules, keywords=["Fly"], W=wounds
        )

    surge = ability("Surge", "Once per battle, in your Movement phase, this unit moves again.")
    drill = ability("Drill", "Once per battle round, in your Shooting phase, it shoots again.")
    units = line("Guard", 3, 2, surge), line("Levy", 10, 1, drill), line("Levy", 5, 1)
    phone.goto(address := publish(name=roster(TENTH, *units, line("Walker", 1, 12))))
    return address


def left(page, who):
    return page.get_by_label(f"{who}: Wounds left", exact=True)


def test_from_a_card_to_its_unit_and_through_a_round(column, phone):
    found = scan(phone, cards_of(column)[1])
    expect(found.get_by_role("heading", name="<i>Anvil</i>")).to_be_in_viewport()
    wound, activated = found.get_by_label("Health 1"), found.get_by_label("Activated")
    wound.check()
    activated.check()
    phone.reload()
    expect(wound).to_be_checked()
    phone.get_by_text("Next round").click()
    expect(phone.locator("#round")).to_have_text("2")
    expect(activated).not_to_be_checked()
    expect(wound).to_be_checked()
    phone.get_by_text("Undo").click()
    expect(activated).to_be_checked()
    phone.get_by_role("button", name="Redo").click()
    expect(phone.locator("#round")).to_have_text("2")


def test_it_reads_without_javascript(column, host, browser):
    page = browser.new_context(java_script_enabled=False).new_page()
    page.goto(host.url + "index.html")
    page.get_by_text("Column").click()
    expect(page.get_by_text("Zones of control never stop it")).to_be_visible()
    expect(page.get_by_text("Next round")).to_be_hidden()
    page.context.close()


def test_a_morale_marker_holds_one_state_through_a_reload(publish, phone):
    phone.goto(publish("game: phoenix-command\nunits: [hero]"))
    phone.get_by_label("Bold").check()
    phone.get_by_label("Shaken").check()
    phone.reload()
    expect(phone.get_by_label("Shaken")).to_be_checked()
    phone.get_by_text("Undo").click()
    expect(phone.get_by_label("Bold")).to_be_checked()
    expect(phone.get_by_label("Shaken")).not_to_be_checked()


def test_an_army_opens_as_a_list_and_has_each_rule_once(army, phone):
    expect(titles(phone)).to_have_text(["Guard", "Levy 1", "Levy 2", "Walker"])
    expect(titles(phone).last).to_be_in_viewport()
    expect(unit(phone, "Guard").get_by_text("Mortar").first).to_be_hidden()
    (page,) = Path("site").glob("??????.html")
    assert [page.read_text("utf-8").count(text) for text in (BLAST, HELD)] == [1, 1]


def test_a_keyword_shows_its_rule_in_place_or_says_that_there_is_none(army, phone):
    guard = unit(phone, "Guard")
    guard.get_by_role("button", name="Guard", exact=True).click()
    expect(guard).to_contain_text("this unit moves again")
    for keyword, text in (
        ("Blast", BLAST),
        ("Smoky", "The data has no rule for Smoky."),
        ("Held", HELD),
        ("Fly", "The data has no rule for Fly."),
    ):
        guard.get_by_text(keyword, exact=True).click()
        expect(guard.get_by_text(text)).to_be_visible()
    assert phone.url == army


def test_a_unit_is_two_taps_away_and_the_search_finds_rules(army, phone):
    phone.get_by_role("link", name="Rules").click()
    phone.get_by_role("button", name="Find").click()
    phone.locator("#find").get_by_text("Walker").click()
    expect(unit(phone, "Walker").get_by_text("Mortar").first).to_be_in_viewport()
    phone.get_by_role("button", name="Find").click()
    phone.get_by_label("Search").fill("MOVES again")
    expect(phone.locator("#find .button:visible")).to_have_text(["Guard"])
    expect(phone.locator("#rules-found h3")).to_have_text(["Surge"])
    phone.get_by_label("Search").fill("dragon")
    expect(phone.get_by_text("Nothing in this force")).to_be_visible()


def test_abilities_by_phase_with_a_box_for_one_that_is_once_a_game(army, phone):
    phone.get_by_role("link", name="Phases").click()
    expect(phone.locator(".phase h2")).to_have_text(["Movement phase", "Shooting phase"])
    expect(phone.locator(".phase .term")).to_have_text(["Surge", "Drill"])
    phone.locator("#by-phase").get_by_role("checkbox").check()  # Drill's is once a round
    phone.get_by_text("Next round").click()
    phone.go_back()
    expect(unit(phone, "Guard").get_by_label("Guard: Surge used")).to_be_checked()


def test_a_wounded_model_takes_the_next_wound(army, phone):
    guard = unit(phone, "Guard")
    guard.get_by_role("button", name="Guard", exact=True).click()
    guard.get_by_label("Guard 1: Wounds 1").check()
    for _ in range(2):
        guard.get_by_label("Guard: Wounds: minus").click()
    ticks = guard.locator(".model input").evaluate_all("boxes => boxes.map(box => +box.checked)")
    assert ticks == [1, 1, 0, 0, 1, 0]
    expect(left(phone, "Guard")).to_have_value("3")
    expect(guard).to_contain_text("2 of 3 models")


def test_what_is_destroyed_moves_down_and_can_come_back(army, phone):
    phone.get_by_label("Guard: Destroyed").check()
    left(phone, "Levy 1").fill("0")
    phone.keyboard.press("Tab")
    expect(titles(phone)).to_have_text(["Levy 2", "Walker", "Guard", "Levy 1"])
    phone.get_by_label("Guard: Destroyed").uncheck()
    expect(titles(phone)).to_have_text(["Guard", "Levy 2", "Walker", "Levy 1"])


def test_the_games_markers_and_a_players_own(army, phone):
    phone.get_by_label("Walker: Marker").click()
    phone.get_by_label("Battle-shocked").check()
    phone.get_by_label("A marker of your own").fill("<b>On/fire")
    phone.keyboard.press("Enter")
    phone.reload()
    shown = unit(phone, "Walker").locator(".markers button")
    expect(shown).to_have_text(["Battle-shocked", "<b>On/fire"])


def test_a_typed_number_survives_a_reload_and_is_one_step(army, phone):
    left(phone, "Walker").click()
    phone.keyboard.type("10")
    phone.reload()
    expect(left(phone, "Walker")).to_have_value("10")
    phone.get_by_text("Undo").click()
    expect(left(phone, "Walker")).to_have_value("12")


def test_back_and_a_second_tab_show_the_latest_ticks(column, host, phone):
    anvil = "<i>Anvil</i>: Health"
    phone.get_by_label(f"{anvil} 1").check()
    phone.get_by_role("link", name="All forces").click()
    other = phone.context.new_page()
    other.goto(column)
    other.get_by_label(f"{anvil} 1").uncheck()
    other.get_by_label(f"{anvil} 2").check()
    phone.go_back()
    expect(phone.get_by_label(f"{anvil} 1")).not_to_be_checked()
    phone.get_by_label(f"{anvil} 3").check()
    for box in (2, 3):
        expect(other.get_by_label(f"{anvil} {box}")).to_be_checked()


def double_tap(page, x, y):
    """With times of its own, so that a busy machine cannot part the two."""
    screen, start = page.context.new_cdp_session(page), time.time()
    for step, kind in enumerate(["touchStart", "touchEnd"] * 2):
        points = [{"x": x, "y": y}] if kind == "touchStart" else []
        touch = {"type": kind, "touchPoints": points, "timestamp": start + step * 0.05}
        screen.send("Input.dispatchTouchEvent", touch)


@pytest.mark.parametrize("by", ["finger", "mouse"])
def test_a_double_tap_counts_once_but_on_plus_and_minus(army, phone, by):
    for label in ("Next round", "Guard: Activated", "Walker: Wounds: minus"):
        control = phone.get_by_text(label).or_(phone.get_by_label(label))
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        spot = box["x"] + 9, box["y"] + 9
        if by == "mouse":
            phone.mouse.dblclick(*spot)
        else:
            double_tap(phone, *spot)
    expect(left(phone, "Walker")).to_have_value("10")
    expect(phone.locator("#round")).to_have_text("2")
    expect(phone.get_by_label("Guard: Activated")).to_be_checked()


def test_a_new_game_asks_first_and_undo_never_leaves_it(column, phone):
    dead = phone.get_by_label("Scout: Destroyed")
    dead.check()
    for answer, is_kept in (("Keep playing", True), ("Clear and start", False)):
        phone.locator("footer").get_by_text("New game").click()
        phone.get_by_text(answer).click()
        expect(dead).to_be_checked(checked=is_kept)
    phone.get_by_text("Next round").click()
    phone.get_by_text("Undo").click()
    expect(phone.get_by_text("Undo")).to_be_disabled()
    phone.get_by_label("Round and score").first.click()
    phone.get_by_text("Bring back the last game").click()
    expect(dead).to_be_checked()


def test_storage_that_is_refused_is_said_and_the_page_still_works(column, phone):
    phone.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    phone.reload()
    phone.get_by_text("Next round").click()
    expect(phone.locator("#round")).to_have_text("2")
    expect(phone.get_by_role("alert")).to_contain_text("will not store")


def test_the_opponent_is_one_tap_away_with_one_score_and_the_odds(publish, phone):
    mine = publish(SOLDIERS + "[{name: Ann, weapon: M4A1}]")
    theirs = publish(
        SOLDIERS.replace("Section", "Raiders") + "[{name: Bo, weapon: RPK}]", name="b.yaml"
    )
    phone.goto(mine)
    phone.get_by_text("Next round").click()
    phone.get_by_label("Round and score").first.click()
    phone.get_by_label("Victory points, them: plus").click()
    phone.set_viewport_size({"width": 390, "height": 330})
    expect(scan(phone, cards_of(theirs)[0]).locator("h2")).to_be_in_viewport()
    expect(phone.locator("#pairing")).to_be_in_viewport()
    phone.get_by_label("Bo: Casualty").check()
    phone.get_by_role("button", name="Section").click()
    expect(phone.locator("#open-score b")).to_have_text(["2", "0–1"])
    expect(phone.get_by_label("Bo: Casualty")).to_be_checked()
    phone.get_by_role("link", name="Section").click()
    expect(phone.get_by_label("Ann: Casualty")).not_to_be_checked()
    phone.get_by_role("link", name="Odds").click()
    expect(phone.locator("#the-odds")).to_contain_text("Against Raiders")
    expect(phone.locator("#the-odds").get_by_role("rowheader")).to_contain_text(["Bo"])


def test_the_result_has_the_score_and_both_sides_losses(column, publish, phone):
    phone.context.grant_permissions(["clipboard-read", "clipboard-write"])
    phone.get_by_label("<i>Anvil</i>: Health 1").check()
    phone.get_by_label("Scout: Destroyed").check()
    phone.get_by_text("Next round").click()
    phone.goto(publish("name: Pair\nplayer: Bo\ngame: tiny-wars\nunits: [2x Tank]", name="b.yaml"))
    phone.get_by_role("button", name="Column").click()
    phone.get_by_label("Tank 2: Destroyed").check()
    phone.get_by_label("Round and score").first.click()
    phone.get_by_label("Victory points, us: plus").click()
    phone.locator("#score").get_by_text("Result").click()
    expect(phone.locator("#result-text")).to_have_value(re.compile("Anvil"))
    phone.get_by_text("Copy", exact=True).click()
    expect(phone.locator("#copy-result")).to_have_text("Copied")
    copied = re.sub(r" \(list \w{6}\)", "", phone.evaluate("navigator.clipboard.readText()"))
    assert copied.splitlines() == [
        *("Tiny Wars · Round 2", "Victory points: us 1, them 0", "Kills: us 0, them 0", ""),
        *("Bo · Pair", "Destroyed, 1 of 2: Tank 2", ""),
        *("Column", "Destroyed, 1 of 4: Scout", "Damaged: <i>Anvil</i> (Health 1 of 5 lost)"),
    ]


def test_a_second_opponent_takes_the_first_ones_place_and_an_old_game_stays_out(publish, phone):
    mine, first, second = (
        publish(SOLDIERS.replace("Section", name) + "[{weapon: RPK}]", name=f"{name}.yaml")
        for name in ("Mine", "First", "Second")
    )
    phone.clock.set_fixed_time("2030-01-01")
    phone.goto(second)
    phone.get_by_label("Casualty").check()
    phone.clock.set_fixed_time("2030-01-08")
    phone.goto(mine)
    phone.get_by_text("Next round").click()
    for address in (first, second):
        phone.goto(address)
        phone.get_by_role("button", name="Mine").click()
    expect(phone.locator("#round")).to_have_text("2")
    expect(phone.get_by_label("Casualty")).not_to_be_checked()
    phone.get_by_role("link", name="Mine").click()
    expect(phone.locator("#opponent")).to_have_text("Second")
    expect(phone.locator("#pairing")).to_be_hidden()


FAULTS_OF_LAYOUT = """() => {
  const width = document.documentElement.clientWidth;
  const faults = document.documentElement.scrollWidth > width ? ["the page scrolls sideways"] : [];
  for (const control of document.querySelectorAll("button, input, .tabs a")) {
    const box = control.getBoundingClientRect();
    const isOff = box.left < 0 || box.right > width;
    if (isOff && !control.closest(".scrolls")) faults.push(control.outerHTML);
  }
  for (const part of document.querySelectorAll("dt, dd, .tag")) {
    const text = part.firstChild;
    for (const word of text?.data?.matchAll(/[^\\s\\/-]+/g) ?? []) {
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      if (range.getClientRects().length > 1) faults.push(word[0]);
    }
  }
  return faults;
}"""


@pytest.mark.parametrize("game", [*GAMES, "tidefall"])
def test_no_word_breaks_and_no_button_leaves_the_screen(publish, phone, game):
    source = EXAMPLES / ("lists/" + game + ".yaml" if game in GAMES else "rosters/brinewatch.json")
    text = source.read_text("utf-8")
    phone.goto(publish(text, "--catalogs", EXAMPLES / "catalogs", name=source.name))
    phone.locator(".fold").evaluate_all("folds => folds.forEach(fold => fold.click())")
    phone.get_by_label("Round and score").first.click()
    for width, size in ((390, 100), (320, 100), (360, 150), (320, 200)):
        phone.set_viewport_size({"width": width, "height": 700})
        phone.evaluate(f"document.documentElement.style.fontSize = '{size}%'")
        assert phone.evaluate(FAULTS_OF_LAYOUT) == []


@pytest.mark.parametrize(("theme", "red"), [("light", 236), ("dark", 16)])
def test_each_theme_can_be_read(army, phone, theme, red):
    phone.emulate_media(color_scheme=theme)
    phone.get_by_role("button", name="Guard", exact=True).click()
    phone.get_by_label("Guard: Activated").check()
    phone.get_by_label("Walker: Destroyed").check()
    assert phone.evaluate("getComputedStyle(document.documentElement).background").startswith(
        f"rgb({red},"
    )
    for tab in ("Units", "Phases", "Rules"):
        phone.get_by_role("link", name=tab).click()
        assert Axe().run(phone).generate_snapshot() == ""
