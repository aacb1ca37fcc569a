"""Changes to one entry: its name, count, gear and entered stats."""

from collections.abc import Sequence

from builder.engine.choices import choices_named
from builder.jobs.edits.previews import toggled
from builder.jobs.edits.spot import Edited, Spot
from builder.model.values import NOTHING
from builder.model.words import fold
from builder.schema.catalog import SlotDef


def field(spot: Spot, key: str, value: str) -> Edited:
    if key not in ("name", "count", "notes", "image"):
        raise LookupError(key)
    editor, unit = spot.with_keys(), spot.unit
    if key == "count" and unit.type and spot.entries[-1].count != unit.count:
        editor = editor.put(spot.path, "type", unit.type_name)  # it was typed as `2x Tank`
    is_usual = not value or (key, value) == ("count", "1")
    return Edited(editor.put(spot.path, key, None if is_usual else value), spot.at)


def toggle(spot: Spot, slot_id: str, choice: str, again: bool = False) -> Edited:
    slot = spot.catalog.slots[slot_id]
    names = toggled(spot.unit, slot, slot.choices[choice], again)
    # Where there is room for both, a mistyped choice stays for the player to correct.
    mistyped = [word for word in _typed(spot, slot)[1] if _is_unknown(slot, word)]
    return fill_slot(spot, slot_id, names + (mistyped if slot.most > 1 else []))


def another(spot: Spot, slot_id: str, choice: str) -> Edited:
    return toggle(spot, slot_id, choice, again=True)


def free_text(spot: Spot, slot_id: str, value: str) -> Edited:
    return fill_slot(spot, slot_id, [text.strip() for text in value.split(" + ") if text.strip()])


def stat(spot: Spot, stat_id: str, value: str) -> Edited:
    return spot.put_row("stats", spot.catalog.stats[stat_id], value)


def fix(spot: Spot, number: str, _: str) -> Edited:
    finding = spot.force.findings[int(number)]
    repair, spot = finding.fix, spot.to(finding.address or ())
    if repair is None:
        raise LookupError(number)
    if repair.key == "type" and spot.editor.node(spot.path).text:
        return Edited(spot.editor.replace(spot.path, repair.values[0]), spot.at)
    slot = spot.catalog.slots.get(repair.key) if spot.at else None
    if slot:
        editor = fill_slot(spot, slot.id, repair.values).editor
    else:
        editor = spot.editor.put(spot.path, repair.key, _one_or_more(repair.values))
    key = _typed(spot, slot)[0] if slot else repair.key
    if repair.old and fold(repair.old) != fold(key):
        editor = editor.put(spot.path, repair.old, None)
    return Edited(editor, spot.at)


def fill_slot(spot: Spot, slot_id: str, names: Sequence[str]) -> Edited:
    """Choices that stay keep their order, their spelling and their lines."""
    slot, editor = spot.catalog.slots[slot_id], spot.with_keys()
    key, typed = _typed(spot, slot)
    added, gone = list(names), []
    for index, word in enumerate(typed):
        choice = slot.choice_by_spelling.get(fold(word))
        if (name := choice.name if choice and choice.name in added else word) in added:
            added.remove(name)
        else:
            gone.append(index)
    words = [word for index, word in enumerate(typed) if index not in gone] + added
    node = editor.node(spot.path).get(key)
    if words and node and node.items and not node.flow and len(node.items) == len(typed):
        for index, word in enumerate(added, len(typed)):
            editor = editor.insert(spot.path, index, word, key)
        for index in reversed(gone):
            editor = editor.remove((*spot.path, key, index))
        return Edited(editor, spot.at)
    # Leaving the key out would bring a default back.
    has_default = slot.default or slot.id in spot.to(spot.at[:-1]).defaulted()
    nothing = "none" if has_default else None
    return Edited(editor.put(spot.path, key, _one_or_more(words) or nothing), spot.at)


def _typed(spot: Spot, slot: SlotDef) -> tuple[str, list[str]]:
    """The slot's key and choices, as this entry spells them."""
    for key, words in spot.entries[-1].slots:
        if spot.catalog.slot_by_spelling.get(fold(key.text)) is slot:
            return key.text, [word.text for word in words]
    return slot.id, []


def _is_unknown(slot: SlotDef, word: str) -> bool:
    return not (word.lower() in NOTHING or choices_named(slot, word))


def _one_or_more(names: Sequence[str]) -> str | list[str]:
    return names[0] if len(names) == 1 else list(names)
