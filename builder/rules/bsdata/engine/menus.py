"""The order in which a builder offers things, and what it offers."""

import re
from collections.abc import Callable, Iterable

from builder.rules.bsdata.engine.army import Pick
from builder.rules.bsdata.engine.evaluation import categorised
from builder.rules.bsdata.engine.hiding import barrier, is_misplaced
from builder.rules.bsdata.engine.looks import shown_name


def on_offer(owner: Pick) -> list[Pick]:
    """What could be taken in a force or a selection as the army stands, in a menu's order."""
    return in_menu_order(filter(is_shown, map(owner.offer_at, owner.entry.routes)))


def is_shown(pick: Pick) -> bool:
    return not (barrier(categorised(pick)) or (pick.is_top and is_misplaced(pick)))


def in_menu_order(picks: Iterable[Pick], name: Callable[[Pick], str] = shown_name) -> list[Pick]:
    """By role as their force lists them, then by group, sortIndex and name."""
    return sorted(picks, key=lambda pick: _menu_position(pick, name))


def _menu_position(pick: Pick, name: Callable[[Pick], str]) -> tuple[int, list[object]]:
    roles = list(pick.force.entry.categories) if pick.is_top else []
    role = roles.index(pick.primary) if pick.primary in roles else -1
    way = (*reversed(list(pick.groups())), pick)
    return role, [(e.entry.sort_index, e.is_group, _naturally(name(e))) for e in way]


def _naturally(name: str) -> str:
    """Squad 2 comes before Squad 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.casefold())
