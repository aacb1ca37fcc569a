"""Tells a choice for the whole army from a unit, which the data never says."""

from collections.abc import Iterator
from itertools import islice

from builder.rules.bsdata.data.elements import listed, local
from builder.rules.bsdata.data.entries import Entry
from builder.rules.bsdata.engine.army import Pick

_STAT_LINE = 5  # columns, from which a profile is a model's or a vehicle's
_DEEPEST, _MOST_LOOKED_AT = 3, 200  # options of one entry
_FELLOWS = 7  # entries of one role, which are enough to tell what it is for


def is_army_wide(top: Pick) -> bool:
    """For what stands at the top of a force, such as the size of the battle."""
    entry = top.entry
    if not top.is_top or top.is_category:
        return False
    if entry.army_wide is None:
        entry.army_wide = _is_like_a_setting(entry) and not _stands_among_units(entry, top.force)
    return entry.army_wide


def _is_like_a_setting(entry: Entry) -> bool:
    """Some data calls its units upgrades, and some its settings units, so it goes by content."""
    if entry.roster_kind == "model" or any(entry.costs.values()) or _has_stat_line(entry):
        return False
    if any(map(_is_a_model, _options_in(entry, 1))):
        return False
    bounds = {each.kind for each in entry.constraints if each.value == 1}
    if entry.roster_kind == "unit":
        return bounds == {"min", "max"} and not entry.info
    inside = islice(_options_in(entry, _DEEPEST), _MOST_LOOKED_AT)
    return "max" in bounds or not any(any(each.costs.values()) for each in inside)


def _is_a_model(option: Entry) -> bool:
    is_needed = any(each.kind == "min" and each.value > 0 for each in option.constraints)
    return option.roster_kind != "upgrade" or (is_needed and _has_stat_line(option))


def _stands_among_units(entry: Entry, force: Pick) -> bool:
    """A pair of heroes that can be taken once looks just like a setting, except for its role."""
    roots = (route[-1].entry for route in force.entry.routes)
    fellows = list(islice((each for each in roots if each.primary == entry.primary), _FELLOWS))
    units = sum(not _is_like_a_setting(each) for each in fellows)
    return bool(entry.primary) and units > len(fellows) / 2


def _options_in(entry: Entry, depth: int) -> Iterator[Entry]:
    options = [route[-1].entry for route in entry.routes] if depth else []
    yield from options
    for option in options:
        yield from _options_in(option, depth - 1)


def _has_stat_line(entry: Entry) -> bool:
    profiles = (each.target for each in entry.info if local(each.target.tag) == "profile")
    lines = ([c.text or "" for c in listed(each, "characteristics")] for each in profiles)
    return any(sum(0 < len(text) < 6 for text in line) >= _STAT_LINE for line in lines)
