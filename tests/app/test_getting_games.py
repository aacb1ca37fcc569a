import socket
import time
from pathlib import Path

import pytest
from werkzeug import Response
from werkzeug.utils import redirect

from builder.app import game_sources
from builder.app.github import Repo
from builder.app.known_games import known_games, repository_of
from builder.model.findings import MusterError
from tests.app.stand_in import REPO, zip_of
from tests.rules.bsdata.invented import DOCKERS, HEADING, SYSTEM, catalogue, install, model
from tests.support import save

NEWER = catalogue("Port - Dockers", model("Porter", cost=5))


def kept_files():
    return {str(p): p.read_bytes() for p in Path("community").rglob("*") if p.is_file()}


def test_a_game_is_added_listed_used_and_removed(muster, github):
    sha = github.push(SYSTEM, DOCKERS)
    added = muster("data", "add", REPO)
    assert f"Added Harbour Wars: version {sha[:10]}, of 2026-05-01." in added.output
    assert "not by Muster" in added.output
    row = muster("data", "list").output.splitlines()[1]
    assert row.split() == ["Harbour", "Wars", REPO, "2026-05-01", sha[:10]]

    asked = len(github.asked)
    assert muster("new", "wars", "a.yaml").exit_code == 0
    assert sha[:10] in Path("a.yaml").read_text()
    assert (muster("check", "a.yaml").exit_code, len(github.asked)) == (0, asked)

    assert "Removed Harbour Wars" in muster("data", "remove", "harbour wars").output
    assert (kept_files(), muster("check", "a.yaml").exit_code) == ({}, 2)


def test_a_known_game_is_added_by_its_name(muster, github):
    known = known_games()[0]
    github.push(SYSTEM, DOCKERS, repo=known.repository)
    assert known.repository in muster("data", "add").output
    assert github.asked == []
    assert muster("data", "add", *known.name.upper().split()).exit_code == 0
    assert known.repository in muster("data", "list").output


def test_each_known_name_leads_to_its_own_repository():
    assert len(known_games()) >= 120
    for game in known_games():
        assert (repository_of(game.name), Repo.spelled(game.repository).ref) == (
            game.repository,
            "",
        )


def test_a_list_for_a_known_game_says_how_to_add_it_and_downloads_nothing(muster, github):
    name = known_games()[0].name
    result = muster("check", save(f"game: {name!r}\nunits: []"))
    assert (f'muster data add "{name}"' in result.output, github.asked) == (True, [])


@pytest.mark.parametrize(
    ("typed", "ref"),
    [
        ("harbour/wars", ""),
        ("harbour/wars@release/2", "release/2"),
        ("https://github.com/harbour/wars", ""),
        ("https://github.com/harbour/wars.git", ""),
        ("github.com/harbour/wars/", ""),
        ("https://www.GitHub.com/harbour/wars/tree/v2?tab=readme", "v2"),
    ],
)
def test_a_repository_as_people_give_it(typed, ref):
    assert Repo.spelled(typed) == Repo("harbour/wars", ref)


def test_a_ref_names_the_version(muster, github):
    first = github.push(SYSTEM, DOCKERS)
    github.push(SYSTEM, NEWER)
    assert first[:10] in muster("data", "add", f"{REPO}@{first[:7]}").output


def test_a_folder_a_zip_and_an_address_are_sources_too(muster, github):
    install(SYSTEM, DOCKERS)
    save(zip_of(SYSTEM, DOCKERS), "wars.zip")
    github.instead["/files"] = Response(zip_of(SYSTEM, DOCKERS))
    for source in ("data", "data/Port - Dockers.cat", "wars.zip", f"{github.url}files/wars.zip"):
        assert "Added Harbour Wars" in muster("data", "add", source).output
        assert "Foreman" in muster("games", "Harbour Wars").output
        assert "Nothing is new" in muster("data", "update").output
        assert muster("data", "remove", "Harbour Wars").exit_code == 0


def test_an_update_downloads_only_what_is_new(muster, github):
    github.push(SYSTEM, DOCKERS)
    muster("data", "add", REPO)
    github.asked.clear()
    assert "Nothing is new for Harbour Wars" in muster("data", "update").output
    assert github.asked == [f"/api/repos/{REPO}/commits"]
    sha = github.push(SYSTEM, NEWER, day="2026-06-02")
    assert f"version {sha[:10]}, of 2026-06-02" in muster("data", "update", "wars").output
    assert "Porter" in muster("games", "Harbour Wars").output


def test_a_repository_that_has_moved_is_followed_and_said(muster, github):
    github.push(SYSTEM, DOCKERS, repo="port/wars")
    github.moved[REPO] = "port/wars"
    assert f"{REPO} has moved to port/wars" in muster("data", "add", REPO).output
    assert "port/wars" in muster("data", "list").output


def cut_short():
    whole = zip_of(SYSTEM, NEWER)
    return Response(iter([whole[:200]]), headers={"Content-Length": str(len(whole))})


def spent():
    reset = str(int(time.time()) + 17 * 60)
    return Response("", 403, {"x-ratelimit-remaining": "0", "x-ratelimit-reset": reset})


FAILURES = {
    "has no public repository harbour/wars": ("/api", lambda: Response("", 404)),
    "Try again in 17 minutes": ("/api", spent),
    "Try again in 2 minutes": ("/api", lambda: Response("", 429, {"retry-after": "90"})),
    "That repository is empty": ("/api", lambda: Response("", 409)),
    "may want you to sign in": ("/api", lambda: Response("<html>Hotel wifi</html>")),
    "HTTP status 503": ("/codeload", lambda: Response("", 503)),
    "broke before the download was whole": ("/codeload", cut_short),
    "redirects over 3 times": ("/codeload", lambda: redirect("/codeload/again")),
    "which is not https": ("/codeload", lambda: redirect("http://127.0.0.1:1/wars.zip")),
    "limit of 100 MB": (
        "/codeload",
        lambda: Response(iter([b"PK"]), headers={"Content-Length": str(101 * 2**20)}),
    ),
    "There is no game here": ("/codeload", lambda: Response(zip_of(NEWER))),
    "download it again": (
        "/codeload",
        lambda: Response(zip_of(SYSTEM, NEWER).replace(b"Porter", b"Portal")),
    ),
}


@pytest.mark.parametrize("message", FAILURES)
def test_a_failed_download_is_explained_and_replaces_nothing(muster, github, message):
    github.push(SYSTEM, DOCKERS)
    muster("data", "add", REPO)
    before = kept_files()
    github.push(SYSTEM, NEWER)
    start, answer = FAILURES[message]
    github.instead[start] = answer()
    result = muster("data", "update")
    assert message in " ".join(result.output.split())
    assert (result.exit_code, kept_files()) == (2, before)


def test_a_download_with_no_stated_size_is_bounded_too(muster, github, monkeypatch):
    monkeypatch.setattr("builder.model.input_bounds.DOWNLOAD_BYTES", 2**20)
    github.instead["/big"] = Response(b"0" * 2**16 for _ in range(40))
    assert "limit of 1 MB" in muster("data", "add", f"{github.url}big.zip").output


def test_a_slow_host_and_a_silent_one_are_given_up(muster, github, monkeypatch):
    monkeypatch.setattr("builder.model.input_bounds.DOWNLOAD_SECONDS", 0)
    github.instead["/slow"] = Response(b"0")
    assert "took over 0 seconds" in muster("data", "add", f"{github.url}slow.zip").output
    monkeypatch.setattr("builder.model.input_bounds.SILENT_SECONDS", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"http://127.0.0.1:{silent.getsockname()[1]}/wars.zip"
        assert "sent nothing for" in muster("data", "add", url).output
    assert "could not reach 127.0.0.1" in muster("data", "add", url).output


def test_a_download_shows_progress_and_can_be_given_up(github):
    github.push(SYSTEM, DOCKERS)
    steps = game_sources.add(REPO)
    last = next(step for step in steps if step.doing.startswith("Downloading") and step.share == 1)
    steps.close()
    assert (REPO in last.doing, kept_files()) == (True, {})


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("http://example.invalid/wars.zip", "only over https"),
        ("file:///wars.zip", "only over https"),
        ("https://[wars", "whole https address"),
        ("missing.zip", "missing.zip"),
        ("No Such Game At All", "not a game that Muster knows"),
        ("war", "could be any of"),
    ],
)
def test_a_source_that_is_no_use_is_refused_unasked(muster, github, source, message):
    result = muster("data", "add", source)
    assert (result.exit_code, message in result.output, github.asked) == (2, True, [])


def test_damaged_data_is_mended_by_an_update(muster, github):
    sha = github.push(SYSTEM, DOCKERS)
    muster("data", "add", REPO)
    save(b"PK", f"community/wars/{sha}.zip")
    army = save(f"{HEADING}units: []")
    assert muster("check", army).exit_code == 2
    muster("data", "update")
    assert muster("check", army).exit_code == 1


SKY = {"gameSystem": SYSTEM["gameSystem"] | {"id": "sky", "name": "Sky Wars"}}


def add_a_zip(muster, *files, **values):
    return muster("data", "add", save(zip_of(*files, **values), "wars.zip"))


def test_a_zip_that_was_edited_is_a_new_version_though_it_names_the_same_commit(muster):
    add_a_zip(muster, SYSTEM, DOCKERS, comment="a" * 40)
    army = save(f"{HEADING}data: {'a' * 40}\nunits: [Foreman]")
    assert "Updated" in add_a_zip(muster, SYSTEM, NEWER, comment="a" * 40).output
    assert "40 pts" in muster("check", army).output


def test_a_file_that_is_cut_short_does_not_replace_a_sound_one(muster):
    install(SYSTEM, DOCKERS)
    muster("data", "add", "data")
    before, path = kept_files(), Path("data/Port - Dockers.cat")
    path.write_bytes(path.read_bytes()[:-200])
    assert ("cut short" in muster("data", "update").output, kept_files()) == (True, before)


def test_some_of_a_games_files_do_not_replace_it(muster):
    add_a_zip(muster, SYSTEM, DOCKERS)
    with pytest.raises(MusterError, match="0 of the 1 factions of Harbour Wars"):
        game_sources.add_loose_files(zip_of(SYSTEM), "Harbour Wars")
    assert game_sources.add_loose_files(zip_of(SYSTEM, NEWER), "Harbour Wars").game.source


def test_a_game_that_has_left_its_repository_stays(muster):
    add_a_zip(muster, SYSTEM, DOCKERS, SKY)
    muster("data", "add", save(zip_of(SYSTEM, NEWER), "other.zip"))
    assert "Porter" in muster("games", "Harbour Wars").output
    assert muster("check", save("game: Sky Wars\nunits: []")).exit_code < 2
    assert muster("data", "list").output.count(" Wars ") == 2


@pytest.mark.parametrize("name", ["", "harbour", "Sky Wars"])
def test_nothing_is_removed_that_was_not_named(muster, name):
    add_a_zip(muster, SYSTEM, DOCKERS, SKY)
    assert (muster("data", "remove", name).exit_code, bool(kept_files())) == (2, True)
    assert (muster("data", "remove", "wars").exit_code, kept_files()) == (0, {})
