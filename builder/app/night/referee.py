"""An event's say on a force that has been worked out: whose it is, bans, and the last round."""

import os
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from builder.analysis.bans import breaches
from builder.app.checks import Checked
from builder.app.files import stamp_if_any
from builder.app.night.agreed_game import check_event, game_at_hand
from builder.app.night.entries import check_entry, sorted_out
from builder.app.night.last_round import LastRound
from builder.app.night.players import Players
from builder.app.opened import Opened
from builder.app.opener import Opener
from builder.documents.terms import Event
from builder.model.findings import Finding, Hint, refusal
from builder.model.force import Force
from builder.model.words import fold, shorten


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
        return self._last_round.held_to(opened) if self.event.previous else opened

    def warnings(self) -> list[Finding]:
        return [*self._banned[1], *self._unread_last_round()]

    @cached_property
    def _banned(self) -> tuple[dict[str, str], list[Finding]]:
        event, library = self.event, self.opener.library
        words = event.banned if event else ()
        banned, doubts = {fold(word.text): word.text for word in words}, []
        if words and (game := game_at_hand(library, event)):
            for word in words:
                names = library.rules_of(game).names_meant(game, word)
                banned |= dict.fromkeys(map(fold, names), word.text)
                if not names:
                    message = f"“{shorten(word.text)}” is banned, and is not in the game's data."
                    hint = "Give a whole name, as the game spells it."
                    doubts.append(Finding("unknown-choice", word.place, message, hint, "warning"))
        return banned, doubts

    @cached_property
    def _last_entries(self) -> list[Checked]:
        if self.event is None or (folder := last_rounds_folder(self.event)) is None:
            return []
        then = EventReferee(self.opener, replace(self.event, previous=None, banned=()), ())
        opener = replace(self.opener, referee=then)
        paths = sorted_out([folder], opener).entries
        return [each for path in paths for each in check_entry(path, opener)]

    @cached_property
    def _last_forces(self) -> list[Force]:
        forces = filter(None, (each.force for each in self._last_entries))
        return [force for force in forces if not _is_for_another_game(force)]

    @cached_property
    def _last_round(self) -> LastRound:
        return LastRound(self._last_forces, self.event.may_drop if self.event else 0)

    @cached_property
    def _players(self) -> Players:
        if self.event and self.event.players:
            return Players(self.event.players)
        return Players((each.player for each in self._last_forces if each.player), False)

    def _unread_last_round(self) -> Iterator[Finding]:
        for each in (each for each in self._last_entries if not each.force):
            cause = each.findings[0]
            message = f"No one is compared with the last round's {shorten(Path(each.file).name)}."
            yield replace(cause, message=f"{message} {cause.message}", severity="warning")


def _is_for_another_game(force: Force) -> bool:
    return any(finding.code == "wrong-game" for finding in force.findings)
