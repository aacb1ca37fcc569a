"""Odds and fills for a list that is open."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from builder.analysis.attacks import odds_of, targets_in
from builder.analysis.fill import Filling, fill
from builder.app.checks import owned
from builder.app.opened import Opened
from builder.model.findings import refusal
from builder.model.force import Force
from builder.model.odds import Odds


def odds_between(
    mine: Opened, theirs: Opened | None = None, situations: Collection[str] = ()
) -> Odds:
    if theirs is None:
        return odds_of(mine.force, None, situations)
    refuse_another_game(mine.force, theirs.force)
    odds = odds_of(mine.force, targets_in(theirs.force), situations)
    return replace(odds, note=f"Against {theirs.force.name}. {odds.note}".strip())


def refuse_another_game(mine: Force, theirs: Force) -> None:
    if mine.game.family != theirs.game.family:
        message = f"This list is for {theirs.game.name}, and the attackers' for {mine.game.name}."
        raise refusal("wrong-game", theirs.file, message, "Give two lists for one game.")


def ways_to_fill(opened: Opened, collection: Path | None = None, grow: bool = False) -> Filling:
    workbook = opened.workbook_to("fill it")
    if wrong := [finding for finding in opened.force.findings if finding.code == "wrong-game"]:
        return Filling(remark="This list cannot be filled.", obstacles=wrong)
    return fill(workbook, owned(collection, workbook) if collection else None, grow)
