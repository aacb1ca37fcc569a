"""Edits and units, as the fields of a request spell them. Programs rely on these spellings.

A unit is named by its identity, in `unit`. Its position, in `at`, serves a program that has no
identity to give: with the list's version, it is as sure. Where one field names a unit, as the group
to move into does, it is spelled `position@identity`.
"""

from collections.abc import Iterable, Mapping

from builder.app.list_editor import Change
from builder.app.store import Changed
from builder.model.edits import WHOLE_LIST, Action, Edit
from builder.model.findings import Address, Finding, refusal
from builder.model.force import Force
from builder.model.unit import Unit
from builder.model.words import digest, shorten

Reference = tuple[str, str]  # a position and an identity; both empty for the list's settings

_ACTIONS = {
    "heading": Action.SET_HEADING,
    "limit": Action.SET_LIMIT,
    "ruling": Action.SET_RULING,
    "layout": Action.SET_PRINT_OPTION,
    "add": Action.ADD,
    "add_force": Action.ADD_FORCE,
    "add_all": Action.ADD_ENTRIES,
    "copy": Action.COPY,
    "remove": Action.REMOVE,
    "shift": Action.SHIFT,
    "move": Action.MOVE,
    "join": Action.JOIN,
    "split": Action.SPLIT,
    "count": Action.SET_COUNT,
    "field": Action.SET_FIELD,
    "toggle": Action.TOGGLE,
    "another": Action.TAKE_ANOTHER,
    "free_text": Action.WRITE_IN,
    "stat": Action.ENTER_STAT,
    "toggle_default": Action.TOGGLE_DEFAULT,
    "default": Action.SET_DEFAULT,
}
_NAMES = {action: name for name, action in _ACTIONS.items()}
_NEED_NO_UNIT = ("heading", "limit", "ruling", "layout", "add_all")
_TO_A_UNIT = {Action.MOVE: "That group", Action.JOIN: "The unit to join"}
_LONGEST_ID = 40


def name_of(edit: Edit) -> str:
    return _NAMES[edit.action]


def value_of(edit: Edit, force: Force) -> str:
    return reference_to(force.unit(edit.value)) if edit.action in _TO_A_UNIT else edit.value


def reference_to(unit: Unit | None) -> str:
    return f"{position_of(unit.address)}@{unit.identity}" if unit else ""


def position_of(address: Address) -> str:
    """`0.2` is the third member of the first entry."""
    return ".".join(map(str, address))


def key_of(finding: Finding) -> str:
    """Names a finding's fix, however many other findings come and go."""
    return "fix-" + digest(repr(finding.fix), finding.message, length=10)


def spelled(tokens: Iterable[str]) -> str:
    return " ".join(sorted(tokens))


def shown(fields: Mapping[str, str]) -> Reference | None:
    """The unit that a request asks to see, if it asks at all."""
    if "show" in fields:
        position, _, identity = fields["show"].partition("@")
        return position, identity
    asks = "at" in fields or "unit" in fields
    return (fields.get("at", ""), fields.get("unit", "")) if asks else None


def unit_in(force: Force, position: str, identity: str) -> Unit | None:
    """A unit that has gone is never taken for the one that now stands where it stood."""
    return force.unit(identity) if identity else force.unit_at(_address(position))


def change_from(fields: Mapping[str, str]) -> Change:
    id_, step = (fields.get(field, "")[:_LONGEST_ID] for field in ("id", "step"))
    was = frozenset(fields["was"].split()) if "was" in fields else None
    turn, label = int(fields.get("turn", "")[:16] or 0), shorten(fields.get("label", ""), 100)
    return Change(fields["version"], id_, step, turn, label, was)


def edit_from(fields: Mapping[str, str], force: Force) -> Edit:
    """Raises LookupError or ValueError for fields that name nothing."""
    name, key, value = (fields.get(field, "") for field in ("edit", "key", "value"))
    if name == "fix":
        return _fix(force, key)
    position, identity = fields.get("at", ""), fields.get("unit", "")
    if name in _NEED_NO_UNIT or (name == "add" and identity):  # it only says where to look
        unit = unit_in(force, position, identity)
    else:
        unit = _needed(force, position, identity, "That unit")
    if what := _TO_A_UNIT.get(_ACTIONS[name]):
        other = _needed(force, *value.partition("@")[::2], what)
        value = other.identity if other else WHOLE_LIST
    return Edit(_ACTIONS[name], unit.identity if unit else WHOLE_LIST, key, value)


def _fix(force: Force, key: str) -> Edit:
    """By its key, or by the number of its finding."""
    if not key.startswith("fix-"):
        if fix := force.findings[int(key)].fix:
            return fix
        raise LookupError(key)
    for finding in force.findings:
        if finding.fix and key_of(finding) == key:
            return finding.fix
    raise Changed.at(force.file, "That problem has changed, or has been put right already.")


def _needed(force: Force, position: str, identity: str, what: str) -> Unit | None:
    unit = unit_in(force, position, identity)
    if unit is None and identity:
        raise refusal("unit-gone", force.file, f"{what} is no longer in the list.", "")
    if unit is None and _address(position):
        raise LookupError(position)
    return unit


def _address(position: str) -> Address:
    return tuple(int(step) for step in position.split(".") if step.isdecimal() and len(step) < 9)
