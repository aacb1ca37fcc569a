import json
import re

import jsonschema
import pytest
from ruamel.yaml import YAML

from builder.app.library import Library
from builder.documents.yaml_events import events_of
from tests.support import EXAMPLES, GAMES, ROOT, force, save

CATALOGS = [
    *sorted((ROOT / "catalogs").glob("*.yaml")),
    *sorted((EXAMPLES / "catalogs").glob("*.yaml")),
]
HEAD = "id: toy\nname: Toy\n"


@pytest.mark.parametrize("path", CATALOGS, ids=lambda path: path.stem)
def test_our_catalogs_have_no_findings_and_fit_the_schema(muster, path):
    result = muster("catalog", "check", path)
    assert (result.exit_code, len(result.output.splitlines())) == (0, 1)
    jsonschema.validate(
        YAML(typ="safe", pure=True).load(path), json.loads(muster("catalog", "schema").stdout)
    )


@pytest.mark.parametrize("game", GAMES)
def test_a_list_schema_takes_the_example_and_refuses_a_wrong_key(muster, game):
    schema = jsonschema.Draft202012Validator(json.loads(muster("catalog", "schema", game).stdout))
    data = YAML(typ="safe", pure=True).load(EXAMPLES / "lists" / f"{game}.yaml")
    schema.validate(data)
    assert not schema.is_valid({**data, "units": [{"type": "Dragon"}]})


def test_every_mistake_comes_at_once_with_its_line(muster):
    save(
        """
        id: toy
        name: Toy
        stats: {a: {start: = b}, b: {start: = a}}
        rules: {lonely: Never used.}
        types:
          Orc: {stats: [a, b], slots: wepon}
          Elf: {cots: 3}
          Imp: {slots: hat}
        slots: {hat: {min: 2, max: 2, choices: [Cap]}}
    """,
        "toy.yaml",
    )
    result = muster("catalog", "check", "toy.yaml")
    found = re.findall(r"toy.yaml:(\d+):\d+: (\w+)", result.output)
    assert result.exit_code == 1
    assert set(found) == {
        ("3", "error"),
        ("4", "warning"),
        ("6", "error"),
        ("7", "error"),
        ("8", "error"),
    }


@pytest.mark.parametrize(
    "line",
    [
        "types: {Orc: {cost: \"= __import__('os').getpid()\"}}",
        "types: {Orc: {cost: = ().__class__}}",
        "types: {Orc: {cost: = 9 ** 9 ** 9}}",
        'types: {Orc: {cost: "= [x for x in y]"}}',
        "types: {Orc: 1, orc: 2}",
        "types: {Orc: {cost: = 1" + "0" * 400 + "}}",
        "extends: ../tiny-wars.yaml",
        "types: {Orc: 1}\nlook: {colour: 'red; background: url(x)'}",
        "stats: {a: {kind: dice}}\ntypes: {Orc: {stats: {a: 999D999}}}",
    ],
)
def test_a_catalog_is_untrusted(muster, line):
    result = muster("catalog", "check", save(HEAD + line, "toy.yaml"))
    assert result.exit_code in (1, 2)
    assert re.search(r"toy.yaml:[34]:\d+: error", result.output)


@pytest.mark.parametrize("formula", ["\"= 'a' * 999999999\"", "= 999999999 * 999999999", "= 1 / 0"])
def test_a_formula_that_fails_is_a_finding(formula):
    assert [
        f.code for f in force("units: [Orc]", f"types: {{Orc: {{cost: {formula}}}}}").findings
    ] == ["formula"]


def test_a_broken_house_catalog_does_not_give_way_to_the_bundled_one(muster):
    save("id: tiny-wars\nextends: tiny-wars\ntypes: {tank: [", "games/club.yaml")
    assert muster("check", save("game: tiny-wars"), "--catalogs", "games").exit_code == 2


@pytest.mark.parametrize(
    ("above", "times_parsed"), [("", 1), ("# A remark\n" * 999, 3)], ids=["top", "below"]
)
def test_a_long_broken_catalog_is_parsed_again_only_to_find_its_id(
    muster, monkeypatch, above, times_parsed
):
    lengths = []
    monkeypatch.setattr(
        "builder.documents.yaml_tree.events_of",
        lambda text, file: lengths.append(len(text)) or events_of(text, file),
    )
    types = "".join(f"  Type {number}: 1\n" for number in range(999))
    save(f"{above}id: tiny-wars\ntypes:\n{types}  Last: ]", "games/club.yaml")
    result = muster("check", save("game: tiny-wars"), "--catalogs", "games")
    assert (result.exit_code, "club.yaml" in result.output) == (2, True)
    assert sum(length > len(types) for length in lengths) == times_parsed


def test_a_house_file_that_breaks_before_its_id_is_passed_over_with_a_warning():
    save("types: {tank: [\nid: tiny-wars", "games/club.yaml")
    (finding,) = force("game: tiny-wars\nunits: [4x Scout]").findings
    assert (finding.code, finding.is_error) == ("broken-catalog", False)
    assert finding.place.file.endswith("club.yaml")


def test_that_warning_does_not_depend_on_the_lists_opened_before():
    save("[oops", "games/zz.yaml")
    (finding,) = force("units: [Orc]", "types: {Orc: {cost: 1}}").findings
    assert finding.code == "broken-catalog"


def test_extending_keeps_what_the_base_wrote_in_a_short_form():
    ranks = "extends: mmc\nslots: {rank: {choices: {Captain: 3}}}"
    assert force(
        "units: [{weapon: RPK, rank: Sergeant}, {weapon: RPK, rank: Captain}]", ranks
    ).legal
    prices = "extends: tiny-wars\ncurrencies: {crew: }\ntypes: {tank: {cost: {crew: 3}}}"
    assert force("units: [Tank]", prices).costs == {"credits": 4, "crew": 3}


def test_one_bad_value_is_one_error(muster):
    save(HEAD + "types: {Orc: {slots: hat}}\nslots: {hat: {max: lots, choices: [Cap]}}", "toy.yaml")
    assert muster("catalog", "check", "toy.yaml").output.endswith("toy.yaml: 1 error.\n")


def test_a_house_catalog_never_passes_for_the_bundled_one():
    save("id: tiny-wars\nname: Tiny Wars\nextends: tiny-wars\ntypes: {tank: 1}", "games/mine.yaml")
    found = force("game: tiny-wars\nunits: [Tank]")
    assert (found.costs, found.game.origin) == ({"credits": 1}, "house")


@pytest.mark.parametrize("folder", ["from-variable", "user-catalogs"])
def test_where_catalogs_are_found(monkeypatch, folder):
    monkeypatch.setenv("MUSTER_CATALOGS", "from-variable")
    save(HEAD + "types: {Orc: 1}", f"{folder}/any-name.yml")
    assert Library().named("TOY").name == "Toy"


def test_no_game_is_named_in_the_code():
    names = "tiny.?wars|shanghai|phoenix|fireteam|modern.miniature|m4a1"
    assert [
        p for p in (ROOT / "builder").rglob("*.py") if re.search(names, p.read_text("utf-8"), re.I)
    ] == []


@pytest.mark.parametrize("number", ["1000000001", "-1000000001", "9" * 30])
def test_a_stat_that_is_too_large_names_the_bound(muster, number):
    path = save(f"{HEAD}stats: [a]\ntypes: {{Orc: {{stats: {{a: {number}}}}}}}", "toy.yaml")
    assert "up to 1,000,000,000" in muster("catalog", "check", path).output
