"""Fills a unit's slots, and checks that its choices go together."""

import re
from collections.abc import Iterator

from builder.documents.army_list import Entry, Setting, Word
from builder.model.edits import Fix, correction
from builder.model.findings import Hint
from builder.model.suggestions import nearest, suggest
from builder.model.values import NOTHING
from builder.model.words import fold, series, shorten
from builder.rules.native.catalog.definitions import ChoiceDef, SlotDef
from builder.rules.native.engine.draft import Draft, Pick, Resolution

_JOINERS = re.compile(r"[+,;\n]")


def choose(resolution: Resolution, draft: Draft) -> None:
    catalog, given = resolution.catalog, draft.given
    excused = {slot for slot, setting in given.items() if setting is None}
    picks = [Pick(*catalog.choice_by_mark[m], free=True) for m in draft.type.gear]
    slots = [catalog.slots[id_] for id_ in draft.type.slots]
    for slot in slots:
        setting = given.get(slot.id)
        resolution.spend(2 * len(setting.values) if setting else 2, draft.entry.place)
        if slot.free_text:
            words = setting.values if setting else ()
            draft.free_text[slot.id] = tuple(w.text for w in words if w.text.lower() not in NOTHING)
        elif setting is None:
            picks += (Pick(slot, slot.choices[id_]) for id_ in slot.default)
        else:
            for index, word in enumerate(setting.values):
                choices = match_choice(resolution, draft.entry, slot, word, setting)
                picks += (
                    Pick(slot, choice, (slot.id, index), word.text) for choice in choices or ()
                )
                if choices is None:
                    excused.add(slot.id)
            if slot.min and not any(pick.slot is slot for pick in picks):
                picks += (Pick(slot, slot.choices[id_]) for id_ in slot.default)

    picks = list(_with_bearers(resolution, draft, _once_each(resolution, draft, picks)))
    picks = _settle(resolution, picks)
    # The catalog's order, so that the order of typing never changes a result.
    rank = {id_: index for index, id_ in enumerate(draft.type.slots)}
    draft.picks = sorted(
        picks, key=lambda p: (rank.get(p.slot.id, -1), p.slot.id, p.slot.order[p.choice.id])
    )
    filled = [slot for slot, texts in draft.free_text.items() if texts]
    draft.marks = draft.type.marks.union(filled, *(pick.marks for pick in picks))
    for slot in slots:
        taken = [pick for pick in picks if pick.slot is slot and not pick.free]
        _check_slot(resolution, draft, slot, taken, slot.id in excused)
    _check_together(resolution, draft, picks)


def match_choice(
    resolution: Resolution,
    owner: Entry | None,
    slot: SlotDef,
    word: Word,
    setting: Setting | None = None,
) -> list[ChoiceDef] | None:
    """What a typed name stands for, or None if it is unknown. `A + B` and `A, B` are two."""
    if choice := slot.choice_by_spelling.get(fold(word.text)):
        return [choice]
    resolution.spend(len(word.text), word.place)
    if word.text.lower() in NOTHING:
        return []
    if several := choices_named(slot, word.text):
        return several
    pieces = [piece.strip() for piece in _JOINERS.split(word.text) if piece.strip()]
    if any(fold(piece) in slot.choice_by_spelling for piece in pieces):
        for piece in pieces:  # only those that are unknown get reported
            match_choice(resolution, owner, slot, Word(piece, word.place))
        return None
    resolution.spend(10 * len(slot.choices), word.place)
    names = [choice.name for choice in slot.choices.values()]
    close = nearest(word.text, names) or nearest(word.text, slot.choice_by_spelling)
    meant = slot.choice_by_spelling[fold(close)].name if close else None
    fix = None
    if meant and setting and owner and setting in owner.slots:
        values = tuple(meant if other is word else other.text for other in setting.values)
        fix = correction(f"Use {meant}", slot.id, values, setting.key.text)
    verb = "are" if slot.name.endswith("s") else "is"
    message = f"There {verb} no {slot.name.lower()} called “{shorten(word.text)}”."
    hint = f"Did you mean {meant}?" if meant else suggest(word.text, names)
    resolution.report("unknown-choice", owner, word.place, message, hint, fix)
    return None


def choices_named(slot: SlotDef, text: str) -> list[ChoiceDef]:
    """Longest names first, since a choice's own name may have a comma in it."""
    pieces = [piece for piece in _JOINERS.split(text) if piece.strip()]
    longest_name = 4
    choices: list[ChoiceDef] = []
    while pieces:
        for length in range(min(len(pieces), longest_name), 0, -1):
            if choice := slot.choice_by_spelling.get(fold("".join(pieces[:length]))):
                break
        else:
            return []
        choices.append(choice)
        del pieces[:length]
    return choices


def _once_each(resolution: Resolution, draft: Draft, picks: list[Pick]) -> list[Pick]:
    kept: list[Pick] = []
    seen: set[int] = set()
    reported: set[int] = set()
    for pick in picks:
        if pick.slot.repeats or id(pick.choice) not in seen:
            seen.add(id(pick.choice))
            kept.append(pick)
        elif pick.typed and id(pick.choice) not in reported:
            reported.add(id(pick.choice))
            message = f"{draft.title} has {pick.choice.name} twice."
            names = dict.fromkeys(p.choice.name for p in picks if p.typed and p.slot is pick.slot)
            fix = correction("Remove the second", pick.slot.id, tuple(names))
            resolution.report(
                "repeated-choice", draft, draft.place_of(pick), message, "Remove one.", fix
            )
    return kept


def _with_bearers(resolution: Resolution, draft: Draft, picks: list[Pick]) -> Iterator[Pick]:
    """Says which are for one model, and for whom. In a unit of one, all are simply his."""
    type_ = draft.type
    is_alone = type_.models == 1 and not type_.group and all(p.choice.times == 1 for p in picks)
    men = {slot: man.name for man in type_.includes.values() for slot in man.slots}
    for pick in picks:
        bearer = "" if pick.free else men.get(pick.slot.id, "")
        if bearer or (pick.choice.one_model and not is_alone):
            bearer = bearer or (pick.slot.name if pick.slot.is_one_mans else "")
            yield pick._replace(one_model=True, bearer=bearer)
        else:
            yield pick
    for man in type_.includes.values():
        for slot, choice in (resolution.catalog.choice_by_mark[mark] for mark in man.gear):
            yield Pick(slot, choice, free=True, one_model=True, bearer=man.name)


def _settle(resolution: Resolution, picks: list[Pick]) -> list[Pick]:
    """Adds what is granted, and takes away what all the unit's models give up."""
    held: set[tuple[str, ...]] = {(p.slot.id, p.choice.id) for p in picks if not p.one_model}
    for pick in picks:  # grows as it goes, since a grant can grant
        for slot, choice in map(resolution.catalog.choice_by_mark.__getitem__, pick.choice.grants):
            is_his = pick.one_model and (pick.bearer or choice.is_a_weapon or choice.one_model)
            key = (slot.id, choice.id, *([str(pick.word), pick.bearer] if is_his else []))
            if held.isdisjoint([key, key[:2]]):
                held.add(key)
                is_for_one, bearer = bool(is_his or choice.one_model), pick.bearer if is_his else ""
                picks.append(
                    Pick(slot, choice, pick.word, "", True, is_for_one, bearer, pick.choice)
                )
    replacing = {id(p.choice): p.choice for p in picks if p.choice.replaces and not p.one_model}
    for choice in replacing.values():
        picks = [p for p in picks if p.choice is choice or p.marks.isdisjoint(choice.replaces)]
    return picks


def without(draft: Draft, unwanted: Pick) -> Fix | None:
    """The fix that takes one typed choice away."""
    kept = [p for p in draft.picks if p.slot is unwanted.slot and p.typed and p is not unwanted]
    names = tuple(pick.choice.name for pick in kept)
    return (
        correction(f"Remove {unwanted.label}", unwanted.slot.id, names) if unwanted.typed else None
    )


def _check_slot(
    resolution: Resolution, draft: Draft, slot: SlotDef, taken: list[Pick], excused: bool
) -> None:
    noun = slot.name.lower()
    bases = [pick for pick in taken if not pick.choice.stacks]
    names = [pick.label for pick in bases] or list(draft.free_text.get(slot.id, ()))
    if len(names) > slot.most:
        message = f"{draft.title} has {series(names)}, and can have only {slot.most} for {noun}."
        written = ", ".join([*names[: slot.most], *(p.label for p in taken if p.choice.stacks)])
        place = draft.place_of(bases[slot.most]) if bases else draft.entry.place
        hint = Hint(f"Keep {slot.most}, as in {slot.id}: [{written}].", f"Keep {slot.most}.")
        resolution.report("too-many-choices", draft, place, message, hint)
    elif not excused and not bases and taken:
        options = [c.short or c.name for c in slot.choices.values() if not c.stacks]
        message = f"{taken[0].label} goes on top of a base {noun}, and {draft.title} has none."
        bases_open = f"The base can be {series(options, 'or')}."
        example = f"Write {slot.id}: [{''.join(options[-1:])}, {taken[0].label}]."
        hint = Hint(f"{example} {bases_open}", on_screen=bases_open)
        resolution.report("needs-base", draft, draft.place_of(taken[0]), message, hint)
    elif not excused and len(names) < slot.min:
        wanted = f"{slot.min} for {noun}, and has {len(names)}"
        message = f"{draft.title} needs {wanted}." if names else f"{draft.title} has no {noun}."
        options = [choice.name for choice in slot.choices.values()]
        hint = Hint(
            f"Add `{slot.id}:` with {series(options, 'or') or 'any text'}.",
            on_screen=f"{'Type' if slot.free_text else 'Pick'} its {noun}.",
        )
        resolution.report("missing-choice", draft, draft.entry.place, message, hint)


def _check_together(resolution: Resolution, draft: Draft, picks: list[Pick]) -> None:
    clashes: set[frozenset[str]] = set()
    for pick in {id(pick.choice): pick for pick in picks}.values():
        choice = pick.choice
        if not choice.is_open_to(resolution.faction):
            message = f"{choice.name} is not open to {resolution.faction_name}."
            fix = without(draft, pick)
            resolution.report(
                "wrong-faction", draft, draft.place_of(pick), message, "Remove it.", fix
            )
        had = draft.marks | resolution.army_marks if choice.requires else draft.marks
        if missing := resolution.names(mark for mark in choice.requires if mark not in had):
            message = f"{choice.name} needs {series(missing)}, which {draft.title} does not have."
            slots = (resolution.catalog.slots[id_] for id_ in draft.type.slots)
            offered = {m for s in slots for c in s.choices.values() for m in s.marks_of(c)}
            can_add = (offered | had).issuperset(choice.requires)
            hint = f"Add {series(missing)}, or remove {choice.name}." if can_add else "Remove it."
            resolution.report(
                "needs-choice", draft, draft.place_of(pick), message, hint, without(draft, pick)
            )
        for other in _excluded(resolution, draft, pick):
            if (pair := frozenset({choice.name, other})) not in clashes:
                clashes.add(pair)
                message = f"{choice.name} cannot be taken with {other}."
                resolution.report(
                    "clash", draft, draft.place_of(pick), message, "Remove one of the two."
                )


def _excluded(resolution: Resolution, draft: Draft, pick: Pick) -> Iterator[str]:
    if excludes := pick.choice.excludes:
        if not draft.type.marks.isdisjoint(excludes):
            yield draft.type.name
        for other in (*draft.picks, *resolution.army_picks):
            if other.choice is not pick.choice and not other.marks.isdisjoint(excludes):
                yield other.choice.name
