import io
from pathlib import Path

import pillow_heif
import pypdf
import pytest
from PIL import Image

import builder
from builder.app.library import Library
from builder.app.opener import Opener
from builder.exchange import list_code
from tests.exchange.test_list_code import parts, photographed, same_force
from tests.exchange.test_rosters import HARBOUR
from tests.support import as_file, job, print_job, rasters, save, soldiers
from tests.web.test_routes import app
from tests.web.window import Page, Window

CATALOG = b"id: toy\nname: Toy\ntypes: {Orc: {cost: 2}}"


@pytest.fixture
def client():
    return app().test_client()


def drop(client, files, **answers):
    given = [(io.BytesIO(data), name) for name, data in files.items()]
    return client.post("/upload", data={"file": given, **answers})


def kept():
    return sorted(path.name for path in Path("lists").iterdir() if path.name[0] != ".")


def test_whatever_carries_a_list_becomes_one_that_can_be_edited(client):
    printing = job(soldiers(3))
    sheet = printing.sheet_pdf()
    paper = rasters(sheet)[0]
    pillow_heif.from_pillow(paper).save(heic := io.BytesIO(), enc_params={"preset": "ultrafast"})
    files = {
        "cards.pdf": printing.cards_pdf(),
        "scan.PDF": as_file(paper, "PDF", resolution=200),
        "photo.jpg": photographed(paper, 7),
        "IMG_1.HEIC": heic.getvalue(),
        "pasted.txt": "\n".join(list_code.encode(printing.parcel)).encode(),
    }
    for file, data in files.items():
        assert drop(client, {file: data}).location == "/lists/list.yaml", file
        assert same_force("list.yaml", "lists/list.yaml")
        assert Window(client, "list.yaml").use("name", "Ann") == 200
        Path("lists/list.yaml").unlink()


def test_the_parts_of_several_codes_are_sorted_out(client):
    files = {f"{number}.txt": part.encode() for number, part in enumerate(parts())}
    files["other.txt"] = list_code.encode(job(soldiers(1)).parcel)[0].encode()
    assert (drop(client, files).status_code, kept()) == (200, ["list.yaml", "x.yaml"])
    del files["1.txt"]
    assert "Part 2 of 3 is missing" in drop(client, files).text


def test_a_pdf_in_the_folder_is_made_into_a_list_with_word_of_its_photos(client):
    printing = job("game: tiny-wars\nunits: [{type: Tank, name: Bess, image: bess.jpg}]")
    save(printing.cards_pdf(), "lists/cards.pdf")
    assert "Make a list from it" in client.get("/lists/cards.pdf").text
    made = client.post("/lists/cards.pdf/import", follow_redirects=True)
    assert "carries no photos. Add them again for Bess." in made.text


def without_pages():
    pypdf.PdfWriter().write(data := io.BytesIO())
    return data.getvalue()


def from_a_roster(kind):
    return print_job(Opener(Library()).open(save(HARBOUR, "h.ros"))).printouts()[kind]


REFUSED = {
    "empty.pdf": (lambda: b"", "This file is empty."),
    "blank.pdf": (without_pages, "it has no pages"),
    "cards.pdf": (lambda: from_a_roster("cards.pdf"), "printed from another program's roster"),
    "sheet.pdf": (lambda: from_a_roster("sheet.pdf"), "printed from another program's roster"),
    "other.pdf": (lambda: as_file(Image.new("L", (99, 99)), "PDF"), "shows no list code"),
    "cut.jpg": (lambda: as_file(Image.effect_noise((300, 300), 50), "JPEG")[:9000], "is cut off"),
    "cat.png": (lambda: as_file(Image.new("L", (99, 99))), "No list code was found"),
    "event.yaml": (lambda: b"game: tiny-wars\nmay-drop: some", "is a whole number from 0"),
    "broken.yaml": (lambda: b"game: [", "not valid YAML"),
    "unknown.yaml": (lambda: b"game: chess\nunits: []", "There is no game “chess”"),
    "catalog.yaml": (lambda: CATALOG.replace(b"cost", b"cots"), "There is no key “cots”"),
    "old.xls": (lambda: b"x", "cannot read .xls files"),
    "bad.csv": (lambda: b"type\nTnak", "Row 2, column A"),
    "notes.docx": (lambda: b"x", "not a kind of file that holds a list"),
    "cut.rosz": (lambda: b"PK\x03\x04 and no more", "This zip is damaged"),
}


@pytest.mark.parametrize("file", REFUSED)
def test_a_refused_file_is_told_its_cause_and_is_not_kept(client, file):
    make, cause = REFUSED[file]
    answer = drop(client, {file: make()}, game="tiny-wars")
    text = Page(answer.text).text
    assert (answer.status_code, kept(), Path("user-catalogs").exists()) == (422, [], False)
    assert cause in text
    assert "`" not in text and "--" not in text


def test_a_catalog_is_added_with_its_lists_for_every_command(client):
    house = b"id: toy-club\nname: Club Toy\nextends: toy\ntypes: {Orc: {cost: 3}}"
    drop(client, {"a.yaml": b"game: toy-club\nunits: [Orc]", "b.yaml": house, "c.yaml": CATALOG})
    assert (kept(), builder.check("lists/a.yaml")["costs"]) == (["a.yaml"], {"points": 3})


def test_a_catalog_replaces_a_game_only_when_asked(client):
    def price():
        return builder.check(save("game: toy\nunits: [Orc]"))["costs"].get("points")

    for _ in range(2):
        assert "Added the game" in drop(client, {"toy.yaml": CATALOG}).text
    dearer = {"new.yaml": CATALOG.replace(b"2", b"5")}
    assert ("You already have Toy" in drop(client, dearer).text, price()) == (True, 2)
    drop(client, dearer, replace="yes")
    assert (price(), Path("user-catalogs/.trash/toy.yaml").read_bytes()) == (5, CATALOG)
    client.post("/games/toy/remove")
    assert price() is None


@pytest.mark.parametrize("claim", ["id: tiny-wars\nname: X", "id: x\nname: X\naliases: mmc"])
def test_a_catalog_does_not_take_a_bundled_games_name_unasked(client, claim):
    answer = drop(client, {"x.yaml": f"{claim}\ntypes: {{Orc: {{cost: 2}}}}".encode()})
    assert ("You already have" in answer.text, Path("user-catalogs").exists()) == (True, False)
