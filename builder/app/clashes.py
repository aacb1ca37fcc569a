"""Decides what becomes of an edit that was made on a page which may be out of date.

The page says what its control held when the player used it, in the tokens of `Form.holdings`. The
edit clashes only if it would take away something that has been put there since.
"""

from builder.app.store import Changed
from builder.model.edits import Action, Edit
from builder.model.findings import Finding, Place, refusal
from builder.model.form import Field, token_of
from builder.rules.protocol import Workbook

_SWITCHES = (Action.TOGGLE, Action.TOGGLE_DEFAULT)


class Clash(Changed):
    holding: frozenset[str]  # with this for what the control held, the edit would be made


def merged(workbook: Workbook, edit: Edit, was: frozenset[str]) -> Workbook | None:
    """None where the edit has been made already. Raises MusterError for one that cannot be."""
    held, own = holding(workbook, edit), token_of(edit.value)
    if edit.action in _SWITCHES and (own in was) != (own in held):
        return None
    after = workbook.apply(edit)
    controls = after.form(edit.unit).controls_for(edit) if held else []
    for control in controls:
        if isinstance(control, Field) and control.problem and edit.value:
            raise refusal("bad-value", workbook.force.file, control.problem, "")
    if lost := held - was - holding(after, edit):
        theirs = (c.shown for c in workbook.form(edit.unit).controls_for(edit) if c.token in lost)
        message = f"It was changed elsewhere to “{', '.join(theirs)}”."
        clash = Clash(Finding("clash", Place(workbook.force.file), message, ""))
        clash.holding = held
        raise clash
    return after


def holding(workbook: Workbook, edit: Edit) -> frozenset[str]:
    return workbook.form(edit.unit).holdings().get((edit.action, edit.key), frozenset())
