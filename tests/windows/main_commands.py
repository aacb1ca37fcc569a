"""Muster as a Windows player meets it. `make windows` runs this under wine."""

import os
import re
import shutil
import subprocess
import sys
import urllib.parse
import urllib.request
import winreg
from contextlib import contextmanager
from pathlib import Path

import pypdfium2
import pytest

PROGRAM = [sys.executable, "-m", "builder"]
SQUAD = "name: Équipe\r\ngame: tiny-wars\r\nlimit: 13\r\nunits: [2x Infantry, Scout, Tank, APC]\r\n"
fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    shutil.copytree(os.environ["MUSTER_EXAMPLES"], tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    Path("squad.yaml").write_bytes(SQUAD.encode("utf-8-sig"))


def muster(call, status=0):
    result = subprocess.run([*PROGRAM, *call.split()], capture_output=True, encoding="utf-8")
    assert result.returncode == status, result.stderr
    return result.stdout + result.stderr


@contextmanager
def serving(*flags):
    with subprocess.Popen([*PROGRAM, "serve", *flags], stdout=subprocess.PIPE) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline().decode())[0]
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("call", "status", "said"),
    [
        ("games", 0, "tiny-wars"),
        ("new fireteam", 0, "Wrote"),
        ("check squad.yaml", 0, "Équipe: legal. 13 of 13 credits"),
        ("check squad.yaml --limit 12", 1, "squad.yaml:4:1: error"),
        ("check lists", 0, "Kestrel Patrol"),
        ("show squad.yaml --explain", 0, "Tank"),
        ("fill squad.yaml --limit 20", 0, "Infantry"),
        (r"odds lists\modern-miniature-combat.yaml", 0, "%"),
        ("publish squad.yaml -o site", 0, "Wrote"),
        (r"catalog check catalogs\emberwild.yaml", 0, "Emberwild"),
        ("import force.csv --game modern-miniature-combat", 0, "Wrote"),
    ],
)
def test_a_command(call, status, said):
    assert said in muster(call, status)


def test_a_list_is_printed_and_comes_back_from_its_cards():
    assert "Pango" in muster("build squad.yaml")
    assert "Équipe" in Path("output/squad-sheet.html").read_text("utf-8")
    with pypdfium2.PdfDocument("output/squad-cards.pdf") as cards:
        assert "Infantry" in cards[0].get_textpage().get_text_bounded()
    muster(r"import output\squad-cards.pdf -o back.yaml")
    assert "Équipe: legal. 13 of 13 credits" in muster("check back.yaml")


def test_a_photo_goes_on_a_card():
    from PIL import Image

    Image.new("RGB", (1200, 900), "red").save("tank.webp")
    Path("a.yaml").write_text("game: tiny-wars\nlimit: 9\nunits: [{type: Tank, image: tank.webp}]")
    muster("cards a.yaml")
    assert b"DCTDecode" in Path("output/a-cards.pdf").read_bytes()


def test_a_file_that_another_program_has_open_stays_whole():
    Path("cards.pdf").write_bytes(b"old")
    with Path("cards.pdf").open("rb"):
        said = muster("cards squad.yaml -o cards.pdf", 2)
    assert "close any program that has it open" in said
    assert "None" not in said
    assert Path("cards.pdf").read_bytes() == b"old"
    assert not list(Path().glob("*.part"))


def test_a_closed_pipe_is_not_an_illegal_list():
    with subprocess.Popen([*PROGRAM, "show", "squad.yaml"], stdout=subprocess.PIPE) as process:
        process.stdout.close()
    assert process.returncode == 141


def test_the_builder_edits_whatever_the_registry_says_of_scripts():
    winreg.SetValueEx(
        winreg.CreateKey(winreg.HKEY_CLASSES_ROOT, ".js"),
        "Content Type",
        0,
        winreg.REG_SZ,
        "text/plain",
    )
    with serving("--port", "0") as url:
        assert fetch(url + "static/workbench.js").headers.get_content_type() == "text/javascript"
        page = fetch(url + "lists/squad.yaml").read().decode()
        version = re.search(r'data-version="(\w+)"', page)[1]
        edit = {"edit": "heading", "key": "name", "value": "Later", "version": version}
        fetch(url + "lists/squad.yaml", urllib.parse.urlencode(edit).encode())
    assert Path("squad.yaml").read_bytes() == SQUAD.replace("Équipe", "Later").encode("utf-8-sig")


def test_a_second_server_does_not_share_a_port():
    with serving("--port", "0") as url:
        assert "is taken" in muster(f"serve --port {urllib.parse.urlsplit(url).port}", 2)
