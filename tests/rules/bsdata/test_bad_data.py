"""Data from strangers gets a finding or a refusal, and never a traceback or a long wait."""

import copy
import json
import random
import socket
from pathlib import Path

import pytest

import builder
from builder.exchange.zips import zipped
from builder.model import input_bounds
from tests.rules.bsdata.invented import (
    DOCKERS,
    HEADING,
    RAID,
    SYSTEM,
    all_of,
    as_json,
    as_xml,
    catalogue,
    checked,
    entry,
    files_of,
    for_each,
    game,
    group,
    has,
    install,
    least,
    link,
    model,
    modifier,
    most,
    opened,
    profile,
    shared,
    system,
    unit,
)
from tests.rules.bsdata.test_commands import packed
from tests.support import TRIES, codes, save


def told(units="[Hand]"):
    found = builder.check(save(f"{HEADING}units: {units}"), catalogs="data")
    return " ".join(each["message"] for each in found["findings"])


def test_links_that_lead_only_to_one_another():
    game(model("Hand", link("b", id="a"), link("a", id="b")))
    army = checked("units: [Hand]")
    assert (army.checked, codes(army)) == ("partly", ["data-loop"])


@pytest.mark.parametrize(
    "loop", [entry("Doll", least(1), link("doll")), group("Doll", least(1), link("doll"))]
)
def test_something_that_must_hold_itself(loop):
    game(shared(loop), model("Hand", link("doll", id="first")))
    army = checked("units: [Hand]")
    assert (army.checked, "data-loop" in codes(army)) == ("partly", True)


def test_libraries_that_link_to_each_other():
    def library(name, other, *parts):
        linked = link(other, container="catalogueLinks", importRootEntries=True)
        return catalogue(name, linked, *parts, library=name != "Dockers")

    install(system(), library("Dockers", "a"), library("A", "b"), library("B", "a", model("Hand")))
    assert told() == ""


def test_costs_that_rest_on_each_other():
    def priced_by(name, other):
        per_point = for_each(other, "force", field="pts")
        return model(name, modifier("increment", "pts", 1, per_point), cost=10)

    game(priced_by("Hand", "gull"), priced_by("Gull", "hand"))
    army = checked("units: [Hand, 2x Gull]")
    assert (army.legal, army.costs, codes(army)) == (False, {"pts": 30}, ["cost-loop"])


@pytest.mark.parametrize(
    "kind", ["increment", "multiply", "power", "cumulative-multiply", "append"]
)
def test_huge_repeats_stay_within_the_bound_on_numbers(kind):
    often = for_each("hand", "force", value=1e-300, repeats=1e300)
    line = profile("Hand", modifier(kind, "M", 9, often), M="2", A="1", D="1")
    game(model("Hand", modifier(kind, "pts", 9, often), line, cost=2))
    army = checked("units: [Hand]")
    assert army.costs["pts"] <= input_bounds.NUMBER
    assert len(army.units[0].stats[0].text) <= len(str(input_bounds.NUMBER))


@pytest.mark.parametrize("holder", [entry, group])
def test_links_that_double_at_every_level(holder, monkeypatch):
    monkeypatch.setattr(input_bounds, "OPTIONS", 2_000)
    levels = [
        shared(
            holder(
                f"L{n}",
                least(1),
                *(link(f"l{n + 1}", id=f"{side}{n}", shared=False) for side in "ab"),
            )
        )
        for n in range(30)
    ]
    for _, level in levels:
        level["constraints"][0]["shared"] = False
    game(*levels, model("Hand", link("l0")))
    assert "limit of 2,000 options" in told()


def test_conditions_as_deep_as_the_bound_allows_and_no_deeper():
    def nested(depth):
        test = has("hand")
        for _ in range(depth):
            test = all_of("and", test)
        game(model("Hand", modifier("set", "pts", 5, test)))

    nested(input_bounds.DATA_DEPTH // 2 - 5)
    assert checked("units: [Hand]").costs == {"pts": 5}
    nested(input_bounds.DATA_DEPTH // 2)
    assert "levels of nesting" in told()


def test_deep_nesting_is_refused_before_the_rest_of_the_file_is_read():
    install(system())
    deep = b"<a>" * 400_000 + b"</oops>"
    save(as_xml(catalogue("Dockers", model("Hand"))).replace(b"</catalogue>", deep), "data/D.cat")
    assert "200 levels of nesting" in told()


def test_a_file_of_several_pieces_is_read_whole(monkeypatch):
    monkeypatch.setattr("builder.rules.bsdata.data.files._PIECE", 7)
    game(model("Жук", id="beetle", cost=3))
    assert checked("units: [Жук]").costs == {"pts": 3}


@pytest.mark.parametrize(
    "doctype",
    ['<!DOCTYPE c [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]>', '<!DOCTYPE c SYSTEM "secret.dtd">'],
)
def test_entities(doctype):
    install(system())
    save(as_xml(catalogue("Dockers")).replace(b"?>", b"?>" + doctype.encode()), "data/Dockers.cat")
    assert "declares a DTD" in told()


@pytest.mark.parametrize("name", ["bomb.zip", "bomb.gstz"])
def test_a_zip_bomb(name):
    save(zipped({"a.gst": b" " * (input_bounds.DATA_FILE_BYTES + 1)}), f"data/{name}")
    assert "limit of 25 MB" in told()


def test_many_small_bombs_in_one(monkeypatch):
    monkeypatch.setattr(input_bounds, "DATA_BYTES", input_bounds.MB)
    inner = zipped({"a.cat": b" " * 300_000})
    save(packed({f"{number}.catz": inner for number in range(9)}), "data/many.zip")
    assert "limit of 1 MB, unpacked" in told()


def test_nothing_outside_the_folder_is_read_or_written(monkeypatch):
    monkeypatch.setattr(socket, "socket", None)
    install(system(), folder="elsewhere")
    save(packed(files_of(system()), "../../"), "data/climbs.zip")
    Path("data/link.gst").symlink_to(Path("elsewhere/Harbour Wars.gst").resolve())
    Path("data/folder").symlink_to(Path("elsewhere").resolve())
    assert "There is no game" in told()
    assert len(list(Path().rglob("*.gst"))) == 2


def test_the_first_format_is_refused_by_name():
    install(system(battleScribeVersion="1.15"))
    assert "Harbour Wars is in BattleScribe's format 1.15" in told()


def test_a_damaged_file_is_named_with_its_line():
    game(model("Hand"))
    path = Path("data/Dockers.cat")
    path.write_bytes(path.read_bytes().replace(b"</selectionEntries>", b"</oops>"))
    (finding,) = builder.check(save(f"{HEADING}units: []"), catalogs="data")["findings"]
    assert (finding["code"], Path(finding["file"]), finding["line"]) == ("unreadable", path, 5)


def test_the_datas_text_stays_text(muster):
    name = "<b>Hand</b> \u202e{{ 7 * 7 }}"
    install(system(), catalogue("Dockers", unit(name, id="u")), spell=as_json)
    opened("units: [{ref: u}]")
    muster("sheet", "list.yaml", "-o", "sheet.html", "--catalogs", "data")
    assert "&lt;b&gt;Hand&lt;/b&gt; {{ 7 * 7 }}" in Path("sheet.html").read_text("utf-8")


ODD = [
    None,
    True,
    -1,
    0,
    1e308,
    0.5,
    "",
    "any",
    "self",
    "parent",
    "gang",
    "docker",
    "pts",
    "\0",
    [],
    {},
    [1],
    {"id": 1},
]


def slots_in(data):
    keys = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    for key in keys:
        yield data, key
        yield from slots_in(data[key])


def run_everything(muster):
    for call in (
        "check list.yaml --json",
        "show list.yaml --explain",
        "games hw --json",
        "games hw --type Gang",
        "new hw new.yaml",
        "export list.yaml -o out.ros",
        "import out.ros",
    ):
        assert muster(*call.split(), "--catalogs", "data").exit_code in (0, 1, 2)
    assert muster("catalog", "check", "data").exit_code in (0, 1, 2)


@pytest.mark.parametrize("seed", range(TRIES))
def test_values_changed_at_random(muster, seed):
    install(SYSTEM, DOCKERS, spell=as_json)
    opened(RAID)
    dice, files = random.Random(seed), copy.deepcopy([SYSTEM, DOCKERS])
    slots = [slot for file in files for values in file.values() for slot in slots_in(values)]
    for holder, key in dice.sample(slots, 6):
        other, its_key = dice.choice(slots)
        holder[key] = copy.deepcopy(dice.choice([*ODD, *[other[its_key]] * 9]))
    for path, file in zip(sorted(Path("data").iterdir()), files, strict=True):
        path.write_text(json.dumps(file))
    run_everything(muster)


@pytest.mark.parametrize("seed", range(TRIES))
def test_bytes_changed_at_random(muster, seed):
    dice, files = random.Random(seed), files_of(SYSTEM, DOCKERS, spell=[as_xml, as_json][seed % 2])
    install(SYSTEM, DOCKERS)
    opened(RAID)
    for path in Path("data").iterdir():
        path.unlink()
    files = {"game.zip": packed(files)} if seed % 3 == 0 else files
    victim = dice.choice(list(files))
    for name, data in files.items():
        at = dice.randrange(len(data))
        damaged = (
            data[:at] + dice.randbytes(dice.randrange(3)) + data[at + dice.choice([0, 1, 999]) :]
        )
        save(damaged if name == victim else data, f"data/{name}")
    run_everything(muster)


def test_a_fractional_power_of_a_large_cost():
    game(model("Hand", modifier("power", "pts", 60.5), cost=1_000_000))
    assert checked("units: [Hand]").costs == {"pts": input_bounds.NUMBER}


def test_a_chain_of_costs_too_long_to_follow():
    def gun(number):
        next_one = for_each(f"g{number + 1}", "force", field="pts")
        return model(f"G{number}", modifier("increment", "pts", 1, next_one), cost=1)

    game(*map(gun, range(60)))
    assert "costs that each rest on the next" in told([f"G{number}" for number in range(60)])


def test_many_links_to_many_rules(monkeypatch):
    monkeypatch.setattr(input_bounds, "DATA_VALUES", 20_000)
    rules = (most(9, id=f"c{number}") for number in range(200))
    game(shared(entry("Big", *rules)), *(link("big", id=f"l{number}") for number in range(200)))
    assert "20,000 values, with its links followed" in told()


def test_a_refusal_leaves_nothing_behind_for_the_next_list(muster):
    nested = entry("Net")
    for depth in range(input_bounds.OPTION_DEPTH + 5):
        nested = group(f"G{depth}", nested)
    game(model("Hand", nested))
    save(f"{HEADING}units: [Hand]")
    found = json.loads(
        muster("check", "list.yaml", "list.yaml", "--json", "--catalogs", "data").stdout
    )
    assert found[0] == found[1] and "options inside one another" in str(found[0])


def test_a_link_to_the_wrong_kind_of_thing():
    game(model("Hand", link("crew", least(1))), entry("Gull", least(1), type="force"))
    assert codes(checked("units: [Hand]")) == ["not-understood"]
