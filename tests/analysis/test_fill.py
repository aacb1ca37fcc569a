import json
from itertools import product

import pytest

import builder
from builder.analysis.fill import fill
from tests.support import EXAMPLES, MODERN, opened, save


def ways(text, catalog=None):
    return fill(opened(text, catalog).workbook)


def test_an_empty_tiny_wars_list_spends_any_limit_exactly():
    for limit in range(2, 61):
        assert ways(f"game: tiny-wars\nlimit: {limit}").ways[0].force.costs == {"credits": limit}


def test_a_default_that_is_spelled_out_makes_no_second_way():
    catalog = """
        types: {Ganger: {cost: 2, slots: gun}}
        slots: {gun: {min: 1, default: Pistol, choices: {Pistol: {}, Stubber: {cost: 1}}}}
    """
    found = ways("limit: 6\nunits: [Ganger]", catalog).ways
    # What fits in 4 points: two with pistols, one with a stubber, or one with a pistol.
    assert [way.force.costs["points"] for way in found] == [6, 5, 4]


def test_the_best_way_matches_brute_force():
    catalog = """
        currencies: [points, crew]
        types:
          A: {cost: {points: 7, crew: 1}}
          B: {cost: {points: 11, crew: 3}}
          C: {cost: {points: 17.5, crew: 2}}
        limits: {few: {of: c, max: 1}, some: {of: b, min: 1}}
    """
    for limit in range(11, 80, 4):
        sums = [
            7 * a + 11 * b + 17.5 * c
            for a, b, c in product(range(9), range(1, 4), range(2))
            if a + 3 * b + 2 * c <= 8
        ]
        best = sorted((total for total in sums if total <= limit), reverse=True)[:5]
        found = ways(f"limit: {{points: {limit}, crew: 8}}", catalog).ways
        assert [way.force.costs["points"] for way in found] == best


@pytest.mark.parametrize(
    "head",
    [
        {"game": "emberwild", "faction": "Thornkin", "limit": 2000, "units": []},
        {"game": "mmc", "limit": 300, "units": [{"weapon": "RPK", "armour": "Western"}]},
        {"game": "shanghai-2095", "limit": 100, "units": []},
        {"game": "phoenix-command", "limit": 11, "units": [{"units": ["leader", "combatant"]}]},
        {"game": "fireteam", "limit": 9, "units": ["hq"]},
    ],
    ids=lambda head: head["game"],
)
def test_each_way_is_legal_when_pasted_in(muster, head):
    catalogs = EXAMPLES / "catalogs"
    found = json.loads(
        muster("fill", save(json.dumps(head)), "--json", "--catalogs", catalogs).stdout
    )
    assert len({json.dumps(way["add"]) for way in found}) == 5
    assert next(iter(found[0]["costs"].values())) == head["limit"]
    for way in found:
        report = builder.check(
            save(json.dumps({**head, "units": head["units"] + way["add"]})), catalogs=catalogs
        )
        assert (report["legal"], report["costs"]) == (True, way["costs"])


def test_a_limit_that_grows_with_the_force_is_respected():
    catalog = "types: {Grunt: 10, Mage: 30}\nlimits: {mages: {of: mage, max: 20%, share-of: spent}}"
    found = ways("limit: 300", catalog).ways
    assert found[0].force.costs == {"points": 300}
    assert all(sum(e.get("count", 1) for e in way.add if e["type"] == "Mage") <= 2 for way in found)


@pytest.mark.parametrize(
    ("rest", "said"),
    [
        ("units: [Tank]", "no limit"),
        ("limit: 3\nunits: [Tank]", "already over"),
        ("limit: 5\nunits: [Tank]", "No legal way"),
    ],
)
def test_when_there_is_nothing_to_offer(rest, said):
    filling = ways("game: tiny-wars\n" + rest)
    assert (list(filling.ways), said in filling.remark) == ([], True)


def test_a_collection_restricts_the_ways(muster):
    save("units: [2x Tank, Scout]", "owned.yaml")
    result = muster(
        "fill",
        save("game: tiny-wars\nlimit: 30\nunits: [Tank]"),
        "--collection",
        "owned.yaml",
        "--json",
    )
    assert [way["costs"]["credits"] for way in json.loads(result.stdout)] == [10, 8, 6]


def test_check_warns_only_of_models_that_no_miniature_can_stand_for(muster):
    save("- {weapon: RPK}\n- {armour: Western}", "owned.yaml")
    fits = MODERN + "units: [{weapon: RPK, armour: Western}, {weapon: RPK}]"
    assert "warning" not in muster("check", save(fits), "--collection", "owned.yaml").output
    short = muster("check", save(fits.replace("RPK}]", "RPD}]")), "--collection", "owned.yaml")
    assert (short.exit_code, "has 0 of the 1" in short.output) == (0, True)
