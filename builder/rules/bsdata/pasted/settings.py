"""Finds the choices for the whole army that the lines at the head of a text stand for."""

from collections.abc import Iterator

from builder.model.values import Number
from builder.model.words import fold
from builder.rules.bsdata.engine.army import Pick
from builder.rules.bsdata.engine.army_wide import is_army_wide
from builder.rules.bsdata.engine.battle_size import size_of
from builder.rules.bsdata.engine.limits import counts_of
from builder.rules.bsdata.engine.looks import shown_name
from builder.rules.bsdata.engine.menus import is_shown, on_offer
from builder.rules.bsdata.pasted.wanted import spellings

_SHORTEST_PART = 5


def setting_named(force: Pick, text: str, number: Number | None) -> Pick | None:
    """By its name; else by a part of its name; else, in another language, by its number."""
    options, names = list(_options(force)), list(map(fold, spellings(text)))
    parts = [name for name in names if len(name) >= _SHORTEST_PART]
    for found in (
        [each for each in options if fold(shown_name(each)) in names],
        [each for each in options if any(part in fold(shown_name(each)) for part in parts)],
        [each for each in options if number and size_of(each) == number],
    ):
        shown = list(filter(is_shown, found)) or found
        if len({shown_name(each) for each in shown}) == 1:
            return shown[0]
    return None


def left_unsaid(force: Pick, total: Number | None) -> Iterator[tuple[Pick, str]]:
    """Options for the settings that the army still needs, each with why it can be taken unasked."""
    for setting in [each for each in on_offer(force) if is_army_wide(each)]:
        if any(each.is_broken and each.constraint.kind == "min" for each in counts_of(setting)):
            options = [each for each in on_offer(setting) if next(each.groups(), None)]
            sized = {size: each for each in options if (size := size_of(each))}
            fitting = [size for size in sized if total and size >= total]
            if len(options) == 1:
                yield options[0], "is the only one on offer"
            elif fitting and len(sized) == len(options):
                yield sized[min(fitting)], "is the smallest that holds the list"


def _options(force: Pick) -> Iterator[Pick]:
    for route in force.entry.routes:
        setting = force.member_at(route)
        if is_army_wide(setting) and is_shown(setting):
            yield from map(setting.offer_at, setting.entry.routes)
