"""Opens a roster: worked out again if its game is at hand, and otherwise as it was saved."""

from dataclasses import replace
from pathlib import PurePath

from builder.app.library import Library
from builder.app.night.agreed_game import wrong_game
from builder.app.opened import Opened
from builder.app.opener import Opener
from builder.app.pasted_lists import ADD_THE_GAME, list_from_pasted
from builder.documents.terms import Event, Terms
from builder.exchange.roster import force_as_saved
from builder.exchange.roster_file import read_roster_file
from builder.exchange.roster_selections import SavedRoster, saved_roster
from builder.model.findings import UNFETCHED, Finding, Hint, MusterError, Place, unreadable
from builder.model.force import Force
from builder.model.suggestions import suggest
from builder.model.values import Number, read_number
from builder.model.words import fold, printable, shorten

_GET_THE_DATA = Hint(
    f"For a full check: {ADD_THE_GAME}",
    f"To check it in full and to edit it: {ADD_THE_GAME.on_screen}",
)
_GET_OTHER_DATA = Hint(
    "For a full check, give --catalogs the data that the roster was made with.",
    "For a full check, Muster needs the data that the roster was made with.",
)
_LEAVE_OUT_THE_FLAG = Hint("For a full check, leave out --as-saved.")


def open_roster(data: bytes, file: str, opener: Opener) -> Opened:
    terms, library, as_saved = opener.terms, opener.library, opener.as_saved
    saved = saved_roster(read_roster_file(data, file), file)
    event, wrong = terms.event, []
    if event and not _is_for(event, saved, library):
        terms, wrong = Terms(), [wrong_game(Place(file), saved.system_name, event)]
    force, community = _as_saved(saved, file, terms), library.community
    agreed = library.game_or_none(event.game) if event and not wrong else None
    try:
        found = community.find(saved.army, saved.system_id, force, agreed) if community else None
        if found and not as_saved:
            opened = Opened(found.force(), is_reworkable=True, can_be_a_list=True)
            return replace(opened, goes_by_its_file=True).with_findings(*wrong)
        hint = _LEAVE_OUT_THE_FLAG if found else _GET_THE_DATA
        causes = community.problems if community else []  # its data may be what was not read
    except MusterError as error:
        if agreed and community and not as_saved and _has_other_ids(error):
            _, names = community.by_names(saved.army, saved.system_id, force)
            return _read_by_its_names(opener.transcribed(names), force)
        found, hint, causes = None, _GET_OTHER_DATA, list(error.findings)
    problems = [] if as_saved else [replace(each, severity="warning") for each in causes]
    message = (
        "This roster is from another program: only its cost limits were checked, "
        "not the game's other rules."
    )
    unchecked = Finding("not-checked", Place(file, saved.army.line), message, hint, "warning")
    has_its_game = bool(community and community.has(saved.system_id))
    opened = Opened(
        force, is_reworkable=bool(found), can_be_a_list=has_its_game, goes_by_its_file=True
    )
    return opened.with_findings(unchecked, *problems, *wrong)


def list_from_roster(
    data: bytes, file: str, terms: Terms, library: Library
) -> tuple[str, list[Finding]]:
    """The text of a list with the same choices, and warnings of any that it cannot hold.

    Where the data has lost some of the roster's ids, it is read by its names, as a pasted list is.
    """
    saved, community = saved_roster(read_roster_file(data, file), file), library.community
    force = _as_saved(saved, file, terms)
    try:
        found = community and community.find(saved.army, saved.system_id, force)
    except MusterError as error:
        if not (community and _has_other_ids(error)):
            raise
        game, pasted = community.by_names(saved.army, saved.system_id, force)
        return list_from_pasted(pasted, library, game.id)
    if not found:
        message = f"To make a list from this roster, Muster needs the data of {force.game.name}."
        hint = Hint(
            f"{ADD_THE_GAME} `muster build` prints a roster without it.", ADD_THE_GAME.on_screen
        )
        raise unreadable(file, message, hint)
    text, is_same = found.list_text()
    message = "The list could not be made to hold exactly this roster's choices."
    warning = Finding("not-the-same", Place(file), message, "Compare the two.", "warning")
    return text, [] if is_same else [warning]


def _read_by_its_names(opened: Opened, as_saved: Force) -> Opened:
    """At an event, its saved prices would hold it to another version than everyone else's."""
    game = replace(opened.force.game, origin="imported")
    force = replace(
        opened.force, game=game, source=None, fingerprint=as_saved.fingerprint, link=as_saved.link
    )
    message = "It was made with other data, and was read by its names."
    hint = "If that loses anything, ask for it to be saved again with today's data."
    warning = Finding("other-catalog", Place(force.file), message, hint, "warning")
    return Opened(force, can_be_a_list=True, goes_by_its_file=True).with_findings(warning)


def _has_other_ids(error: MusterError) -> bool:
    return not error.is_unreadable and error.findings[0].code != UNFETCHED


def _is_for(event: Event, saved: SavedRoster, library: Library) -> bool:
    if fold(event.game.text) == fold(saved.system_name):
        return True
    game = library.game_or_none(event.game)
    return bool(game and game.origin == "community" and game.answers_to(saved.system_id))


def _as_saved(saved: SavedRoster, file: str, terms: Terms) -> Force:
    stem = printable(PurePath(file).stem)
    force = force_as_saved(saved, file, stem, {})
    if terms.event or terms.limits:
        return force_as_saved(saved, file, stem, _budget(force, terms))
    return force


def _budget(force: Force, terms: Terms) -> dict[str, Number]:
    event = terms.event
    budget: dict[str, Number] = dict.fromkeys(force.limits, 0) if event else {}
    names = {fold(name): name for name in force.costs} | {"": next(iter(force.costs), "pts")}
    for key, words in (*(event.limits if event else ()), *terms.limits):
        if fold(key.text) not in names:
            message = f"This roster has no cost called “{shorten(key.text)}”."
            raise unreadable(key.place, message, suggest(key.text, force.costs))
        try:
            budget[names[fold(key.text)]] = read_number("".join(w.text for w in words))
        except ValueError as error:
            raise unreadable(key.place, f"{error}.", "Give a number such as 2000.") from None
    return budget
