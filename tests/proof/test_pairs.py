"""Real rosters, each beside the data that it was made with."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
import xmlschema

from builder.app.opener import Opener
from builder.app.rosters import list_from_roster
from builder.documents.terms import NO_TERMS
from builder.exchange.roster_file import read_roster_file
from builder.exchange.roster_selections import saved_roster
from builder.model.words import one_line
from builder.rules.bsdata.engine.looks import info_of
from builder.rules.bsdata.rosters.reading import army_of_roster
from builder.rules.bsdata.telling.units import Units
from tests.proof.real_data import DATA, MARKS, ROSTERS, library_of, rows_of
from tests.support import save

pytestmark = MARKS
PAIRS = pytest.mark.parametrize("pair", rows_of("pairs.tsv"), ids=lambda row: row["roster"])

# What a roster saved and the engine does not give back. Each reason has a test below.
WARLORD_CUT_OUT = {"Patrol Detachment 0CP: name", "Detachment Command Cost: CP"}
NOT_RENAMED = {"Marine w/ heavy or special weapon: name"}
DIFFERENCES = {
    "40k9_bs203_psychomancer.rosz": WARLORD_CUT_OUT,
    "40k9_bs203_black-legion-test.rosz": NOT_RENAMED,
    "hh3_nr_daemons.rosz": {"Malefic Sub-Type", "Malefic"},
}


def saved_in(pair):
    return saved_roster(read_roster_file((ROSTERS / pair["roster"]).read_bytes(), "pair"), "pair")


def stripped(selection):
    """Only the choices are left."""
    return replace(
        selection,
        name="",
        title="",
        costs={},
        profiles=(),
        rules=(),
        role="",
        categories=(),
        selections=tuple(map(stripped, selection.selections)),
        forces=tuple(map(stripped, selection.forces)),
    )


def in_step(one, other):
    yield one, other
    for pair in zip(one.selections + one.forces, other.selections + other.forces, strict=True):
        yield from in_step(*pair)


def stem(name):
    """BattleScribe adds what modified a profile to its name, and pads decimals."""
    return re.sub(r"(?<=\.\d)0\b", "", name.partition(" (")[0])


def said_by(selection):
    stats = (
        (stem(profile.name), stat.name, one_line(stat.text))
        for profile in selection.profiles
        for stat in profile.stats
    )
    return {*stats, *((stem(rule.name), "", one_line(rule.text)) for rule in selection.rules)}


def compared(pair):
    """Each saved value: what it is, whether it came back, and whether a modifier had a hand."""
    saved, systems = saved_in(pair), library_of(pair["catalogs"]).community.systems
    system = next(each for each in systems if each.id == saved.system_id)
    bare = stripped(saved.army)
    army, picks = army_of_roster(bare, system, {}, "pair")
    originals, units = dict(in_step(bare, saved.army)), Units(army, also_shown=saved.total)
    for pick, selection in picks.items():
        then, now = originals[selection], units.selections[pick]
        is_renamed = {then.name, now.name} != {pick.entry.name}
        yield "name", f"{then.name}: name", then.name == now.name, is_renamed
        for id_, name in units.currencies.items():
            costs = {then.costs.get(name, 0), now.costs.get(name, 0)}
            printed = pick.entry.costs.get(id_, 0) * pick.number
            if name in saved.total and any((*costs, printed)):
                yield "cost", f"{then.name}: {name}", len(costs) == 1, costs != {printed}
        changed = {
            (stem(info.name), stat.name)
            for info in info_of(pick)
            for stat in info.characteristics
            if stat.text != stat.printed
        }
        given = said_by(now)
        for value in said_by(then):
            yield "stat" if value[1] else "rule", value, value in given, value[:2] in changed
        names = {value[0] for value in said_by(then)}
        for name in {value[0] for value in given} - names:
            yield "extra", name, False, False


@PAIRS
def test_a_stripped_roster_comes_back(pair, record_property):
    results = list(compared(pair))
    wrong = {(kind, what) for kind, what, is_right, _ in results if not is_right}
    counts = Counter((kind, is_right, modified) for kind, _, is_right, modified in results)
    record_property("counts", [[*key, count] for key, count in counts.items()])
    assert counts["name", True, False]
    if pair["match"] == "near":  # its data is of another day, and has other words
        wrong = {(kind, what) for kind, what in wrong if kind in ("name", "cost")}
    differences = {what if isinstance(what, str) else what[0] for _, what in wrong}
    assert differences == DIFFERENCES.get(pair["roster"], set())


def test_the_daemons_were_saved_from_data_with_another_name_for_one_rule():
    """No modifier renames it, and no name in the data is the one that was saved."""
    (system,) = library_of("then/horus-heresy-3rd-edition-c920791.zip").community.systems
    files = [each.file for each in (system, *system.catalogues)]
    rule = system.file.by_id["56af-aee5-210b-7093"]
    assert (rule.get("name"), [child.tag[-11:] for child in rule]) == ("Malefic", ["description"])
    assert not any(b'"Malefic Sub-Type"' in file.read(None) for file in files)


def test_the_psychomancer_was_cut_out_of_a_larger_roster():
    """Its detachment is free only with a Warlord, who went with the rest."""
    saved = saved_in({"roster": "40k9_bs203_psychomancer.rosz"})
    (force,) = saved.army.forces
    assert (saved.total["pts"], force.total["pts"]) == (480, 65)
    assert not any("Warlord" in (part.name, *part.categories) for part in force.walk())


def test_the_marines_meet_the_conditions_that_rename_them():
    """The data renames one whose weapon came through either of two links, as each one's did.
    BattleScribe never counts a link to a group."""
    (force,) = saved_in({"roster": "40k9_bs203_black-legion-test.rosz"}).army.forces
    marines = [part for part in force.walk() if part.name == "Marine w/ heavy or special weapon"]
    links = {"5861-4fa9-dda8-a299", "03a3-2c6a-81f8-0b1b"}
    through = [any(links & set(gun.ref.split("::")) for gun in m.selections) for m in marines]
    assert through == [True, True]


@cache
def roster_schema():
    text = (DATA / "schema" / "Catalogue.xsd").read_text("utf-8-sig")
    return xmlschema.XMLSchema(text.replace("catalogueSchema", "rosterSchema"))


def essentials(force):
    costs = {name: cost for name, cost in force.costs.items() if cost}
    units = [(unit.name, unit.costs, unit.models) for unit in force.units]
    errors = {finding.message for finding in force.findings if finding.is_error}
    return costs, force.limits, force.checked, errors, units


@PAIRS
def test_it_becomes_a_list_and_a_valid_roster_again(pair):
    path, library = ROSTERS / pair["roster"], library_of(pair["catalogs"])
    opener = Opener(library)
    text, warnings = list_from_roster(path.read_bytes(), str(path), NO_TERMS, library)
    as_list = opener.open(save(text))
    exported = as_list.workbook.roster()
    roster_schema().validate(exported.decode())
    again = opener.open(save(exported, Path("again.ros"))).force
    assert warnings == []
    assert essentials(opener.open(path).force) == essentials(as_list.force) == essentials(again)
    assert again.checked == "all"
    assert "data-changed" not in [finding.code for finding in again.findings]
