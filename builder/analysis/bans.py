"""Finds what an event has banned in a force: types, options and keywords."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from builder.model.findings import Finding
from builder.model.force import Force
from builder.model.unit import JOINED_BY, JOINS, Chosen, Unit
from builder.model.words import fold, one_of, series, shorten, ways_to_call


def breaches(force: Force, banned: Mapping[str, str]) -> Iterator[Finding]:
    """`banned` gives the organiser's word for each folded name that is banned."""
    chosen = {top.unit.link: top for top in force.tops if top.unit}
    for_the_army = [top for top in force.tops if not top.unit]
    for unit in force.walk():
        if unit.link in chosen:
            own, picks = chosen[unit.link].name, [chosen[unit.link]]
        else:
            own, picks = unit.type_name, for_the_army
        called = _among((own, unit.type_name, *unit.keywords), banned)
        if words := called or _among(_what_it_has(unit, picks), banned):
            yield _breach(unit, words, is_its_type=bool(called))


def _among(names: Iterable[str], banned: Mapping[str, str]) -> list[str]:
    return sorted({banned[each] for name in names for each in ways_to_call(name) if each in banned})


def _breach(unit: Unit, words: Sequence[str], is_its_type: bool) -> Finding:
    name, what = shorten(unit.name), series(map(shorten, words))
    if not is_its_type:
        message = f"{name} has {what}, which this event bans."
    elif fold(name) == fold(what):
        message = f"This event bans {name}."
    else:
        message = f"{name} counts as {what}, which this event bans."
    hint = "Remove it." if is_its_type else "Give it something else, or remove the unit."
    return Finding("banned", unit.place, message, hint, address=unit.address)


def _what_it_has(unit: Unit, picks: Sequence[Chosen]) -> Iterator[str]:
    """Never a name that its player gave, nor that of a unit that it only fights beside."""
    yield from unit.marks
    yield from (mark for profile in unit.profiles for mark in profile.marks)
    if picks:
        yield from (each.name for pick in picks for each in pick.walk())
        return
    gear = (each for each in unit.gear if each.slot not in (JOINS, JOINED_BY))
    yield from (one_of(name) for each in gear for name in each.names)
    yield from (name for model in unit.lineup for name, _ in model.gear)
