"""Makes up what the data gives without being asked: starting amounts, and minimums."""

import math
from collections.abc import Collection, Iterator

from builder.model import input_bounds
from builder.model.values import Number
from builder.rules.bsdata.data.elements import number_in
from builder.rules.bsdata.engine.army import Army, Pick
from builder.rules.bsdata.engine.hiding import has_no_place, is_hidden, is_hidden_itself
from builder.rules.bsdata.engine.limits import Tally, options_that_matter, tallies, tally
from builder.rules.bsdata.engine.looks import text_of
from builder.rules.bsdata.engine.taking import hides_itself, remove, settle, take

_STARTING = ("defaultAmount", False)


class Defaults:
    def __init__(self, named: Collection[Pick] = ()) -> None:
        """`named` holds the offers for which the list gives a count, which then stands."""
        self.named = named
        self._started: set[Pick] = set()
        self._traps: set[Pick] = set()
        self._stack_of: dict[Pick, int] = {}

    def fill(self, army: Army, within: Pick | None = None) -> None:
        """One default can call for another, or rule one out, so it goes round until they rest."""
        for _ in range(input_bounds.ROUNDS):
            settle(army, within)
            before = army.changes
            for owner in [within] if within else list(army.all_forces()):
                self.fill_in(owner)
            if army.changes == before:
                return
        settle(army, within)

    def fill_in(self, owner: Pick) -> None:
        if not owner.entry.options:
            return
        for pick in [each for each in owner.members if each.made_up]:
            self._take_back(pick)
        if owner.entry.has_starting_amounts or _STARTING in owner.army.relayed_fields:
            for offer in _shown(owner):
                self._start(offer)
        for offer in _shown(owner):
            self._make_up(offer)
        for member in list(owner.members):
            self.fill_in(member)

    def _start(self, offer: Pick) -> None:
        if offer in self._started or offer in self.named:
            return
        amounts = self._starting_amounts(offer)
        if any(amounts) and not is_hidden(offer) and not _is_taken(offer):
            self._started.add(offer)
            for stack, amount in enumerate(amounts):
                if added := self._add(offer, min([amount, *_rooms(offer)]), new_stack=True):
                    self._stack_of |= {added: stack} if amounts[1:] else {}

    def _starting_amounts(self, offer: Pick) -> list[int]:
        """`1,1,3` on a model makes three stacks of it. On a model's option it gives one amount for
        each stack, of which the last is that of the ordinary models."""
        if offer.is_group or not offer.owner:
            return []
        typed = text_of(offer, "defaultAmount", offer.entry.get("defaultAmount")).split(",")
        amounts = [int(number_in(each) or 0) for each in typed[: input_bounds.COUNT]]
        owner = offer.owner
        if owner in self._stack_of or "," in owner.entry.get("defaultAmount"):
            return [amounts[min(self._stack_of.get(owner, len(amounts)), len(amounts) - 1)]]
        return amounts

    def _make_up(self, offer: Pick) -> None:
        shortfall = self._shortfall(offer)
        default = default_of(offer) if shortfall and not is_hidden(offer) else None
        if default and default not in self.named:
            self._add(default, shortfall)

    def _shortfall(self, offer: Pick) -> int:
        ours = filter(self.is_ours_to_meet, _counts(offer, "min"))
        return max([0, *(math.ceil(each.room) for each in ours)])

    def is_ours_to_meet(self, tally: Tally) -> bool:
        """A limit within its parent is, and a wider one only if the data says so."""
        pick = tally.pick
        is_wide = tally.constraint.automatic and pick.is_top and tally.scope is pick.army
        is_own = tally.scope is pick.owner or (tally.scope is pick and pick.is_group)
        return tally.counts_selections and (is_own or is_wide)

    def _add(self, offer: Pick, amount: Number, new_stack: bool = False) -> Pick | None:
        amount = min(int(amount), input_bounds.COUNT)
        if amount <= 0 or not offer.parent or offer in self._traps or has_no_place(offer):
            return None
        if hides_itself(offer):
            self._traps.add(offer)
            return None
        if _holds_itself(offer):
            offer.army.loops[offer.entry] = None
            return None
        stacks = [each for each in offer.parent.members if each.made_up and each.is_of(offer)]
        if stacks and not new_stack and not offer.is_top:
            stacks[-1].set_amount(min(stacks[-1].amount + amount, input_bounds.COUNT))
            return stacks[-1]
        # A unit is repeated, where a model is counted.
        for each in [1] * amount if offer.is_top else [amount]:
            pick = take(offer, each)
            pick.made_up = True
        return pick

    def _take_back(self, pick: Pick) -> None:
        """What was made up gives way if it has since been hidden, or its own maximum has fallen."""
        own = (each for each in _counts(pick, "max") if self.is_ours_to_meet(each))
        excess = -min([0, *(math.floor(each.room) for each in own)])
        is_spare = excess and not self._is_needed(pick)
        if is_hidden(pick) or (is_spare and excess >= pick.amount):
            remove(pick)
        elif is_spare:
            pick.set_amount(pick.amount - excess)

    def _is_needed(self, pick: Pick) -> bool:
        holders = (pick, *pick.groups())
        return any(each.room >= 0 for holder in holders for each in tallies(holder, "min"))


def default_of(offer: Pick) -> Pick | None:
    """An entry is its own default. A group's is the one that it names, or its only entry."""
    if not offer.is_group:
        return offer
    entry = offer.entry
    id_ = text_of(offer, "defaultSelectionEntryId", entry.get("defaultSelectionEntryId"))
    if id_ == "none":
        return None
    choices = [offer.offer_at(route) for route in entry.routes]
    named = [each for each in choices if id_ and id_.rpartition("::")[2] in each.ids]
    for candidates in (named, choices):
        shown = (each for each in candidates if not is_hidden(each))
        first, second = next(shown, None), next(shown, None)
        if first and not second:
            return first
    return None


def fixed_in(owner: Pick) -> dict[Pick, Number]:
    """The offers that leave the player no choice, each with the amount that it must have."""
    fixed = {}
    for offer in _shown(owner):
        least = [t.allowed for t in _counts(offer, "min") if t.scope is owner]
        routes = offer.entry.routes if least and offer.is_group else [()]
        if least and len(routes) == 1:
            only = offer.offer_at(routes[0])
            most = (t for each in (only, *only.groups()) for t in _counts(each, "max"))
            if any(t.allowed == max(least) for t in most):
                fixed[only] = max(least)
    return fixed


def add_free_gear(army: Army) -> None:
    """What the data has made mandatory since a roster was saved was never the player's choice."""
    for owner in [each for each in army.everything() if not each.is_force]:
        for offer, amount in fixed_in(owner).items():
            is_bare = not offer.entry.options and not any(offer.entry.costs.values())
            if not is_bare or _is_taken(offer) or any(room < amount for room in _rooms(offer)):
                continue
            if not (is_hidden(offer) or hides_itself(offer)):
                take(offer, amount).made_up = True
    settle(army)


def _counts(pick: Pick, kind: str) -> Iterator[Tally]:
    """Limits on costs, or on what is inside an entry, are never met by a default."""
    for constraint in pick.entry.constraints:
        query = constraint.query
        is_a_count = query.field == "selections" and not query.percent
        if constraint.kind == kind and is_a_count and (query.scope != "self" or pick.is_group):
            yield from filter(None, [tally(pick, constraint)])


def _shown(holder: Pick) -> Iterator[Pick]:
    """What is inside a group comes before the group, whose minimum it may meet."""
    for offer in options_that_matter(holder):
        if not offer.is_group:
            yield offer
        elif not is_hidden_itself(offer):
            yield from _shown(offer)
            yield offer


def _rooms(offer: Pick) -> Iterator[Number]:
    """A starting amount leaves room for what the list chose in its place."""
    for each in (offer, *offer.groups()):
        near = (t for t in _counts(each, "max") if offer.is_top or t.scope is not offer.army)
        yield from (t.room for t in near if t.scope is not offer)


def _is_taken(offer: Pick) -> bool:
    return any(each.is_of(offer) for each in (offer.parent.members if offer.parent else ()))


def _holds_itself(offer: Pick) -> bool:
    return any(each.made_up and each.entry.target is offer.entry.target for each in offer.lineage())
