"""The ways in which a player has lost work in a real browser, one by one."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import builder
from tests.support import MODERN, save
from tests.web.player import click_at_one_spot, do, pause, settled, visit

TEAM = f"""name: Friday
{MODERN}units:
  - {{name: Ann, weapon: RPK, notes: First.}}
  - {{name: Bo, weapon: AK47, notes: Second.}}
"""


def opened(page, url, text=TEAM, at="0"):
    save(text, "lists/a.yaml")
    visit(page, f"{url}lists/a.yaml?at={at}")


def saved():
    return Path("lists/a.yaml").read_text("utf-8")


def test_a_clash_keeps_its_text_until_the_player_chooses(windows, url):
    one, other = windows
    opened(one, url)
    opened(other, url)
    do(one, ("#name", "Anna"))
    do(other, ("#notes", "Limps."), "#pick-rank-sergeant")
    assert "{name: Anna, weapon: RPK, notes: Limps., rank: Sergeant}" in saved()
    do(one, ("#notes", "Runs."))
    one.reload()
    expect(one.locator("#notes")).to_have_value("Runs.")
    expect(one.locator("#unsaved")).to_contain_text("changed elsewhere to “Limps.”")
    assert Axe().run(one).generate_snapshot() == ""
    do(one, "text=Use mine")
    assert ("notes: Runs." in saved(), one.inner_text("#unsaved")) == (True, "")


def test_a_window_follows_a_removal_and_a_renaming_in_another(page, url):
    opened(page, url)
    other = page.context.new_page()
    visit(other, f"{url}lists/a.yaml?at=0")
    do(other, "#remove")
    other.request.post(f"{url}lists/a.yaml/rename", form={"title": "Saturday"})
    page.bring_to_front()
    expect(page.locator("#gone")).to_be_visible()
    expect(page).to_have_title("Saturday · Muster")
    do(page, "#undo", "#undo")
    assert "/lists/saturday.yaml?" in page.url
    assert Path("lists/saturday.yaml").read_text() == TEAM


def test_text_for_a_unit_that_has_gone_is_saved_once_it_is_back(windows, url):
    one, other = windows
    opened(one, url)
    opened(other, url)
    do(one, "#remove")
    do(other, ("#notes", "Limps."))
    expect(other.locator("#unsaved")).to_contain_text("no longer in the list")
    do(other, "#undo")
    expect(other.locator("#unsaved")).to_be_empty()
    settled(other)
    assert saved() == TEAM.replace("First.", "Limps.")


def test_a_name_that_is_half_typed_on_the_home_page_outlasts_a_reload(page, url):
    save(TEAM, "lists/a.yaml")
    page.goto(url)
    page.click("text=Rename")
    page.get_by_label("New name").fill("Satur")
    page.reload()
    expect(page.get_by_role("textbox", name="New name")).to_have_value("Satur")


def test_a_field_shows_the_unit_that_is_selected(page, url):
    opened(page, url)
    for field in ("#notes", "#name", "#count"):
        page.press(field, "End")
        page.keyboard.press("1")
        page.keyboard.press("Backspace")
    do(page, "#unit-1")
    shown = [page.input_value(field) for field in ("#notes", "#name", "#count")]
    assert (shown, saved()) == (["Second.", "Bo", "1"], TEAM)


def test_typing_is_saved_in_pauses_and_undone_in_one_step(page, url):
    opened(page, url)
    page.press("#notes", "End")
    for words in (" Limps ", "badly."):
        page.keyboard.type(words)
        settled(page)
    assert "notes: First. Limps badly." in saved()
    do(page, "#undo")
    assert (saved(), page.input_value("#notes")) == (TEAM, "First.")


def test_typing_stays_in_its_unit_when_a_slow_answer_would_show_another(page, url):
    opened(page, url)
    held = []
    page.route("**/a.yaml", lambda route: held.append(route), times=1)
    page.click("#copy")
    page.fill("#notes", "Hold")
    page.wait_for_timeout(100)
    held[0].continue_()
    settled(page)
    page.keyboard.type(" the bridge")
    settled(page)
    assert (saved().count("notes: Hold the bridge"), saved().count("notes: First.")) == (1, 1)


def test_changes_wait_for_a_server_that_has_stopped(page, url):
    opened(page, url)
    page.route("**/lists/**", lambda route: route.abort())
    do(page, ("#notes", "Limps."), "#add-soldier")
    expect(page.locator("#trouble")).to_contain_text("Notes for the card (Ann), Add Soldier")
    assert (page.input_value("#notes"), saved()) == ("Limps.", TEAM)
    do(page, "#unit-1")
    expect(page.locator("#details")).to_have_attribute("inert", "")
    page.unroute("**/lists/**")
    expect(page.locator(".tree a")).to_have_count(3)
    expect(page.locator("#trouble")).to_be_empty()
    assert "notes: Limps." in saved()


def test_a_change_whose_answer_is_lost_is_made_once(page, url):
    opened(page, url, "game: tiny-wars\nunits: [Scout]\n")
    page.route("**/a.yaml", lambda route: (route.fetch(), route.abort()), times=1)
    do(page, "#add-tank")
    expect(page.locator(".tree a")).to_have_count(2)
    assert saved() == "game: tiny-wars\nunits: [Scout, Tank]\n"


def test_a_double_click_deletes_one_list(page, url):
    for name in "ab":
        save(TEAM, f"lists/{name}.yaml")
    page.goto(url)
    click_at_one_spot(page, "text=Delete", 2, gap=300)
    expect(page.locator("#deleted")).to_contain_text("Deleted Friday")
    assert [path.name for path in Path("lists").glob("*.yaml")] == ["b.yaml"]
    assert Axe().run(page).generate_snapshot() == ""
    pause(page)
    page.get_by_role("button", name="Restore Friday").click()
    expect(page.locator("#lists li")).to_have_count(2)


def test_an_offer_to_fill_is_not_applied_to_a_list_that_has_changed(windows, url):
    one, other = windows
    for page in windows:
        opened(page, url, "game: tiny-wars\nlimit: 13\nunits: [Tank]\n")
    do(one, "#find-ways")
    expect(one.locator("#ways")).to_contain_text("13 of 13")
    do(other, "#add-tank")
    do(one, "text=Add these")
    expect(one.locator("#ways")).to_contain_text("The list has changed")
    assert builder.check("lists/a.yaml")["costs"] == {"credits": 8}
    do(one, "text=Add these")
    assert builder.check("lists/a.yaml")["costs"] == {"credits": 13}


def test_bad_text_stays_in_its_field_with_its_reason(page, url):
    opened(page, url, TEAM + "limit: 90\n")
    do(page, ("#count", "0"), "#unit-", ("#limit-points", "abc"))
    do(page, "#open-print", ("#print-base-url", "club.example"))
    page.reload()
    do(page, "#unit-0")
    for field, text, reason in (
        ("#count", "0", "A count is a whole number from 1"),
        ("#print-base-url", "club.example", "starts with https://"),
    ):
        expect(page.locator(field)).to_have_value(text)
        expect(page.locator(f"{field} ~ .reason")).to_contain_text(reason)
    do(page, ("#count", "2"), "#unit-")
    expect(page.locator("#limit-points ~ .reason")).to_contain_text("“abc” is not")
    assert saved() == TEAM.replace("First.", "First., count: 2") + "limit: 90\n"
    assert page.locator("#unsaved .notice").count() == 2


def test_going_back_shows_the_totals_as_they_are(page, url):
    save("game: tiny-wars\nunits: [Tank]\n", "lists/a.yaml")
    page.goto(url)
    do(page, "#lists a", "#add-tank")
    page.fill("#count", "2")
    page.go_back()
    expect(page.locator("#lists")).to_contain_text("12 credits")
    page.go_forward()
    expect(page.locator(".budget")).to_contain_text("12 credits")


def test_at_phone_width(page, url):
    page.set_viewport_size({"width": 360, "height": 640})
    opened(page, url, "game: tiny-wars\nlimit: 9\nunits: []\n", at="")
    click_at_one_spot(page, "#add-tank", 4)
    settled(page)
    assert saved().count("Tank") == 4
    do(page, "#unit-3")
    bar, name = (page.locator(each).bounding_box() for each in (".bar", "#details h2"))
    assert 0 <= name["y"] - (bar["y"] + bar["height"]) < 40
    do(page, ("#count", "0"))
    page.locator(".odds").scroll_into_view_if_needed()
    for each in (".budget", "#verdict", "#undo", "#unsaved .notice"):
        expect(page.locator(each)).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_spreadsheet_is_dropped_and_its_game_is_asked_for(page, url):
    page.goto(url)
    drop = """() => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(["#,Unit,Painted\\n3,Tank,yes"], "Armour.csv"));
        document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
    }"""
    page.evaluate(drop)
    expect(page.locator("#uploads")).to_contain_text("Which game is Armour.csv for?")
    assert Axe().run(page).generate_snapshot() == ""
    do(page, "#uploads >> text=Tiny Wars")
    expect(page.locator(".budget")).to_contain_text("12 credits")
    expect(page.locator("#findings")).to_contain_text("“Painted”, was ignored")
    do(page, "text=Got it")
    expect(page.locator("#findings")).not_to_contain_text("Painted")
