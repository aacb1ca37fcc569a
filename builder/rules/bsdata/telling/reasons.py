"""Reads a rule's conditions back as words: why something is so, and what would change it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from builder.model.values import Number, spell
from builder.model.words import fold, series
from builder.rules.bsdata.data.elements import is_true, number_in
from builder.rules.bsdata.data.logic import ANY, Condition, ConditionGroup, Query, Test
from builder.rules.bsdata.data.vocabulary import COMPARISONS, ENTRY_KINDS, LIMIT, LOGICAL_GROUPS
from builder.rules.bsdata.engine.army import Pick
from builder.rules.bsdata.engine.evaluation import (
    COMPARE,
    Change,
    counted,
    effects_on,
    holds,
    required_id,
    times_applied,
)
from builder.rules.bsdata.engine.limits import Tally
from builder.rules.bsdata.engine.looks import shown_name, title_of
from builder.rules.bsdata.engine.scopes import scope_of, selections_in

# From what a player can most easily act on.
NEEDS, NOT_WITH, LACKS, ONLY_FOR, NOT_FOR, NEEDS_FORCE, UNTOLD = range(7)
_VERBS = (
    "needs",
    "cannot go with",
    "does not count here as",
    "is only for",
    "is not for",
    "needs",
    "",
)
_MOST_NAMED = 4
_ANYTHING = "choices"


class Need(NamedTuple):
    kind: int
    things: tuple[str, ...] = ()  # any one of them would do
    fix: str = ""

    def __str__(self) -> str:
        return f"{_VERBS[self.kind]} {series(self.things, 'or', _MOST_NAMED)}"


def needs_to_show(hidden: Pick) -> list[Need]:
    """What would bring back something that is hidden. Empty where the data gives no reason."""
    hiding, showing = [], []
    for source, modifier in effects_on(hidden, "hidden"):
        tests = ConditionGroup("and", modifier.tests)
        if is_true(modifier.value) and times_applied(modifier, source):
            hiding += _to_change(tests, source, False)
        elif not is_true(modifier.value) and not holds(tests, source):
            showing.append(_to_change(tests, source, True))
    needs = [*hiding, *(_easiest(showing) if hidden.entry.hidden and showing else ())]
    return sorted(dict.fromkeys(need for need in needs if need.kind != UNTOLD))


def needs_to_raise(tally: Tally) -> list[Need]:
    """What a player could add so that more is allowed."""
    ways = []
    for source, modifier in effects_on(tally.pick, tally.constraint.id):
        value, tests = number_in(modifier.value) or 0, ConditionGroup("and", modifier.tests)
        is_more = {"set": value > tally.value or value == -1, "increment": value > 0}
        if is_more.get(modifier.kind) and not holds(tests, source):
            ways.append(_to_change(tests, source, True))
    needs = _easiest(ways)
    return needs if all(need.kind == NEEDS for need in needs) else []


def _to_change(test: Test, pick: Pick, wanted: bool) -> list[Need]:
    """What it would take for a test to give the other answer."""
    if isinstance(test, Condition):
        return [_need(test, pick, wanted)]
    if test.kind not in LOGICAL_GROUPS:
        return [Need(UNTOLD)]
    answers = [holds(member, pick) for member in test.members]
    of_members = wanted != (test.kind == "not")
    if test.kind == "count":
        of_members = sum(answers) < test.least if wanted else test.least <= 0
    ways = [
        _to_change(member, pick, of_members)
        for member, answer in zip(test.members, answers, strict=True)
        if answer != of_members
    ]
    all_must = test.kind != "count" and (test.kind == "or") != of_members
    return [need for way in ways for need in way] if all_must else _easiest(ways)


def _easiest(ways: Iterable[list[Need]]) -> list[Need]:
    ranked = sorted(filter(None, ways), key=lambda way: (max(way).kind, len(way)))
    if not ranked or ranked[0][1:]:
        return ranked[0] if ranked else [Need(UNTOLD)]
    (best,) = ranked[0]
    if best.kind in (NOT_WITH, NOT_FOR):  # "not with A or B" would say that neither will do
        return [best]
    alike = (way[0] for way in ranked if not way[1:] and way[0].kind == best.kind)
    return [best._replace(things=tuple(dict.fromkeys(t for need in alike for t in need.things)))]


def _need(condition: Condition, pick: Pick, wanted: bool) -> Need:
    query, name = condition.query, _subject(condition, pick)
    if name and condition.kind in ("instanceOf", "notInstanceOf"):
        must_be = wanted == (condition.kind == "instanceOf")
        if must_be and query.scope == "self" and pick.entry.book.category(query.child):
            return Need(LACKS, (name,))
        if must_be and query.scope == "primary-catalogue" and pick.is_force:
            return Need(ONLY_FOR, (name,), f"Give it the faction {name}")
        return Need(ONLY_FOR if must_be else NOT_FOR, (name,))
    if not name or condition.kind not in COMPARISONS:
        return Need(UNTOLD)
    now, value = counted(condition, pick), condition.value
    near = (n for n in (value, value + 1, value - 1) if n >= 0)
    enough = [n for n in near if COMPARE[condition.kind](n, value) == wanted]
    if not enough:
        return Need(UNTOLD)
    goal = min(enough, key=lambda number: max(number - now, now - number))
    is_plain = query.field in ("selections", "forces") and not query.percent
    if is_plain and goal == 0:
        return _without(query, name, pick)
    if is_plain and goal == 1 > now:
        return _one_of(query, name, pick)
    bound = "at least" if goal > now else "at most"
    return Need(NEEDS, (_amount(query, f"{bound} {spell(goal)}", name, pick),))


def _without(query: Query, name: str, pick: Pick) -> Need:
    """A keyword is not something to remove: whatever has it is."""
    scope = scope_of(pick, query.scope)
    if scope and (name == _ANYTHING or pick.entry.book.category(query.child)):
        bearers = selections_in(scope, query.child or ANY, query)
        if names := series(dict.fromkeys(map(title_of, bearers)), most=_MOST_NAMED):
            keyword = "" if name in (_ANYTHING, names) else f" ({name})"
            return Need(NOT_WITH, (names + keyword,), f"Remove {names}")
    return Need(NOT_WITH, (name,), f"Remove {name}")


def _one_of(query: Query, name: str, pick: Pick) -> Need:
    """An army-wide choice is called what its heading calls it: the Iron Host detachment."""
    if query.field == "forces":
        return Need(NEEDS_FORCE, (f"the force {name}",))
    for top in pick.force.members:
        routes = top.entry.routes_by_id.get(query.child) if top.entry.kind == "upgrade" else None
        if routes:
            headings = (top.entry.name, *(group.entry.name for group in routes[0][:-1]))
            nouns = (each.lower().removesuffix("s") for each in headings if each.isalpha())
            noun = next((each for each in nouns if each not in fold(name)), "")
            thing = f"the {name} {noun}" if noun else name
            return Need(NEEDS, (thing,), f"Choose {name} under {shown_name(top)}")
    return Need(NEEDS, (name,), f"Add {name}")


def _subject(condition: Condition, pick: Pick) -> str:
    """What it counts or asks about. Empty for something that the data no longer has."""
    id_ = required_id(condition.each) if condition.each else ""
    id_ = id_ or condition.query.child or ANY
    if id_ == ANY or id_ in ENTRY_KINDS:
        return _ANYTHING if id_ == ANY else f"{id_}s"
    return pick.entry.book.name_of(id_)


def _amount(query: Query, number: str, name: str, pick: Pick) -> str:
    cost = pick.entry.book.cost_types.get(query.field.removeprefix(LIMIT))
    if cost and query.field.startswith(LIMIT):
        return f"a limit of {number} {cost.name}"
    if query.percent:
        return f"{number}% {name}"
    if cost:
        return f"{number} {cost.name}" + ("" if query.child in ("", ANY) else f" of {name}")
    return f"{number} {name}"


def cause_of(change: Change, pick: Pick) -> str:
    """What to name beside an amount in a sum."""
    source, modifier = change.source, change.modifier
    repeats = [each.counted for level in modifier.repeats for each in level]
    counts = [_counted(each, source, counted(each, source)) for each in repeats]
    if source is not pick and source.entry.kind == "upgrade" and not any(counts):
        return shown_name(source)
    facts = [*filter(None, counts)] or [*_facts(modifier.tests, source)]
    plain = [fact for fact in facts if not fact.startswith("no ")]
    named = series(dict.fromkeys(plain or facts), most=2)
    return named or ("always" if source is pick else shown_name(source))


def _facts(tests: Sequence[Test], pick: Pick) -> Iterator[str]:
    for test in (each for each in tests if holds(each, pick)):
        if isinstance(test, ConditionGroup):
            yield from _facts(test.members, pick) if test.kind != "not" else ()
        elif name := _subject(test, pick):
            if test.kind == "instanceOf":
                yield name
            elif test.kind in COMPARISONS:
                yield _counted(test, pick, counted(test, pick)) or f"no {name}"


def _counted(condition: Condition, pick: Pick, now: Number) -> str:
    query, name = condition.query, _subject(condition, pick)
    if not (name and now):
        return ""
    if condition.each and any(m.kind == "before" for m in condition.each.members):
        return f"after {spell(now)} {name}"
    is_plain = query.field in ("selections", "forces") and not query.percent
    return name if is_plain and now == 1 else f"({_amount(query, spell(now), name, pick)})"
