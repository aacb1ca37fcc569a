"""Checks that each unit stands where it may, and finds a home for one that does not."""

from collections.abc import Sequence

from builder.documents.moves import is_within
from builder.model.edits import WHOLE_LIST, Action, Fix
from builder.model.findings import Hint
from builder.model.words import series
from builder.rules.native.engine.draft import Draft, Resolution


def check_standing(resolution: Resolution, drafts: Sequence[Draft]) -> None:
    last_of_type = {draft.type.id: draft for draft in drafts}
    for draft in drafts:
        holder = draft.parent.type if draft.parent else None
        is_known = draft.type.id and (holder is None or holder.id)
        if is_known and not draft.type.can_be_in(holder):
            fix = _rehoming(resolution, draft, list(last_of_type.values()))
            resolution.report("misplaced", draft, draft.entry.place, *_said(resolution, draft), fix)


def _said(resolution: Resolution, draft: Draft) -> tuple[str, str]:
    types = resolution.catalog.types.values()
    homes = series((type_.name for type_ in types if draft.type.can_be_in(type_)), "or")
    if draft.parent is None:
        hint = Hint(
            f"Put it in the `units` of a group of type {homes}.",
            on_screen=f"It belongs in a group of type {homes}.",
        )
        return f"{draft.title} cannot stand alone.", hint
    takes = series(resolution.names(draft.parent.type.holds), "or")
    message = f"{draft.title} cannot be inside {draft.parent.title}, which holds "
    message += f"only {takes}." if takes else "no such units."
    return message, f"Move it out, or into a group of type {homes}." if homes else "Move it out."


def _rehoming(resolution: Resolution, draft: Draft, groups: Sequence[Draft]) -> Fix | None:
    """By itself if it may be, or else in a group that the list has, or else in a new one."""
    if draft.type.can_be_in(None):
        return Fix(Action.MOVE, value=WHOLE_LIST, label="Move it out")
    at = draft.entry.address
    for group in groups:
        there = group.entry.address
        if group.type.id and draft.type.can_be_in(group.type) and not is_within(there, at):
            identity = resolution.identities.get(there, WHOLE_LIST)
            return Fix(Action.MOVE, value=identity, label=f"Put it in {group.title}")
    types = (t for t in resolution.catalog.types.values() if t.is_open_to(resolution.faction))
    homes = [type_ for type_ in types if draft.type.can_be_in(type_)]
    around = draft.parent.type if draft.parent else None
    if not homes:
        return None
    home = next((type_ for type_ in homes if type_.can_be_in(around)), homes[0])
    return Fix(Action.ENCLOSE, key=home.id, label=f"Put it in a new {home.name}")
