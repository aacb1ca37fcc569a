"""Decides what becomes of an edit that was made on a page which may be out of date.

The page says what its control held when the player used it, in the tokens of `Form.holdings`. The
edit clashes only if it would take away something that has been put there since.
"""

from builder.app.store import Changed
from builder.model.edits import Action, Edit, Fix
from builder.model.findings import Finding, Place, refusal
from builder.model.form import Field, token_of
from builder.rules.protocol import Workbook

_SWITCHES = (Action.TOGGLE, Action.TOGGLE_DEFAULT)


class Clash(Changed):
    holding: frozenset[str]  # with this for what the control held, the edit would be made


def merged(workbook: Workbook, edit: Edit, was: frozenset[str]) -> Workbook:
    """The same workbook if the edit has been made already. Raises MusterError if it cannot be."""
    if isinstance(edit, Fix):  # it was found among the list's findings as they now are
        return workbook.apply(edit)
    held, own = holding(workbook, edit), token_of(edit.value)
    if edit.action in _SWITCHES and (own in was) != (own in held):
        return workbook
    after, file = workbook.apply(edit), workbook.force.file
    for control in after.form(edit.unit).controls_for(edit):
        if isinstance(control, Field) and control.problem and edit.value:
            raise refusal("bad-value", file, control.problem, "")
    if lost := held - was - holding(after, edit):
        theirs = (c.shown for c in workbook.form(edit.unit).controls_for(edit) if c.token in lost)
        to = "" if edit.action is Action.REMOVE else f" to “{', '.join(theirs)}”"
        clash = Clash(Finding("clash", Place(file), f"It was changed elsewhere{to}.", ""))
        clash.holding = held
        raise clash
    return after


def holding(workbook: Workbook, edit: Edit) -> frozenset[str]:
    return workbook.form(edit.unit).holdings().get((edit.action, edit.key), frozenset())
