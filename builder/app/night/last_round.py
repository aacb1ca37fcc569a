"""Holds each player to their list of the last round."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePath

from builder.analysis.differences import Comparison, compare
from builder.app.checks import LAST_ROUND
from builder.app.night.players import words_of
from builder.app.opened import Opened
from builder.model.findings import Finding, Hint, Place
from builder.model.force import Force
from builder.model.words import counted, fold, series, shorten, times

_MOST_COMPARED = 5  # of one player's lists


class LastRound:
    def __init__(self, forces: Iterable[Force], may_drop: int) -> None:
        self._may_drop = may_drop
        self._by_player: dict[str, list[Force]] = {}
        self._by_name: dict[str, list[Force]] = {}
        self._by_file: dict[str, list[Force]] = {}
        for force in forces:
            self._by_player.setdefault(fold(force.player), []).append(force)
            self._by_name.setdefault(fold(force.name), []).append(force)
            self._by_file.setdefault(_stem(force), []).append(force)

    def held_to(self, opened: Opened) -> Opened:
        """A player who had several lists is held to the nearest that is legal."""
        force, place = opened.force, Place(opened.force.file)
        lists = list({last.fingerprint: last for last in self._lists_of(force)}.values())
        if not lists:
            message = "The last round has no list to compare it with."
            hint = "If they did play, check the player's name in both rounds."
            return opened.with_findings(Finding(LAST_ROUND, place, message, hint, "warning"))
        played = ([last for last in lists if last.legal] or lists)[:_MOST_COMPARED]
        since = min((compare(last, force) for last in played), key=_distance)
        findings = [self._too_many(since)] if since.missing.total() > self._may_drop else []
        if force.player and since.old.player and fold(force.player) != fold(since.old.player):
            message = f"It was compared with the last round's list of {shorten(since.old.player)}."
            hint = "If that is another player, give this list another name and file."
            findings.append(Finding(LAST_ROUND, place, message, hint, "warning"))
        elif lists[1:]:
            message = (
                f"It had {len(lists)} lists in the last round, and was compared with "
                f"{shorten(PurePath(since.old.file).name)}."
            )
            hint = "Remove those that were not played."
            findings.append(Finding(LAST_ROUND, place, message, hint, "warning"))
        return replace(opened, since=since).with_findings(*findings)

    def _lists_of(self, force: Force) -> list[Force]:
        """Without a player to go by, a list goes by its own name and its file's."""
        if force.player and (own := self._by_player.get(fold(force.player))):
            return own
        namesakes = self._by_name.get(fold(force.name), ())
        by_name = [last for last in namesakes if _may_be_one_player(force, last)]
        by_both = [last for last in by_name if _stem(last) == _stem(force)]
        in_its_file = self._by_file.get(_stem(force), ())
        by_file = [last for last in in_its_file if _may_be_one_player(force, last)]
        return by_both or (by_file if len(by_file) == 1 else by_name)

    def _too_many(self, since: Comparison) -> Finding:
        dropped = since.missing.total()
        names = series(times(count, name) for name, count in since.missing.items())
        message = (
            f"It drops {counted(dropped, 'unit')} since the last round ({names}), "
            f"and the event allows {self._may_drop or 'none'}."
        )
        put_back = f"Put {dropped - self._may_drop} back. A unit can stay and not be fielded."
        hint = Hint(f"{put_back} One with a new name and new gear is known by its `id`.", put_back)
        return Finding("dropped-units", Place(since.new.file), message, hint)


def _may_be_one_player(one: Force, other: Force) -> bool:
    """As Hal J. and Hal Jones may."""
    ours, theirs = (set(filter(str.isalpha, words_of(force.player))) for force in (one, other))
    return not (ours and theirs and ours.isdisjoint(theirs))


def _distance(comparison: Comparison) -> tuple[int, int]:
    return comparison.missing.total(), len(comparison.differences)


def _stem(force: Force) -> str:
    return fold(PurePath(force.file).stem)
