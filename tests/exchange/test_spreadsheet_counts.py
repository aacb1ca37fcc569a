"""Which column is the type, and what a number beside it means."""

import io
from pathlib import Path

import openpyxl
import pytest

import builder
from tests.support import save

CATALOG = """
id: toy
name: Toy
stats: {size: {entered: true, start: 10, min: 5, max: 40}}
types:
  Tank: {cost: 4}
  Scout: {cost: 1}
  Riders: {models: 3, cost: 9}
  Warriors: {cost-per-model: 8, models: = size, stats: {size: }}
"""


@pytest.fixture
def imported(muster):
    """The units, as (name, count, size); or what was said, if nothing was written."""

    def run(data, file="f.csv", game="toy"):
        save(CATALOG, "games/toy.yaml")
        run.said = muster("import", save(data, file), "--game", game, "--catalogs", "games").output
        if not Path("f.yaml").exists():
            return run.said
        units = builder.check("f.yaml", catalogs="games")["units"]
        Path("f.yaml").unlink()
        return [(u["name"], u["count"], *filter(None, [u["stats"].get("size")])) for u in units]

    return run


@pytest.mark.parametrize(
    "heading",
    ["#", "No.", "Qty", "QUANTITY", "Number", "Amount", "Copies", "# of units", "Models", "x"],
)
def test_a_count_has_many_headings(imported, heading):
    assert imported(f"{heading},Unit Name\n3,Tank\n") == [("Tank", 3)]
    assert "warning" not in imported.said


@pytest.mark.parametrize(
    ("table", "units"),
    [
        ("Qty,Unit\n30,Warriors\n2,Tanks", [("Warriors", 1, 30), ("Tank", 2)]),
        ("Qty,Unit\n1,Warriors", [("Warriors", 1, 10)]),
        ("Qty,Unit,Size\n2,Warriors,20", [("Warriors", 2, 20)]),
        ("Units,Unit,Models\n2,Warriors,20\n2,Riders,6", [("Warriors", 2, 20), ("Riders", 2)]),
        ("Unit,Models\nRiders,6", [("Riders", 2)]),
        ("name,group,type,count\nWarriors,,Warriors,7", [("Warriors", 7, 10)]),
        ("#,Unit,Qty\n1,Tank,3x\n2,Scout,1.0", [("Tank", 3), ("Scout", 1)]),
        ("Unit,Points\nTank,4", [("Tank", 1)]),
        ("Unit,Type\nTank,Vehicle\nScout,Foot", [("Tank", 1), ("Scout", 1)]),
        ("Name,Unit\nBess,Tank", [("Bess", 1)]),
        ("#,Unit\n3,Tank\n2,Scout", [("Tank", 3), ("Scout", 2)]),
        ("No.,Unit\n1.,Tank\n2.,Tank\n3.,Tank\n4.,Tank", [("Tank", 1)] * 4),
        (",Unit\n1,Tank\n2,Scout", [("Tank", 1), ("Scout", 1)]),
        ("Unit,Size\nTank,\nWarriors,20", [("Tank", 1), ("Warriors", 1, 20)]),
        ("Unit,Qty,Amount\nTank,3,12", [("Tank", 3)]),
        ("Unit,Good against\nTank,Scout", [("Tank", 1)]),
        ("Units,Qty\nTank,2", [("Tank", 2)]),
        ("```csv\nUnit,Qty\nTank,1.2E+01\n```", [("Tank", 12)]),
        ("Troop,Qty\nTank,2", [("Tank", 2)]),
    ],
)
def test_a_table_is_read_as_it_was_meant(imported, table, units):
    assert imported(table) == units


@pytest.mark.parametrize(
    ("table", "said"),
    [
        ("Qty,Unit\n2,Warriors", "Row 2, column A: 2 Warriors could be so many models"),
        ("Unit,Count\nWarriors,30", "Row 2, column B: 30 Warriors could be so many models"),
        ("Unit,Models\nRiders,4", "how many units of Riders make 4 models"),
        ("#,Unit\n1,Tank\n2,Scout\n3,Tank", "may only number the rows"),
        ("No.,Unit\n1,Tank\n2,Scout\n4,Tank\n5,Tank", "may only number the rows"),
        ("Number,Unit\n101,Tank\n102,Tank", "may only number the rows"),
        ("Name,Type,Target\nA,Tnak,Scout", "has no unit “Tnak”"),
        ("Unit,X,Y\nTank,7,9", "“X”, holds numbers that may be counts"),
        ("Unit,Anzahl\nTank,3", "“Anzahl”, holds numbers that may be counts"),
        ("Unit,Qty,Count\nTank,3,2", "is a count, and so is column B"),
    ],
)
def test_a_number_that_could_mean_two_things_stops_the_import(imported, table, said):
    assert said in imported(table)


def book(*rows, merged=()):
    workbook = openpyxl.Workbook()
    for row in rows:
        workbook.active.append(row)
    for cells in merged:
        workbook.active.merge_cells(cells)
    workbook.save(data := io.BytesIO())
    return data.getvalue()


def test_a_merged_cell_applies_to_all_its_rows(imported):
    rows = ["My force"], ["Name", "Unit", "Qty"], ["A", "Tank", 2], ["B"], ["C", "Scout"]
    merged = "A1:C1", "B3:B4", "C3:C5"
    assert imported(book(*rows, merged=merged), "f.xlsx") == [("A", 2), ("B", 2), ("C", 2)]


def test_a_unit_that_is_drawn_two_rows_high_is_one_unit(imported):
    rows = ["Unit", "Qty"], ["Tank", 2], [], ["Scout", 1]
    assert imported(book(*rows, merged=("A2:A3", "B2:B3")), "f.xlsx") == [("Tank", 2), ("Scout", 1)]


def test_a_hidden_row_and_another_sheet_are_named(imported):
    workbook = openpyxl.load_workbook(io.BytesIO(book(["Unit"], ["Tank"], ["Scout"])))
    workbook.active.row_dimensions[3].hidden = True
    workbook.create_sheet("Reserves").append(["Unit"])
    workbook.save(data := io.BytesIO())
    assert imported(data.getvalue(), "f.xlsx") == [("Tank", 1), ("Scout", 1)]
    assert "Hidden rows were read like any other: 3." in imported.said
    assert "and not “Reserves”" in imported.said


def test_a_table_as_a_club_would_type_it(muster):
    table = "Fireteam,Name,Gun\nRed,Leader,M4A1\n,3x Rifleman,AK47\nBlue,Gunner x2,RPK\n"
    muster("import", save(table, "f.csv"), "--game", "mmc")
    checked = builder.check("f.yaml")
    teams = [[(u["name"], u["count"]) for u in team["units"]] for team in checked["units"]]
    assert teams == [[("Leader", 1), ("Rifleman", 3)], [("Gunner", 2)]]
    assert checked["legal"]  # so each has its weapon


def test_men_are_the_figures_of_one_team_where_the_game_asks_for_those(muster):
    muster("import", save("Unit,Men,Age\nFire Team,5,23", "f.csv"), "--game", "fireteam")
    (team,) = builder.check("f.yaml")["units"]
    assert (team["count"], team["stats"]["figures"]) == (1, 5)


def test_a_formula_with_no_saved_value_is_an_error_only_where_it_is_read(imported):
    said = imported(book(["Unit", "Qty"], ["Tank", "=1+2"]), "f.xlsx")
    assert "Row 2, column B: This formula has no saved value." in said
    assert imported(book(["Unit", "Qty", "Cost"], ["Tank", 3, "=B2*4"]), "f.xlsx") == [("Tank", 3)]


def test_a_name_that_is_a_type_is_that_type_in_a_game_with_a_default_one(muster):
    muster("import", save("Unit\nVehicle\nGuard", "f.csv"), "--game", "shanghai-2095")
    assert [unit["type"] for unit in builder.check("f.yaml")["units"]] == ["vehicle", "figure"]
