"""Each rule that an army breaks, as a finding at the list's own line."""

from collections.abc import Iterator

from builder.model.findings import Finding
from builder.model.words import fold, series
from builder.rules.bsdata.engine.army import Pick
from builder.rules.bsdata.engine.breaches import Breaches, Message
from builder.rules.bsdata.engine.looks import shown_name, title_of
from builder.rules.bsdata.telling.joining import findings_on_joining
from builder.rules.bsdata.telling.limits import authors_text, too_few, too_many
from builder.rules.bsdata.telling.reasons import needs_to_show
from builder.rules.bsdata.telling.told import Remedy, Told

_MOST_NAMED = 6
_MOST_HINTED = 20  # of a list's unmet minimums: each hint searches all that the army could take


def findings_of(found: Breaches) -> Iterator[Told]:
    for at, tally in enumerate(found.limits):
        is_least = tally.constraint.kind == "min"
        yield too_few(tally, at < _MOST_HINTED) if is_least else too_many(tally)
    barred = {each.pick for each in found.barred}
    for pick, hidden in (*found.barred, *((force, force) for force in found.barred_forces)):
        # What is inside something that is not allowed goes with it.
        if barred.isdisjoint(list(pick.lineage())[1:]):
            yield Told(pick, _not_allowed(pick, hidden), Remedy(pick, 0))
    for pick in found.misplaced:
        role, force = pick.entry.book.name_of(pick.primary), shown_name(pick.force)
        message = f"{title_of(pick)} is {role}, and {force} has no place for that role."
        yield Told(pick, Finding("not-allowed", pick.place, message, _elsewhere(pick)))
    for pick in found.misplaced_forces:
        message = f"{title_of(pick)} cannot be inside {title_of(pick.owner or pick)}."
        yield Told(pick, Finding("not-allowed", pick.place, message, "Move it out."))
    yield from (Told(message.pick, _from_the_data(message)) for message in found.messages)
    yield from (Told(pick, finding) for pick, finding in findings_on_joining(found))


def _from_the_data(message: Message) -> Finding:
    pick = message.pick
    text, unit = authors_text(message.text, pick), title_of(pick.top)
    said = text if fold(unit) in fold(text) else f"{unit}: {text}"
    if message.severity == "error":
        hint = "Those are the words of the game's data. Change the list to meet them."
        return Finding("data-rule", pick.place, said, hint)
    return Finding("data-note", pick.place, said, "", "warning")


def _not_allowed(pick: Pick, hidden: Pick) -> Finding:
    name, needs = title_of(pick), needs_to_show(hidden)[:3]
    why = series(map(str, needs)) or f"is not on offer in {title_of(pick.owner or pick)}"
    fixes = [need.fix for need in needs]
    if pick.is_top and pick.force.parent and not all(fixes):
        fixes = ["Move it to another force"]
    hint = f"{series(fixes)}, or remove {name}." if fixes and all(fixes) else f"Remove {name}."
    return Finding("not-allowed", pick.place, f"{name} {why}.", hint)


def _elsewhere(pick: Pick) -> str:
    force = pick.force
    forces = (*force.entry.forces, *force.entry.book.forces)
    names = dict.fromkeys(f.entry.name for f in forces if pick.primary in f.entry.categories)
    return f"Put it in a force of {series(names, 'or', _MOST_NAMED)}." if names else "Remove it."
