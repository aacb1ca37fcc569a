"""For a catalog's author: every mistake at once, and advice on what can never be used."""

from collections.abc import Iterator

from builder.model.findings import Finding, MusterError, in_order
from builder.model.words import series
from builder.rules.native.catalog.catalog import Catalog
from builder.rules.native.catalog.definitions import TypeDef
from builder.rules.native.catalog.finder import CatalogFile, Finder
from builder.rules.native.catalog.idle_keys import idle_keys, unused
from builder.rules.native.catalog.reach import out_of_reach
from builder.rules.native.catalog.rulebook import Rulebook, inspect_rulebook
from builder.rules.native.starters import force_of


def check_catalog(file: CatalogFile, finder: Finder) -> tuple[Rulebook | None, tuple[Finding, ...]]:
    """Raises MusterError only if the file is no catalog at all."""
    rulebook, findings = inspect_rulebook(finder.document(file), finder.base_of(file))
    if rulebook is None:
        return None, findings
    advice = [*_never_legal(rulebook), *unused(rulebook)]
    if not findings:  # these follow references, so all of those must lead somewhere
        advice += (*out_of_reach(rulebook), *idle_keys(rulebook), *_starter_faults(rulebook))
    # What a house catalog inherits is not its author's to mend.
    own = (finding for finding in advice if finding.is_error or finding.place.file == rulebook.file)
    return rulebook, in_order([*findings, *own])


def _never_legal(rulebook: Rulebook) -> Iterator[Finding]:
    catalog = rulebook.catalog
    placed = [type_ for type_ in catalog.types.values() if type_.can_be_in(None)]
    waiting = [type_ for type_ in catalog.types.values() if not type_.can_be_in(None)]
    for holder in placed:  # grows as it goes
        placed += [type_ for type_ in waiting if type_.can_be_in(holder)]
        waiting = [type_ for type_ in waiting if not type_.can_be_in(holder)]
    homeless = {type_.id for type_ in waiting}
    for type_ in catalog.types.values():
        reasons = ["nothing that it must be within can hold it"] if type_.id in homeless else []
        if reasons := reasons + list(_impossible(catalog, type_)):
            message = f"{type_.name} can never be legal: {series(reasons)}."
            place = rulebook.root.find(["types", type_.id])
            yield Finding("never-legal", place, message, "Loosen that, or remove the type.")


def _impossible(catalog: Catalog, type_: TypeDef) -> Iterator[str]:
    slots = [catalog.slots[id_] for id_ in type_.slots if id_ in catalog.slots]
    choices = [(slot, choice) for slot in slots for choice in slot.choices.values()]
    within_reach = {*type_.marks, *type_.all_gear, *catalog.factions, *type_.slots}
    choices += ((s, c) for s, c in catalog.all_choices() if s.id in catalog.army)
    within_reach |= {m for s, c in choices for m in (c.id, f"{s.id}.{c.id}", *c.tags, *c.grants)}
    for slot in slots:
        open_ = [
            choice
            for choice in slot.choices.values()
            if not choice.stacks
            and type_.marks.isdisjoint(choice.excludes)
            and within_reach.issuperset(choice.requires)
        ]
        offered = (
            slot.most if slot.free_text or (slot.repeats and open_) else min(len(open_), slot.most)
        )
        if offered < slot.min:
            yield f"it needs {slot.min} for {slot.name.lower()} and can have {offered}"
    for limit in catalog.limits.values():
        if limit.severity == "error" and not limit.when and limit.max:
            forbids = limit.max.number == 0 and limit.scope in ("force", "entry")
            crossed = (
                limit.min
                and limit.min.is_share == limit.max.is_share
                and limit.min.number > limit.max.number
            )
            concerns = not type_.marks.isdisjoint(limit.of)
            if (forbids and concerns) or (crossed and (concerns or limit.scope in type_.marks)):
                yield f"the limit “{limit.id}” cannot be met"


def _starter_faults(rulebook: Rulebook) -> list[Finding]:
    if not rulebook.catalog.starter:
        return []
    try:
        force = force_of(rulebook.catalog.starter, rulebook)
        faults = [finding for finding in force.findings if finding.is_error]
    except MusterError as error:
        faults = list(error.findings)
    start = rulebook.root.find(["starter"])
    return [
        Finding(
            "starter",
            start._replace(line=start.line + f.place.line),
            f"In the starter list: {f.message}",
            f.hint,
        )
        for f in faults
    ]
