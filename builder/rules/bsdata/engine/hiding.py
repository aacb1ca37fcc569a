"""What is hidden, and what has no place in its force."""

from collections.abc import Iterable

from builder.rules.bsdata.data.elements import is_true
from builder.rules.bsdata.engine.army import Pick
from builder.rules.bsdata.engine.evaluation import Change, categorised, changes
from builder.rules.bsdata.engine.scopes import role_of


def is_hidden_itself(pick: Pick) -> bool:
    key = (pick, "hidden")
    hidden: bool | None = pick.army.known.get(key)
    if hidden is None:
        hidden = pick.army.known[key] = modified_flag(pick.entry.hidden, changes(pick, "hidden"))
    return hidden


def modified_flag(value: bool, applying: Iterable[Change]) -> bool:
    settings = [change.modifier.value for change in applying if change.modifier.kind == "set"]
    return is_true(settings[-1]) if settings else value


def is_hidden(pick: Pick) -> bool:
    return any(map(is_hidden_itself, (*reversed(list(pick.groups())), pick)))


def has_no_place(pick: Pick) -> bool:
    """For a unit of a role that its force does not list. Such a force never asks for it."""
    role = categorised(pick).primary if pick.is_top else ""
    return bool(pick.entry.book.category(role)) and role not in pick.force.entry.categories


def barrier(pick: Pick) -> Pick | None:
    """What hides it, if anything does."""
    role = role_of(pick) if pick.is_top and pick.primary in pick.force.entry.categories else None
    around = (pick, *pick.groups(), *([role] if role else ()))
    return next(filter(is_hidden_itself, around), None)


def is_misplaced(top: Pick) -> bool:
    """A force that lists no roles at all takes any."""
    return bool(top.force.entry.categories) and has_no_place(top)
