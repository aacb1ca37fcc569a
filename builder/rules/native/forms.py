"""The Form of a list, and of each of its units, as its catalog has them."""

from collections.abc import Iterator
from dataclasses import replace

from builder.documents.army_list import ArmyList, Entry
from builder.documents.terms import Terms
from builder.model.edits import WHOLE_LIST, Action, Edit, Identity
from builder.model.force import Force
from builder.model.form import Field, Form, Group, Item, Option
from builder.model.unit import Unit
from builder.model.values import Number, spell
from builder.rules import form_parts
from builder.rules.fields import FIRST_CURRENCY, Price
from builder.rules.native.catalog.catalog import Catalog
from builder.rules.native.catalog.definitions import ChoiceDef, SlotDef, StatDef, TypeDef
from builder.rules.native.engine.fielding import can_leave_out
from builder.rules.native.settings_forms import defaults_section, list_items, stat_field

_EMPTY_GROUP = "This group is empty. While it is selected, what you add goes into it."


def list_form(catalog: Catalog, army: ArmyList, terms: Terms, force: Force) -> Form:
    items = tuple(list_items(catalog, army, terms, force))
    form = Form(items=items, additions=_additions(catalog, force, WHOLE_LIST))
    chosen = "".join(f" · {unit.kit}" for unit in force.settings)
    return (
        replace(form, summary=f"Name, limit and army-wide choices{chosen}")
        if catalog.army
        else form
    )


def unit_form(catalog: Catalog, force: Force, unit: Unit, entry: Entry) -> Form:
    type_ = catalog.types.get(unit.type)
    heading = form_parts.name_and_count(force, unit, entry.typed_count)
    if unit.groups or any(each.group or each.holds for each in catalog.types.values()):
        homes = {id_ for id_, each in catalog.types.items() if type_ and type_.can_be_in(each)}
        holders = (each for each in force.walk_outline() if each.type in homes)
        heading += (form_parts.group_menu(force, unit, holders),)
    items = list(_loadout(catalog, force, unit, entry, type_)) if type_ else []
    if unit.is_group and not unit.units:
        items.append(Group("section", (), note=_EMPTY_GROUP))
    items += form_parts.notes_and_photo(unit)
    if unit.is_group or unit.units:
        items += defaults_section(catalog, force, unit.identity, entry.defaults)
    fielding = form_parts.fielding(force, unit) if can_leave_out(catalog) else ()
    return Form(
        actions=(*fielding, *form_parts.unit_actions(unit)),
        heading=(Group("row", heading),),
        items=tuple(items),
        additions=_additions(catalog, force, unit.identity),
    )


def option_id(slot: SlotDef, choice: ChoiceDef, again: bool = False) -> str:
    return f"{'more' if again else 'pick'}-{slot.id}-{choice.id}"


def takes_another(unit: Unit, slot: SlotDef) -> bool:
    """Whether a choice that the unit has could be taken once more."""
    return slot.repeats and len(unit.written.slots.get(slot.id, ())) < slot.most


def offered(
    catalog: Catalog, force: Force, unit: Unit, slot: SlotDef
) -> Iterator[tuple[ChoiceDef, int]]:
    """Each choice that a unit has or could take in a slot, with how many times it has it."""
    held = unit.written.slots.get(slot.id, ())
    fixed = [catalog.choice_by_mark[mark][1] for mark in catalog.types[unit.type].gear]
    for choice in slot.choices.values():
        has_anyway = any(choice is gear for gear in fixed) and not slot.repeats
        if choice.name in held or (choice.is_open_to(force.faction_id) and not has_anyway):
            yield choice, held.count(choice.name)


def _additions(catalog: Catalog, force: Force, near: Identity) -> tuple[Option, ...]:
    return tuple(
        Option(f"add-{id_}", type_.name, Edit(Action.ADD, near, id_), note=_price(catalog, type_))
        for id_, type_ in catalog.types.items()
        if type_.is_open_to(force.faction_id)
    )


def _price(catalog: Catalog, type_: TypeDef) -> str:
    """Only where one number says it all. A price of 1 is no more than a head count."""

    def plain(price: Price) -> Number | None:
        amount = price.get(FIRST_CURRENCY, price.get(catalog.first_currency, 0))
        return amount if isinstance(amount, Number) else None

    whole, each = plain(type_.cost), plain(type_.cost_per_model)
    if whole and whole > 1 and not type_.cost_per_model:
        return spell(whole)
    return f"{spell(each)} a model" if each and whole == 0 else ""


def _loadout(
    catalog: Catalog, force: Force, unit: Unit, entry: Entry, type_: TypeDef
) -> Iterator[Item]:
    if entered := [catalog.stats[id_] for id_ in type_.stats if catalog.stats[id_].entered]:
        yield Group("row", tuple(_stat_field(force, unit, entry, stat) for stat in entered))
    for slot in (catalog.slots[id_] for id_ in type_.slots):
        if slot.free_text:
            text = " + ".join(unit.written.slots.get(slot.id, ()))
            edit = Edit(Action.WRITE_IN, unit.identity, slot.id)
            yield Field(f"text-{slot.id}", slot.name, edit, text)
        elif options := tuple(_options(catalog, force, unit, slot)):
            yield Group("tiles", options, slot.name, slot.how_many)


def _stat_field(force: Force, unit: Unit, entry: Entry, stat: StatDef) -> Field:
    """What a default or the rules give it is the placeholder."""
    edit = Edit(Action.ENTER_STAT, unit.identity, stat.id)
    field = stat_field(force, f"enter-{stat.id}", stat, edit, entry.stats)
    return replace(field, placeholder=next((s.text for s in unit.stats if s.id == stat.id), ""))


def _options(catalog: Catalog, force: Force, unit: Unit, slot: SlotDef) -> Iterator[Option]:
    for choice, taken in offered(catalog, force, unit, slot):
        edit = Edit(Action.TOGGLE, unit.identity, slot.id, choice.id)
        note = "Goes on top of another" if choice.stacks else ""
        yield Option(option_id(slot, choice), choice.name, edit, taken, note)
        if taken and takes_another(unit, slot):
            edit = Edit(Action.TAKE_ANOTHER, unit.identity, slot.id, choice.id)
            yield Option(option_id(slot, choice, again=True), f"Another {choice.name}", edit)
