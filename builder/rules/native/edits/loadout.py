"""Changes to one entry: its name, count, gear and entered stats."""

from collections.abc import Sequence

from builder.documents.text_edits import Edited
from builder.model.edits import Fix
from builder.model.unit import Unit
from builder.model.values import NOTHING
from builder.model.words import fold
from builder.rules.native.catalog.definitions import ChoiceDef, SlotDef
from builder.rules.native.edits.cursor import Cursor
from builder.rules.native.engine.choices import choices_named
from builder.rules.unfielded import FIELDED


def field(cursor: Cursor, key: str, value: str) -> Edited:
    if key not in ("name", "count", "notes", "image", FIELDED):
        raise LookupError(key)
    splicer, unit = cursor.with_keys(), cursor.unit
    if key == "count" and unit.type and cursor.entries[-1].count != unit.count:
        splicer = splicer.put(cursor.path, "type", unit.type_name)  # it was typed as `2x Tank`
    is_usual = not value or (key, value) == ("count", "1")
    return Edited(splicer.put(cursor.path, key, None if is_usual else value), cursor.at)


def toggle(cursor: Cursor, slot_id: str, choice: str, again: bool = False) -> Edited:
    slot = cursor.catalog.slots[slot_id]
    names = toggled(cursor.unit, slot, slot.choices[choice], again)
    # Where there is room for both, a mistyped choice stays for the player to correct.
    mistyped = [word for word in _typed(cursor, slot)[1] if _is_unknown(slot, word)]
    return fill_slot(cursor, slot_id, names + (mistyped if slot.most > 1 else []))


def toggled(unit: Unit, slot: SlotDef, choice: ChoiceDef, again: bool = False) -> list[str]:
    """What the slot holds once this choice is pressed."""
    typed = unit.written.slots.get(slot.id, ())
    held = [taken for name in typed if (taken := slot.choice_by_spelling.get(fold(name)))]
    is_last_needed = slot.most == 1 and slot.min and not choice.stacks
    # Where one choice is needed, the catalog's default only stands in until the player makes it.
    is_stand_in = slot.id in unit.written.standard and len(held) == slot.min == 1
    if is_stand_in and choice not in held and not choice.stacks:
        held = [choice]
    elif again or not (choice in held and is_last_needed):
        held = pressed(held, slot, choice, again)
    return [each.name for each in held]


def pressed(
    held: list[ChoiceDef], slot: SlotDef, choice: ChoiceDef, again: bool = False
) -> list[ChoiceDef]:
    if choice in held and not again:
        index = held.index(choice)
        return held[:index] + held[index + 1 :]
    if slot.most == 1 and not choice.stacks:
        return [choice, *(other for other in held if other.stacks)]
    return [*held, choice]


def free_text(cursor: Cursor, slot_id: str, value: str) -> Edited:
    return fill_slot(cursor, slot_id, written_in(value))


def written_in(value: str) -> list[str]:
    return [text.strip() for text in value.split(" + ") if text.strip()]


def stat(cursor: Cursor, stat_id: str, value: str) -> Edited:
    return cursor.put_row("stats", cursor.catalog.stats[stat_id], value)


def correct(cursor: Cursor, repair: Fix) -> Edited:
    if repair.key == "type" and cursor.splicer.node(cursor.path).text:
        return Edited(cursor.splicer.replace(cursor.path, repair.values[0]), cursor.at)
    slot = cursor.catalog.slots.get(repair.key) if cursor.at else None
    if slot:
        splicer = fill_slot(cursor, slot.id, repair.values).splicer
    else:
        splicer = cursor.splicer.put(cursor.path, repair.key, one_or_more(repair.values))
    key = _typed(cursor, slot)[0] if slot else repair.key
    if repair.old and fold(repair.old) != fold(key):
        splicer = splicer.put(cursor.path, repair.old, None)
    return Edited(splicer, cursor.at)


def fill_slot(cursor: Cursor, slot_id: str, names: Sequence[str]) -> Edited:
    """Choices that stay keep their order, their spelling and their lines."""
    slot, splicer = cursor.catalog.slots[slot_id], cursor.with_keys()
    key, typed = _typed(cursor, slot)
    added, gone = list(names), []
    for index, word in enumerate(typed):
        choice = slot.choice_by_spelling.get(fold(word))
        if (name := choice.name if choice and choice.name in added else word) in added:
            added.remove(name)
        else:
            gone.append(index)
    words = [word for index, word in enumerate(typed) if index not in gone] + added
    node = splicer.node(cursor.path).get(key)
    if words and node and node.items and not node.flow and len(node.items) == len(typed):
        for index, word in enumerate(added, len(typed)):
            splicer = splicer.insert(cursor.path, index, word, key)
        for index in reversed(gone):
            splicer = splicer.remove((*cursor.path, key, index))
        return Edited(splicer, cursor.at)
    # Leaving the key out would bring a default back.
    has_default = slot.default or slot.id in cursor.to(cursor.at[:-1]).defaulted()
    nothing = "none" if has_default else None
    return Edited(splicer.put(cursor.path, key, one_or_more(words) or nothing), cursor.at)


def _typed(cursor: Cursor, slot: SlotDef) -> tuple[str, list[str]]:
    """The slot's key and choices, as this entry spells them."""
    for key, words in cursor.entries[-1].slots:
        if cursor.catalog.slot_by_spelling.get(fold(key.text)) is slot:
            return key.text, [word.text for word in words]
    return slot.id, []


def _is_unknown(slot: SlotDef, word: str) -> bool:
    return not (word.lower() in NOTHING or choices_named(slot, word))


def one_or_more(names: Sequence[str]) -> str | list[str]:
    return names[0] if len(names) == 1 else list(names)
