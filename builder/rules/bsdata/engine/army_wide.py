"""Tells a choice for the whole army from a unit, which the data never says."""

from builder.rules.bsdata.data.elements import listed, local
from builder.rules.bsdata.data.entries import Entry
from builder.rules.bsdata.engine.army import Pick

_STAT_LINE = 5  # columns, from which a profile is a model's or a vehicle's


def is_army_wide(top: Pick) -> bool:
    """For what stands at the top of a force, such as the size of the battle."""
    entry = top.entry
    if entry.army_wide is None:
        entry.army_wide = top.is_top and _is_a_setting(entry)
    return top.is_top and entry.army_wide


def _is_a_setting(entry: Entry) -> bool:
    """Some data calls its units upgrades, and some its settings units, so it goes by content."""
    if entry.roster_kind == "model" or any(entry.costs.values()) or _has_stat_line(entry):
        return False
    options = [route[-1].entry for route in entry.routes]
    if any(each.roster_kind != "upgrade" for each in options):
        return False
    bounds = {each.kind for each in entry.constraints if each.value == 1}
    if entry.roster_kind == "unit":
        return bounds == {"min", "max"} and not entry.info
    return "max" in bounds or not any(any(each.costs.values()) for each in options)


def _has_stat_line(entry: Entry) -> bool:
    profiles = (each.target for each in entry.info if local(each.target.tag) == "profile")
    lines = ([c.text or "" for c in listed(each, "characteristics")] for each in profiles)
    return any(sum(0 < len(text) < 6 for text in line) >= _STAT_LINE for line in lines)
