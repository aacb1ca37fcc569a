"""A player's list, read as far as it can be without its catalog."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from builder.documents.list_file import ListFile
from builder.documents.validation import validate
from builder.documents.yaml_tree import Document, Node, Pair, node_of
from builder.model import input_bounds
from builder.model.edits import Identity, correction
from builder.model.findings import Address, Finding, Hint, MusterError, Place, unreadable
from builder.model.layout_options import Layout
from builder.model.suggestions import nearest, suggest
from builder.model.values import NOTHING, read_number
from builder.model.words import fold, one_line, shorten

FORMAT = 1
ENTRY_KEYS = ("type", "name", "id", "count", "notes", "image", "stats", "defaults", "units")
LIST_KEYS = (
    *("format", "name", "id", "game", "player", "faction"),
    *("army", "limit", "rulings", "print", "defaults", "units"),
)
_COUNT_FIRST = re.compile(r"(?P<count>\d{1,9})\s*[x×*]?\s*(?P<type>\D.*)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(?P<type>.*\S)\s+[x×]\s*(?P<count>\d{1,9})", re.IGNORECASE)
_LONGEST_TYPE = 250
_RETYPE = "Set it again here."
_IN_EDITOR = "Correct that part of the file in a text editor."


class Word(NamedTuple):
    text: str
    place: Place


class Setting(NamedTuple):
    """A key with what was typed for it: a slot's choices, a stat, a limit or a switch."""

    key: Word
    values: tuple[Word, ...]


@dataclass(frozen=True, slots=True)
class Entry:
    place: Place
    address: Address
    type: Word | None = None
    name: str = ""
    id: Word | None = None
    count: int = 1
    typed_count: Word | None = None
    notes: str = ""
    image: str = ""
    slots: tuple[Setting, ...] = ()
    stats: tuple[Setting, ...] = ()
    defaults: tuple[Setting, ...] = ()
    units: tuple["Entry", ...] | None = None


@dataclass(frozen=True, slots=True)
class ArmyList:
    file: str
    stem: str
    name: str
    game: Word
    id: str = ""
    player: str = ""
    faction: Word | None = None
    limits: tuple[Setting, ...] = ()  # a bare limit has an empty key
    rulings: tuple[Setting, ...] = ()
    layout: Layout | None = None
    defaults: tuple[Setting, ...] = ()
    army_choices: tuple[Setting, ...] = ()
    units: tuple[Entry, ...] = ()
    units_place: Place | None = None
    findings: tuple[Finding, ...] = ()
    data: Mapping[str, Any] = field(default_factory=dict)
    identities: Mapping[Address, Identity] = field(default_factory=dict)

    def entries_to(self, address: Address) -> list[Entry]:
        """From the outermost group down to the entry itself. Raises LookupError for no entry."""
        entries: list[Entry] = []
        for depth in range(1, len(address) + 1):
            members = (entries[-1].units or ()) if entries else self.units
            entries.append({entry.address: entry for entry in members}[address[:depth]])
        return entries

    def source(self, **overruled: Any) -> dict[str, Any]:
        """As plain data that reads back as this list, with its name first and its units last."""
        source = {"name": self.name, **{k: v for k, v in self.data.items() if v is not None}}
        source |= overruled
        source["units"] = source.pop("units", None)
        return {key: value for key, value in source.items() if value is not None}


def check_format(root: Node) -> None:
    node = root.get("format")
    if node and node.text not in (str(FORMAT), f"{FORMAT}.0"):
        raise unreadable(
            node.place,
            f"This file is in format {shorten(node.text or '?')}; this Muster reads {FORMAT}.",
            "Upgrade Muster to open it.",
        )


def is_guide(document: Document) -> bool:
    return not document.root.get("game") and bool(document.root.get("guide"))


def is_catalog(document: Document) -> bool:
    root = document.root
    return not root.get("game") and bool(root.get("types") or root.get("extends"))


def check_keys(document: Document, what: str, example: str) -> dict[str, Pair]:
    """The top-level keys of a list or an event file, which must name a game."""
    root = document.root
    if document.faults:
        raise MusterError(replace(document.faults[0], code="unreadable"))
    if root.empty:
        raise unreadable(document.file, "This file is empty.", example)
    check_format(root)
    if root.pairs is None or not root.text_of("game"):
        if is_catalog(document):
            hint = Hint(
                "Check it with `muster catalog check`, and use it through --catalogs.",
                "To play its game, drop the file on the home page.",
            )
            raise unreadable(root.place, f"This is a catalog, not {what}.", hint)
        raise unreadable(root.place, f"This is not {what}: it names no game.", example)
    return root.pairs


def game_of_list(document: Document) -> Word:
    """All that must be read of a list to know whose rules should read the rest."""
    hint = Hint(
        "A list has a `game:` line. `muster new GAME` writes one to start from.",
        "Check that it is the right file, or start a new list.",
    )
    check_keys(document, "a list", hint)
    return Word(document.root.text_of("game"), document.root.find(["game"]))


def read_list(list_file: ListFile) -> ArmyList:
    heading, root, reader = read_heading(list_file, LIST_KEYS), list_file.document.root, Reader()
    choices, defaults = reader.settings(root, "army"), reader.defaults(root)
    units = reader.entries(root, ()) or ()
    findings = (*heading.findings, *reader.findings)
    return replace(heading, army_choices=choices, defaults=defaults, units=units, findings=findings)


def read_heading(list_file: ListFile, keys: tuple[str, ...]) -> ArmyList:
    """What a list says of itself, which is alike for every kind of game."""
    document = list_file.document
    game, root, reader = game_of_list(document), document.root, Reader()
    pairs = root.pairs or {}
    reader.only(pairs, keys)
    layout = None
    if options := _given(root.get("print")):
        layout, problems = validate(Layout, options)
        reader.findings += problems
    return ArmyList(
        file=document.file,
        stem=list_file.stem,
        name=reader.line(root, "name") or list_file.stem,
        game=game,
        id=reader.line(root, "id"),
        player=reader.line(root, "player"),
        faction=reader.word(root, "faction"),
        limits=reader.limits(root),
        rulings=reader.settings(root, "rulings"),
        layout=layout,
        units_place=root.find(["units"]),
        findings=(*reader.findings, *document.warnings),
        data={
            key if key in keys else pair.name: pair.value.plain()
            for key, pair in pairs.items()
            if key in keys or not _holds_anchors(pair.value)
        },
        identities=list_file.identities,
    )


def entries_from(data: Iterable[Any], file: str, first: int = 0) -> tuple[Entry, ...]:
    """Top-level entries that a program made up, numbered from `first`."""
    nodes = enumerate((node_of(entry, Place(file)) for entry in data), first)
    return tuple(filter(None, (Reader().entry(node, (index,)) for index, node in nodes)))


def readings(typed: str) -> Iterator[tuple[str, int]]:
    """As a name and a count: first as it stands, then as `2x Tank` or `Tank x2`."""
    yield typed, 1
    for pattern in (_COUNT_FIRST, _COUNT_LAST):
        if found := pattern.fullmatch(typed[:_LONGEST_TYPE]):
            yield found["type"], int(found["count"])


def _given(node: Node | None) -> Node | None:
    return None if node is None or (node.text or "").lower() in NOTHING else node


class Reader:
    """Reads on past each mistake, so that one run reports them all."""

    def __init__(self) -> None:
        self.findings: list[Finding] = []
        self.entries_read = 0
        self.address: Address | None = None

    def only(self, pairs: Mapping[str, Pair], keys: tuple[str, ...]) -> None:
        known = set(map(fold, keys))
        for key, pair in pairs.items():
            # A key that only holds an anchor is a place to keep shared loadouts.
            if key not in known and (not _holds_anchors(pair.value) or key == "unit"):
                message = f"There is no key “{shorten(pair.name)}” at the top of this file."
                typed = pair.value.text
                is_budget = typed and typed.isdecimal() and len(typed) > 1 and "limit" not in pairs
                close = "limit" if is_budget else nearest(pair.name, keys)
                fix = (
                    correction(f"Use {close}", close, (typed,), pair.name)
                    if close and typed and close not in pairs
                    else None
                )
                hint = suggest(close or pair.name, keys)
                self.findings.append(Finding("unknown-key", pair.key.place, message, hint, fix=fix))

    def word(self, parent: Node, key: str) -> Word | None:
        node = parent.get(key)
        if node and node.text is None:
            self._wrong(
                node, f"“{key}” takes one piece of text.", Hint("Put it in quotes.", _RETYPE)
            )
        return Word(node.text, node.place) if node and node.text else None

    def line(self, parent: Node, key: str) -> str:
        word = self.word(parent, key)
        if word and len(word.text) > input_bounds.NAME_LENGTH:
            message = f"A name has at most {input_bounds.NAME_LENGTH:,} characters."
            hint = Hint("Put the rest under `notes`.", "Put the rest in the notes.")
            raise unreadable(word.place, message, hint)
        return one_line(word.text) if word else ""

    def settings(self, parent: Node, key: str) -> tuple[Setting, ...]:
        node = _given(parent.get(key))
        if node and node.pairs is None and node.items != []:
            hint = Hint(f"Write {key}: {{name: value}}.", _RETYPE)
            self._wrong(node, f"“{key}” takes names with values.", hint)
        return self._settings(list(((node and node.pairs) or {}).values()))

    def limits(self, root: Node) -> tuple[Setting, ...]:
        node = _given(root.get("limit"))
        if node and node.text:
            return (Setting(Word("", root.find(["limit"])), (Word(node.text, node.place),)),)
        return self.settings(root, "limit")

    def defaults(self, parent: Node) -> tuple[Setting, ...]:
        node = parent.get("defaults")
        if node is None or node.pairs is None:
            return self.settings(parent, "defaults")
        direct = [pair for key, pair in node.pairs.items() if key != "stats"]
        return self._settings(direct) + self.settings(node, "stats")

    def entries(self, parent: Node, address: Address) -> tuple[Entry, ...] | None:
        items = self.units(parent, address)
        read = (self.entry(item, (*address, index)) for index, item in enumerate(items or ()))
        return None if items is None else tuple(entry for entry in read if entry)

    def units(self, parent: Node, address: Address) -> list[Node] | None:
        """None for an entry that is no group."""
        node = _given(parent.get("units"))
        if node is None:
            return [] if "units" in (parent.pairs or ()) else None
        if len(address) > input_bounds.GROUP_DEPTH:
            message = f"Groups nest at most {input_bounds.GROUP_DEPTH} deep."
            raise unreadable(node.place, message, "Flatten the groups.")
        if node.pairs is not None:
            self._wrong(
                node, "“units” takes a list.", Hint("Start each unit with a dash.", _IN_EDITOR)
            )
            return []
        return [node] if node.items is None else node.items

    def bare(self, node: Node) -> Word | None:
        """Counts an entry, and gives its text if that is all it is."""
        self.entries_read += 1
        if self.entries_read > input_bounds.ENTRIES:
            message = f"A list has at most {input_bounds.ENTRIES:,} entries."
            raise unreadable(
                node.place, message, "Give units that are alike one entry and a count."
            )
        if node.items is not None:
            hint = Hint("Put it under a group's `units`.", _IN_EDITOR)
            self._wrong(node, "This is a list inside a list.", hint)
        return Word(node.text, node.place) if _given(node) and node.text else None

    def entry(self, node: Node, address: Address) -> Entry | None:
        self.address = address
        typed = self.bare(node)
        if node.pairs is None:
            return Entry(node.place, address, typed) if typed else None
        notes, count = self.word(node, "notes"), node.get("count")
        return Entry(
            place=node.place,
            address=address,
            type=self.word(node, "type"),
            name=self.line(node, "name"),
            id=self.word(node, "id"),
            count=self.count(count),
            typed_count=Word(count.text or "", count.place) if count else None,
            notes=notes.text if notes else "",
            image=self.line(node, "image"),
            slots=self._settings([p for key, p in node.pairs.items() if key not in ENTRY_KEYS]),
            stats=self.settings(node, "stats"),
            defaults=self.defaults(node),
            units=self.entries(node, address),
        )

    def count(self, node: Node | None, least: int = 1) -> int:
        if node is None:
            return 1
        typed = (node.text or "").lower().strip("x× ")
        try:
            count = (
                input_bounds.COUNT + 1 if typed.isdecimal() and typed[9:] else read_number(typed)
            )
        except ValueError:
            count = -1
        if not isinstance(count, int) or count < least:
            typed = shorten(node.text or "…")
            message = f"A count is a whole number from {least}, and “{typed}” is not."
            hint = Hint("Write it like count: 3, or remove the entry.", "Correct its count.")
            self._wrong(node, message, hint)
            return 1
        return count

    def _settings(self, pairs: list[Pair]) -> tuple[Setting, ...]:
        settings = []
        for pair in pairs:
            items = [pair.value] if pair.value.items is None else pair.value.items
            if any(item.text is None and not item.empty for item in items):
                message = f"“{shorten(pair.name)}” cannot hold keys or lists of lists."
                hint = Hint(
                    "Give it one value, or several as [one, two]. Members go under `units`.",
                    _IN_EDITOR,
                )
                self._wrong(pair.key, message, hint)
            elif not pair.value.empty:
                words = tuple(Word(item.text, item.place) for item in items if item.text)
                settings.append(Setting(Word(pair.name, pair.key.place), words))
        return tuple(settings)

    def _wrong(self, node: Node, message: str, hint: str) -> None:
        self.findings.append(Finding("bad-value", node.place, message, hint, address=self.address))


def _holds_anchors(node: Node) -> bool:
    inside = node.items or [pair.value for pair in (node.pairs or {}).values()]
    return bool(node.anchor) or (bool(inside) and all(child.anchor for child in inside))
