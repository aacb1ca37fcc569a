"""A community game, of which Muster knows no more than its name."""

from collections.abc import Iterable

from builder.model.game import Currency, Game, Look
from builder.model.words import slug

_LOOKS = (
    Look(motif="stripes"),
    Look("#4a1c24", "#e8b96a", "chevrons"),
    Look("#1d4039", "#e5c463", "hexes"),
    Look("#33295c", "#f0b35b", "rings"),
)


def game_called(name: str, system: str) -> Game:
    look = _LOOKS[sum(name.encode()) % len(_LOOKS)]
    return Game(id=slug(name), name=name, look=look, family=slug(name), system=system)


def currencies_called(names: Iterable[str]) -> tuple[Currency, ...]:
    return tuple(Currency(name, name, name, name) for name in names)
