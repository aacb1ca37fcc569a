"""What the app stored under format 1. Never edit the files in `from_the_app`.

The games there are invented. The raid is a Foreman at 40 with boots at 15, four Dockers with mauls
at 12 each and a Lookout at 12. Its second Gang is not fielded.
"""

import csv
import io
import json
from pathlib import Path

import pytest

from tests.web.test_routes import app

HERE = Path(__file__).parent / "from_the_app"
LINK = (HERE / "raid.link").read_text().strip()
WEEK_2 = [
    ("Blue", "not legal", ""),
    ("Red", "legal", "Removed Infantry (2 credits); Added Scout (2 credits)"),
    ("Green", "not entered", ""),
]


def assert_is_the_raid(result):
    (report,) = json.loads(result.stdout)
    assert (report["legal"], report["checked"], report["costs"]) == (True, "all", {"pts": 115})
    assert [unit.get("fielded", True) for unit in report["units"]] == [True, True, True, False]
    assert (report["fingerprint"], report["findings"]) == ("YGJRWP", [])


def rows_in(table):
    rows = csv.DictReader(table.lstrip("\ufeff").splitlines())
    return [(row["Player"], row["Verdict"], row["Changes"]) for row in rows]


@pytest.mark.parametrize("raid", [HERE / "raid.yaml", LINK], ids=["list", "link"])
def test_a_community_list_and_its_link(muster, raid):
    assert_is_the_raid(muster("check", raid, "--catalogs", HERE / "harbour", "--json"))


def test_a_guide(muster):
    odds = muster("odds", HERE / "brinewatch.json", "--catalogs", HERE, "--json").stdout
    hits = {row["hit"] for row in json.loads(odds) if row["weapon"].startswith("Harpoon")}
    assert sorted(hits) == pytest.approx([3 / 6, 4 / 6])  # on a 4+, and the Bosun's on a 3+


def test_an_event(muster):
    week = HERE / "week-2"
    assert rows_in(muster("check", week, "--event", week / "event.yaml", "--csv").stdout) == WEEK_2


def test_a_backup(muster):
    client = app(catalogs=None).test_client()
    backup = io.BytesIO((HERE / "backup.zip").read_bytes())
    assert "not added" not in client.post("/upload", data={"file": (backup, "backup.zip")}).text
    assert_is_the_raid(muster("check", "lists/raid.yaml", "--json"))
    assert "Undo: Leave out" in client.get("/lists/raid.yaml").text
    assert rows_in(client.get("/events/week-2/table.csv").text) == WEEK_2
    assert json.loads(muster("odds", HERE / "brinewatch.json", "--json").stdout)
