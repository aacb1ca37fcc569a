"""Edits and units, as the fields of a request spell them. Programs rely on these spellings.

A unit is named by its identity, in `unit`. Its position, in `at`, serves a program that has no
identity to give, and a page from before the server started: with the list's version, it is as sure.
"""

from collections.abc import Mapping

from builder.model.edits import WHOLE_LIST, Action, Edit
from builder.model.findings import Address, refusal
from builder.model.force import Force, Unit

_ACTIONS = {
    "heading": Action.SET_HEADING,
    "limit": Action.SET_LIMIT,
    "ruling": Action.SET_RULING,
    "layout": Action.SET_PRINT_OPTION,
    "add": Action.ADD,
    "add_all": Action.ADD_ENTRIES,
    "copy": Action.COPY,
    "remove": Action.REMOVE,
    "shift": Action.SHIFT,
    "move": Action.MOVE,
    "field": Action.SET_FIELD,
    "toggle": Action.TOGGLE,
    "another": Action.TAKE_ANOTHER,
    "free_text": Action.WRITE_IN,
    "stat": Action.ENTER_STAT,
}
_NAMES = {action: name for name, action in _ACTIONS.items()}
_OF_THE_LIST = ("heading", "limit", "ruling", "layout", "add_all")


def name_of(edit: Edit) -> str:
    return _NAMES[edit.action]


def value_of(edit: Edit, force: Force) -> str:
    """The group that a unit moves into is spelled `position@identity`."""
    if edit.action is Action.MOVE and (group := force.unit(edit.value)):
        return f"{position_of(group.address)}@{group.identity}"
    return edit.value


def position_of(address: Address) -> str:
    """`0.2` is the third member of the first entry."""
    return ".".join(map(str, address))


def selected(fields: Mapping[str, str], force: Force) -> Unit | None:
    return _unit(force, fields.get("at", ""), fields.get("unit", ""))


def edit_from(fields: Mapping[str, str], force: Force) -> Edit:
    """Raises LookupError or ValueError for fields that name nothing."""
    name, key, value = (fields.get(field, "") for field in ("edit", "key", "value"))
    if name == "fix":  # by the number of its finding
        if fix := force.findings[int(key)].fix:
            return fix
        raise LookupError(key)
    unit = selected(fields, force)
    if unit is None and name not in _OF_THE_LIST:
        if _address(fields.get("at", "")):
            raise LookupError(fields["at"])
        if fields.get("unit"):
            message = "That unit is no longer in the list, so nothing more was changed."
            raise refusal("unit-gone", force.file, message, "")
    if name == "move" and value:
        position, _, identity = value.partition("@")
        if (group := _unit(force, position, identity)) is None:
            raise LookupError(value)
        value = group.identity
    return Edit(_ACTIONS[name], unit.identity if unit else WHOLE_LIST, key, value)


def _unit(force: Force, position: str, identity: str) -> Unit | None:
    return (identity and force.unit(identity)) or force.unit_at(_address(position))


def _address(position: str) -> Address:
    return tuple(int(step) for step in position.split(".") if step.isdecimal() and len(step) < 9)
