"""Which conditions hold, and so which modifiers apply.

Keywords and costs are worked out here too: conditions ask about them, and modifiers change them.
"""

import math
import operator
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache, reduce
from typing import Any, NamedTuple

from builder.model import input_bounds
from builder.model.values import Number, exact
from builder.rules.bsdata.data.elements import bounded
from builder.rules.bsdata.data.logic import ANY, Condition, Modifier, Query, Repeat, Test
from builder.rules.bsdata.data.vocabulary import LIMIT, STAGE_OF, SUM_GROUPS
from builder.rules.bsdata.engine import scopes
from builder.rules.bsdata.engine.arithmetic import changed_number, power
from builder.rules.bsdata.engine.army import Army, Effect, Pick
from builder.rules.bsdata.engine.scopes import Scope

COMPARE: dict[str, Callable[[Any, Any], bool]] = {
    **dict.fromkeys(("atLeast", "greaterOrEqual"), operator.ge),
    **dict.fromkeys(("atMost", "lessOrEqual"), operator.le),
    **dict.fromkeys(("equalTo", "equal"), operator.eq),
    **dict.fromkeys(("notEqualTo", "notEqual"), operator.ne),
    **dict.fromkeys(("greaterThan", "greater"), operator.gt),
    **dict.fromkeys(("lessThan", "less"), operator.lt),
}
_COMBINE: dict[str, Callable[[Number, Number], Number]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": lambda left, right: Fraction(left) / right if right else 0,
    "modulo": lambda left, right: left % right if right else 0,
    "power": power,
    "min": min,
    "max": max,
}
_LONG_CHAIN = f"{input_bounds.COST_CHAIN} plain costs that each rest on the next"


class Change(NamedTuple):
    """A modifier that applies."""

    modifier: Modifier
    source: Pick
    times: Number


class _CostLoop(Exception):
    """Carries the cost that was asked for while it was being worked out."""


def holds(test: Test, pick: Pick, subject: Pick | None = None) -> bool:
    """Inside a local group, `pick` is the selection being tried and `subject` is who asks."""
    pick.army.step()
    if isinstance(test, Condition):
        return _condition_holds(test, subject if subject and test.asks_source else pick, subject)
    passing = (holds(member, pick, subject) for member in test.members)
    match test.kind:
        case "and":
            return all(passing)
        case "or":
            return any(passing) or not test.members
        case "not":
            return not all(passing)
        case "count":
            passed = sum(passing)
            return test.least <= passed and (test.most is None or passed <= test.most)
    if test.kind in SUM_GROUPS:
        return _worth(test, pick) != 0
    worths = [_worth(member, pick) for member in test.members]
    return all(map(COMPARE[test.kind], worths, worths[1:]))


def _condition_holds(condition: Condition, pick: Pick, subject: Pick | None) -> bool:
    match condition.kind:
        case "instanceOf":
            return _is_instance(condition.query, pick)
        case "notInstanceOf":
            return not _is_instance(condition.query, pick)
        case "always" | "never":
            return condition.kind == "always"
        case "before":
            return subject is not None and _position(pick) < _position(subject)
    return COMPARE[condition.kind](counted(condition, pick), condition.value)


def _worth(test: Test, pick: Pick) -> Number:
    if isinstance(test, Condition):
        return counted(test, pick) if test.kind in COMPARE else int(holds(test, pick))
    if test.kind not in SUM_GROUPS:
        return int(holds(test, pick))
    combine = _COMBINE[test.kind]
    worths = [_worth(member, pick) for member in test.members] or [0]
    return reduce(lambda left, right: bounded(combine(left, right)), worths)


def _position(pick: Pick) -> float:
    """What is only on offer would come after everything."""
    known = pick.army.known
    if "positions" not in known:
        known["positions"] = {each: at for at, each in enumerate(pick.army.everything())}
        pick.army.step(len(known["positions"]))
    position: float = known["positions"].get(pick, math.inf)
    return position


def _is_instance(query: Query, pick: Pick) -> bool:
    id_ = query.child
    match query.scope:
        case "ancestor":
            return any(is_a(each, id_) for each in pick.lineage())
        case "primary-catalogue":
            return id_ == pick.force.entry.book.id
        case "primary-category":
            role = scopes.scope_of(categorised(pick), query.scope)
            return isinstance(role, Pick) and id_ in role.entry.ids
    scope = scopes.scope_of(pick, query.scope)
    if not isinstance(scope, Pick):
        return False
    if query.scope == "force" and scope.entry.book.category(id_):
        return any(each.is_top for each in scope.index.get(id_, ()))
    if query.scope == "parent" and not scope.is_force and id_ in pick.army.force_ids:
        # New Recruit takes a selection for an instance of each force that it is in.
        return any(id_ in force.entry.ids for force in scope.force.lineage())
    return is_a(scope, id_) or (scope.is_force and id_ == scope.entry.book.id)


def is_a(pick: Pick, id_: str) -> bool:
    if id_ in pick.ids:
        return True
    if not pick.amount and pick.entry.book.category(id_):
        categorised(pick)
    return id_ in (pick.categories or ())


def counted(condition: Condition, pick: Pick) -> Number:
    query = condition.query
    scope = scopes.scope_of(pick, query.scope)
    if query.field.startswith(LIMIT):
        return limit_of(pick.army, query.field) or 0
    if scope is None:
        return 0
    if condition.each:
        return _each_passing(condition, scope, pick)
    if query.scope == "ancestor" and isinstance(scope, Pick) and not scope.is_force:
        around = (each for each in scope.lineage() if not (each.is_force or each.is_group))
        return max(measure(each, query.child or ANY, query) for each in around)
    is_wide = isinstance(scope, Army) or scope.is_force
    id_ = query.child or (ANY if is_wide or scope is pick else pick.entry.target_id)
    amount = measure(scope, id_, query)
    if query.scope == "parent" and pick.is_top and query.child and not amount:
        # Data asks a unit's "parent" about the unit's own options, and BattleScribe answers.
        amount = measure(pick, id_, query)
    if query.percent:
        whole = measure(scope, ANY, query)
        return Fraction(100 * amount) / whole if whole else 0
    return amount


def passing(condition: Condition, scope: Scope, subject: Pick) -> list[Pick]:
    """The selections that each pass a local group's conditions, or that an association allows."""
    query, each = condition.query, condition.each
    among = scopes.matching_forces if query.field == "forces" else scopes.selections_in
    found = among(scope, query.child or ANY, query)
    # Most ask for one kind of selection, which is far quicker to look up than to try them all.
    if each and query.field == "selections" and (wanted := required_id(each)):
        found = [pick for pick in found if scopes.is_one(pick, wanted)]
    return [pick for pick in found if each is None or holds(each, pick, subject)]


@lru_cache(maxsize=4096)
def required_id(group: Test) -> str:
    members = () if isinstance(group, Condition) else group.members
    conditions = (each for each in members if isinstance(each, Condition) and not each.asks_source)
    required = (c for c in conditions if (c.kind, c.query.scope) == ("instanceOf", "self"))
    return next((condition.query.child for condition in required), "")


def _each_passing(condition: Condition, scope: Scope, subject: Pick) -> Number:
    found, field = passing(condition, scope, subject), condition.query.field
    if field in ("selections", "forces", "associations"):
        return _for_one(scope, sum(pick.number for pick in found))
    return _for_one(scope, _spent(found, field, condition.query.deep))


def limit_of(army: Army, field: str) -> Number | None:
    limit = army.limits.get(field.removeprefix(LIMIT))
    army.lacks_limit |= limit is None
    return limit


def measure(scope: Scope, id_: str, query: Query) -> Number:
    """How many selections or forces of that id are in the scope, or what they cost."""
    field = query.field.removeprefix(LIMIT)
    army = scopes.army_of(scope)
    if isinstance(scope, Pick) and army.pricing[-1:] == [(scope, field)] and id_ == ANY:
        # A price that goes by what its entry costs can only mean what is inside that.
        return _for_one(scope, _spent(scope.members, field, query.deep))
    key = (scope, id_, field, query.deep, query.child_forces)
    amount: Number | None = army.known.get(key)
    if amount is None:
        amount = army.known[key] = _for_one(scope, _measured(scope, id_, field, query))
    return amount


def _measured(scope: Scope, id_: str, field: str, query: Query) -> Number:
    army = scopes.army_of(scope)
    if field == "forces":
        return len(scopes.matching_forces(scope, id_, query))
    if field == "associations":
        tied = [each for each in army.everything() if each.joins and scope in (each, each.joins)]
        others = (each if each.joins is scope else each.joins for each in tied)
        return sum(1 for other in others if other and scopes.is_one(other, id_))
    if id_ in army.force_ids:
        forces = scopes.matching_forces(scope, id_, query)
        forces += [scope] if isinstance(scope, Pick) and id_ in scope.entry.ids else []
        if field == "selections":
            return len(forces)
        inside = (each for f in forces for each in scopes.forces_in(f, query))
        return _spent(dict.fromkeys(inside), field, deep=True)
    found = scopes.selections_in(scope, id_, query)
    if field == "selections":
        return sum(pick.number for pick in found)
    spent = _spent(found, field, query.deep)
    if id_ == ANY:  # then what the scope itself costs is part of it
        if isinstance(scope, Pick) and not scope.is_force:
            return spent + _spent([scope], field, deep=False)
        spent += _spent(scopes.forces_in(scope, query), field, deep=False)
    return spent


def _for_one(scope: Scope, amount: Number) -> Number:
    """Ten alike models are one selection, and a rule about a model means each of them."""
    if isinstance(scope, Army) or not amount:
        return amount
    holder = scope.owner if scope.is_group or scope.is_category else scope
    copies = holder.number if holder else 1
    return exact(Fraction(amount) / copies) if copies not in (0, 1) else amount


def _spent(picks: Iterable[Pick], cost_type: str, deep: bool) -> Number:
    if deep:
        picks = dict.fromkeys(each for pick in picks for each in (pick, *pick.inside()))
    return sum(price(pick, cost_type) * pick.number for pick in picks if pick.number)


def price(pick: Pick, cost_type: str) -> Number:
    """Of one, without what is inside it. A cost that rests on itself keeps its printed value."""
    army, base = pick.army, pick.entry.costs.get(cost_type, 0)
    army.step()
    if cost_type not in pick.entry.modifiers and (cost_type, False) not in army.relayed_fields:
        return base
    key = (pick, cost_type)
    if key not in army.known:
        if key in army.pricing:
            raise _CostLoop(key)
        if len(army.pricing) >= input_bounds.COST_CHAIN:
            raise pick.entry.book.past(_LONG_CHAIN)
        army.pricing.append(key)
        try:
            worked = modified_number(base, changes(pick, cost_type))
            # One copy may close the loop while another is being priced, and they cost the same.
            army.known[key] = base if (pick.entry, cost_type) in army.known else worked
        except _CostLoop as loop:
            army.known[key] = army.known[pick.entry, cost_type] = base
            army.cost_loops[pick] = None
            if loop.args[0] != key:
                raise
        except RecursionError:  # a shorter chain, under deeply nested conditions
            if army.pricing[1:]:
                raise
            raise pick.entry.book.past(_LONG_CHAIN) from None
        finally:
            army.pricing.pop()
    amount: Number = army.known[key]
    return amount


def modified_number(number: Number, applying: Iterable[Change]) -> Number:
    for change in applying:
        number = changed_number(number, change.modifier, change.times)
    return number


def changes(pick: Pick, field: str) -> list[Change]:
    is_touched = field in pick.entry.modifiers or (field, False) in pick.army.relayed_fields
    return applied(effects_on(pick, field)) if is_touched or pick.entry.far_reaching else []


def effects_on(pick: Pick, field: str) -> list[Effect]:
    """Its own modifiers and any that reach it from elsewhere, whether or not they apply."""
    effects = [(pick, modifier) for modifier in pick.entry.modifiers.get(field, ())]
    if not pick.amount and not pick.members:  # so it has relayed nothing yet, even to itself
        own = (m for m in pick.entry.far_reaching if m.field == field)
        effects += ((pick, modifier) for modifier in own if _stays_on(pick, modifier))
    return effects + relayed_to(pick, field)


def _stays_on(pick: Pick, modifier: Modifier) -> bool:
    reach = modifier.reach
    is_plain = reach and reach.itself and reach.profiles is None and not reach.only
    return bool(reach and is_plain and scopes.scope_of(pick, reach.scope) is pick)


def relayed_to(pick: Pick, field: str, to_profiles: bool = False) -> list[Effect]:
    key = (field, to_profiles)
    if key not in pick.army.relayed_fields:
        return []
    effects = []
    for start in scopes.scopes_around(pick):
        waiting = start.relayed.get(key, ())
        pick.army.step(len(waiting))
        for effect in waiting:
            reach = effect[1].reach
            assert reach
            if (not reach.only or is_a(pick, reach.only)) and scopes.reaches(reach, start, pick):
                effects.append(effect)
    return effects


def applied(effects: Sequence[Effect]) -> list[Change]:
    """In the order in which they take effect."""
    found = [
        Change(modifier, source, times)
        for source, modifier in effects
        if (times := times_applied(modifier, source))
    ]
    if len(found) < 2:
        return found
    # The one case where the listed order beats the stages: on one element, a `set` wipes out
    # the text that was appended above it.
    last_set = {c.modifier.home: at for at, c in enumerate(found) if c.modifier.kind == "set"}
    kept = (
        change
        for at, change in enumerate(found)
        if change.modifier.kind != "append" or at > last_set.get(change.modifier.home, -1)
    )
    return sorted(kept, key=lambda change: STAGE_OF[change.modifier.kind])


def times_applied(modifier: Modifier, source: Pick) -> Number:
    source.army.step()
    for test in modifier.tests:
        if not holds(test, source):
            return 0
    times: Number = 1
    for level in modifier.repeats:
        times = bounded(times * sum(_repetitions(repeat, source) for repeat in level))
    return times


def _repetitions(repeat: Repeat, source: Pick) -> Number:
    if repeat.counted.value <= 0:
        return 0
    share = Fraction(counted(repeat.counted, source)) / repeat.counted.value
    return (math.ceil(share) if repeat.round_up else math.floor(share)) * repeat.times


def categorised(pick: Pick) -> Pick:
    """What is taken has its keywords kept up to date. What is on offer gets them when asked."""
    key = (pick, "categorised")
    if not pick.amount and key not in pick.army.known:
        pick.army.known[key] = True
        pick.category_effects, pick.categories = {}, None
        for _ in range(input_bounds.ROUNDS):
            if not recategorise(pick):
                break
    return pick


def recategorise(pick: Pick) -> bool:
    """Tries each modifier of its keywords in turn, and says whether any had a new answer.

    A modifier does not see its own effect. So "this leads, unless something leads already" makes
    a leader of the first one to ask, and keeps it so.
    """
    if pick.categories is None:
        _set_categories(pick)
    if pick.is_group or pick.is_category:
        return False
    before, reaching = set(pick.category_effects), effects_on(pick, "category")
    if before.difference(reaching):
        pick.category_effects = {each: None for each in reaching if each in before}
        _set_categories(pick)
    for effect in reaching:
        source, modifier = effect
        asks_of_itself = any(modifier.value in _asked_about(test) for test in modifier.tests)
        if asks_of_itself and effect in pick.category_effects:
            del pick.category_effects[effect]
            _set_categories(pick)
        if bool(times_applied(modifier, source)) != (effect in pick.category_effects):
            taking = pick.category_effects.keys() ^ {effect}
            pick.category_effects = {each: None for each in reaching if each in taking}
            _set_categories(pick)
    return before != pick.category_effects.keys()


@lru_cache(maxsize=4096)
def _asked_about(test: Test) -> frozenset[str]:
    if isinstance(test, Condition):
        return frozenset([test.query.child, *(_asked_about(test.each) if test.each else ())])
    return frozenset().union(*map(_asked_about, test.members))


def _set_categories(pick: Pick) -> None:
    categories: dict[str, None] = {}
    primary = ""
    holders = () if pick.is_force or pick.is_group else (*pick.groups(), pick)
    for holder in holders:
        categories |= dict.fromkeys(
            link.get("targetId", "") for link in holder.entry.category_links
        )
        primary = holder.entry.primary or primary
    pick.army.step(len(categories) + len(pick.category_effects))
    for _, modifier in pick.category_effects:
        id_ = modifier.value
        if modifier.kind in ("add", "set-primary"):
            categories[id_] = None
        if modifier.kind == "remove":
            categories.pop(id_, None)
        if modifier.kind == "set-primary":
            primary = id_
        elif modifier.kind in ("remove", "unset-primary") and primary == id_:
            primary = ""
    if pick.amount and not pick.is_force:
        index, before = pick.force.index, pick.categories or {}
        for id_ in before.keys() - categories.keys() - pick.ids:
            del index[id_][pick]
        for id_ in categories:
            index.setdefault(id_, {})[pick] = None
        pick.army.changed()
    pick.categories, pick.primary = categories, primary
