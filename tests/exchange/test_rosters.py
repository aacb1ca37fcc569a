import csv
import html
import io
import json
import os
import re
import zipfile
from pathlib import Path

import pytest

import builder
from builder.app.opener import Opener
from builder.exchange.roster_file import read_roster_file
from builder.exchange.roster_selections import name_of, saved_profile, saved_rule
from builder.render.cards.shapes import Text
from builder.selections.markup import read_markup
from tests.render.test_card_layout import faults
from tests.support import codes, print_job, save, text_of

HARBOUR = (Path(__file__).parent / "rosters" / "harbour.ros").read_text("utf-8")
REAL = Path(os.environ.get("MUSTER_ROSTERS", "no such folder")).resolve()


def read(data, name="r.ros"):
    return Opener.with_catalogs(None).open(save(data, name))


def zipped(**members):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return data.getvalue()


def test_a_roster_prints_whole():
    printed = print_job(read(HARBOUR))
    assert printed.force.costs == {"gold": 67.5}
    assert [unit.costs["gold"] for unit in printed.force.units] == [-2.5, 70]
    text = text_of(printed.cards_pdf())
    for expected in (
        "Жуки (Dockers)",
        "Core · 5 models",
        'Docker M 5" A 1 W 1',
        'Foreman 6" 2 3',
        '4× Hook 1" 4+ D3',
        "4× Docker: Hook",
        "further*.",
        "Infantry",
        "Paint the bases.",
        "Banner",
        "The army moves with the tide.",
    ):
        assert expected in text
    assert "Never shown" not in text
    assert "not the game's other rules" in text_of(printed.sheet_pdf())


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("r.ros", HARBOUR.replace("\n", "\r\n").encode("utf-8-sig")),
        ("r.ROS", HARBOUR.replace("UTF-8", "UTF-16").encode("utf-16")),
        ("r.rosz", zipped(**{"__MACOSX/._other.ros": "junk", "other.ros": HARBOUR})),
    ],
    ids=["bom", "utf-16", "zip"],
)
def test_containers(name, data):
    assert read(data, name).force.fingerprint == read(HARBOUR, "plain.ros").force.fingerprint


def as_json(units, total, **force):
    roster = {
        "name": "J",
        "costs": [{"name": "pts", "value": total}],
        "forces": [{"id": 7, "selections": units, **force}],
    }
    return json.dumps({"roster": roster})


def priced(name, cost, **more):
    return {
        "name": name,
        "type": "unit",
        "number": 1,
        "costs": [{"name": "pts", "value": cost}],
        **more,
    }


def test_json_with_costs_on_the_force_and_a_rule_that_many_share():
    rule = {"name": "Steady", "description": "Never flees."}
    units = [priced(name, 10, rules=[rule], customName="Tag") for name in "ABC"]
    printed = print_job(read(as_json(units, 35, costs=[{"name": "pts", "value": 5}]), "r.json"))
    assert (printed.force.costs, codes(printed.force)) == ({"pts": 35}, ["not-checked"])
    cards = text_of(printed.cards_pdf())
    assert (cards.count("Steady"), "Never flees" in cards, "Tag (A)" in cards) == (3, False, True)
    assert text_of(printed.sheet_pdf()).count("Never flees") == 1


def test_costs_already_rolled_into_the_parent_count_once():
    assert read(
        as_json([priced("A", 30, selections=[priced("B", 20)])], 30), "r.json"
    ).force.costs == {"pts": 30}


def test_a_stale_total_gives_both_figures():
    (stale, _) = read(as_json([priced("A", 30)], 45), "r.json").force.findings
    assert "45 pts" in stale.message
    assert "30" in stale.message


def test_cost_limits(muster):
    assert (
        muster("check", save(HARBOUR.replace('value="100"', 'value="60"'), "r.ros")).exit_code == 1
    )
    assert (
        muster("check", save(HARBOUR.replace('value="100"', 'value="-1"'), "r.ros")).exit_code == 0
    )
    assert "17.5 over" in muster("check", "r.ros", "--limit", "50").output


@pytest.mark.parametrize(
    ("name", "data", "said"),
    [
        ("a.cat", "<catalogue/>", "a catalogue"),
        ("a.gst", "<gameSystem/>", "a game system"),
        ("a.rosz", zipped(**{"a.txt": "x"}), "no roster"),
        ("a.xml", "<svg/>", "XML about “svg”"),
        ("a.json", "[1]", "JSON with no"),
        ("a.ros", '<!DOCTYPE r [<!ENTITY a "b">]><roster>&a;</roster>', "entities"),
        ("a.ros", HARBOUR[:900], "cut short"),
        ("a.ros", "<roster>" + "<a>" * 200, "nesting"),
        ("a.rosz", zipped(**{"a.ros": " " * 11_000_000}), "10 MB"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "zip",
)
def test_what_is_not_a_roster_is_named(name, data, said):
    assert said in builder.check(save(data, name))["findings"][0]["message"]


def test_too_many_units_are_refused_before_any_is_read(monkeypatch):
    monkeypatch.setattr("builder.model.input_bounds.ENTRIES", 3)
    unit = '<selections><selection name="Hand" type="model"/></selections>'
    filed = f"<categories><category>{unit}</category></categories>"
    forces = f"<forces><force>{filed}<forces><force>{unit}</force></forces></force></forces>"
    assert read(f"<roster>{unit}{forces}</roster>").force.legal
    monkeypatch.setattr("builder.exchange.roster_selections._Reader", None)
    report = builder.check(save(f"<roster>{unit}{filed}{forces}</roster>", "r.ros"))
    assert "at most 3 units" in report["findings"][0]["message"]


@pytest.mark.parametrize(
    ("marked", "plain", "bold"),
    [
        ("a **b** c", "a b c", ["b"]),
        ("**^^Key^^**", "Key", ["Key"]),
        ("Gun** and 2*", "Gun** and 2*", []),
    ],
)
def test_markup(marked, plain, bold):
    text, spans, _ = read_markup(marked)
    assert (text, [text[start:end] for start, end in spans]) == (plain, bold)


BOOKKEEPING = re.compile("Prime |.* Units On")


def manifest():
    if not REAL.is_dir():
        return [
            pytest.param(
                None, marks=pytest.mark.skip("MUSTER_ROSTERS names no folder of real rosters")
            )
        ]
    lines = (REAL / "manifest.tsv").read_text("utf-8").splitlines()
    return [
        pytest.param(row, id=row["file"])
        for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    ]


def everything_said(element):
    for each in element.all("selections"):
        if element.text("type") in ("model", "unit") and not each.all("selections"):
            yield "" if BOOKKEEPING.match(name_of(each)) else name_of(each)
    for rule in map(saved_rule, element.visible("rules")):
        yield from (rule.name, rule.text)
    for profile in map(saved_profile, element.visible("profiles")):
        yield from (profile.name, *(stat.text for stat in profile.stats))
    for key in ("forces", "categories", "selections"):
        for child in (
            element.all(key)
            if key != "categories"
            else [c for c in element.all(key) if c.all("selections")]
        ):
            yield from everything_said(child)


@pytest.mark.parametrize("row", manifest())
def test_real_rosters(row):
    path = REAL / row["file"]
    printed = print_job(Opener.with_catalogs(None).open(path), even_if_illegal=True)
    if row["sum_matches_saved"] == "yes":
        assert printed.force.costs == {
            name.strip(): cost for name, cost in json.loads(row["saved_costs"]).items()
        }
    faces = [leaf.front for leaf in printed.deck().leaves]
    assert [fault for face in faces for fault in faults(face)] == []
    lines = [s.text for face in faces for s in face.shapes if isinstance(s, Text)]
    on_the_sheet = html.unescape(
        re.sub("<style.*</style>|<[^>]*>|\u200b", "", printed.sheet.page(), flags=re.S)
    )
    shown = "".join("".join([*lines, on_the_sheet]).split()).lower()
    words = {
        word
        for text in everything_said(read_roster_file(path.read_bytes(), ""))
        for word in text.split()
    }
    assert [word for word in words if word.lower() not in shown and word not in "–—-"] == []
    assert printed.cards_pdf().startswith(b"%PDF")
