"""From a list and its catalog to a Force. An illegal list resolves as far as it can."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from builder.documents import printed_names
from builder.documents.army_list import ArmyList, Entry
from builder.documents.terms import NO_TERMS, Terms
from builder.model.edits import Identity
from builder.model.findings import Address, MusterError, Place, in_order
from builder.model.force import Force
from builder.model.unit import Unit, Written
from builder.model.values import Number, exact, spell, typed
from builder.rules.native.catalog.catalog import Catalog
from builder.rules.native.catalog.definitions import TypeDef
from builder.rules.native.catalog.rulebook import Rulebook
from builder.rules.native.engine.agreed_terms import read_budgets, read_faction, read_switches
from builder.rules.native.engine.army_choices import read_army_choices
from builder.rules.native.engine.budget import check_budget
from builder.rules.native.engine.calculator import Calculator
from builder.rules.native.engine.constraints import Ledger, check_limits
from builder.rules.native.engine.draft import Draft, Figures, Resolution
from builder.rules.native.engine.enlist import enlist
from builder.rules.native.engine.fielding import read_fielding, without
from builder.rules.native.engine.figures import figures_of
from builder.rules.native.engine.game import game_of, rulings_of
from builder.rules.native.engine.links import lineage, unit_links
from builder.rules.native.engine.stat_lines import rated_rules
from builder.rules.unfielded import with_unfielded

_WHOLE_FORCE = TypeDef.model_construct(name="The force", group=True)


def resolve(army: ArmyList, rulebook: Rulebook, terms: Terms = NO_TERMS) -> Force:
    army, unfielded = read_fielding(army, rulebook.catalog)
    everyone = _resolved(army, rulebook, terms)
    if not unfielded:
        return everyone
    fielded = _resolved(replace(army, units=without(army.units, unfielded)), rulebook, terms)
    return with_unfielded(fielded, everyone, unfielded)


def _resolved(army: ArmyList, rulebook: Rulebook, terms: Terms) -> Force:
    catalog = rulebook.catalog
    resolution = Resolution(
        catalog, dict(catalog.switches), findings=list(army.findings), identities=army.identities
    )
    check_terms(catalog, terms)
    agreed = terms.event or army
    budgets = read_budgets(resolution, (*agreed.limits, *terms.limits))
    switched = read_switches(resolution, (*agreed.rulings, *terms.rulings))
    resolution.switches |= switched
    resolution.faction = read_faction(resolution, army)
    settings = [unit for unit in [read_army_choices(resolution, army)] if unit]

    start = army.units_place or Place(army.file)
    top = Draft(Entry(start, ()), _WHOLE_FORCE, _WHOLE_FORCE.name, 1, 1, None)
    top.members = enlist(resolution, army)
    calculator = Calculator(resolution)
    figures = {
        draft: draft.figures or figures_of(calculator, draft) for draft in _members_first(top)
    }
    prices = {draft: each.priced for draft, each in figures.items()}
    spent = {id_ for priced in prices.values() for id_ in priced.amounts}
    spent.update(id_ for unit in settings for id_ in unit.costs)
    shown = [id_ for id_ in catalog.currencies if id_ in {*spent, *budgets, catalog.first_currency}]
    links = unit_links(resolution, top)
    assembler = _Assembler(figures, links, army.identities, shown, catalog.mark_names)
    units = tuple(map(assembler.unit, top.members))
    settings = [replace(unit, costs=assembler.total(unit.price, (), 1)) for unit in settings]
    costs = assembler.total({}, (*settings, *units), 1)

    game = game_of(rulebook, resolution.faction)
    everyone = [unit for outermost in units for unit in outermost.walk()]
    for currency in game.currencies:
        if budget := budgets.get(currency.id):
            # A limit from a flag or an event has no line in this file.
            here = budget if budget.place.file == army.file else budget._replace(place=start)
            check_budget(resolution, everyone, currency, costs, here)
    limits = {id_: budget.amount for id_, budget in budgets.items()}
    ledger = Ledger(calculator, top, prices, costs, limits)
    check_limits(ledger)
    tallies = tuple(
        (tally.name, spell(calculator.value(tally.value, calculator.line(top))))
        for tally in catalog.tallies.values()
    )

    source = _source(army, terms, limits, switched)
    faction = catalog.factions.get(resolution.faction)
    rules = [use for pick in resolution.army_picks for use in pick.choice.rules]
    marks = resolution.army_marks.union(*(unit.marks for unit in everyone))
    return Force(
        name=army.name,
        file=army.file,
        game=game,
        units=(*settings, *units),
        entries=units if settings else None,
        costs=costs,
        limits=limits,
        findings=in_order(resolution.findings),
        fingerprint=printed_names.fingerprint(source),
        link=printed_names.list_link(army),
        player=army.player,
        faction=resolution.faction_name,
        faction_id=resolution.faction,
        unpriced=frozenset(id_ for unit in units for id_ in unit.unpriced),
        marks=resolution.army_marks,
        rules=rated_rules(catalog, (*(faction.rules if faction else ()), *rules)),
        rulings=rulings_of(catalog, resolution.switches, marks),
        switches=resolution.switches,
        allowances=ledger.allowances,
        tallies=tallies,
        source=source,
    )


def _members_first(group: Draft) -> Iterator[Draft]:
    """A group's formulas then find its members' stats ready, which keeps their chains short."""
    for member in group.members:
        yield from _members_first(member)
        yield member


def check_terms(catalog: Catalog, terms: Terms) -> None:
    """A mistake in a flag or an event file is a wrong call, and no fault of the list."""
    trial = Resolution(catalog, {})
    for given in (terms.event or NO_TERMS, terms):
        read_budgets(trial, given.limits)
        read_switches(trial, given.rulings)
    if trial.findings:
        raise MusterError(*trial.findings)


def _source(
    army: ArmyList, terms: Terms, limits: Mapping[str, Number], switched: Mapping[str, bool]
) -> dict[str, Any]:
    """The list with the terms that it was resolved under, so that it resolves the same again."""
    overruled = {}
    if terms.event or terms.limits:
        overruled["limit"] = {id_: typed(amount) for id_, amount in limits.items()} or None
    if terms.event or terms.rulings:
        overruled["rulings"] = {id_: str(value).lower() for id_, value in switched.items()} or None
    return army.source(**overruled)


@dataclass(frozen=True, slots=True)
class _Assembler:
    figures: Mapping[Draft, Figures]
    links: Mapping[Draft, str]
    identities: Mapping[Address, Identity]
    currencies: list[str]
    names: Mapping[str, str]  # of marks

    def total(
        self, own: Mapping[str, Number], members: Iterable[Unit], count: int
    ) -> dict[str, Number]:
        return {
            id_: exact(count * (own.get(id_, 0) + sum(unit.costs[id_] for unit in members)))
            for id_ in self.currencies
        }

    def unit(self, draft: Draft) -> Unit:
        type_, entry, figures = draft.type, draft.entry, self.figures[draft]
        priced, written = figures.priced, figures.written
        members = tuple(map(self.unit, draft.members))
        return Unit(
            name=draft.name,
            type=type_.id,
            type_name=type_.name,
            place=entry.place,
            link=self.links[draft],
            identity=self.identities.get(entry.address, ""),
            address=entry.address,
            groups=lineage(draft),
            is_group=type_.group,
            count=draft.count,
            copies=draft.copies,
            models=figures.models,
            lineup=figures.lineup,
            stats=figures.stats,
            profiles=figures.profiles,
            gear=figures.gear,
            shared_gear=figures.shared_gear,
            keywords=tuple(self.names[tag] for tag in type_.tags),
            rules=figures.rules,
            tracks=figures.tracks,
            costs=self.total(priced.amounts, members, draft.count),
            price=priced.amounts,
            price_parts=priced.parts,
            unpriced=priced.blank.union(*(member.unpriced for member in members)),
            marks=draft.marks - figures.given_up,
            notes=entry.notes,
            image=entry.image,
            written=Written(
                type_.name if entry.type else "",
                entry.id.text if entry.id else "",
                written.slots,
                written.stats,
                written.standard,
            ),
            units=members,
        )
