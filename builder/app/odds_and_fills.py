"""Odds and fills for a list that is open."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from builder.analysis.attacks import odds_of
from builder.analysis.combatants import targets_in
from builder.analysis.fill import Filling, fill
from builder.app.checks import owned
from builder.app.opened import Opened
from builder.model.findings import refusal
from builder.model.odds import Odds


def odds_between(
    mine: Opened, theirs: Opened | None = None, situations: Collection[str] = ()
) -> Odds:
    own = mine.workbook_to("work out odds").force.game
    if theirs is None:
        return odds_of(mine.force, None, situations)
    other = theirs.workbook_to("work out odds").force.game
    if own.family != other.family:
        message = f"This list is for {other.name}, and the attackers' for {own.name}."
        raise refusal("wrong-game", theirs.force.file, message, "Give two lists for one game.")
    odds = odds_of(mine.force, targets_in(theirs.force), situations)
    return replace(odds, note=f"Against {theirs.force.name}. {odds.note}".strip())


def ways_to_fill(opened: Opened, collection: Path | None = None, grow: bool = False) -> Filling:
    workbook = opened.workbook_to("fill it")
    if wrong := [finding for finding in opened.force.findings if finding.code == "wrong-game"]:
        return Filling(remark="This list cannot be filled.", obstacles=wrong)
    return fill(workbook, owned(collection, workbook) if collection else None, grow)
