import errno
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import builder
from builder.cli.group import muster as group
from tests.support import EXAMPLES, GAMES, MODERN, save, soldiers, text_of

SQUAD = "name: Starter Squad\ngame: tiny-wars\nlimit: 12\nunits: [2x Infantry, Scout, Tank, APC]"
PROGRAM = [sys.executable, "-m", "builder"]


def test_the_json_report(muster):
    result = muster("check", save(SQUAD), "missing.yaml", "--json")
    report, missing = json.loads(result.stdout)
    assert result.exit_code == 2
    assert [report[key] for key in ("file", "name", "game", "legal", "costs", "limits")] == [
        "list.yaml",
        "Starter Squad",
        "tiny-wars",
        False,
        {"credits": 13},
        {"credits": 12},
    ]
    assert report["units"][0] == {
        "name": "Infantry",
        "type": "infantry",
        "count": 2,
        "costs": {"credits": 4},
        "stats": {"movement": 2, "health": 2, "range": 2, "min-range": None, "damage": 1},
        "models": [{"name": "Infantry", "count": 1, "gear": [], "wounds": 2}],
        "keywords": ["unit", "combat unit"],
        "profiles": [],
        "units": [],
    }
    assert [report["findings"][0][key] for key in ("severity", "code", "line", "column")] == [
        "error",
        "over-limit",
        3,
        1,
    ]
    assert (missing["legal"], missing["findings"][0]["code"]) == (False, "unreadable")


@pytest.mark.parametrize(
    ("flags", "status"),
    [
        ([], 1),
        (["--limit", "13"], 0),
        (["--limit", "credits=13"], 0),
        (["--limit", "x"], 2),
        (["--ruling", "nope=true"], 2),
    ],
)
def test_flags_and_exit_status(muster, flags, status):
    assert muster("check", save(SQUAD), *flags).exit_code == status


def test_an_illegal_list_is_printed_only_by_force(muster):
    result = muster("build", save(SQUAD))
    assert result.output.startswith("list.yaml:3:1: error: The force costs 13 credits")
    assert (result.exit_code, Path("output").exists()) == (1, False)
    assert muster("build", "list.yaml", "--force").exit_code == 1
    assert sorted(path.name for path in Path("output").iterdir()) == [
        "list-cards.pdf",
        "list-sheet.pdf",
    ]


@pytest.mark.parametrize("game", [*GAMES, "emberwild", "club-tiny-wars"])
def test_a_new_list_is_legal_and_never_overwrites(muster, game):
    catalogs = ("--catalogs", EXAMPLES / "catalogs")
    muster("new", game, "mine.yaml", *catalogs)
    report = builder.check("mine.yaml", catalogs=catalogs[1])
    assert (report["game"], report["legal"], "#" in Path("mine.yaml").read_text("utf-8")) == (
        game,
        True,
        True,
    )
    assert muster("new", game, "mine.yaml", *catalogs).exit_code == 2
    assert "Units" in muster("games", game, *catalogs).stdout


def test_a_game_with_no_starter_still_gets_a_legal_list(muster):
    save(
        "id: toy\nname: Toy\ntypes: {Orc: 1, Boss: 5}\n"
        "limits: {a: {of: boss, min: 1}, b: {of: orc, min: 3}}",
        "toy.yaml",
    )
    muster("new", "toy", "mine.yaml", "--catalogs", ".")
    assert builder.check("mine.yaml", catalogs=".")["costs"] == {"points": 8}


def test_explain(muster):
    text = muster(
        "show",
        save(MODERN + "units: [{weapon: RPK, armour: [Western, Special Forces]}]"),
        "--explain",
    ).stdout
    assert "Armour 5 = Western 4 + Special Forces 1" in text


def test_escape_sequences_do_not_reach_the_terminal(muster):
    path = save('name: "\\e[2J[bold]A"\ngame: tiny-wars\nunits: ["\\e]0;x\\a"]')
    assert (
        "\x1b"
        not in subprocess.run([*PROGRAM, "show", path], capture_output=True, text=True).stdout
    )


@pytest.mark.parametrize("name", group.list_commands(None))
def test_every_command_has_an_example(muster, name):
    assert f"  muster {name}" in muster(name, "--help").stdout


def test_completion_and_version():
    asked = {"_MUSTER_COMPLETE": "bash_complete", "COMP_WORDS": "muster new tin", "COMP_CWORD": "2"}
    assert "tiny-wars" in subprocess.check_output(PROGRAM, env=os.environ | asked, text=True)
    assert builder.__version__ in subprocess.check_output([*PROGRAM, "--version"], text=True)


def test_check_imports_no_printing_library():
    loaded = subprocess.run(
        [sys.executable, "-X", "importtime", *PROGRAM[1:], "check", save(SQUAD)],
        capture_output=True,
        text=True,
    ).stderr
    assert "pydantic" in loaded
    assert not any(
        f" {name}\n" in loaded for name in ("reportlab", "weasyprint", "jinja2", "flask", "rich")
    )


def test_a_full_disk_leaves_the_old_file_whole(muster, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    save("old", "out/cards.pdf")
    monkeypatch.setattr(os, "fsync", full)
    result = muster("cards", save(SQUAD), "--limit", "13", "-o", "out/cards.pdf")
    assert (result.exit_code, len(result.stderr.splitlines())) == (2, 1)
    assert "No space left" in result.stderr
    assert [path.read_text() for path in Path("out").iterdir()] == ["old"]


def test_an_output_that_cannot_be_replaced(muster):
    Path("output/list-cards.pdf").mkdir(parents=True)
    result = muster("build", save(SQUAD), "--limit", "13")
    assert (result.exit_code, len(result.stderr.splitlines())) == (2, 1)
    assert [path.name for path in Path("output").iterdir()] == ["list-cards.pdf"]


def test_output_never_replaces_the_list(muster):
    assert muster("cards", save(SQUAD), "-o", "list.yaml", "--force").exit_code == 2
    assert Path("list.yaml").read_text() == SQUAD


@pytest.mark.parametrize("errors_too", [False, True])
@pytest.mark.parametrize("call", ["show a.yaml", "check b.yaml --json", "--help", "check --help"])
def test_a_closed_pipe_is_not_taken_for_an_illegal_list(call, errors_too):
    save(soldiers(50), "a.yaml")
    save(SQUAD, "b.yaml")
    result = into_a_closed_pipe(call, errors_too)
    assert result.returncode == 141
    assert errors_too or result.stderr == b"muster: stopped: the output was closed early.\n"


@pytest.mark.parametrize("call", ["cards missing.yaml", "--no-such-option"])
def test_an_error_that_no_one_can_read_is_not_taken_for_an_illegal_list(call):
    assert into_a_closed_pipe(call, errors_too=True).returncode == 141


def into_a_closed_pipe(call, errors_too):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing) as pipe:
        errors = pipe if errors_too else subprocess.PIPE
        return subprocess.run([*PROGRAM, *call.split()], stdout=pipe, stderr=errors)


@pytest.mark.parametrize("fault", [RuntimeError, PermissionError, "relative", "closed"])
def test_the_bundled_games_need_no_home_folder(muster, monkeypatch, fault):
    save("id: tiny-wars\nname: Impostor\ntypes: {Orc: 1}", "~/catalogs/tiny-wars.yaml")

    def user_folder():
        if isinstance(fault, type):
            raise fault
        return Path("~/catalogs") if fault == "relative" else Path.cwd() / "~/catalogs"

    monkeypatch.setattr("builder.app.library.user_folder", user_folder)
    monkeypatch.setattr(os, "access", lambda path, _: fault != "closed" or "~" not in str(path))
    assert "legal. 13 of 13" in muster("check", save(SQUAD), "--limit", 13).stdout


def test_a_legacy_console_encoding_loses_nothing_when_piped():
    path = save("name: 红灯笼\ngame: tiny-wars")
    assert "红灯笼".encode() in subprocess.check_output(
        [*PROGRAM, "check", path], env=os.environ | {"PYTHONIOENCODING": "cp1252"}
    )


def test_watch_rebuilds_survives_a_broken_save_and_stops_on_ctrl_c():
    catalog = "id: toy\nname: Toy\ntypes: {Orc: 11}"
    save(catalog, "games/toy.yaml")
    command = [
        "timeout",
        "120",
        *PROGRAM,
        "build",
        save("game: toy\nunits: [Orc]"),
        "--watch",
        "--catalogs",
        "games",
    ]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:

        def round_saying(words):
            assert any(words in line for line in process.stdout)
            assert any("Watching" in line for line in process.stdout)

        try:
            round_saying("Wrote")
            save("game: toy\nunits: [Orc")
            round_saying("not valid YAML")
            save("game: toy\nunits: [2x Orc]")
            round_saying("22 points")
            save(catalog.replace("11", "21"), "games/toy.yaml")
            round_saying("42 points")
        finally:
            process.send_signal(signal.SIGINT)
        assert process.stderr.read() == "muster: stopped.\n"
    assert "42" in text_of(Path("output/list-cards.pdf").read_bytes())


def test_the_python_interface():
    assert [path.name for path in builder.build(EXAMPLES / "lists" / "fireteam.yaml")] == [
        "fireteam-cards.pdf",
        "fireteam-sheet.pdf",
    ]
    with pytest.raises(builder.MusterError, match="over its limit"):
        builder.build(save(SQUAD))
