"""How a list names a pick, and a choice as the plain data of its file."""

from dataclasses import replace
from typing import Any

from builder.documents.army_list import Word, readings
from builder.model.values import Number, spell
from builder.model.words import fold
from builder.rules.bsdata.engine.army import Pick
from builder.rules.bsdata.engine.looks import shown_name
from builder.rules.bsdata.engine.ways import at_end_of, holders_in
from builder.rules.bsdata.lists.choices import Choice
from builder.rules.bsdata.lists.names import match_in


def choice_of(pick: Pick, count: int = 1, holder: Pick | None = None) -> Choice:
    """As an option of its owner, or of a `holder` that looks through that. It has a ref only where
    its name would not do."""
    holder = holder or pick.owner
    assert holder
    plain = Choice(pick.place, Word(spelled(pick), pick.place), count=count)
    is_clear = leads_to(holder, plain, pick)
    return plain if is_clear else replace(plain, ref=Word(pick.ref, pick.place))


def leads_to(holder: Pick, choice: Choice, pick: Pick) -> bool:
    ways = match_in(holder, list(holders_in(holder)), choice).ways
    meant = at_end_of(holder, ways[0]) if len(ways) == 1 else None
    return meant is not None and meant.is_of(pick)


def data_of(choice: Choice) -> Any:
    """Every scalar is text, as the file's reader gives it."""
    words = {"ref": choice.ref, "faction": choice.faction, "joins": choice.joins}
    entry = {
        "type": choice.type and choice.type.text,
        "name": choice.name,
        "id": choice.id,
        **{key: word and word.text for key, word in words.items()},
        "notes": choice.notes,
        "with": list(map(data_of, choice.options)),
    }
    said = {key: value for key, value in entry.items() if value}
    if choice.units is not None:
        said["units"] = list(map(data_of, choice.units))
    return with_count(said, choice.count)


def with_count(entry: dict[str, Any], count: Number) -> Any:
    name = entry.get("type", "")
    if list(entry) == ["type"] and (count == 1 or not list(readings(name))[1:]):
        return name if count == 1 else f"{spell(count)}x {name}"
    first = {"type": name} if name else {}
    return entry if count == 1 else {**first, "count": spell(count), **entry}


def spelled(pick: Pick) -> str:
    """Its own name lasts whatever else is chosen, but another entry may have it too."""
    name, owner = pick.entry.name, None if pick.is_force else pick.owner
    if owner and (not name or owner.entry.routes_by_name[fold(name)][1:]):
        name = shown_name(owner.offer_at(pick.route))
    return name or "Unnamed"
