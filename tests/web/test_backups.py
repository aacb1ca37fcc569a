"""One zip of everything, restored on another computer."""

import io
import json
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from builder.app.library import Library
from builder.exchange.zips import zipped
from builder.model import input_bounds
from tests.app.stand_in import REPO, zip_of
from tests.rules.bsdata.invented import DOCKERS, HEADING, SYSTEM, catalogue, model
from tests.support import EXAMPLES, as_file, save
from tests.web.in_a_page import added, client_of
from tests.web.window import Window

SQUAD = "name: Squad  # mine\ngame: tiny-wars\nunits: [{type: Tank, image: photos/t.png}]\n"
MARK = {".muster/backup.json": b'{"format": 1}'}


def restore(client, data):
    return client.post("/upload", data={"file": (io.BytesIO(data), "backup.zip")}).text


def files_in(folder):
    found = (path for path in Path(folder).rglob("*") if path.is_file() and path.name != "lock")
    return {path.relative_to(folder): path.read_bytes() for path in found}


@pytest.fixture
def mine():
    save(SQUAD, "lists/a.yaml")
    save(as_file(Image.new("RGB", (9, 9))), "lists/photos/t.png")
    client = client_of()
    Window(client).send(at="0", edit="field", key="count", value="3")
    return client


def test_everything_comes_back(mine, github, monkeypatch, tmp_path, muster):
    github.push(SYSTEM, DOCKERS)
    added(mine, REPO)
    save((EXAMPLES / "catalogs/emberwild.yaml").read_bytes(), "user-catalogs/emberwild.yaml")
    save(f"{HEADING}units: [Foreman]\n", "lists/Łódź 100%.yaml")
    save("game: [broken", "lists/broken.yaml")
    save(SQUAD, "lists/old.yaml")
    mine.post("/lists/old.yaml/delete")
    backup = mine.get("/backup.zip").data
    monkeypatch.setattr("builder.app.library.user_folder", lambda: tmp_path / "new/catalogs")
    assert "Restored 3 lists" in restore(client_of("again"), backup)
    assert files_in("again").items() >= files_in("lists").items()
    assert Library().kept[0].source == REPO
    assert "Emberwild" in muster("games").output
    assert "40 pts" in muster("check", "again/Łódź 100%.yaml").output


def test_restoring_replaces_nothing_and_repeats_nothing(mine):
    backup = mine.get("/backup.zip").data
    assert "Restored 0 lists" in restore(mine, backup)
    Window(mine).send(at="0", edit="field", key="count", value="5")
    assert "Restored 1 list" in restore(mine, backup)
    assert "Restored 0 lists" in restore(mine, backup)
    assert "count: 5" in Path("lists/a.yaml").read_text("utf-8")
    assert "count: 3" in Path("lists/a-2.yaml").read_text("utf-8")
    ids = [Window(mine, name)["workbench"]["data-list"] for name in ("a.yaml", "a-2.yaml")]
    assert ids[0] != ids[1]


def test_one_that_was_unpacked_and_zipped_again_is_restored(mine):
    archive = zipfile.ZipFile(io.BytesIO(mine.get("/backup.zip").data))
    again = zipped({f"backup/{name}": archive.read(name) for name in archive.namelist()})
    assert "Restored 1 list" in restore(client_of("again"), again)


def test_a_stranger_s_backup_writes_nothing_outside_and_names_no_folder(
    mine, github, tmp_path, monkeypatch
):
    github.push(SYSTEM, DOCKERS)
    added(mine, REPO)
    archive = zipfile.ZipFile(io.BytesIO(mine.get("/backup.zip").data))
    files = {name: archive.read(name) for name in archive.namelist() if name.startswith("games/")}
    record = next(name for name in files if name.endswith(".json"))
    files[record] = json.dumps(json.loads(files[record]) | {"source": "/etc", "name": "../x"})
    strays = (
        "../out.yaml",
        "/abs.png",
        "../up.png",
        "a/../../up.png",
        "..\\back.yaml",
        "C:\\c.png",
    )
    monkeypatch.setattr("builder.app.library.user_folder", lambda: tmp_path / "new/catalogs")
    client, before = client_of("again"), files_in(".")
    restore(client, zipped(MARK | files | dict.fromkeys(strays, SQUAD)))
    assert {path.parts[0] for path in files_in(".").keys() - before.keys()} <= {"again", "new"}
    assert Library().kept[0].source == ""


@pytest.mark.parametrize(
    ("files", "said"),
    [
        (MARK | {f"{n}.yaml": SQUAD for n in range(1001)}, "limit of 1,000 lists"),
        ({".muster/backup.json": b'{"format": 2}'}, "A newer Muster made this backup."),
        (
            MARK | {"a.yaml": SQUAD, "b.pdf": bytes(11 * input_bounds.MB)},
            "unpacks past Muster&#39;s limit of 10 MB",
        ),
    ],
)
def test_one_that_is_refused_leaves_nothing(monkeypatch, files, said):
    monkeypatch.setattr(input_bounds, "BACKUP_BYTES", 10 * input_bounds.MB)
    assert said in restore(client_of(), zipped(files))
    assert not files_in("lists")


def test_one_that_is_damaged_leaves_nothing():
    whole = zipped(MARK | {"a.yaml": SQUAD, "b.yaml": SQUAD * 9})
    at = whole.index(b"b.yaml") + 20
    assert "This zip is damaged" in restore(client_of(), whole[:at] + b"!!" + whole[at + 2 :])
    assert not files_in("lists")


def test_a_restored_list_never_takes_the_codes_of_one_that_is_here(mine):
    save(SQUAD.replace("Tank", "Titan"), "again/a.yaml")
    other = client_of("again")
    for client in (mine, other):
        client.get("/lists/a.yaml/phone")
    (before,) = other.get("/forces").json
    restore(other, mine.get("/backup.zip").data)
    links = {each["name"]: each["link"] for each in other.get("/forces").json}
    assert links["a.yaml"] == before["link"] != links["a-2.yaml"]


def test_a_game_that_is_here_only_gains_factions(mine, github, monkeypatch, tmp_path, muster):
    github.push(SYSTEM, DOCKERS, catalogue("Rivals", model("Runner", cost=7)))
    added(mine, REPO, file="Rivals.cat")
    backup = mine.get("/backup.zip").data
    monkeypatch.setattr("builder.app.library.user_folder", lambda: tmp_path / "new/catalogs")
    other = client_of("again")
    added(other, REPO, file="Port - Dockers.cat")
    assert "Added more factions" in restore(other, backup)
    record = {"name": "x", "source": "other/wars", "versions": [{"id": "abc"}]}
    dearer = zip_of(SYSTEM, catalogue("Rivals", model("Runner", cost=99)))
    forged = {"games/x/game.json": json.dumps(record), "games/x/abc.zip": dearer}
    restore(other, zipped(MARK | forged))
    assert "7 pts" in muster("check", save(f"{HEADING}faction: Rivals\nunits: [Runner]")).output
    assert Library().kept[0].source == REPO


def test_a_damaged_game_stops_no_list_and_one_left_out_is_named():
    record = json.dumps({"name": "Wars", "versions": [{"id": "abc"}]})
    mark = {".muster/backup.json": '{"games_left_out": ["Big Game"]}'}
    files = {"games/x/game.json": record, "games/x/abc.zip": b"junk", "a.yaml": SQUAD}
    page = restore(client_of(), zipped(mark | files))
    for said in ("Restored 1 list", "Wars was not added", "no room for the data of Big Game"):
        assert said in page
