"""The cards of a dense force, one for each of its datasheets."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from builder.datasheets.army import Army
from builder.datasheets.datasheet import Datasheet
from builder.model import input_bounds
from builder.model.layout_options import Layout
from builder.model.unit import Gear
from builder.render.cards.card import (
    Caption,
    Card,
    Details,
    card_of,
    named,
    too_many_cards,
    with_destroyed,
)


def datasheet_cards(army: Army, layout: Layout, only: Collection[str] = ()) -> list[Card]:
    sheets = army.sheets
    if only:
        # One that was numbered to tell it from another answers to its number too.
        units = [replace(s.unit, groups=(*s.unit.groups, s.name)) for s in sheets]
        wanted = {unit.link for unit in named(army.force, units, only)}
        sheets = [sheet for sheet in sheets if sheet.unit.link in wanted]
    if layout.card_each:
        sheets = [each for sheet in sheets for each in _one_by_one(sheet)]
    if len(sheets) > input_bounds.CARDS:
        raise too_many_cards(army.force)
    return [datasheet_card(army, sheet, layout) for sheet in sheets]


def _one_by_one(sheet: Datasheet) -> Iterator[Datasheet]:
    for number, unit in enumerate(sheet.copies, 1):
        yield replace(sheet, unit=unit, name=sheet.name_of_copy(number), copies=(unit,))


def datasheet_card(army: Army, sheet: Datasheet, layout: Layout) -> Card:
    own = (each for each in sheet.abilities if not (each.is_brief or army.is_generic(each)))
    unit = replace(sheet.unit, type_name=sheet.role)
    is_on_the_table = sheet.lines or sheet.tracks or sheet.weapons
    return replace(
        card_of(army.force, unit, layout, sheet.count),
        name=sheet.name,
        lines=tuple(Caption(*line) for line in army.lines_of(sheet)),
        profiles=(),
        rules=(),
        details=Details(sheet.ties, sheet.weapons, tuple(own)),
        tracks=with_destroyed(sheet.unit, sheet.tracks) if is_on_the_table else (),
        gear=tuple(each for each in _lists(army, sheet) if each.names),
    )


def _lists(army: Army, sheet: Datasheet) -> Iterator[Gear]:
    yield from army.remarks_of(sheet)
    if not army.names_its_lines:
        yield from (gear for gear in sheet.unit.gear if gear.slot == "profile")
    yield from sheet.gear if sheet.is_the_armys else ()
    yield Gear("", "Rules", army.brief_rules(sheet))
    yield Gear("", "On the sheet", army.generic_rules(sheet))
    yield from () if sheet.is_the_armys else sheet.gear
    yield Gear("", "Keywords", sheet.keywords)
