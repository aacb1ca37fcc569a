"""Opens a roster as its own program saved it, under any limits from a flag or an event."""

from pathlib import PurePath

from builder.app.events import wrong_game
from builder.app.opened import Opened
from builder.documents.terms import Terms
from builder.exchange.roster import read_roster
from builder.exchange.roster_file import read_roster_file
from builder.model.findings import Place, unreadable
from builder.model.force import Force
from builder.model.suggestions import suggest
from builder.model.values import Number, read_number
from builder.model.words import fold, printable, shorten


def open_roster(data: bytes, file: str, terms: Terms) -> Opened:
    root, stem = read_roster_file(data, file), printable(PurePath(file).stem)
    force, event = read_roster(root, file, stem, {}), terms.event
    if event and fold(event.game.text) != fold(force.game.name):
        return Opened(force).with_findings(wrong_game(Place(file), force.game.name, event))
    if event or terms.limits:
        force = read_roster(root, file, stem, _budget(force, terms))
    return Opened(force)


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
