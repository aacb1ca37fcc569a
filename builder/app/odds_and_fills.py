"""Odds and fills for a list that is open."""

from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING

from builder.analysis.attacks import odds_of, targets_in
from builder.app.opener import Opened
from builder.app.owned import read_collection
from builder.documents.terms import Terms
from builder.model.findings import refusal
from builder.model.odds import Odds

if TYPE_CHECKING:
    from builder.analysis.fill import Filling


def odds_between(
    mine: Opened, theirs: Opened | None = None, situations: Collection[str] = ()
) -> Odds:
    _, own = mine.own_list("work out odds")
    if theirs is None:
        return odds_of(mine.force, None, situations)
    _, other = theirs.own_list("work out odds")
    if own.lineage[-1].catalog.id != other.lineage[-1].catalog.id:
        message = (
            f"This list is for {other.catalog.name}, and the attackers' for {own.catalog.name}."
        )
        raise refusal("wrong-game", str(theirs.path), message, "Give two lists for one game.")
    return odds_of(mine.force, targets_in(theirs.force), situations)


def ways_to_fill(opened: Opened, terms: Terms, collection: Path | None = None) -> "Filling":
    from builder.analysis.fill import Filling, fill

    army, rulebook = opened.own_list("fill it")
    if wrong := [finding for finding in opened.force.findings if finding.code == "wrong-game"]:
        return Filling(remark="This list cannot be filled.", obstacles=wrong)
    return fill(
        army, rulebook, terms, read_collection(collection, rulebook) if collection else None
    )
