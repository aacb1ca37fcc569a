"""Several windows, several servers and a text editor, on one folder."""

import json
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import pytest

from builder.app.folder_store import FolderStore
from tests.support import MODERN, save
from tests.web.test_routes import app, saved
from tests.web.window import Page, Window

TEAM = f"name: Friday\n{MODERN}units:\n" + "  - {weapon: RPK}\n" * 3


@pytest.fixture
def client():
    save(TEAM, "lists/a.yaml")
    return app().test_client()


def restarted():
    return app().test_client()


def test_an_edit_finds_its_twin_through_another_servers_removal(client):
    third = Window(client, at="2")
    Window(restarted(), at="0").use("remove")
    assert third.use("pick-weapon-rpd") == 200
    assert saved().endswith("units:\n  - {weapon: RPK}\n  - {weapon: RPD}\n")


def test_an_edit_finds_its_unit_through_a_text_editors_change(client):
    save(TEAM + "  - {name: Zed}\n", "lists/a.yaml")
    window = Window(client, at="3")
    save(TEAM.replace("units:\n", "units:\n  - {name: Zed}\n  - {name: New}\n"), "lists/a.yaml")
    window.client = restarted()
    assert window.use("notes", "Limps.") == 200
    assert "{name: Zed, notes: Limps.}" in saved()


@pytest.mark.parametrize(
    ("first", "second", "status", "result"),
    [
        (("name", "Ann"), ("notes", "Limps."), 200, "weapon: RPK, name: Ann, notes: Limps."),
        (("name", "Ann"), ("name", "Ann"), 200, "weapon: RPK, name: Ann"),
        (("name", "Ann"), ("name", "Bo"), 409, "weapon: RPK, name: Ann"),
        (("name", "Ann"), ["remove"], 409, "weapon: RPK, name: Ann"),
        (["pick-weapon-rpd"], ["pick-weapon-ak47"], 409, "weapon: RPD"),
        (
            ["pick-attachments-foregrip"],
            ["pick-attachments-foregrip"],
            200,
            "weapon: RPK, attachments: Foregrip",
        ),
        (
            ["pick-attachments-foregrip"],
            ["pick-attachments-silencer"],
            200,
            "weapon: RPK, attachments: [Foregrip, Silencer]",
        ),
    ],
)
def test_only_an_edit_that_clashes_is_refused(client, first, second, status, result):
    one, other = Window(client), Window(client)
    one.use(*first)
    assert other.use(*second) == status
    assert saved() == TEAM.replace("weapon: RPK", result, 1)


def test_one_history_is_shared_and_outlasts_a_restart(client):
    Window(client).use("add-soldier")
    other, texts = Window(client), []
    for control, value in (("name", "Ann"), ("count", "2"), ("notes", "Limps.")):
        texts.append(saved())
        other.use(control, value)
    last, window = saved(), Window(restarted())
    assert window["undo"]["title"] == "Undo: Notes for the card (Ann)"
    for text in [*reversed(texts), TEAM, TEAM]:
        assert (window.send(edit="undo"), saved()) == (200, text)
    for _ in range(4):
        Window(restarted()).send(edit="redo")
    assert saved() == last


def test_undo_never_takes_back_a_step_that_its_window_has_not_seen(client):
    window = Window(client)
    window.use("name", "Ann")
    Window(client).use("count", "2")
    assert (window.send(edit="undo"), "count: 2" in saved()) == (409, True)


def test_undo_leaves_the_print_options_and_their_comments(client):
    save(text := TEAM + "print:\n  paper: letter  # the club's\n", "lists/a.yaml")
    window = Window(client)
    window.use("name", "Ann")
    window.use("print-ink-saver", "true")
    window.send(edit="undo")
    assert saved() == text + "  ink-saver: true\n"
    window.use("print-ink-saver", "false")
    window.send(edit="redo")
    assert saved() == text.replace("RPK", "RPK, name: Ann", 1)


@pytest.mark.parametrize("delete", ["in the browser", "by hand"])
def test_a_new_list_has_nothing_of_an_old_one_of_its_name(client, delete):
    Path("lists/a.yaml").rename("lists/friday.yaml")
    old = Window(client, "friday.yaml")
    old.use("name", "Ann")
    if delete == "by hand":
        Path("lists/friday.yaml").unlink()
    else:
        client.post("/lists/friday.yaml/delete")
    client.post("/new", data={"game": "tiny-wars", "name": "Friday"})
    new = Path("lists/friday.yaml").read_text()
    Window(client, "friday.yaml").send(edit="undo")
    assert old.send(edit="limit", key="credits", value="5", was="") == 404
    assert Path("lists/friday.yaml").read_text() == new


def test_the_trash_gives_back_any_list_under_its_name_and_with_its_history(client):
    Window(client).use("name", "Ann")
    assert (
        client.post("/lists/a.yaml/delete").location == client.post("/lists/a.yaml/delete").location
    )
    save(TEAM.replace("Friday", "Sunday"), "lists/a.yaml")
    client.post("/lists/a.yaml/delete")
    trash = Page(restarted().get("/").text).text.partition("Trash")[2]
    assert 0 < trash.index("Sunday") < trash.index("Friday")
    client.post("/recover", data={"trashed": "a-2.yaml"})
    assert "Sunday" in saved()
    client.post("/recover", data={"trashed": "a.yaml"})
    Window(client, "a-2.yaml").send(edit="undo")
    assert Path("lists/a-2.yaml").read_text() == TEAM


def add_scouts(folder, times):
    os.chdir(folder)
    window = Window(restarted(), at="")
    return [window.use("add-scout") for _ in range(times)]


def test_two_servers_lose_none_of_each_others_edits():
    save("game: tiny-wars\nunits: []\n", "lists/a.yaml")
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        statuses = list(pool.map(add_scouts, [Path.cwd()] * 2, [60] * 2))
    assert (statuses, saved().count("Scout")) == ([[200] * 60] * 2, 120)


def test_a_linked_list_stays_a_link_through_saving_and_the_trash(client):
    Path("lists/b.yaml").symlink_to(save(TEAM, "lists/club/real.yaml").relative_to("lists"))
    client.post("/lists/b.yaml/delete")
    assert "trashed-b.yaml" in client.get("/").text
    client.post("/recover", data={"trashed": "b.yaml"})
    Window(client, "b.yaml").use("name", "Ann")
    assert Path("lists/b.yaml").is_symlink()
    assert "Ann" in Path("lists/club/real.yaml").read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow fewer names")
@pytest.mark.parametrize("name", [b"caf\xe9", b"Round 1: Bob", b"50% #1?", b"a\\b", b"new\nline"])
def test_a_list_of_any_name_is_listed_edited_and_printed(client, name):
    Path("lists/a.yaml").unlink()
    path = save(TEAM, os.fsdecode(b"lists/" + name + b".yaml"))
    (link,) = (e["href"] for e in Page(client.get("/").text).elements if e.get("class") == "about")
    assert Window(client, link.removeprefix("/lists/")).use("name", "Ann") == 200
    assert "Ann" in path.read_text()
    for address in ("/p/", f"{link}/cards.pdf", f"{link}/download", f"{link}/stamp"):
        assert client.get(address).status_code == 200
    assert "Deleted Friday" in client.post(f"{link}/delete", follow_redirects=True).text


def test_a_list_that_goes_while_the_home_page_is_drawn_is_left_out(client, monkeypatch):
    monkeypatch.setattr(FolderStore, "names", lambda self: ["a.yaml", "gone.yaml"])
    home = client.get("/")
    assert (home.status_code, "Friday" in home.text, "gone" in home.text) == (200, True, False)


@pytest.mark.parametrize(
    "paper",
    [b"", b"[1", b'{"undo": 3}', b'{"now": ["v", "a: [", ""], "undo": [["", "", "", "", 9]]}'],
)
def test_damaged_papers_do_not_keep_a_list_from_opening(client, paper):
    for name in ("history", "record"):
        save(paper, f"lists/.muster/a.yaml/{name}.json")
    window = Window(client)
    window.use("name", "Ann")
    assert (window.send(edit="undo"), saved()) == (200, TEAM)


def test_a_patch_that_would_double_a_text_is_no_history(client):
    Window(client).use("name", "Ann")
    path = Path("lists/.muster/a.yaml/history.json")
    history = json.loads(path.read_text())
    history["earlier"][0][1] = [10**9, 0, ""]
    path.write_text(json.dumps(history))
    assert Window(client)["undo"]["aria-disabled"] == "true"


@pytest.mark.parametrize("obstacle", ["a file", "a link"])
def test_a_folder_with_no_room_for_papers_is_still_edited_and_no_link_is_followed(client, obstacle):
    theirs = save("theirs", "elsewhere/friday.yaml/record.json")
    if obstacle == "a file":
        save("", "lists/.muster")
    else:
        Path("lists/.muster").symlink_to("../elsewhere")
    window = Window(client)
    assert [window.use("name", "Ann"), window.use("count", "2"), window.send(edit="undo")] == [
        200
    ] * 3
    assert saved() == TEAM.replace("RPK", "RPK, name: Ann", 1)
    client.post("/new", data={"game": "tiny-wars", "name": "Friday"})
    assert client.post("/lists/friday.yaml/delete").status_code == 303
    assert sorted(Path("elsewhere").rglob("*")) == [theirs.parent, theirs]


def test_letters_that_arrive_late_do_not_replace_later_ones(client):
    window = Window(client)
    window.use("notes", "Hold the bridge", step="s", turn="2")
    assert window.use("notes", "Hold", step="s", turn="1") == 200
    assert "Hold the bridge" in saved()


def test_an_old_home_page_deletes_the_list_that_it_showed(client):
    shown = next(e["value"] for e in Page(client.get("/").text).elements if e.get("name") == "list")
    client.post("/lists/a.yaml/rename", data={"title": "B"})
    save(TEAM, "lists/a.yaml")
    client.post("/lists/a.yaml/delete", data={"list": shown})
    assert [path.name for path in Path("lists").glob("*.yaml")] == ["a.yaml"]
