"""From a list and its game's data to a Force. An illegal list resolves as far as it can."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from builder.documents import printed_names
from builder.documents.army_list import Setting
from builder.documents.erasures import with_erasures
from builder.documents.list_file import ListFile
from builder.documents.terms import NO_TERMS, Terms
from builder.model.edits import Action, Fix
from builder.model.findings import Finding, MusterError, Place
from builder.model.force import Force
from builder.model.values import typed
from builder.model.words import shorten
from builder.rules.bsdata.data.book import Book
from builder.rules.bsdata.data.systems import System
from builder.rules.bsdata.engine.army import Army
from builder.rules.bsdata.game import budgets_of, by_id, game_of, main_currency
from builder.rules.bsdata.lists.choices import Choices, read_choices
from builder.rules.bsdata.lists.entries import entries_of
from builder.rules.bsdata.lists.factions import faction_in
from builder.rules.bsdata.lists.fixes import breach, mistake
from builder.rules.bsdata.lists.mustering import Muster, mustered
from builder.rules.bsdata.lists.outline import Outline
from builder.rules.bsdata.telling.units import Units
from builder.rules.bsdata.verdict import checked_in_full
from builder.rules.unfielded import with_unfielded


@dataclass(frozen=True, slots=True)
class Resolved:
    """A list, with all that was worked out on the way to its Force."""

    list_file: ListFile
    system: System
    terms: Terms
    book: Book
    muster: Muster
    outline: Outline
    force: Force
    everyone: "Resolved | None" = None  # with its unfielded entries in the army, if it has any

    def again(self) -> Muster:
        """An army of its own, in which things can be tried."""
        muster = self.muster
        if not muster.army.forces:
            return Muster(muster.choices, self.system, Army(muster.army.place, {}), {})
        return mustered(muster.choices, self.system, self.book, muster.army.limits)


def resolve(
    list_file: ListFile, system: System, terms: Terms, choices: Choices | None = None
) -> Resolved:
    """With `choices`, those stand in for the file's."""
    choices = choices or read_choices(list_file)
    fielded = _resolved(list_file, system, terms, choices)
    if not (unfielded := {choice.address for choice in choices.unfielded}):
        return fielded
    units = tuple(choice.as_fielded() for choice in choices.units)
    everyone = _resolved(list_file, system, terms, replace(choices, units=units))
    force = with_unfielded(fielded.force, everyone.force, unfielded)
    return replace(fielded, force=force, everyone=everyone)


def _resolved(list_file: ListFile, system: System, terms: Terms, choices: Choices) -> Resolved:
    heading = choices.heading
    findings = [*heading.findings, *_other_data(choices, system)]
    try:
        faction, is_known = faction_in(system, heading.faction, heading.game.place), True
    except MusterError as error:
        if error.is_unreadable:
            raise
        faction, is_known = None, False
        findings += error.findings
    book = system.book(faction)
    check_terms(book, terms)
    findings += (replace(each, severity="warning") for each in system.unread if book.missing)
    agreed, types = terms.event or heading, book.cost_types
    budgets, mistakes = budgets_of((*agreed.limits, *terms.limits), types, system.name)
    findings += (*mistakes, *_no_switches(agreed.rulings, system.name))
    amounts = {each.name: each.default_limit for each in types.values()}
    amounts |= {name: budget.amount if budget else 0 for name, budget in budgets.items()}
    limits = {name: amount for name, amount in amounts.items() if amount > 0}

    if is_known:
        muster = mustered(choices, system, book, by_id(limits, types))
    else:
        muster = Muster(choices, system, Army(choices.place, {}), {})
    given = {name: typed(limits.get(name, 0)) for name in budgets}
    source = heading.source(**({"limit": given or None} if terms.event or terms.limits else {}))
    main, outline = main_currency(types.values()), Outline(muster, list_file.identities)
    units = Units(muster.army, budgets, outline.spots)
    force = Force(
        name=heading.name,
        file=heading.file,
        game=game_of(system),
        units=(),
        costs={main: 0} if main else {},
        limits={n: limit for n, limit in limits.items() if n in (main, *units.currencies.values())},
        findings=(
            *with_erasures([*findings, *_repeated_ids(muster.army)], list_file.document.root),
            *(mistake(each, outline) for each in muster.findings),
        ),
        fingerprint=printed_names.fingerprint({k: v for k, v in source.items() if k != "data"}),
        link=printed_names.list_link(heading),
        player=heading.player,
        faction=faction.name if faction else "",
        faction_id=faction.id if faction else "",
        source=source,
        entries=entries_of(outline, units, main),
    )
    # A limit from a flag or an event has no line in this file.
    places = {n: b.place for n, b in budgets.items() if b and b.place.file == heading.file}
    force = checked_in_full(force, units, places, partial(breach, outline=outline))
    return Resolved(list_file, system, terms, book, muster, outline, force)


def check_terms(book: Book, terms: Terms) -> None:
    """A mistake in a flag or an event file is a wrong call, and no fault of the list."""
    name = book.system.get("name", "")
    for given in (terms.event or NO_TERMS, terms):
        _, mistakes = budgets_of(given.limits, book.cost_types, name)
        if mistakes := [*mistakes, *_no_switches(given.rulings, name)]:
            raise MusterError(*mistakes)


def _no_switches(rulings: Iterable[Setting], game: str) -> Iterator[Finding]:
    for key, _ in rulings:
        message = f"{game} has no switch “{shorten(key.text)}”."
        yield Finding("unknown-key", key.place, message, "Remove it.")


def _other_data(choices: Choices, system: System) -> Iterator[Finding]:
    if choices.data and not system.is_version(choices.data.text):
        message = (
            f"This list was made with version {shorten(choices.data.text)} of the game's data. "
            f"It was read by its names against {system.version}, which is at hand."
        )
        hint = "Costs and rules may differ. Look it over, and then note the new version in it."
        fix = Fix(Action.UPDATE, label="Use the version at hand")
        yield Finding("other-catalog", choices.data.place, message, hint, "warning", fix=fix)


def _repeated_ids(army: Army) -> Iterator[Finding]:
    """The copies of one entry share its id."""
    first: dict[str, Place] = {}
    for label in (top.label for force in army.all_forces() for top in force.members):
        if label and label.id and first.setdefault(label.id.casefold(), label.place) != label.place:
            message = f"Another unit already has the id “{shorten(label.id)}”."
            yield Finding("duplicate-id", label.place, message, "Give each its own id.")
