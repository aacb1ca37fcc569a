"""What a search for ways to fill a list needs: units at their allowed sizes, and trials of them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import chain, zip_longest

from builder.documents.collection import as_list
from builder.documents.terms import NO_TERMS
from builder.documents.yaml_tree import Document
from builder.model.entries import EntryData
from builder.model.findings import MISTYPED, MusterError
from builder.model.force import Allowance, Force
from builder.rules.bsdata.building.loadouts import with_amounts
from builder.rules.bsdata.building.trials import Trials, broken_in
from builder.rules.bsdata.data.entries import Child
from builder.rules.bsdata.engine.army import Army, Pick
from builder.rules.bsdata.engine.army_wide import is_army_wide
from builder.rules.bsdata.engine.limits import own_bounds, tallies
from builder.rules.bsdata.engine.menus import on_offer
from builder.rules.bsdata.engine.totals import total_of
from builder.rules.bsdata.lists.choices import Choice, choices_from
from builder.rules.bsdata.lists.mustering import Muster
from builder.rules.bsdata.lists.offers import nested_offers, take_back, with_defaults
from builder.rules.bsdata.lists.resolve import Resolved, resolve
from builder.rules.bsdata.lists.spelling import choice_of, data_of
from builder.selections.selection import added

_MOST_SIZES, _LARGEST_STEP = 4, 20  # of one unit; models added to one that has no maximum


def recruits(resolved: Resolved, owned: Collection[str]) -> list[EntryData]:
    """Every unit at one size comes before any at another. With `owned`, only those entries' ids.
    Where units go into forces of their own, each comes in a new one."""
    muster = resolved.again()
    if (force := muster.own_force) is None:
        return []
    sized = list(_sized_in(muster, force, owned))
    for offer in nested_offers(force):
        nested, name = with_defaults(offer), offer.entry.name
        inside = _sized_in(muster, nested, owned)
        sized += [[{"type": name, "units": [each]} for each in sizes] for sizes in inside]
        take_back(nested)
    return [entry for entry in chain.from_iterable(zip_longest(*sized)) if entry]


def _sized_in(muster: Muster, force: Pick, owned: Collection[str]) -> Iterator[list[EntryData]]:
    trials = Trials(muster, force)
    for offer in on_offer(force):
        if not is_army_wide(offer) and (not owned or offer.entry.target_id in owned):
            entries = map(data_of, _sizes(trials, choice_of(offer)))
            yield [each if isinstance(each, dict) else {"type": each} for each in entries]


def _sizes(trials: Trials, plain: Choice) -> list[Choice]:
    """As it comes, and the largest size at each dearer price."""
    with trials.of(plain) as top:
        if top is None:
            return []
        stack = max(top.inside(), key=lambda each: each.amount, default=top)
        if stack is top or (stack.amount < 2 and stack.entry.roster_kind != "model"):
            return [plain]
        usual, room = total_of([top, *top.inside()]), _room_for(stack)
        counts = {
            int(stack.amount) + -(-room * n // _MOST_SIZES) for n in range(1, _MOST_SIZES + 1)
        }
        larger = [
            with_amounts(trials.muster, plain, top, {stack: count})
            for count in sorted(counts - {stack.amount})
        ]
    by_price = {}
    for choice in larger:
        with trials.of(choice) as top:
            if top and not broken_in(top) and (costs := total_of([top, *top.inside()])) != usual:
                by_price[tuple(costs.items())] = choice
    return [plain, *reversed(by_price.values())]


def _room_for(stack: Pick) -> int:
    rooms = [
        most - (sum(each.amount for each in holder.members) if holder.is_group else holder.amount)
        for holder in (stack, *stack.groups())
        if (most := own_bounds(holder).most) is not None
    ]
    return max(int(min(rooms, default=_LARGEST_STEP)), 0)


def trial(resolved: Resolved, entries: Sequence[EntryData], alone: bool) -> Force:
    """Alone, they still have the army's settings, without which they may not be on offer."""
    choices, lines = resolved.muster.choices, resolved.outline.whole.members
    settings = [line.choice for line in lines if line.choice and line.is_army_wide]
    first = 1 + max((line.address[0] for line in lines), default=0)
    new = choices_from(entries, choices.heading.file, first)
    heading = replace(choices.heading, data={})  # a trial needs no fingerprint
    tried = replace(choices, heading=heading, units=(*(settings if alone else choices.units), *new))
    after = resolve(resolved.list_file, resolved.system, resolved.terms, tried)
    force = replace(after.force, allowances=_allowances(after.muster.army))
    if not alone:
        return force
    ours = {choice.address[0] for choice in new}
    outline = tuple(unit for unit in force.outline if unit.address[0] in ours and unit.type)
    return replace(
        force,
        entries=outline,
        costs=added([dict.fromkeys(force.costs, 0), *(unit.costs for unit in outline)]),
        findings=tuple(f for f in force.findings if f.address and f.address[0] in ours),
    )


def _allowances(army: Army) -> dict[tuple[str, bool], Allowance]:
    """The limits on the whole army, or on its first force, of all that is in it or asked of it."""
    found: dict[tuple[str, bool], Allowance] = {}
    for force in army.all_forces():
        book = force.entry.book
        taken = list(force.inside())
        ids = dict.fromkeys(id_ for pick in taken for id_ in pick.categories or ())
        categories = {c.target_id: c for c in filter(None, map(book.category, ids))}
        categories |= force.entry.categories
        picks = [force, *force.members, *(force.offer(Child(c)) for c in categories.values())]
        for each in (tally for pick in picks for tally in tallies(pick)):
            if each.scope is army or each.scope is army.forces[0]:
                is_most = each.constraint.kind == "max"
                key = f"{each.counted_id} {each.constraint.id}", is_most
                found[key] = Allowance(each.used, each.allowed, is_most, settled=True)
    return found


def owned_force(document: Document, resolved: Resolved) -> Force:
    system, force = resolved.system, resolved.force
    heading = {"game": system.name, "faction": force.faction}
    list_file = as_list(document, heading, system.name, system.names)
    owned = resolve(list_file, system, NO_TERMS).force
    if mistakes := [finding for finding in owned.findings if finding.code in MISTYPED]:
        raise MusterError(*mistakes)
    # What the data adds to every army is no part of what a player owns.
    written = (unit for unit in owned.outline if unit.address in list_file.identities)
    return replace(owned, entries=tuple(written))
