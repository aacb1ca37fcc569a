"""Soldiers of the two games with house points, as the engine works them out."""

from functools import cache
from itertools import combinations, product

from builder.analysis.dice import Contest, Outcome
from builder.app.library import Library
from builder.documents.list_file import ListFile
from builder.documents.terms import NO_TERMS
from builder.model.unit import Unit
from builder.model.values import Dice
from builder.rules.native.catalog.catalog import Catalog

MODERN, SHANGHAI = "modern-miniature-combat", "shanghai-2095"
COVER = (0, 1, 2)  # Shanghai's open ground, partial cover and hard cover, equally likely
LIBRARY = Library()
_BATCH = 2_000  # more would be past the limits on one list


def soldiers(game: str, entries: list[dict]) -> list[Unit]:
    if len(entries) > _BATCH:
        return soldiers(game, entries[:_BATCH]) + soldiers(game, entries[_BATCH:])
    empty = ListFile.from_text(f"game: {game}", game)
    return list(LIBRARY.native.open(LIBRARY.named(game), empty, NO_TERMS).trial(entries).units)


def catalog_of(game: str) -> Catalog:
    return LIBRARY.native.rulebook(LIBRARY.named(game)).catalog


def loadouts(game: str) -> list[dict]:
    """Every legal way to equip one soldier. In Shanghai, with one weapon."""
    slots = {id_: list(slot.choices) for id_, slot in catalog_of(game).slots.items()}
    if game == SHANGHAI:
        skills = [list(some) for size in range(3) for some in combinations(slots["skills"], size)]
        options = {"troops": slots["troops"], "weapon": slots["weapon"], "skills": skills}
        options["mount"] = [[], "horse"]
    else:
        options = {"weapon": slots["weapon"]}
        for slot in ("armour", "training"):
            *bases, extra = slots[slot]
            options[slot] = [*bases, *([base, extra] for base in bases)]
        fittings = product(
            ["none", *slots["attachments"][:3]], ["none", "foregrip"], ["none", "silencer"]
        )
        options["attachments"] = [list(fitted) for fitted in fittings]
    return [dict(zip(options, picks, strict=True)) for picks in product(*options.values())]


def stats(unit: Unit) -> dict:
    lines = (unit.stats, *(profile.stats for profile in unit.profiles[:1]))
    values = {stat.id: stat.value for line in lines for stat in line if stat.value is not None}
    return values | unit.price


@cache
def beats(dice: int, against: int) -> float:
    return _chance(Contest(Dice(dice, 6), Dice(against, 6), ties=False))


@cache
def reaches(score: int) -> float:
    return _chance(Contest(Dice(2, 6), Dice(0, 1, score), ties=True))


def _chance(contest: Contest) -> float:
    return float(contest.outcomes().mean(lambda outcome: outcome is Outcome.SUCCESS))
