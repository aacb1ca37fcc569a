"""A system as the Game that the rest of Muster sees, and the limits that it is played to."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from builder.documents.army_list import Setting
from builder.model.findings import Finding
from builder.model.game import Game
from builder.model.values import Number
from builder.model.words import fold
from builder.rules.bsdata.data.book import CostType
from builder.rules.bsdata.data.systems import System
from builder.rules.budgets import Budget, budgets_in
from builder.selections.game import game_called

_POINTS = ("pts", "points", "pt")
_PRINTED_VERSION = 10


def game_of(system: System) -> Game:
    game = game_called(system.name, system.id)
    author = system.author or "volunteers"
    return replace(
        game,
        version=system.version,
        data=system.version[:_PRINTED_VERSION],
        origin="community",
        credit=f"Rules belong to the game's authors. The community's data is kept by {author}.",
        factions=tuple(each.name for each in system.factions),
        file=system.file.name,
        names=frozenset(system.names),
    )


def main_currency(types: Iterable[CostType]) -> str:
    """What a limit with no name is in."""
    ranked = sorted(types, key=lambda each: (each.hidden, fold(each.name) not in _POINTS))
    return ranked[0].name if ranked else ""


def budgets_of(
    settings: Iterable[Setting], types: Mapping[str, CostType], game: str
) -> tuple[dict[str, Budget | None], list[Finding]]:
    """By the names of their cost types."""
    main = main_currency(types.values())
    names = dict.fromkeys(_POINTS if fold(main) in _POINTS else (), main)
    names |= {fold(each.name): each.name for each in types.values()} | ({"": main} if main else {})
    return budgets_in(settings, names, game)


def by_id(limits: Mapping[str, Number], types: Mapping[str, CostType]) -> dict[str, Number]:
    return {id_: limits[each.name] for id_, each in types.items() if each.name in limits}
