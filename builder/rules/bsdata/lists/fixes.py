"""Leads each finding to its entry in the list, with a fix where there is a plain one."""

from dataclasses import replace

from builder.documents.erasures import spelled
from builder.model.edits import Action, Fix, Identity
from builder.model.findings import Finding
from builder.model.words import shorten
from builder.rules.bsdata.data.entries import key_of
from builder.rules.bsdata.engine.army_wide import is_army_wide
from builder.rules.bsdata.engine.looks import shown_name, title_of
from builder.rules.bsdata.lists.choices import Choice
from builder.rules.bsdata.lists.outline import Line, Outline, key_to
from builder.rules.bsdata.telling.told import Remedy, Told

_TAKE_OUT = "Take it out"


def breach(told: Told, outline: Outline) -> Finding:
    finding, line = told.finding, outline.line_of(told.pick)
    if finding.code == "data-rule" and told.pick.is_force and _has_no_units(outline):
        # Such a message tells a newcomer how to begin, in the words of another builder.
        finding = replace(finding, question="A first unit")
    fix = _fix(told.remedy, outline) if told.remedy and not finding.question else None
    is_asked_here = finding.question and not line
    return replace(
        finding, address=line.address if line else () if is_asked_here else None, fix=fix
    )


def _has_no_units(outline: Outline) -> bool:
    return all(line.is_force or line.is_army_wide for line in outline.lines.values())


def _fix(remedy: Remedy, outline: Outline) -> Fix | None:
    pick, amount = remedy
    line, name = outline.line_of(pick), shorten(title_of(pick))
    if line is None or line.pick is None or (pick.is_force and not pick.amount):
        return None
    if pick.is_force or (pick.is_top and not is_army_wide(pick)):
        if amount > pick.amount:
            home = outline.line_of(pick.force) or line
            return Fix(Action.ADD, home.identity, key_of(pick.route), label=f"Add {name}")
        if line.picks[1:]:
            fewer = str(len(line.picks) - 1)
            return Fix(Action.SET_FIELD, line.identity, "count", fewer, label=f"One {name} fewer")
        return Fix(Action.REMOVE, line.identity, label=f"Remove {name}") if line.choice else None
    if line.pick not in pick.lineage():  # it is in a later copy
        return None
    if amount and len(pick.stacks()) > 1:
        more = amount - int(pick.amount)
        label = f"{'Add' if more > 0 else 'Remove'} {abs(more)}× {name}"
    elif amount:
        label = f"Make it {amount}× {name}" if pick.amount or amount > 1 else f"Add {name}"
    else:
        whose = "" if line.is_force else f" from {shorten(shown_name(line.pick))}"
        label = f"Remove {name}{whose}"
    return Fix(Action.SET_COUNT, line.identity, key_to(pick, line.pick), str(amount), label=label)


def mistake(finding: Finding, outline: Outline) -> Finding:
    """For a word of the list that was not understood."""
    for line in outline.lines.values():
        if not (choice := line.choice):
            continue
        fix = _fix_in(choice, line.identity, finding)
        if fix or (choice.faction and choice.faction.place == finding.place):
            return replace(finding, address=_shown_at(line), fix=fix)
    return finding


def _fix_in(entry: Choice, identity: Identity, finding: Finding) -> Fix | None:
    if entry.joins and entry.joins.place == finding.place:
        return Fix(Action.JOIN, identity, label="Join no unit")
    if finding.is_error and entry.word.place == finding.place:
        return Fix(Action.REMOVE, identity, label=_TAKE_OUT)
    if finding.is_error and any(each.word.place == finding.place for each in entry.inside()):
        return Fix(Action.ERASE, identity, spelled(finding.place), label=_TAKE_OUT)
    return None


def _shown_at(line: Line) -> tuple[int, ...]:
    return line.address[:-1] if line.is_army_wide else line.address
