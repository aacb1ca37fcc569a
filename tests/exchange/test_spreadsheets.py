import csv
import io
from pathlib import Path

import openpyxl
import pytest

import builder
from tests.support import EXAMPLES, GAMES, MODERN, save

ROWS = [
    ["name", "group", "count", "weapon", "armour"],
    ["Zoë", "First / Alpha", "2", "RPK", "Western + Special Forces"],
    ["Bo", "First / Alpha", "", "AK47", "Eastern European, East Asian and Latin American"],
    ["007", "", "1", "M203", "Special Forces, Ghillie"],
]
EXPECTED = (
    MODERN
    + """units:
  - name: First
    type: squad
    units:
      - name: Alpha
        units:
          - {name: Zoë, count: 2, weapon: RPK, armour: [Western, Special Forces]}
          - {name: Bo, weapon: AK47, armour: East Asian}
  - {name: 007, weapon: M203, armour: [Ghillie, Special Forces]}
"""
)


def as_csv(rows, separator=",", encoding="utf-8"):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding)


def as_xlsx(rows):
    book = openpyxl.Workbook()
    sheet = book.create_sheet("List")
    book.active.append(["Some notes"])
    for row in rows:
        sheet.append([float(cell) if cell in ("1", "2") else cell or None for cell in row])
    book.save(data := io.BytesIO())
    return data.getvalue()


TITLED = [
    ["My force, for Friday"],
    [],
    [cell.upper() for cell in ROWS[0]],
    ROWS[1],
    [""] * 5,
    *ROWS[2:],
]
SAVED = {
    "plain.csv": as_csv(ROWS),
    "semicolons.csv": as_csv(ROWS, ";", "utf-8-sig"),
    "windows.csv": as_csv(ROWS, ";", "cp1252"),
    "tabs.tsv": as_csv(ROWS, "\t", "utf-16"),
    "titled.CSV": as_csv(TITLED, ";"),
    "book.xlsx": as_xlsx(TITLED),
}


@pytest.mark.parametrize("name", SAVED)
def test_spreadsheets_as_they_are_saved(muster, name):
    result = muster("import", save(SAVED[name], name), "--game", "mmc", "-o", "out.yaml")
    assert (result.exit_code, "warning" in result.output) == (0, False)
    assert builder.check("out.yaml")["units"] == builder.check(save(EXPECTED))["units"]


def test_bad_cells_are_named_and_nothing_is_written(muster):
    result = muster(
        "import", save("Title\nname,weapon,count\nA,RPK,two\nB,M4A2,1\n", "f.csv"), "--game", "mmc"
    )
    assert "Row 3, column C" in result.output
    assert "Row 4, column B" in result.output
    assert (result.exit_code, Path("f.yaml").exists()) == (1, False)


def test_the_headings_that_clubs_use(muster):
    muster(
        "import",
        save("Squad,Fireteam,Unit,Qty,Weapon\nRed,One,Ash,2,RPK\n", "f.csv"),
        "--game",
        "mmc",
    )
    (squad,) = builder.check("f.yaml")["units"]
    assert (squad["name"], squad["units"][0]["name"], squad["units"][0]["units"][0]["name"]) == (
        "Red",
        "One",
        "Ash",
    )


def test_a_total_row_is_not_a_unit(muster):
    result = muster("import", save("type,count\nTank,4\nTotal,4\n", "f.csv"), "--game", "tiny-wars")
    assert ("Row 3 looks like a total" in result.output, "16 credits" in result.output) == (
        True,
        True,
    )


def test_an_ignored_column_is_named(muster):
    result = muster("import", save("type,painted\nTank,yes\n", "f.csv"), "--game", "tiny-wars")
    assert "Column B, “painted”, was ignored" in result.output


AWKWARD = (
    MODERN
    + """units:
  - {name: A/B, count: 2, units: [{name: "=1+1", weapon: RPK, notes: "two\\nlines"}]}
  - {name: Twin, units: [{name: "'-x", weapon: RPD}]}
  - {name: Twin, units: [{name: Twin, weapon: M14}]}
  - {name: S, type: squad, units: [{name: A, units: [{weapon: RPK}]}]}
  - {name: S, type: squad, units: [{name: A, units: [{weapon: RPD}]}]}
  - {name: Squad, units: [{weapon: RPD}]}
  - {name: Empty, units: []}
"""
)


@pytest.mark.parametrize("game", [*GAMES, "mmc", "emberwild"])
def test_csv_imports_back_to_the_same_units(muster, game):
    catalogs = ("--catalogs", EXAMPLES / "catalogs")
    source = (
        EXAMPLES / "lists" / f"{game}.yaml"
        if game in GAMES
        else save(AWKWARD)
        if game == "mmc"
        else Path("e.yaml")
    )
    if game == "emberwild":
        muster("new", game, source, *catalogs)
    save(muster("show", source, "--format", "csv", *catalogs).stdout, "out.csv")
    result = muster("import", "out.csv", "--game", game, *catalogs)
    assert (result.exit_code, "ignored" in result.output) == (0, False)
    after, before = (builder.check(path, catalogs=catalogs[1]) for path in ("out.yaml", source))
    assert after["units"] == before["units"]


def test_a_formula_stays_text(muster):
    assert "\n'=1+1," in muster("show", save(AWKWARD), "--format", "csv").stdout


def test_markdown_stays_text(muster):
    path = save("game: tiny-wars\nunits: [{type: Tank, name: '[x](y) <b> @all'}]")
    assert r"**\[x\](y) \<b\> \@all** (4 Cr)" in muster("show", path, "--format", "markdown").stdout


@pytest.mark.parametrize("style", ["table", "text", "markdown", "csv"])
def test_a_weapon_left_off_is_in_no_export(muster, style):
    text = muster(
        "show", save("game: shanghai-2095\nunits: [{weapon: Crossbow}]"), "--format", style
    ).stdout
    assert ("Crossbow" in text, "Pistol" in text, "Rifle" in text) == (True, False, False)
