"""Changes to the list as a whole."""

from builder.documents.army_list import ArmyList
from builder.documents.print_options import worth_keeping
from builder.documents.text_edits import Edited
from builder.model.values import typed
from builder.rules.fields import Named
from builder.rules.native.catalog.definitions import ChoiceDef, SlotDef
from builder.rules.native.edits.cursor import Cursor
from builder.rules.native.edits.defaults import default_choices, setting_for
from builder.rules.native.edits.loadout import one_or_more, pressed, written_in
from builder.rules.native.engine.agreed_terms import read_budgets
from builder.rules.native.engine.draft import Resolution


def heading(cursor: Cursor, key: str, value: str) -> Edited:
    if key not in ("name", "player", "faction"):
        raise LookupError(key)
    return Edited(cursor.splicer.put((), key, value or None), cursor.at)


def limit(cursor: Cursor, currency: str, value: str) -> Edited:
    catalog, own = cursor.catalog, cursor.splicer.document.root.get("limit")
    if own and own.pairs:
        return cursor.to(()).put_row("limit", catalog.currencies[currency], value)
    budgets = read_budgets(Resolution(catalog, {}), cursor.army.limits)
    limits = {id_: typed(budget.amount) for id_, budget in budgets.items()}
    limits[catalog.currencies[currency].id] = value
    limits = {id_: amount for id_, amount in limits.items() if amount}
    is_bare = list(limits) == [catalog.first_currency]
    return Edited(
        cursor.splicer.put(
            (), "limit", limits[catalog.first_currency] if is_bare else limits or None
        ),
        (),
    )


def ruling(cursor: Cursor, id_: str, value: str) -> Edited:
    is_usual = (value == "true") == cursor.catalog.switches[id_]
    return cursor.to(()).put_row("rulings", cursor.catalog.rulings[id_], "" if is_usual else value)


def army_choice(cursor: Cursor, slot_id: str, choice_id: str, again: bool = False) -> Edited:
    slot = _army_slot(cursor, slot_id)
    held, choice = army_choices(slot, cursor.army), slot.choices[choice_id]
    if again or not (held == [choice] and slot.min):
        held = pressed(held, slot, choice, again)
    names = one_or_more([each.name for each in held])
    return cursor.put_row("army", slot, names or ("none" if slot.default else ""))


def army_text(cursor: Cursor, slot_id: str, value: str) -> Edited:
    return cursor.put_row("army", _army_slot(cursor, slot_id), one_or_more(written_in(value)))


def army_choices(slot: SlotDef, army: ArmyList) -> list[ChoiceDef]:
    if setting_for(slot, army.army_choices):
        return default_choices(slot, army.army_choices)
    return [slot.choices[id_] for id_ in slot.default]


def _army_slot(cursor: Cursor, id_: str) -> SlotDef:
    if id_ not in cursor.catalog.army:
        raise LookupError(id_)
    return cursor.catalog.slots[id_]


def layout(cursor: Cursor, option: str, value: str) -> Edited:
    kept = worth_keeping(option, value, cursor.army.file)
    is_usual_size = (option, kept) == ("size", "poker")  # for all but a dense force
    edited = cursor.to(()).put_row("print", Named(id=option), "" if is_usual_size else kept)
    return edited._replace(selected=cursor.at)
