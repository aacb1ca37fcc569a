"""The changes that a player can make to a list, whatever its game."""

from dataclasses import dataclass
from enum import Enum, auto

Identity = str
"""Names one entry, through any edits to it or around it."""
WHOLE_LIST: Identity = ""


class Action(Enum):
    """Each with what an Edit's `key` and `value` then hold."""

    SET_HEADING = auto()  # name, player, faction or force; its text
    SET_LIMIT = auto()  # a currency; a number
    SET_RULING = auto()  # a switch; true or false
    SET_PRINT_OPTION = auto()  # a layout option; its setting
    ADD = auto()  # a type, to go in or beside the unit
    ADD_FORCE = auto()  # a force; its faction, if that is not the list's
    ADD_ENTRIES = auto()  # no key; list entries, as JSON
    COPY = auto()
    SPLIT = auto()  # an option, or no key for the unit: one of several that are alike goes apart
    REMOVE = auto()
    SHIFT = auto()  # up or down
    MOVE = auto()  # no key; the identity of the group to go into
    ENCLOSE = auto()  # a type, for a new group around the unit
    JOIN = auto()  # no key; the identity of the unit to lead
    SET_FIELD = auto()  # name, count, notes, image, fielded or faction; its text
    SET_COUNT = auto()  # an option; how many of it
    TOGGLE = auto()  # a slot; a choice
    TAKE_ANOTHER = auto()  # a slot; a choice
    WRITE_IN = auto()  # a slot; any text
    ENTER_STAT = auto()  # a stat; its value
    TOGGLE_DEFAULT = auto()  # a slot; a choice, for the units inside that have made none
    SET_DEFAULT = auto()  # an entered stat or a slot of free text; its value for those units
    UPDATE = auto()  # takes up the newest version of the game's data
    CORRECT = auto()  # see Fix
    ERASE = auto()  # the line and column, as `3:12`, of a key or a value that means nothing


@dataclass(frozen=True, slots=True)
class Edit:
    """An empty `value` takes a setting away."""

    action: Action
    unit: Identity = WHOLE_LIST
    key: str = ""
    value: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Fix(Edit):
    """The one plain repair for a finding. To correct is to swap the key `old` for `key: values`."""

    label: str
    values: tuple[str, ...] = ()
    old: str = ""


def correction(label: str, key: str, values: tuple[str, ...], old: str = "") -> Fix:
    return Fix(Action.CORRECT, key=key, label=label, values=values, old=old)
