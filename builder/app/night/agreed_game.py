"""Holds a list to an organiser's event: its game, its catalog and its terms."""

from dataclasses import replace
from pathlib import Path

from builder.app.files import within
from builder.app.library import Library
from builder.app.opened import Opened
from builder.documents.army_list import game_of_list, read_list
from builder.documents.list_file import ListFile
from builder.documents.printed_names import fingerprint
from builder.documents.terms import NO_TERMS, Event, Terms
from builder.documents.yaml_tree import YAML_SUFFIXES, Pair, node_of
from builder.model.findings import Finding, Place, unreadable
from builder.model.game import Game
from builder.model.words import shorten

_NEEDS_RULES = ("units", "defaults", "limit", "rulings")


def check_event(library: Library, terms: Terms) -> None:
    if game := game_at_hand(library, terms.event):
        library.rules_of(game).check_terms(game, terms)


def game_at_hand(library: Library, event: Event | None) -> Game | None:
    """An event of rosters needs none. One that names a catalog must have it."""
    if event and (event.catalog or library.game_or_none(event.game)):
        return event_game(library, event)
    return None


def event_game(library: Library, event: Event) -> Game:
    """An event's `catalog` is a game's id, or a file in the event's own folder."""
    if event.catalog is None:
        return library.game(event.game)
    name, place = event.catalog
    if not name.lower().endswith(YAML_SUFFIXES):
        game = library.game(event.catalog)
    elif path := within(Path(place.file).parent, name):
        game = library.game_in(path)
    else:
        message = "An event's catalog must be in the event file's folder."
        raise unreadable(place, message, "Move it there, or give its id and use --catalogs.")
    if not game.answers_to(event.game.text):
        message = f"{game.name} is not a catalog for “{shorten(event.game.text)}”."
        raise unreadable(place, message, "Give it `extends:` with that game's id.")
    return game


def entered(library: Library, list_file: ListFile, terms: Terms, event: Event) -> Opened:
    named, agreed = game_of_list(list_file.document), event_game(library, event)
    own = agreed if agreed.answers_to(named.text) else library.game_or_none(named)
    if own is None:
        opened = _without_rules(library, list_file, agreed)
    else:
        # A list that names another house catalog for the event's game is held to the event's.
        is_right = own.answers_to(event.game.text)
        game, terms = (agreed, terms) if is_right else (own, NO_TERMS)
        workbook = library.rules_of(game).open(game, list_file, terms)
        opened = Opened(workbook.force, workbook, editable=True)
        if is_right:
            return opened
    return opened.with_findings(wrong_game(named.place, named.text, event))


def wrong_game(place: Place, game: str, event: Event) -> Finding:
    message = f"This list is for {shorten(game)}, and the event plays {shorten(event.game.text)}."
    return Finding("wrong-game", place, message, "Enter a list for the event's game.")


def _without_rules(library: Library, list_file: ListFile, agreed: Game) -> Opened:
    """A list for a game that is not at hand still has a name and a player, for the table."""
    root = list_file.document.root
    pairs = {
        key: Pair(pair.key, node_of(None, pair.value.place)) if key in _NEEDS_RULES else pair
        for key, pair in (root.pairs or {}).items()
    }
    heading = replace(list_file.document, root=replace(root, pairs=pairs))
    workbook = library.rules_of(agreed).open(agreed, ListFile.of(heading, list_file.stem), NO_TERMS)
    source = read_list(list_file).source()
    return Opened(replace(workbook.force, source=source, fingerprint=fingerprint(source)), workbook)
