"""Where today's data gives a roster other numbers or words than it saved."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping

from builder.model.findings import Finding, Hint
from builder.model.stats import Profile
from builder.model.values import spell
from builder.model.words import fold, one_line, series, shorten
from builder.rules.bsdata.engine.army import Pick
from builder.rules.bsdata.telling.units import Units
from builder.selections.selection import Selection

_LONGEST_VALUE = 30
_MOST_TOLD = 8
_AS_SAVED = Hint(
    "Today's data is used. To print the roster as it was saved, add --as-saved.",
    "Today's data is used, unless you switch to the roster as it was saved.",
)


def changes_since(
    saved: Mapping[Pick, Selection], units: Units, currencies: Collection[str]
) -> Iterator[Finding]:
    """One for each unit or force that differs. Costs are compared in those currencies alone."""
    for force in units.army.all_forces():
        for top in (force, *force.members):
            parts = [top] if top is force else [top, *top.inside()]
            parts.sort(key=lambda each: each not in saved)
            then = [saved[each] for each in parts if each in saved]
            now = [units.selections[each] for each in parts]
            costs = () if top is force else _costs(then[0], now[0], currencies)
            added = (f"it must now have {each.name}" for each in now[len(then) :])
            kept = now[: len(then)]
            words = (*_names(then, kept), *_stats(then, kept), *_texts(then, kept))
            if told := dict.fromkeys([*costs, *added, *words]):
                said = "; ".join(list(told)[:_MOST_TOLD])
                more = f"; and {len(told) - _MOST_TOLD} more" if len(told) > _MOST_TOLD else ""
                message = f"{then[0].title} has changed since it was saved: {said}{more}."
                yield Finding(
                    "data-changed", top.place, message, _AS_SAVED, "warning", units.address_of(top)
                )


def _costs(then: Selection, now: Selection, currencies: Collection[str]) -> Iterator[str]:
    before, after = then.total, now.total
    for name in currencies:
        if before.get(name, 0) != after.get(name, 0):
            yield f"it was {spell(before.get(name, 0))} {name} and is {spell(after.get(name, 0))}"


def _names(then: Iterable[Selection], now: Iterable[Selection]) -> Iterator[str]:
    for before, after in zip(then, now, strict=True):
        if fold(before.name) != fold(after.name):
            yield f"{before.name} is now called {after.name}"


def _stats(then: Iterable[Selection], now: Iterable[Selection]) -> Iterator[str]:
    for before, after in zip(then, now, strict=True):
        for old in before.profiles:
            alike = [new for new in after.profiles if _key(new) == _key(old)]
            differences = [list(_differences(old, new)) for new in alike]
            yield from min(differences, key=len, default=())


def _key(profile: Profile) -> tuple[str, str]:
    return _stem(profile.name), profile.kind


def _stem(name: str) -> str:
    """BattleScribe adds what modified a profile to its name, in brackets, and pads decimals."""
    return fold(re.sub(r"(?<=\.\d)0\b", "", name.partition(" (")[0]))


def _differences(old: Profile, new: Profile) -> Iterator[str]:
    today = {stat.id: one_line(stat.text) for stat in new.stats}
    for stat in old.stats:
        before = one_line(stat.text)
        after = today.get(stat.id, before)
        if max(len(before), len(after)) > _LONGEST_VALUE and fold(before) != fold(after):
            yield f"{shorten(old.name)} is worded differently"
        elif max(len(before), len(after)) <= _LONGEST_VALUE and before != after:
            yield f"{shorten(old.name)} had {stat.name} {before} and has {after}"


def _texts(then: Iterable[Selection], now: Iterable[Selection]) -> Iterator[str]:
    before, after = _said_in(then), _said_in(now)
    for key, (name, texts) in before.items():
        if key in after and not texts <= after[key][1]:
            yield f"{name} is worded differently"
    if lost := [name for key, (name, _) in before.items() if key not in after]:
        yield f"it has lost {series(lost, most=4)}"
    # A roster that was saved with no rules or profiles at all has not gained them.
    if before and (gained := [name for key, (name, _) in after.items() if key not in before]):
        yield f"it has gained {series(gained, most=4)}"


def _said_in(parts: Iterable[Selection]) -> dict[str, tuple[str, set[str]]]:
    """The name of each profile and rule, by its stem, with the folded texts of the rules."""
    said: dict[str, tuple[str, set[str]]] = {}
    for part in parts:
        for name in (each.name for each in part.profiles):
            said.setdefault(_stem(name), (shorten(name), set()))
        for rule in part.rules:
            said.setdefault(_stem(rule.name), (shorten(rule.name), set()))[1].add(fold(rule.text))
    return said
