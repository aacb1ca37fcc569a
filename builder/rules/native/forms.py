"""The Form of a list's settings, and of each of its units, as its catalog has them."""

from collections.abc import Iterator

from builder.model.edits import WHOLE_LIST, Action, Edit, Identity
from builder.model.force import Force, Unit
from builder.model.form import Field, Form, Group, Item, Option
from builder.model.values import Number, spell
from builder.rules import form_parts
from builder.rules.native.catalog.definitions import Catalog, ChoiceDef, SlotDef, StatDef, TypeDef
from builder.rules.native.catalog.fields import FIRST_CURRENCY, Price

_EMPTY_GROUP = "This group is empty. While it is selected, what you add goes into it."


def list_form(catalog: Catalog, force: Force) -> Form:
    factions = (faction.name for faction in catalog.factions.values())
    items: list[Item] = [form_parts.list_heading(force, factions), form_parts.limit_fields(force)]
    if catalog.switches:
        rulings = (_ruling(catalog, id_, force.switches[id_]) for id_ in catalog.switches)
        items.append(Group("section", tuple(rulings), "Rulings"))
    return Form(items=tuple(items), additions=_additions(catalog, force, WHOLE_LIST))


def unit_form(catalog: Catalog, force: Force, unit: Unit) -> Form:
    type_ = catalog.types.get(unit.type)
    heading = form_parts.name_and_count(unit)
    if unit.groups or any(each.group or each.holds for each in catalog.types.values()):
        homes = {id_ for id_, each in catalog.types.items() if type_ and type_.can_be_in(each)}
        holders = (each for each in force.walk() if each.type in homes)
        heading += (form_parts.group_menu(force, unit, holders),)
    items = list(_loadout(catalog, force, unit, type_)) if type_ else []
    if unit.is_group and not unit.units:
        items.append(Group("section", (), note=_EMPTY_GROUP))
    return Form(
        actions=form_parts.unit_actions(unit),
        heading=(Group("row", heading),),
        items=(*items, *form_parts.notes_and_photo(unit)),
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


def _ruling(catalog: Catalog, id_: str, value: bool) -> Group:
    ruling, usual = catalog.rulings[id_], catalog.switches[id_]
    labels = {
        str(usual).lower(): ruling.text,
        str(not usual).lower(): ruling.otherwise or "Set this ruling aside.",
    }
    edit = Edit(Action.SET_RULING, key=id_, value=str(value).lower())
    return form_parts.menu(f"ruling-{id_}", ruling.name, edit, labels)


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


def _loadout(catalog: Catalog, force: Force, unit: Unit, type_: TypeDef) -> Iterator[Item]:
    if entered := [catalog.stats[id_] for id_ in type_.stats if catalog.stats[id_].entered]:
        yield Group("row", tuple(_stat_field(unit, stat) for stat in entered))
    for slot in (catalog.slots[id_] for id_ in type_.slots):
        if slot.free_text:
            text = " + ".join(unit.written.slots.get(slot.id, ()))
            edit = Edit(Action.WRITE_IN, unit.identity, slot.id)
            yield Field(f"text-{slot.id}", slot.name, edit, text)
        elif options := tuple(_options(catalog, force, unit, slot)):
            yield Group("tiles", options, slot.name, slot.how_many)


def _stat_field(unit: Unit, stat: StatDef) -> Field:
    is_bounded = stat.min is not None and stat.max is not None
    return Field(
        f"enter-{stat.id}",
        stat.name + (f" ({spell(stat.min)}–{spell(stat.max)})" if is_bounded else ""),
        Edit(Action.ENTER_STAT, unit.identity, stat.id),
        unit.written.stats.get(stat.id, ""),
        next((each.text for each in unit.stats if each.id == stat.id), ""),
        "number" if stat.kind == "number" else "stat",
    )


def _options(catalog: Catalog, force: Force, unit: Unit, slot: SlotDef) -> Iterator[Option]:
    for choice, taken in offered(catalog, force, unit, slot):
        edit = Edit(Action.TOGGLE, unit.identity, slot.id, choice.id)
        note = "Goes on top of another" if choice.stacks else ""
        yield Option(option_id(slot, choice), choice.name, edit, taken, note)
        if taken and takes_another(unit, slot):
            edit = Edit(Action.TAKE_ANOTHER, unit.identity, slot.id, choice.id)
            yield Option(option_id(slot, choice, again=True), f"Another {choice.name}", edit)
