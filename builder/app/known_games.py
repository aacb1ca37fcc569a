"""The community's games that Muster knows by name, and where the data of each is kept."""

import csv
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from builder.model.findings import refusal
from builder.model.suggestions import nearest
from builder.model.words import fold, series, shorten, slug


class KnownGame(NamedTuple):
    name: str
    repository: str

    @property
    def words(self) -> str:
        """All that a search may find it by."""
        return f"{self.name} {self.name.replace(',000', 'k')} {self.repository}"


@cache
def known_games() -> tuple[KnownGame, ...]:
    text = files("builder.catalogs").joinpath("community.tsv").read_text(encoding="utf-8")
    lines = (line for line in text.splitlines() if not line.startswith("#"))
    return tuple(map(KnownGame._make, csv.reader(lines, delimiter="\t")))


def games_matching(typed: str) -> list[KnownGame]:
    """By a whole name, or else by every word."""
    games, words = known_games(), list(map(fold, slug(typed.replace(",", "")).split("-")))
    exact = [
        g for g in games if fold(typed) in (fold(g.name), fold(g.repository.partition("/")[2]))
    ]
    return exact or [game for game in games if all(word in fold(game.words) for word in words)]


def repository_of(typed: str) -> str:
    found = games_matching(typed)
    if len({game.repository for game in found}) == 1:
        return found[0].repository
    if found:
        message = f"“{shorten(typed)}” could be any of {len(found)} games."
        hint = f"Choose from {series((game.name for game in found), 'or')}."
        raise refusal("ambiguous-choice", "muster", message, hint)
    close = nearest(typed, (game.name for game in known_games()))
    message = (
        f"“{shorten(typed)}” is not a game that Muster knows, or a folder or file that is here."
    )
    others = "Give a game's name, OWNER/REPO, an https address, a folder or a zip."
    raise refusal(
        "unknown-choice", "muster", message, f"Did you mean {close}?" if close else others
    )
