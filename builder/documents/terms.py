"""The terms of play that come from outside a list: flags, or an organiser's event file."""

import re
from dataclasses import dataclass
from pathlib import PurePath

from builder.documents.army_list import Reader, Setting, Word, check_keys
from builder.documents.yaml_tree import Document, Node
from builder.model import input_bounds
from builder.model.findings import Finding, Hint, MusterError, unreadable
from builder.model.values import NOTHING
from builder.model.words import fold, one_line, shorten

_TERMS = ("limit", "rulings", "catalog", "players", "banned", "previous", "may-drop")
EVENT_KEYS = ("format", "name", "game", *_TERMS)


@dataclass(frozen=True, slots=True)
class Event:
    game: Word
    catalog: Word | None
    limits: tuple[Setting, ...]
    rulings: tuple[Setting, ...]
    name: str = ""
    players: tuple[str, ...] = ()
    banned: tuple[Word, ...] = ()
    previous: Word | None = None  # a folder, as a path from the event file's own
    may_drop: int = 0


@dataclass(frozen=True, slots=True)
class Terms:
    """An event replaces the list's own limits and rulings; flags then win over either."""

    limits: tuple[Setting, ...] = ()
    rulings: tuple[Setting, ...] = ()
    event: Event | None = None


NO_TERMS = Terms()


def is_event(document: Document) -> bool:
    """An event sets terms and has no `units`. Read as a list, it would be an empty, legal one."""
    keys = set(document.root.pairs or ())
    says_so = PurePath(document.file).stem.lower() == "event" or keys & set(map(fold, _TERMS))
    return bool(says_so) and {"game"} <= keys <= set(map(fold, EVENT_KEYS))


def refuse_an_event(document: Document) -> None:
    if is_event(document):
        hint = Hint(
            "Give it to --event. If it is meant as a list, add `units:`.",
            "Drop it on the home page, to make an event of it.",
        )
        message = "This is an event file: it has an organiser's terms, and no units."
        raise unreadable(document.file, message, hint)


def read_event(document: Document) -> Event:
    hint = Hint("Write `game:`, and the event's `limit:`.", "Make the event again.")
    pairs = check_keys(document, "an event file", hint)
    root, reader = document.root, _Reader()
    reader.only(pairs, EVENT_KEYS)
    players = {fold(word.text): word.text for word in reader.names(root, "players")}
    previous = reader.word(root, "previous")
    event = Event(
        game=Word(root.text_of("game"), root.find(["game"])),
        catalog=reader.word(root, "catalog"),
        limits=reader.limits(root),
        rulings=reader.settings(root, "rulings"),
        name=reader.line(root, "name"),
        players=tuple(players.values()),
        banned=reader.names(root, "banned"),
        previous=None if previous and previous.text.lower() in NOTHING else previous,
        may_drop=reader.may_drop(root),
    )
    if reader.findings:
        raise MusterError(*reader.findings)
    return event


def names_in(text: str) -> list[str]:
    """One to a line or, all on one line, with commas or semicolons between."""
    parts = text.split("\n") if "\n" in text.strip() else re.split("[,;]", text)
    return [name for name in map(one_line, parts) if name and name.lower() not in NOTHING]


class _Reader(Reader):
    def names(self, root: Node, key: str) -> tuple[Word, ...]:
        node = root.get(key)
        if node is None:
            return ()
        items = [node] if node.items is None else [each for each in node.items if not each.empty]
        if other := next((each for each in items if each.text is None), None):
            hint = Hint(f"Write {key}: [One, Two]. Quote a name that has a colon.", "Correct it.")
            self.findings.append(Finding("bad-value", other.place, f"“{key}” takes names.", hint))
        if node.text:
            words = [Word(name, node.place) for name in names_in(node.text)]
        else:
            words = [Word(one_line(each.text), each.place) for each in items if each.text]
        most, longest = input_bounds.EVENT_NAMES, input_bounds.NAME_LENGTH
        if len(words) > most or any(len(word.text) > longest for word in words):
            message = f"“{key}” has at most {most:,} names, of {longest:,} characters each."
            raise unreadable(node.place, message, "Split the event, or shorten the names.")
        return tuple(word for word in words if word.text)

    def may_drop(self, root: Node) -> int:
        typed = self.word(root, "may-drop")
        if typed and re.fullmatch("[0-9]{1,9}", typed.text):
            return int(typed.text)
        if typed:
            message = f"“may-drop” is a whole number from 0, and “{shorten(typed.text)}” is not."
            hint = "Give how many units a player may drop, such as 1."
            self.findings.append(Finding("bad-value", typed.place, message, hint))
        return 0
