"""The native engine, as an editor meets it: through Workbook, Form and Edit alone."""

import random

import pytest

from builder.model.edits import WHOLE_LIST, Action, Edit
from builder.model.form import Group, Option
from tests.support import EXAMPLES, GAMES, TRIES, codes, opened, stats

BAND = """
    stats: [guns]
    types:
      band: {group: true}
      grunt: {stats: {guns: 0}, slots: kit}
    slots:
      kit: {choices: {gun: {add: {guns: 1}}}}
    limits:
      one-gun: {of: grunt, in: band, max: 0, when: total(guns) > 1}
"""
WARHOST = """
    game: emberwild
    faction: Hearthguard
    limit: 500
    units: [Marshal, {type: Spear Company, upgrades: Shields}, 2x Crossbow Company]
"""
SQUADS = """
    game: modern-miniature-combat
    units:
      - {name: Ann, weapon: RPK}
      - name: Team
        units: [{name: Bo, weapon: RPK}, {name: Cy, weapon: RPK}]
      - {name: Di, weapon: RPK}
"""
LISTS = {game: (EXAMPLES / "lists" / f"{game}.yaml").read_text("utf-8") for game in GAMES}
LISTS["emberwild"] = WARHOST


def options_of(items):
    for item in items:
        if isinstance(item, Group):
            yield from options_of(item.items)
        elif isinstance(item, Option):
            yield item


def identities(workbook):
    return {unit.name: unit.identity for unit in workbook.force.walk()}


def after_random_edits(workbook, seed, edits):
    """Each workbook on the way."""
    dice = random.Random(seed)
    for _ in range(edits):
        unit = dice.choice([*workbook.force.walk()] or [None])
        form = workbook.form(unit.identity if unit else WHOLE_LIST)
        choices = [*options_of(form.items), *options_of(form.items), *form.actions, *form.additions]
        workbook = workbook.apply(dice.choice(choices).edit)
        yield workbook


def errors(force):
    return {finding.message for finding in force.findings if finding.is_error}


def test_a_preview_obeys_a_limit_that_depends_on_other_units():
    workbook = opened(
        "units: [{type: band, units: [{type: grunt, kit: gun}, grunt]}]", BAND
    ).workbook
    unarmed = workbook.force.units[0].units[1].identity
    (gun,) = options_of(workbook.form(unarmed).items)
    assert codes(workbook.force) == []
    assert "at most 0 Grunt" in workbook.previews(unarmed)[gun.id].problem
    assert codes(workbook.apply(gun.edit).force) == ["too-many"]


def test_a_second_copy_of_a_choice_has_its_preview():
    catalog = BAND.replace("kit: {choices", "kit: {max: 2, repeats: true, choices")
    workbook = opened("units: [{type: band, units: [{type: grunt, kit: gun}]}]", catalog).workbook
    grunt = workbook.force.units[0].units[0].identity
    _, another = options_of(workbook.form(grunt).items)
    preview = workbook.previews(grunt)[another.id]
    assert preview.changes == ("+1 Guns",)
    assert "at most 0 Grunt" in preview.problem


@pytest.mark.parametrize("game", ["modern-miniature-combat", "shanghai-2095", "emberwild"])
def test_an_option_warns_exactly_when_it_would_make_a_legal_list_illegal(game):
    workbook, tried = opened(LISTS[game]).workbook, 0
    assert not errors(workbook.force)
    for unit in list(workbook.force.walk())[:4]:
        previews = workbook.previews(unit.identity)
        for option in (
            o for o in options_of(workbook.form(unit.identity).items) if o.id in previews
        ):
            assert bool(previews[option.id].problem) == bool(
                errors(workbook.apply(option.edit).force)
            )
            tried += 1
    assert tried


@pytest.mark.parametrize("game", LISTS)
def test_remembered_loadouts_change_no_answer(game, monkeypatch):
    walked = list(after_random_edits(opened(LISTS[game]).workbook, game, TRIES))
    remembered = [workbook.trial([]) for workbook in walked]
    monkeypatch.setattr("builder.rules.native.engine.enlist.recall_loadout", lambda *_: False)
    assert [workbook.trial([]) for workbook in walked] == remembered


SCOUTS = """
    factions: [red, blue]
    stats: [sight]
    types:
      scout:
        stats: {sight: 12}
        slots: kit
        modifiers: {when: ruling('night'), set: {sight: 4}}
    slots: {kit: {choices: {Cloak: {factions: red}}}}
    rulings: {night: {text: It is dark., otherwise: It is light., switch: false}}
"""


def test_a_remembered_loadout_is_worked_out_again_under_another_ruling():
    by_day = opened("faction: red\nunits: [scout]", SCOUTS).workbook
    by_night = by_day.apply(Edit(Action.SET_RULING, key="night", value="true"))
    assert [stats(each.force.units[0])["sight"] for each in (by_day, by_night)] == [12, 4]


def test_a_remembered_loadout_is_checked_again_for_another_faction():
    red = opened("faction: red\nunits: [{type: scout, kit: cloak}]", SCOUTS).workbook
    blue = red.apply(Edit(Action.SET_HEADING, key="faction", value="blue"))
    assert (codes(red.force), codes(blue.force)) == ([], ["wrong-faction"])


@pytest.mark.parametrize(
    ("action", "name", "key", "value"),
    [
        (Action.REMOVE, "Ann", "", ""),
        (Action.COPY, "Ann", "", ""),
        (Action.SHIFT, "Team", "up", ""),
        (Action.MOVE, "Ann", "", "Team"),
        (Action.MOVE, "Bo", "", ""),
        (Action.ADD, "Team", "soldier", ""),
    ],
)
def test_an_edit_finds_its_unit_after_the_others_have_moved(action, name, key, value):
    before = opened(SQUADS).workbook
    known = identities(before)
    moved = before.apply(Edit(action, known[name], key, known.get(value, "")))
    for other in ("Bo", "Cy", "Di"):
        noted = moved.apply(Edit(Action.SET_FIELD, known[other], "notes", "This one"))
        assert [unit.name for unit in noted.force.walk() if unit.notes] == [other]


def test_an_edit_to_a_removed_unit_changes_no_other():
    before = opened(SQUADS).workbook
    removal = Edit(Action.REMOVE, identities(before)["Ann"])
    with pytest.raises(LookupError):
        before.apply(removal).apply(removal)


@pytest.mark.parametrize("game", LISTS)
def test_no_two_units_ever_share_an_identity(game):
    for workbook in after_random_edits(opened(LISTS[game]).workbook, game, TRIES):
        found = [unit.identity for unit in workbook.force.walk()]
        assert len(set(found)) == len(found)


def test_an_added_unit_never_starts_with_the_gear_of_another_faction():
    catalog = """
        factions: [red, blue]
        types: {grunt: {slots: gun}}
        slots: {gun: {min: 1, choices: {Laser: {factions: blue}, Musket: {factions: red}}}}
    """
    added = opened("faction: red", catalog).workbook.apply(Edit(Action.ADD, key="grunt"))
    assert "Musket" in added.text
    assert codes(added.force) == []
