"""The routes and form fields of release 1.0, through a real `muster serve`."""

import io
import json
import re
import shutil
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest
from PIL import Image
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from tests.support import as_file, text_of

HERE = Path(__file__).parent
PATROL = (HERE / "patrol.yaml").read_text("utf-8")
CHIEF = "  - {type: Chief, name: Old Crow, id: crow, notes: Limps.}\n"
PAIR = "      - {count: 2, gun: Repeater, kit: Scope, stats: {nerve: 3}}\n"
LAST = "      - {motto: Onward}\n"
LIST = "/lists/patrol.yaml"


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lists")
    command = [sys.executable, "-m", "builder", "serve", folder, "--port", "0", "--no-browser"]
    with subprocess.Popen([*command, "--catalogs", HERE / "games"], stdout=subprocess.PIPE) as run:
        try:
            yield folder, int(re.search(rb"127\.0\.0\.1:(\d+)", run.stdout.readline())[1])
        finally:
            run.kill()


@pytest.fixture
def folder(served):
    for path in served[0].glob("*.*"):
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    for name in ("patrol.yaml", "mistakes.yaml", "harbour.ros"):
        shutil.copy(HERE / name, served[0])
    return served[0]


@pytest.fixture
def ask(served, folder):
    def request(path, form=None):
        body, headers = None, {}
        if form and any(isinstance(value, FileStorage) for value in form.values()):
            boundary, body = encode_multipart(form)
            headers = {"Content-Type": f'multipart/form-data; boundary="{boundary}"'}
        elif form is not None:
            body, headers = urlencode(form), {"Content-Type": "application/x-www-form-urlencoded"}
        connection = HTTPConnection("127.0.0.1", served[1], timeout=120)
        connection.request("GET" if form is None else "POST", path, body, headers)
        response = connection.getresponse()
        data = response.read()
        connection.close()
        text = data.decode(errors="replace")
        return SimpleNamespace(
            status=response.status, data=data, text=text, to=response.getheader("Location")
        )

    return request


def version_in(page):
    return re.search(r'data-version="(\w+)"', page.text)[1]


def edit(ask, edit, at="", key="", value="", path=LIST):
    version = version_in(ask(path))
    return ask(path, {"version": version, "edit": edit, "at": at, "key": key, "value": value})


@pytest.mark.parametrize(
    ("path", "said"),
    [
        ("/", "Patrol"),
        (LIST, 'data-at="0"'),
        (f"{LIST}?at=", "List settings"),
        (f"{LIST}?at=1.0&part=1&versus=mistakes.yaml", 'data-at="1.0"'),
        ("/lists/harbour.ros", "Dockers"),
        (f"{LIST}/fill", "80 of 80 marks"),
        (f"{LIST}/download", PATROL),
        (f"{LIST}/as/text", "Old Crow (25 mk)"),
        (f"{LIST}/as/markdown", "**Old Crow**"),
        (f"{LIST}/as/csv", "name,group,type,count"),
        ("/p/", "Patrol"),
        ("/p/index.html", "Patrol"),
        ("/p/" + (HERE / "links.txt").read_text().split()[0], "Activated"),
        ("/fonts/Bold.ttf", "glyf"),
        ("/static/muster.css", "{"),
    ],
)
def test_a_page(ask, path, said):
    page = ask(path)
    assert (page.status, said in page.text) == (200, True)


def test_the_printouts(ask):
    assert "Old Crow" in text_of(ask(f"{LIST}/cards.pdf?paper=letter&size=a6&ink-saver=true").data)
    assert "Chief" in text_of(ask(f"{LIST}/sheet.pdf?versus=mistakes.yaml").data)
    assert ask("/lists/mistakes.yaml/cards.pdf").status == 422
    assert "not legal" in text_of(ask("/lists/mistakes.yaml/cards.pdf?force=1").data)
    assert ask("/lists/absent.yaml/cards.pdf").status == 404


@pytest.mark.parametrize(
    ("form", "old", "new", "selected"),
    [
        (("heading", "", "player", "Red"), "Blue side", "Red", ""),
        (("heading", "0", "faction", "South"), "North", "South", "0"),
        (("limit", "", "marks", "90"), "80", "90", ""),
        (("ruling", "", "night", "true"), "units:\n  -", "rulings: {night: true}\nunits:\n  -", ""),
        (("layout", "0", "size", "a6"), "units:\n  -", "print: {size: a6}\nunits:\n  -", "0"),
        (("add", "1.0", "scout"), LAST, LAST + "      - Scout\n", "1.2"),
        (
            ("add_all", "", "", json.dumps([{"type": "Scout"}])),
            LAST,
            LAST + "  - type: Scout\n",
            "2",
        ),
        (("copy", "1.1"), LAST, LAST + "      - motto: Onward\n", "1.2"),
        (("remove", "1.1"), LAST, "", "1.0"),
        (("shift", "1.1", "up"), PAIR + LAST, LAST + PAIR, "1.0"),
        (("shift", "1.0", "down"), PAIR + LAST, LAST + PAIR, "1.1"),
        (("move", "1.1", "", ""), LAST, LAST[4:], "2"),
        (("field", "0", "name", "Rook"), "Old Crow", "Rook", "0"),
        (("field", "1.0", "count", "3"), "count: 2", "count: 3", "1.0"),
        (("field", "0", "notes", ""), ", notes: Limps.", "", "0"),
        (("toggle", "1.0", "gun", "rifle"), "Repeater", "Rifle", "1.0"),
        (("another", "1.0", "kit", "scope"), "Scope", "[Scope, Scope]", "1.0"),
        (("free_text", "1.1", "motto", "Back"), "Onward", "Back", "1.1"),
        (("stat", "1.0", "nerve", "5"), "nerve: 3", "nerve: 5", "1.0"),
    ],
    ids=lambda each: each[0] if isinstance(each, tuple) else "",
)
def test_an_edit(ask, folder, form, old, new, selected):
    before, page = version_in(ask(LIST)), edit(ask, *form)
    assert (page.status, f'data-at="{selected}"' in page.text) == (200, True)
    assert (folder / "patrol.yaml").read_text("utf-8") == PATROL.replace(old, new)
    assert before != version_in(page) == version_in(ask(LIST))
    assert edit(ask, "restore", key=before).status == 200
    assert (folder / "patrol.yaml").read_text("utf-8") == PATROL


def test_a_move_names_its_group_by_position(ask, folder):
    assert 'data-at="0.2"' in edit(ask, "move", "0", value="1").text
    expected = PATROL.replace(CHIEF, "") + "    " + CHIEF
    assert (folder / "patrol.yaml").read_text("utf-8") == expected


def test_a_fix_is_named_by_the_number_of_its_finding(ask, folder):
    assert edit(ask, "fix", key="2", path="/lists/mistakes.yaml").status == 200
    assert "{gun: Repeater}" in (folder / "mistakes.yaml").read_text("utf-8")


def test_a_photo(ask, folder):
    photo = FileStorage(io.BytesIO(as_file(Image.new("RGB", (9, 9)))), "crow.png")
    assert edit(ask, "photo", "0", value=photo).status == 200
    name = re.search(r"image: (\S+)}", (folder / "patrol.yaml").read_text("utf-8"))[1]
    assert (folder / name).is_file()


def test_the_statuses_of_a_refused_edit(ask, folder):
    assert edit(ask, "nothing").status == edit(ask, "remove", "7").status == 400
    assert edit(ask, "field", "0", "count", "99999").status == 422
    seen = version_in(ask(LIST))
    (folder / "patrol.yaml").write_text(PATROL.replace(CHIEF, ""), "utf-8")
    assert ask(LIST, {"version": seen, "edit": "remove", "at": "0"}).status == 409
    assert "Left" in (folder / "patrol.yaml").read_text("utf-8")


def test_the_home_pages_forms(ask, folder):
    for start in ("empty", "starter"):
        made = ask("/new", {"game": "tiny-wars", "name": start, "start": start})
        assert (made.status, made.to) == (303, f"/lists/{start}.yaml")
    assert ask("/upload", {"file": FileStorage(io.BytesIO(b"game: ridge"), "up.yml")}).status == 303
    assert ask(f"{LIST}/duplicate", {}).status == 303
    assert ask("/lists/patrol-copy.yaml/rename", {"title": "Second"}).status == 303
    assert "trashed=patrol.yaml" in ask(f"{LIST}/delete", {}).to
    assert "Undo" in ask("/?trashed=patrol.yaml&was=patrol.yaml").text
    assert ask(LIST).status == 404
    assert ask("/recover", {"trashed": "patrol.yaml", "was": "patrol.yaml"}).status == 303
    names = {path.name for path in folder.glob("*.y*ml")}
    assert names >= {"empty.yaml", "starter.yaml", "up.yml", "second.yaml", "patrol.yaml"}
