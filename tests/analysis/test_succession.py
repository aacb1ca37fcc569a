"""Which unit is which after an edit by hand."""

import copy
import json
import random

import pytest

from builder.analysis.succession import register_for
from tests.support import MODERN, TRIES, force

WEAPONS = ["M4A1", "AK47", "RPK", "M14", "RPD", "M16A2", "M249", "SVD"]
M4, AK, RPK = ({"weapon": name} for name in WEAPONS[:3])
ANN, BO = {"name": "Ann", **M4}, {"name": "Bo", **M4}


def team(name, *units):
    return {"name": name, "units": list(units)}


def section(units):
    return force(f"{MODERN}defaults: {{armour: Western}}\nunits: {json.dumps(units)}")


def fates(before, *edits):
    """Each old unit's new place, None if it has left, or the places that it may now have."""
    page = first = register_for(section(before))
    for units in edits:
        page = register_for(section(units), page)
    places = {unit.key: place for place, unit in enumerate(page.present)}
    may_be = {unit.key: [places[k] for k in unit.may_be if k in places] for unit in page.units}
    return [places.get(unit.key, may_be[unit.key] or None) for unit in first.units]


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ([M4, AK, RPK], [AK, RPK], [None, 0, 1]),
        ([M4, AK, RPK], [RPK, M4, AK], [1, 2, 0]),
        ([M4, AK], [RPK, M4, AK], [1, 2]),
        ([M4, AK], [M4, RPK], [0, 1]),
        ([AK, M4], [M4, M4], [0, 1]),
        ([M4, M4], [M4, M4, M4], [0, 1]),
        ([M4, M4, M4], [M4, M4], [[0, 1]] * 3),
        ([M4, AK, RPK], [AK, RPK, {"weapon": "SVD"}], [[2], 0, 1]),
        ([M4, AK, AK], [RPK, AK], [[0, 1]] * 3),
        ([M4, AK], [{**M4, "id": "a"}, AK], [0, 1]),
        ([{**M4, "id": "a"}, M4], [M4], [[0], [0]]),
        ([{**M4, "id": "a"}, {**M4, "id": "b"}], [{**AK, "id": "b"}], [None, 0]),
        ([ANN, BO], [{**ANN, "name": "Anna"}, BO], [0, 1]),
        ([ANN, BO], [BO, {**ANN, "name": "Cy"}], [[1], 0]),
        ([ANN, BO], [BO, {"name": "Cy", **AK}], [None, 0]),
        ([team("A", M4, M4, AK)], [team("B", M4, M4, AK)], [0, 1, 2, 3]),
        ([team("A", M4, AK)], [team("B", AK)], [0, None, 1]),
        ([team("1", AK, M4), team("2", AK, RPK)], [team("1", AK, RPK)], [None] * 3 + [0, 1, 2]),
        ([ANN, {**BO, **AK}], [{**ANN, **AK}, BO], [0, 1]),
        ([ANN, {**BO, **AK}], [{**ANN, **AK}], [[0], [0]]),
        ([team("A", M4), team("B", M4)], [team("B", M4)], [None, None, 0, 1]),
        ([team("A", M4, AK), team("A", M4)], [team("A", M4)], [None, None, None, 0, 1]),
        (
            [team("A", ANN, AK), team("B", RPK)],
            [team("A", AK), team("B", RPK, ANN)],
            [0, 4, 1, 2, 3],
        ),
    ],
)
def test_an_edit(before, after, expected):
    assert fates(before, after) == expected


def test_one_that_is_put_back_has_its_code_again():
    assert fates([ANN, BO], [BO], [BO, ANN]) == [1, 0]


def test_a_newcomer_does_not_take_the_place_of_a_namesake_who_left():
    assert fates([M4, AK], [AK], [AK, M4]) == [None, 0]


def test_a_doubt_follows_its_units_through_later_edits():
    assert fates([M4, M4], [M4], [AK, {**M4, "name": "Ann"}, M4]) == [[2], [2]]


def entries(units):
    for entry in units:
        yield entry, units
        yield from entries(entry.get("units", []))


def without_tags(units):
    return [
        {k: without_tags(v) if k == "units" else v for k, v in entry.items() if k != "tag"}
        for entry in units
    ]


@pytest.mark.parametrize("seed", range(TRIES * 2))
def test_one_edit_never_leads_a_code_to_a_unit_that_differs(seed):
    """Tags, which Muster never sees, say who is who. Twins that are alike may change places."""
    dice, tags = random.Random(seed), iter(range(1000))

    def soldier():
        named = {"name": f"Pat {next(tags)}"} if dice.random() < 0.3 else {}
        return {"tag": next(tags), "weapon": dice.choice(WEAPONS[:3]), **named}

    def group():
        members = (soldier() for _ in range(dice.randint(1, 3)))
        return {"tag": next(tags), **team(dice.choice("AB"), *members)}

    before = [dice.choice([soldier, group])() for _ in range(dice.randint(2, 5))]
    after = copy.deepcopy(before)
    entry, home = dice.choice(list(entries(after)))
    match dice.choice(["remove", "add", "shuffle", "rename", "id", "arm"]):
        case "remove":
            home[:] = [each for each in home if each is not entry]
        case "add":
            home.insert(dice.randint(0, len(home)), soldier())
        case "shuffle":
            dice.shuffle(home)
        case "rename":
            entry["name"] = "Renamed"
        case "id":
            entry["id"] = "mine"
        case "arm" if "weapon" in entry:
            entry["weapon"] = dice.choice(WEAPONS[:3])
    now = [each for each, _ in entries(after)]
    places = {each["tag"]: place for place, each in enumerate(now)}
    found = fates(without_tags(before), without_tags(after))
    for (old, _), fate in zip(entries(before), found, strict=True):
        truth = places.get(old["tag"])
        if fate is None or isinstance(fate, list):
            assert truth is None or truth in (fate or ())
        else:
            assert truth is not None
            assert {now[fate].get("weapon"), now[truth].get("weapon")} == {now[truth].get("weapon")}
            assert now[fate].get("name") == now[truth].get("name")
