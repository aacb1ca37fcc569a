"""Ties each leader to the unit that its entry names."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from builder.documents.army_list import Word
from builder.model.findings import Finding, Hint
from builder.model.suggestions import suggest
from builder.model.words import fold, shorten
from builder.rules.bsdata.engine.army import Army, Label, Pick
from builder.rules.bsdata.engine.looks import shown_name
from builder.rules.bsdata.lists.choices import Choice


def join(
    army: Army, picks: Mapping[Choice, Sequence[Pick]], unfielded: Sequence[Choice]
) -> Iterator[Finding]:
    """By a unit's id, or else the name that the player gave it, or else its type. A leader whose
    unit is not fielded fights alone."""
    resting = (each for top in unfielded for each in top.walk())
    away = {fold(name) for each in resting for name in (each.id, each.name, each.word.text)}
    leaders = [(choice.joins, copies) for choice, copies in picks.items() if choice.joins]
    tops = [top for force in army.all_forces() for top in force.members] if leaders else []
    called: dict[tuple[int, str], dict[Pick, None]] = {}
    names = []
    for top in tops:
        label = top.label or Label(top.place)
        names.append(label.name or shown_name(top))
        for rank, name in enumerate((label.id, label.name, top.entry.name, shown_name(top))):
            called.setdefault((min(rank, 2), fold(name)), {})[top] = None
    for typed, copies in leaders:
        own = set(copies)
        ranked = (called.get((rank, fold(typed.text)), ()) for rank in range(3))
        others = (list(islice((top for top in each if top not in own), 2)) for each in ranked)
        found = next(filter(None, others), [])
        if found[1:] or not (found or fold(typed.text) in away):
            yield _ambiguous(typed) if found else _unknown(typed, names)
        for leader in copies if len(found) == 1 else ():
            leader.joins = found[0]
    army.changed()


def _ambiguous(typed: Word) -> Finding:
    message = f"Several units answer to “{shorten(typed.text)}”."
    hint = Hint("Give the one that is meant a `name` of its own, and join that.")
    return Finding("ambiguous-choice", typed.place, message, hint)


def _unknown(typed: Word, names: Sequence[str]) -> Finding:
    message = f"The list has no other unit called “{shorten(typed.text)}”."
    return Finding("unknown-choice", typed.place, message, suggest(typed.text, names))
