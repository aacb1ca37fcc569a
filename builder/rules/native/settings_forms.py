"""The Form of a list's settings, and the defaults that a list or a group hands down."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from builder.documents.army_list import ArmyList, Setting
from builder.documents.terms import Terms
from builder.model.edits import WHOLE_LIST, Action, Edit, Identity
from builder.model.force import Force
from builder.model.form import Field, Group, Item, Option
from builder.model.values import spell
from builder.rules import form_parts
from builder.rules.native.catalog.catalog import Catalog
from builder.rules.native.catalog.definitions import SlotDef, StatDef
from builder.rules.native.catalog.price_list import gist_of
from builder.rules.native.edits.defaults import default_choices, setting_for
from builder.rules.native.edits.settings import army_choices
from builder.rules.native.engine.agreed_terms import read_budgets, read_switches
from builder.rules.native.engine.draft import Resolution


def list_items(catalog: Catalog, army: ArmyList, terms: Terms, force: Force) -> Iterator[Item]:
    """Each shows what the list itself says, whatever has overruled it."""
    yield form_parts.list_heading(force, (faction.name for faction in catalog.factions.values()))
    yield Group("row", tuple(_limit_fields(catalog, army, force)))
    yield from form_parts.overruled(terms)
    yield from (_army_slot(catalog, army, force, catalog.slots[id_]) for id_ in catalog.army)
    yield from defaults_section(catalog, force, WHOLE_LIST, army.defaults)
    if catalog.switches:
        own = catalog.switches | read_switches(Resolution(catalog, {}), army.rulings)
        rulings = (_ruling(catalog, id_, value) for id_, value in own.items())
        yield Group("section", tuple(rulings), "Rulings")


def defaults_section(
    catalog: Catalog, force: Force, owner: Identity, defaults: Sequence[Setting]
) -> Iterator[Group]:
    types = [type_ for type_ in catalog.types.values() if type_.is_open_to(force.faction_id)]
    slots = [s for s in catalog.slots.values() if any(s.id in type_.slots for type_ in types)]
    stats = [s for s in catalog.stats.values() if s.entered and any(s.id in t.stats for t in types)]
    items: list[Item] = [_default_slot(force, owner, slot, defaults) for slot in slots]
    if stats:
        fields = (
            stat_field(force, f"default-{s.id}", s, Edit(Action.SET_DEFAULT, owner, s.id), defaults)
            for s in stats
        )
        items.append(Group("row", tuple(fields)))
    if items:
        whose = "its members" if owner else "every unit"
        note = f"These go to {whose}, wherever a unit has no choice of its own."
        yield Group("section", tuple(items), "Defaults", note)


def stat_field(
    force: Force, id_: str, stat: StatDef, edit: Edit, given: Sequence[Setting]
) -> Field:
    is_bounded = stat.min is not None and stat.max is not None
    label = stat.name + (f" ({spell(stat.min)}–{spell(stat.max)})" if is_bounded else "")
    field = Field(id_, label, edit, takes="number" if stat.kind == "number" else "stat")
    if (setting := setting_for(stat, given)) is None:
        return field
    problem = form_parts.problem_at(force, *(word.place for word in setting.values))
    return replace(field, value=_text(setting, ", "), problem=problem)


def _army_slot(catalog: Catalog, army: ArmyList, force: Force, slot: SlotDef) -> Item:
    if slot.free_text:
        text = _text(setting_for(slot, army.army_choices), " + ")
        return Field(f"army-{slot.id}", slot.name, Edit(Action.WRITE_IN, key=slot.id), text)
    held, options = army_choices(slot, army), []
    for choice in slot.choices.values():
        id_, edit = f"army-{slot.id}-{choice.id}", Edit(Action.TOGGLE, key=slot.id, value=choice.id)
        if choice in held or choice.is_open_to(force.faction_id):
            note = gist_of(catalog, choice)
            options.append(Option(id_, choice.name, edit, held.count(choice), note))
        if choice in held and slot.repeats and len(held) < slot.most:
            again = replace(edit, action=Action.TAKE_ANOTHER)
            options.append(Option(f"more-{id_}", f"Another {choice.name}", again))
    tiles = Group("tiles", tuple(options))
    return Group("section", (tiles,), slot.name, f"For the whole army: {slot.how_many}.")


def _default_slot(
    force: Force, owner: Identity, slot: SlotDef, defaults: Sequence[Setting]
) -> Item:
    id_ = f"default-{slot.id}"
    if slot.free_text:
        text = _text(setting_for(slot, defaults), " + ")
        return Field(id_, slot.name, Edit(Action.SET_DEFAULT, owner, slot.id), text)
    held = default_choices(slot, defaults)
    options = (
        Option(
            f"{id_}-{choice.id}",
            choice.name,
            Edit(Action.TOGGLE_DEFAULT, owner, slot.id, choice.id),
            held.count(choice),
        )
        for choice in slot.choices.values()
        if choice in held or choice.is_open_to(force.faction_id)
    )
    note = " + ".join(choice.name for choice in held) or "No default"
    return Group("fold", tuple(options), slot.name, note, id_)


def _limit_fields(catalog: Catalog, army: ArmyList, force: Force) -> Iterator[Field]:
    scratch = Resolution(catalog, {})
    budgets = read_budgets(scratch, army.limits)
    wrong = {finding.place: finding for finding in scratch.findings}
    for currency in force.game.currencies:
        edit = Edit(Action.SET_LIMIT, key=currency.id)
        label = f"Limit in {currency.name}"
        field = Field(f"limit-{currency.id}", label, edit, placeholder="No limit", takes="number")
        setting = setting_for(catalog.currencies[currency.id], army.limits)
        if currency.id == catalog.first_currency:
            setting = setting or next((each for each in army.limits if not each.key.text), None)
        if setting and setting.key.place in wrong:
            yield replace(
                field, value=_text(setting, " "), problem=wrong[setting.key.place].message
            )
        elif currency.id in budgets:
            yield replace(field, value=spell(budgets[currency.id].amount))
        else:
            yield field


def _ruling(catalog: Catalog, id_: str, value: bool) -> Group:
    ruling, usual = catalog.rulings[id_], catalog.switches[id_]
    labels = {
        str(usual).lower(): ruling.text,
        str(not usual).lower(): ruling.otherwise or "Set this ruling aside.",
    }
    edit = Edit(Action.SET_RULING, key=id_, value=str(value).lower())
    return form_parts.menu(f"ruling-{id_}", ruling.name, edit, labels)


def _text(setting: Setting | None, joiner: str) -> str:
    return joiner.join(word.text for word in setting.values) if setting else ""
