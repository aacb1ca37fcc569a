"""The commands, JSON and Python names of release 1.0. Add to them, and change nothing."""

import inspect
import json
from pathlib import Path

import pytest

import builder
from tests.support import save, text_of

HERE = Path(__file__).parent
GAMES = "--catalogs games"
PRINTING = (
    "--paper letter --size tarot --landscape --backs long-edge --bleed 1 --one-per-page "
    "--ink-saver --card-each --only Left --base-url https://club.example/a --versus patrol.yaml "
    "--templates look --force --limit marks=90 --ruling night=true"
)


def recorded(name):
    return (HERE / name).read_text("utf-8").splitlines()


def assert_still_has(now, then, path=""):
    """A later release may add keys, and may reword a finding."""
    if isinstance(then, dict):
        for key, value in then.items():
            reworded = key in ("message", "hint") and isinstance(now[key], str)
            if not reworded:
                assert_still_has(now[key], value, f"{path}/{key}")
    elif isinstance(then, list):
        assert len(now) == len(then), path
        for index, pair in enumerate(zip(now, then, strict=True)):
            assert_still_has(*pair, f"{path}/{index}")
    else:
        assert (now, type(now)) == (then, type(then)), path


@pytest.mark.parametrize("line", recorded("flags.txt"), ids=lambda line: line.split(":")[0])
def test_every_command_has_its_flags(muster, line):
    command, _, flags = line.partition(":")
    result = muster(*command.split(), "--help")
    assert result.exit_code == 0
    assert set(flags.split()) <= set(result.stdout.replace(",", " ").split())


@pytest.mark.parametrize(
    ("call", "status", "said", "written"),
    [
        ("--version", 0, "muster", ""),
        ("-h", 0, "Usage", ""),
        ("games", 0, "tiny-wars", ""),
        (f"games ridge {GAMES}", 0, "Repeater", ""),
        ("new tiny-wars", 0, "Wrote", "tiny-wars-list.yaml"),
        (f"new ridge a.yaml {GAMES}", 0, "Wrote", "a.yaml"),
        (f"check patrol.yaml {GAMES}", 0, "69 of 80 marks", ""),
        (f"check patrol.yaml --limit 68 {GAMES}", 1, "patrol.yaml:6:1: error: ", ""),
        (f"check patrol.yaml mistakes.yaml --csv {GAMES}", 1, "Player,List,Total,Verdict", ""),
        (f"check patrol.yaml --collection owned.yaml {GAMES}", 0, "has 0 of the 1", ""),
        (f"check patrol.yaml --event event.yaml {GAMES}", 1, "its limit of 60", ""),
        ("check absent.yaml", 2, "no such file", ""),
        (f"show patrol.yaml --explain {GAMES}", 0, "Aim 3+ = Scout 4+ − Scope 1", ""),
        (f"show patrol.yaml --format text {GAMES}", 0, "Old Crow (25 mk)", ""),
        (f"show patrol.yaml --format markdown {GAMES}", 0, "**Old Crow**", ""),
        (f"show patrol.yaml --format csv {GAMES}", 0, "name,group,type,count", ""),
        (f"build patrol.yaml {GAMES}", 0, "", "output/patrol-cards.pdf output/patrol-sheet.pdf"),
        (f"build patrol.yaml -o a {PRINTING} {GAMES}", 0, "", "a/patrol-cards.pdf"),
        (f"cards mistakes.yaml --force {GAMES}", 1, "", "output/mistakes-cards.pdf"),
        (f"cards patrol.yaml --portrait --full-colour --output a.pdf {GAMES}", 0, "", "a.pdf"),
        (f"cards patrol.yaml --png -o a {GAMES}", 0, "", "a/02-old-crow.png"),
        (f"cards patrol.yaml --font event.yaml {GAMES}", 2, "not a font", ""),
        (f"sheet patrol.yaml -o a.html {PRINTING} {GAMES}", 0, "", "a.html"),
        (f"publish patrol.yaml -o a {GAMES}", 0, "", "a/index.html"),
        (f"import rows.csv --game ridge -o owned.yaml --overwrite {GAMES}", 0, "20 marks", ""),
        (f"odds patrol.yaml patrol.yaml --with cover {GAMES}", 0, "hit 50%", ""),
        (f"fill patrol.yaml --collection owned.yaml {GAMES}", 0, "Way 1", ""),
        ("catalog new Toy toy.yaml", 0, "", "toy.yaml"),
        (f"catalog check games/ridge.yaml {GAMES}", 0, "is ready", ""),
        ("catalog schema", 0, '"$schema"', ""),
        (f"catalog schema ridge {GAMES}", 0, '"Repeater"', ""),
    ],
)
def test_a_call(muster, call, status, said, written):
    save("units: [9x Scout]", "owned.yaml")
    save("game: ridge\nlimit: 60", "event.yaml")
    save("type,count,faction\nScout,2,South", "rows.csv")
    result = muster(*call.split())
    assert (result.exit_code, said in result.output) == (status, True), result.output
    assert all(Path(name).is_file() for name in written.split())


@pytest.mark.parametrize(
    "call",
    [
        "check patrol.yaml mistakes.yaml harbour.ros absent.yaml",
        "odds patrol.yaml patrol.yaml",
        "fill patrol.yaml",
    ],
)
def test_the_json(muster, call):
    then = json.loads("".join(recorded(f"{call.split()[0]}.json")))
    assert_still_has(json.loads(muster(*f"{call} --json {GAMES}".split()).stdout), then)


def test_the_python_names():
    assert {"MusterError", "build", "check"} <= set(builder.__all__)
    assert list(inspect.signature(builder.build).parameters)[:2] == ["path", "output"]
    reports = json.loads("".join(recorded("check.json")))
    assert_still_has(builder.check(path="patrol.yaml", catalogs="games"), reports[0])
    assert_still_has(builder.check(Path("absent.yaml")), reports[3])
    cards, sheet = builder.build("patrol.yaml", catalogs=Path("games"))
    assert (cards, sheet) == (Path("output/patrol-cards.pdf"), Path("output/patrol-sheet.pdf"))
    assert "Old Crow" in text_of(cards.read_bytes())
    with pytest.raises(builder.MusterError, match=r"mistakes\.yaml:3:1: error") as raised:
        builder.build("mistakes.yaml", output="elsewhere", catalogs="games")
    first = raised.value.findings[0]
    assert (first.code, first.severity) == ("over-limit", "error")
    assert (first.place.line, first.place.column, bool(first.message and first.hint)) == (
        3,
        1,
        True,
    )
