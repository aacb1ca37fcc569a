"""How much of each thing the data allows or asks for, here and now."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from builder.model import input_bounds
from builder.model.values import Number, exact
from builder.rules.bsdata.data.entries import GROUP, Entry, too_deep
from builder.rules.bsdata.data.logic import ANY, Constraint, Query
from builder.rules.bsdata.data.vocabulary import LIMIT, MESSAGE_FIELDS
from builder.rules.bsdata.engine.army import Pick
from builder.rules.bsdata.engine.evaluation import changes, limit_of, measure, modified_number
from builder.rules.bsdata.engine.scopes import Scope, scope_of

_NO_LIMIT = -1


class Tally(NamedTuple):
    """A constraint, as it stands for one pick."""

    pick: Pick
    constraint: Constraint
    scope: Scope
    counted_id: str
    used: Number
    allowed: Number
    value: Number  # as the data gives it, which may be a percentage

    @property
    def room(self) -> Number:
        return self.allowed - self.used

    @property
    def is_broken(self) -> bool:
        return self.room > 0 if self.constraint.kind == "min" else self.room < 0

    @property
    def counts_selections(self) -> bool:
        return self.constraint.query.field == "selections" and not self.constraint.query.percent


def tallies(pick: Pick, kind: str = "") -> Iterator[Tally]:
    for constraint in pick.entry.constraints:
        if kind in ("", constraint.kind) and (found := tally(pick, constraint)):
            yield found


def tally(pick: Pick, constraint: Constraint) -> Tally | None:
    """None where the constraint asks nothing."""
    pick.army.step()
    query, value = constraint.query, constraint.value
    value = modified_number(value, changes(pick, constraint.id)) if constraint.id else value
    if value == _NO_LIMIT and not constraint.negative:
        return None
    if constraint.kind == "min" and value <= 0 and query.field == "selections":
        return None
    scope = scope_of(pick, query.scope)
    if scope is pick and pick.is_force and query.field == "forces" and query.scope != "self":
        scope = pick.owner or pick.army
    if scope is None:
        return None
    if query.scope == "self" or (scope is pick and not pick.is_force) or _of_its_units(pick, query):
        id_ = query.child or ANY
    else:
        id_ = pick.entry.target_id if constraint.shared or pick.is_category else pick.entry.id
    allowed = value
    if query.percent:
        is_of_limit = query.field.startswith(LIMIT)
        whole = limit_of(pick.army, query.field) if is_of_limit else measure(scope, ANY, query)
        if whole is None:
            return None
        allowed = exact(Fraction(value * whole) / 100)
    return Tally(pick, constraint, scope, id_, measure(scope, id_, query), allowed, value)


class Bounds(NamedTuple):
    least: int = 0
    most: int | None = None

    @property
    def is_fixed(self) -> bool:
        return self.least == self.most


def counts_of(pick: Pick) -> list[Tally]:
    """Its limits on how many of it there are, or for a group on how many are in it."""
    key = (pick, "counts")
    found: list[Tally] | None = pick.army.known.get(key)
    if found is None:
        rules = (c for c in pick.entry.constraints if c.query.field == "selections")
        own = (
            c
            for c in rules
            if c.query.scope != "self" or (pick.is_group and c.query.child in ("", ANY))
        )
        found = [t for c in own if (t := tally(pick, c)) and t.counts_selections]
        pick.army.known[key] = found
    return found


def own_bounds(pick: Pick) -> Bounds:
    """Within what holds it."""
    return bounds_in(t for t in counts_of(pick) if t.scope is pick.owner or t.scope is pick)


def bounds_in(found: Iterable[Tally]) -> Bounds:
    allowed: dict[str, list[int]] = {"min": [], "max": []}
    for each in found:
        allowed[each.constraint.kind].append(max(int(each.allowed), 0))
    return Bounds(max(allowed["min"], default=0), min(allowed["max"], default=None))


def _of_its_units(force: Pick, query: Query) -> bool:
    """A force's limit on selections counts its units in BattleScribe, and itself in New Recruit."""
    is_one = force.is_force and query.field == "selections"
    return is_one and not force.entry.book.is_from_new_recruit


def is_demanding(entry: Entry, around: tuple[Entry, ...] = ()) -> bool:
    """Whether it could ask for anything before it is taken. Most options cannot, and so are
    never looked at. A group that leads back to itself is looked at, so that the loop is found."""
    if entry in around:
        return True
    if entry.demanding is None:
        if len(around) > input_bounds.OPTION_DEPTH:
            raise too_deep(entry)
        entry.demanding = _asks(entry) or (
            entry.kind == GROUP
            and any(is_demanding(child.entry, (*around, entry)) for child in entry.options)
        )
    return entry.demanding


def _asks(entry: Entry) -> bool:
    if entry.starts_taken or any(each.kind == "min" for each in entry.constraints):
        return True
    fields = ("defaultAmount", *(MESSAGE_FIELDS if entry.kind == GROUP else ()))
    return entry.has_unread_constraint or entry.may_change(fields)


def options_that_matter(holder: Pick) -> Iterator[Pick]:
    """Its groups with something taken in them, and whatever in it may ask for something."""
    entry = holder.entry
    if entry.demanding_options is None:
        entry.demanding_options = [child for child in entry.options if is_demanding(child.entry)]
    holder.army.step(len(entry.demanding_options))
    around = {group.entry.target for group in (holder, *holder.groups())}
    offers = dict.fromkeys(each for each in holder.offers.values() if each.members)
    for child in entry.demanding_options:
        if child.entry.kind == GROUP and child.entry.target in around:
            holder.army.loops[child.entry] = None
        else:
            yield (offer := holder.offer(child))
            offers.pop(offer, None)
    yield from offers
