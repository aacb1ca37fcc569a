"""From a list and its game's data to a Force. An illegal list resolves as far as it can."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from builder.documents import printed_names
from builder.documents.army_list import Setting
from builder.documents.terms import NO_TERMS, Terms
from builder.model.findings import Finding, MusterError
from builder.model.force import Force, Unit
from builder.model.values import typed
from builder.model.words import shorten
from builder.rules.bsdata.data.book import Book
from builder.rules.bsdata.data.systems import System
from builder.rules.bsdata.engine.army import Army, Pick
from builder.rules.bsdata.game import budgets_of, by_id, game_of, main_currency
from builder.rules.bsdata.lists.choices import Choice, Choices
from builder.rules.bsdata.lists.factions import faction_in
from builder.rules.bsdata.lists.mustering import Muster, mustered
from builder.rules.bsdata.telling.units import Units
from builder.rules.bsdata.verdict import checked_in_full


def resolve(choices: Choices, system: System, terms: Terms) -> tuple[Force, Army]:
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
    main, units = main_currency(types.values()), Units(muster.army, also_shown=budgets)
    force = Force(
        name=heading.name,
        file=heading.file,
        game=game_of(system),
        units=(),
        costs={main: 0} if main else {},
        limits={n: limit for n, limit in limits.items() if n in (main, *units.currencies.values())},
        findings=(*findings, *muster.findings, *_repeated_ids(muster.army)),
        fingerprint=printed_names.fingerprint({k: v for k, v in source.items() if k != "data"}),
        link=printed_names.list_link(heading),
        player=heading.player,
        faction=faction.name if faction else "",
        faction_id=faction.id if faction else "",
        source=source,
        entries=_entries(muster, units, main),
    )
    # A limit from a flag or an event has no line in this file.
    places = {n: b.place for n, b in budgets.items() if b and b.place.file == heading.file}
    return checked_in_full(force, units, places), muster.army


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
        yield Finding("other-catalog", choices.data.place, message, hint, "warning")


def _repeated_ids(army: Army) -> Iterator[Finding]:
    seen: Counter[str] = Counter()
    for label in (top.label for force in army.all_forces() for top in force.members):
        if label and label.id:
            seen[label.id.casefold()] += 1
            if seen[label.id.casefold()] > 1:
                message = f"Another unit already has the id “{shorten(label.id)}”."
                yield Finding("duplicate-id", label.place, message, "Give each its own id.")


def _entries(muster: Muster, units: Units, main: str) -> tuple[Unit, ...]:
    def written(choices: Sequence[Choice], homes: Sequence[Pick | None]) -> Iterator[Unit]:
        for choice in choices:
            if copies := [pick for pick in muster.picks.get(choice, ()) if pick.owner in homes]:
                members = () if choice.units is None else written(choice.units, copies[:1])
                yield units.entry(copies, tuple(members), main)
        # What the data adds unasked is listed too, where the total would not add up without it.
        for top in (top for home in homes if home for top in home.members if top.made_up):
            if top in units.of or any(units.costs(top).values()):
                yield units.entry([top], (), main)

    return tuple(written(muster.choices.units, list({None, muster.own_force})))
