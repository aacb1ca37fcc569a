"""An organiser's evening in the browser."""

import io
import re
import zipfile
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.app.test_club_night import EVENT, link_to, squad
from tests.support import pages_of, save
from tests.web.player import click_at_one_spot, pause
from tests.web.test_routes import app

WEEK = "/events/week-1"


def drop(client, route, **files):
    """A name's last underscore stands for its point."""
    names = (".".join(name.rsplit("_", 1)) for name in files)
    sent = [(io.BytesIO(text.encode()), n) for n, text in zip(names, files.values(), strict=True)]
    return client.post(route, data={"file": sent})


def table_of(client, event=WEEK):
    rows = client.get(f"{event}/table.csv").text.splitlines()[1:]
    return [(row.split(",")[0], row.split(",")[3]) for row in rows]


@pytest.fixture
def client():
    client = app().test_client()
    client.post("/events", data={"name": "Week 1", "game": "tiny-wars", "limit": "16"})
    drop(client, f"{WEEK}/entries", ann_yaml=squad("Ann"), bo_yaml=squad("Bo", "[3x Titan]"))
    return client


def test_its_folder_gives_the_commands_the_same_table(client, muster):
    folder = "lists/events/week-1"
    said = muster("check", folder, "--event", f"{folder}/event.yaml", "--csv").stdout
    assert client.get(f"{WEEK}/table.csv").text.lstrip("\ufeff").splitlines() == said.splitlines()
    assert table_of(client) == [("Ann", "legal"), ("Bo", "not legal")]


def test_nothing_that_is_dropped_replaces_a_file_or_leaves_the_folder(client):
    files = {"ann_yaml": squad("Ann", "[Scout]"), "bo_yaml": squad("Bo", "[3x Titan]")}
    files |= {"event_yaml": squad("Cy"), "terms_yaml": EVENT, "../../.hidden_txt": "x"}
    said = drop(client, f"{WEEK}/entries", **files).text
    assert "Added 3 files. It had 1 already." in said
    assert "terms.yaml was not added. This is an event file" in said
    assert sorted(path.name for path in Path("lists/events/week-1").iterdir()) == [
        *("ann (2).yaml", "ann.yaml", "bo.yaml", "event (2).yaml", "event.yaml", "hidden.txt")
    ]
    for route in ("download?file=../../a.yaml", "entry?file=event.yaml"):
        assert client.get(f"{WEEK}/{route}").status_code == 404


def test_a_removed_entry_and_a_deleted_event_come_back(client):
    for _ in range(2):
        client.post(f"{WEEK}/remove", data={"file": "bo.yaml"})
    assert table_of(client) == [("Ann", "legal")]
    client.post(f"{WEEK}/delete")
    assert client.get(WEEK).status_code == 404
    made = client.post("/events", data={"name": "Week 1", "game": "fireteam"})
    assert made.location == f"{WEEK}-2"
    client.post(f"{WEEK}/recover")
    client.post(f"{WEEK}/restore", data={"file": "bo.yaml"})
    assert len(table_of(client)) == 2


def test_terms_are_saved_one_by_one_and_keep_the_files_comments(client):
    terms = save(f"# Mine\n{EVENT}", "lists/events/week-1/event.yaml")

    def change(key, was, value):
        return client.post(WEEK, data={key: value, f"was-{key}": was}).status_code

    assert change("limit", "16", "30") == change("players", "", "Ann\r\nBo\r\nLee, Cy") == 200
    assert change("limit", "16", "20") == 409
    assert change("banned", "", "Titna") == change("previous", "", "../../..") == 422
    assert change("ruling-four-units-required", "false", "true") == 200
    assert terms.read_text().startswith("# Mine\ngame: tiny-wars\nlimit: 30\n")
    assert [verdict for _, verdict in table_of(client)[:2]] == ["not legal"] * 2
    assert '"Lee, Cy",,,not entered' in client.get(f"{WEEK}/table.csv").text


def test_the_next_round_follows_its_last_even_through_a_backup(client):
    assert client.post(f"{WEEK}/next").location == "/events/week-2"
    drop(client, "/events/week-2/entries", ann_yaml=squad("Ann", "[Tank]"))
    assert table_of(client, "/events/week-2") == [("Ann", "not legal")]
    backup = client.get("/backup.zip").data
    Path("lists").rename("elsewhere")
    client = app().test_client()
    client.post("/events", data={"name": "Week 1", "game": "fireteam"})
    said = client.post("/upload", data={"file": (io.BytesIO(backup), "backup.zip")}).text
    assert "Restored 2 events." in said
    assert table_of(client, "/events/week-2") == [("Ann", "not legal")]
    client.post(f"{WEEK}-2/remove", data={"file": "ann.yaml"})
    assert table_of(client, "/events/week-2") == [("Ann", "legal")]


def test_a_backup_that_is_restored_again_adds_nothing(client):
    Path("lists/events/week-1").rename("lists/events/Spring Cup")
    backup = client.get("/backup.zip").data
    client.post("/events/Spring Cup/remove", data={"file": "bo.yaml"})
    client.post("/upload", data={"file": (io.BytesIO(backup), "backup.zip")})
    assert [path.name for path in Path("lists/events").iterdir()] == ["Spring Cup"]
    assert table_of(client, "/events/Spring Cup") == [("Ann", "legal")]


@pytest.mark.parametrize("previous", ["/etc", "../..\\..", "../" + "a" * 300])
def test_an_event_file_on_the_home_page_takes_its_entries_along(client, previous):
    made = drop(client, "/upload", ann_yaml=squad("Ann"), cup_yaml=f"{EVENT}previous: {previous}")
    assert (made.location, list(Path("lists").glob("*.yaml"))) == ("/events/cup", [])
    assert "Its last round is not one of the events here" in client.get(made.location).text
    client.post(made.location, data={"previous": "", "was-previous": previous})
    assert table_of(client, made.location) == [("Ann", "legal")]


def test_the_site_has_just_the_entries_of_the_moment(client, quick_sheets):
    def published(query=""):
        site = zipfile.ZipFile(io.BytesIO(client.get(f"{WEEK}/site.zip{query}").data))
        return b"".join(map(site.read, site.namelist())), set(site.namelist())

    everyone, before = published("?force=1")
    legal, after = published()
    assert (b"Bos Squad" in everyone, b"Bos Squad" in legal, after < before) == (True, False, True)


def test_a_night_in_a_browser(page, url):
    page.goto(url)
    page.fill("#event-name", "Week <b>1")
    page.select_option("#event-game", "tiny-wars")
    click_at_one_spot(page, "text=Make an event", 2)
    page.wait_for_url("**/events/*")  # and for its scripts, which come after its fields
    page.fill("#term-players", "Ann\nBo\nCy")
    page.set_input_files("#files", [save(squad("Ann"), "ann.yaml")])
    page.get_by_text("Added 1 file.").wait_for()
    page.reload()
    expect(page.locator("#term-players")).to_have_value("Ann\nBo\nCy")
    page.click("text=Save the terms")
    pause(page)
    page.click("#open-paste")
    page.fill("#pasted-text", link_to(squad("Bo", "[Scout]")))
    page.click("text=Add it")
    expect(page.locator(".entrants .verdict")).to_have_text(["legal", "legal", "not entered"])
    assert Axe().run(page).violations_count == 0, Axe().run(page).generate_report()
    page.select_option("#print-paper", "letter")
    with page.expect_download() as download:
        page.click("text=All cards")
    (cards,) = pages_of(Path(download.value.path()).read_bytes())
    assert ("Anns Squad" in cards, "Bos Squad" in cards) == (True, True)
    page.click("text=Bos Squad")
    expect(page.locator(".deck .card")).to_have_count(1)
    expect(page.locator("#print-cards")).to_have_attribute("href", re.compile("paper=letter"))
    assert len(list(Path("lists/events").iterdir())) == 1
