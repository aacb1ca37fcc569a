"""Changes to the `defaults` of the list or of a group."""

from collections.abc import Iterable

from builder.documents.army_list import Setting
from builder.documents.text_edits import Edited
from builder.model.words import fold
from builder.rules.fields import Named
from builder.rules.native.catalog.definitions import ChoiceDef, SlotDef
from builder.rules.native.edits.cursor import Cursor
from builder.rules.native.edits.loadout import one_or_more, pressed, written_in
from builder.rules.native.engine.choices import choices_named


def toggle(cursor: Cursor, slot_id: str, choice: str) -> Edited:
    slot = cursor.catalog.slots[slot_id]
    defaults = cursor.entries[-1].defaults if cursor.at else cursor.army.defaults
    held = pressed(default_choices(slot, defaults), slot, slot.choices[choice])
    return cursor.put_row("defaults", slot, one_or_more([each.name for each in held]))


def write(cursor: Cursor, id_: str, value: str) -> Edited:
    if slot := cursor.catalog.slots.get(id_):
        return cursor.put_row("defaults", slot, one_or_more(written_in(value)))
    stat = cursor.catalog.stats[id_]
    defaults = cursor.splicer.node(cursor.path).get("defaults")
    # Stats may be typed under a key of their own, or beside the slots.
    if defaults and defaults.get("stats") and not any(map(defaults.get, stat.spellings)):
        return cursor.put_row("stats", stat, value, under=("defaults",))
    return cursor.put_row("defaults", stat, value)


def setting_for(item: Named, settings: Iterable[Setting]) -> Setting | None:
    spellings = set(map(fold, item.spellings))
    return next((each for each in settings if fold(each.key.text) in spellings), None)


def default_choices(slot: SlotDef, defaults: Iterable[Setting]) -> list[ChoiceDef]:
    setting = setting_for(slot, defaults)
    words = setting.values if setting else ()
    return [choice for word in words for choice in choices_named(slot, word.text)]
