"""The terms of play that come from outside a list: flags, or an organiser's event file."""

from dataclasses import dataclass

from builder.documents.army_list import Reader, Setting, Word, check_keys
from builder.documents.yaml_tree import Document
from builder.model.findings import Hint, MusterError, unreadable

EVENT_KEYS = ("format", "name", "game", "limit", "rulings", "catalog")


@dataclass(frozen=True, slots=True)
class Event:
    game: Word
    catalog: Word | None
    limits: tuple[Setting, ...]
    rulings: tuple[Setting, ...]


@dataclass(frozen=True, slots=True)
class Terms:
    """An event replaces the list's own limits and rulings; flags then win over either."""

    limits: tuple[Setting, ...] = ()
    rulings: tuple[Setting, ...] = ()
    event: Event | None = None


NO_TERMS = Terms()


def refuse_an_event(document: Document) -> None:
    """An event sets terms and has no `units`. Read as a list, it would be an empty, legal one."""
    keys = set(document.root.pairs or ())
    if "game" in keys and keys <= set(EVENT_KEYS) and keys & {"limit", "rulings", "catalog"}:
        hint = Hint(
            "Give it to --event. If it is meant as a list, add `units:`.",
            "To play in it, start a list for its game. Set the limit and rulings in List settings.",
        )
        message = "This is an event file: it has an organiser's terms, and no units."
        raise unreadable(document.file, message, hint)


def read_event(document: Document) -> Event:
    pairs = check_keys(document, "an event file", Hint("Write `game:`, and the event's `limit:`."))
    root, reader = document.root, Reader()
    reader.only(pairs, EVENT_KEYS)
    event = Event(
        game=Word(root.text_of("game"), root.find(["game"])),
        catalog=reader.word(root, "catalog"),
        limits=reader.limits(root),
        rulings=reader.settings(root, "rulings"),
    )
    if reader.findings:
        raise MusterError(*reader.findings)
    return event
