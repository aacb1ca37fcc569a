"""An event's say on a force that has been worked out: whose it is, bans, and the last round."""

import os
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from builder.analysis.bans import breaches
from builder.analysis.differences import Comparison, compare
from builder.app.checks import NO_LAST_ROUND, Checked
from builder.app.events import check_event, event_game
from builder.app.files import stamp_if_any
from builder.app.night.entries import check_entry, sorted_out
from builder.app.night.players import Players
from builder.app.opened import Opened
from builder.app.opener import Opener
from builder.documents.terms import Event
from builder.model.findings import Finding, Hint, Place, refusal
from builder.model.force import Force
from builder.model.words import counted, fold, series, shorten, times


def refereed(opener: Opener) -> Opener:
    """Raises MusterError for a fault in its event. With no event, it only says whose a file is."""
    check_event(opener.library, opener.terms)
    event = opener.terms.event
    folder = last_rounds_folder(event) if event else None
    stamps = tuple((path, stamp_if_any(path)) for path in folder.iterdir()) if folder else ()
    return replace(opener, referee=EventReferee(opener, event, stamps))


def last_rounds_folder(event: Event) -> Path | None:
    if event.previous is None:
        return None
    name, place = event.previous
    folder = Path(place.file).parent / name.replace("\\", "/")
    # Even to look for //host/share on Windows would be a network request.
    if name.replace("\\", "/").startswith("//") or not os.path.isdir(folder):  # noqa: PTH112
        message = f"The last round, “{shorten(name)}”, is not a folder here."
        hint = Hint("Give its path from the event file's folder.", "Choose another last round.")
        raise refusal("bad-value", place, message, hint)
    return folder


@dataclass(frozen=True)
class EventReferee:
    """Two that are equal judge alike."""

    opener: Opener = field(compare=False)
    event: Event | None
    stamps: Hashable  # of the last round's files

    def judge(self, opened: Opened) -> Opened:
        force = replace(opened.force, player=self._players.of(opened))
        opened = replace(opened, force=force)
        if self.event is None or _is_for_another_game(force):
            return opened
        if banned := self._banned[0]:
            opened = opened.with_findings(*breaches(force, banned))
        return self._since_last_round(opened, self.event) if self.event.previous else opened

    def warnings(self) -> list[Finding]:
        return [*self._banned[1], *self._unread_last_round()]

    @cached_property
    def _banned(self) -> tuple[dict[str, str], list[Finding]]:
        event, library = self.event, self.opener.library
        words = event.banned if event else ()
        banned, doubts = {fold(word.text): word.text for word in words}, []
        if event and words and (event.catalog or library.game_or_none(event.game)):
            game = event_game(library, event)
            for word in words:
                names = library.rules_of(game).names_meant(game, word)
                banned |= dict.fromkeys(map(fold, names), word.text)
                if not names:
                    message = f"“{shorten(word.text)}” is banned, and is not in the game's data."
                    hint = "Check its spelling."
                    doubts.append(Finding("unknown-choice", word.place, message, hint, "warning"))
        return banned, doubts

    @cached_property
    def _last_round(self) -> list[Checked]:
        if self.event is None or (folder := last_rounds_folder(self.event)) is None:
            return []
        then = EventReferee(self.opener, replace(self.event, previous=None, banned=()), ())
        opener = replace(self.opener, referee=then)
        paths = sorted_out([folder], opener).entries
        return [each for path in paths for each in check_entry(path, opener)]

    @cached_property
    def _last_forces(self) -> list[Force]:
        forces = filter(None, (each.force for each in self._last_round))
        return [force for force in forces if not _is_for_another_game(force)]

    @cached_property
    def _players(self) -> Players:
        listed = self.event.players if self.event else ()
        return Players(listed or filter(None, (force.player for force in self._last_forces)))

    def _unread_last_round(self) -> Iterator[Finding]:
        for each in (each for each in self._last_round if not each.force):
            cause = each.findings[0]
            message = f"No one is compared with the last round's {shorten(Path(each.file).name)}."
            yield replace(cause, message=f"{message} {cause.message}", severity="warning")

    def _since_last_round(self, opened: Opened, event: Event) -> Opened:
        """A player who had several lists is held to the nearest."""
        force, place = opened.force, Place(opened.force.file)
        comparisons = [compare(last, force) for last in self._last_lists_of(force)]
        if not comparisons:
            message = "The last round has no list to compare it with."
            hint = "If they did play, check the player's name in both rounds."
            return opened.with_findings(Finding(NO_LAST_ROUND, place, message, hint, "warning"))
        since = min(comparisons, key=lambda each: (_dropped(each), len(each.differences)))
        opened = replace(opened, since=since)
        if _dropped(since) <= event.may_drop:
            return opened
        names = series(times(count, name) for name, count in since.missing.items())
        message = (
            f"It drops {counted(_dropped(since), 'unit')} since the last round ({names}), "
            f"and the event allows {event.may_drop or 'none'}."
        )
        hint = f"Put {_dropped(since) - event.may_drop} back. A unit can stay and not be fielded."
        return opened.with_findings(Finding("dropped-units", place, message, hint))

    def _last_lists_of(self, force: Force) -> list[Force]:
        """Where either has no player, a list goes by its file's name, or else by its own."""
        player, stem = fold(force.player), fold(Path(force.file).stem)
        if own := [last for last in self._last_forces if player and fold(last.player) == player]:
            return own
        unowned = [last for last in self._last_forces if not (player and last.player)]
        by_file = [last for last in unowned if fold(Path(last.file).stem) == stem]
        return by_file or [last for last in unowned if fold(last.name) == fold(force.name)]


def _dropped(comparison: Comparison) -> int:
    return comparison.missing.total()


def _is_for_another_game(force: Force) -> bool:
    return any(finding.code == "wrong-game" for finding in force.findings)
