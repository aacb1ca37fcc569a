"""YAML as a tree that remembers where everything was typed.

Every scalar stays text, so `No` and `007` survive. The tree is built from the parser's events,
which lets it stop the moment a limit is passed.
"""

import codecs
import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from builder.documents.reparse import reparsed
from builder.documents.yaml_events import Event, events_of
from builder.model import input_bounds
from builder.model.findings import Finding, Hint, MusterError, Place, unreadable
from builder.model.words import fold, printable, shorten

YAML_SUFFIXES = (".yaml", ".yml")
_CURLY_QUOTED = re.compile("[“„]([^“”„]*)[”“]|‘([^‘]*)’")
COLON = re.compile(r"\s*:")
_NUMBER_SIGN = re.compile(r" +#\d")


@dataclass(slots=True, eq=False)
class Node:
    """A scalar (`text`), a sequence (`items`), a mapping (`pairs`), or nothing at all."""

    place: Place
    start: int
    end: int
    text: str | None = None
    items: list["Node"] | None = None
    pairs: dict[str, "Pair"] | None = None  # by folded key
    flow: bool = False
    anchor: str | None = None
    alias_of: "Node | None" = None
    size: int = 1  # values and characters, with every alias written out
    length: int = 0
    height: int = 1

    @property
    def empty(self) -> bool:
        return self.text is None and self.items is None and self.pairs is None

    def get(self, key: str) -> "Node | None":
        pair = (self.pairs or {}).get(fold(key))
        return None if pair is None or pair.value.empty else pair.value

    def text_of(self, key: str) -> str:
        node = self.get(key)
        return (node and node.text) or ""

    def plain(self) -> Any:
        if self.pairs is not None:
            return {pair.name: pair.value.plain() for pair in self.pairs.values()}
        if self.items is not None:
            return [item.plain() for item in self.items if not item.empty]
        return self.text

    def find(self, path: Iterable[str | int]) -> Place:
        """Where a path leads, or where it left the tree."""
        node, place = self, self.place
        for step in path:
            items = [item for item in node.items or () if not item.empty]
            if pair := (node.pairs or {}).get(fold(str(step))):
                node, place = pair.value, pair.key.place
            elif isinstance(step, int) and step < len(items):
                node, place = items[step], items[step].place
        return place


@dataclass(slots=True)
class Pair:
    key: Node
    value: Node
    merged: bool = False  # it came from elsewhere, through `<<`

    @property
    def name(self) -> str:
        return self.key.text or ""


@dataclass(slots=True)
class Document:
    file: str
    text: str
    root: Node
    faults: list[Finding] = field(default_factory=list)
    warnings: list[Finding] = field(default_factory=list)
    aliases: list[Node] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)


def node_of(data: Any, place: Place) -> Node:
    """Plain data as a tree, as though it had all been typed in one place."""
    node = Node(place, 0, 0)
    if isinstance(data, Mapping):
        pairs = (Pair(node_of(key, place), node_of(value, place)) for key, value in data.items())
        node.pairs = {fold(pair.name): pair for pair in pairs}
    elif isinstance(data, list | tuple):
        node.items = [node_of(item, place) for item in data]
    elif isinstance(data, Node):
        return data
    elif data is not None:
        node.text = printable(str(data)).strip() or None
    return node


def decode(data: bytes, file: str) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise unreadable(
            Place(file, data.count(b"\n", 0, error.start) + 1),
            "This is not UTF-8 text: it has an older encoding, or it is not a text file.",
            "In your editor choose Save As, and set the encoding to UTF-8.",
        ) from None


def encode_like(text: str, original: bytes) -> bytes:
    """In the encoding of the file that it replaces, with the same byte-order mark."""
    if original.startswith(codecs.BOM_UTF16_BE):
        return codecs.BOM_UTF16_BE + text.encode("utf-16-be")
    return text.encode(json.detect_encoding(original))


def read_document(text: str, file: str, earlier: Document | None = None) -> Document:
    """`earlier` is a document with much the same text, if there is one. It only saves time."""
    if len(text) > input_bounds.YAML_BYTES:
        raise _too_big(Place(file), f"{input_bounds.YAML_BYTES // input_bounds.MB} MB of text")
    events = reparsed(earlier.text, earlier.events, text) if earlier else None
    builder = _TreeBuilder(Document(file, text, Node(Place(file), 0, 0)))
    for event in events or events_of(text, file):
        builder.take(event)
    return builder.document


def sound_part(text: str) -> Node:
    """What a file that does not parse says in the lines above its fault."""
    for _ in range(4):  # cutting one fault off can leave a bracket open above it
        try:
            return read_document(text, "").root
        except MusterError as error:
            text = "\n".join(text.split("\n")[: error.findings[0].place.line - 1])
    return Node(Place(""), 0, 0)


class TooBig(MusterError):
    pass


def _too_big(place: Place, what: str) -> TooBig:
    message = f"This is past Muster's limit of {what}."
    return TooBig(Finding("unreadable", place, message, "Shorten it, or split the file."))


def _stranded(key: Node) -> Finding:
    message = f"“{shorten(key.text or '')}” stands alone: inside {{ }}, a comma starts a new key."
    hint = 'Put several choices in brackets, as [a, b], and text with a comma in quotes, as "a, b".'
    return Finding("stray-comma", key.place, message, hint)


class _TreeBuilder:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.open: list[tuple[Node, list[Node]]] = []
        self.anchors: dict[str, Node] = {}
        self.written = 0

    def take(self, event: Event) -> None:
        self.document.events.append(event)
        if event.kind == "end":
            node, children = self.open.pop()
            self._close(node, children, event.end)
            self._place(node)
        else:
            self._start(event)

    def _start(self, event: Event) -> None:
        place = Place(self.document.file, event.line + 1, event.column + 1)
        node = Node(place, event.start, event.end, anchor=event.anchor)
        self.written += 1
        if self.written > input_bounds.YAML_VALUES:
            raise _too_big(place, f"{input_bounds.YAML_VALUES:,} values in a file")
        if event.kind == "scalar":
            self._scalar(node, event)
            self._place(node)
        elif event.kind != "alias":
            if len(self.open) >= input_bounds.YAML_DEPTH:
                raise _too_big(place, f"{input_bounds.YAML_DEPTH} levels of nesting")
            node.flow = event.style == "flow"
            if event.kind == "mapping":
                node.pairs = {}
            self.open.append((node, []))
        else:
            self._alias(node, event.anchor or "")
            self._place(node)

    def _scalar(self, node: Node, event: Event) -> None:
        text = event.text
        if len(text) > input_bounds.TEXT_LENGTH:
            raise _too_big(node.place, f"{input_bounds.TEXT_LENGTH:,} characters in one value")
        if event.style in ("|", ">"):
            node.end = node.start + len(self.document.text[node.start : node.end].rstrip())
        elif not event.style:
            text = self._unquoted(node, text)
        node.text = printable(text).strip() or None
        node.length = len(text)

    def _unquoted(self, node: Node, text: str) -> str:
        if quoted := _CURLY_QUOTED.fullmatch(text):
            return quoted[1] or quoted[2] or ""
        if text.startswith("“") and "”" not in text:
            raise unreadable(
                node.place,
                "These curly quotes do not hold the text together, as straight ones would.",
                'Retype them as straight quotes: "like this".',
            )
        if text and _NUMBER_SIGN.match(self.document.text, node.end):
            message = f"A # starts a comment, so this is read as just “{shorten(text)}”."
            hint = Hint(
                "To keep the number, put the whole text in quotes.",
                "To keep the number, type the whole text again here.",
            )
            self.document.warnings.append(Finding("comment", node.place, message, hint, "warning"))
        return text

    def _alias(self, node: Node, name: str) -> None:
        if name not in self.anchors:
            raise unreadable(
                node.place,
                f"*{shorten(name)} refers to nothing that is complete above it.",
                f"Mark the original with &{shorten(name)}, or put this text in quotes.",
            )
        original = node.alias_of = self.anchors[name]
        node.text, node.items, node.pairs = original.text, original.items, original.pairs
        node.size, node.length, node.height = original.size, original.length, original.height
        node.anchor = None
        self.document.aliases.append(node)

    def _close(self, node: Node, children: list[Node], end: int) -> None:
        if node.pairs is not None:
            for key, value in zip(children[::2], children[1::2], strict=True):
                if value.start == value.end:
                    # The parser puts an empty value at whatever follows, even lines further on.
                    colon = COLON.match(self.document.text, key.end)
                    value.start = value.end = colon.end() if colon else key.end
                    value.place = key.place
                    if node.flow and not colon:
                        self.document.faults.append(_stranded(key))
        ends = (
            child.end for child in children if node.pairs is not None or child.start < child.end
        )
        node.end = end if node.flow else max(ends, default=node.start + 1)
        for child in children:
            node.size += child.size
            node.length += child.length
            node.height = max(node.height, child.height + 1)
        if (
            node.size > input_bounds.YAML_EXPANDED_VALUES
            or node.length > input_bounds.YAML_EXPANDED_TEXT
        ):
            raise _too_big(node.place, "size, once its aliases are written out")
        if node.height > input_bounds.YAML_DEPTH:
            raise _too_big(node.place, f"{input_bounds.YAML_DEPTH} levels of nesting")
        if node.pairs is None:
            node.items = children
        else:
            self._pair_up(node.pairs, map(Pair, children[::2], children[1::2]))

    def _pair_up(self, pairs: dict[str, Pair], written: Iterable[Pair]) -> None:
        merged: list[Node] = []
        for pair in written:
            if pair.key.text is None:
                raise unreadable(
                    pair.key.place,
                    "A key here is empty, or is in brackets.",
                    'Put text that starts with a bracket in quotes: name: "{like this}".',
                )
            if pair.name == "<<":
                merged += pair.value.items or [pair.value]
            elif (first := pairs.setdefault(fold(pair.name), pair)) is not pair:
                message = f"“{shorten(pair.name)}” is repeated from line {first.key.place.line}."
                hint = "Keep one of the two. If this starts a new entry, put a dash before it."
                self.document.faults.append(Finding("repeated-key", pair.key.place, message, hint))
        for source in merged:
            if source.pairs is None:
                raise unreadable(source.place, "<< takes keys and values.", "Write <<: *name.")
            for key, pair in source.pairs.items():
                pairs.setdefault(key, Pair(pair.key, pair.value, merged=True))

    def _place(self, node: Node) -> None:
        if node.anchor:
            self.anchors[node.anchor] = node
        if self.open:
            self.open[-1][1].append(node)
        elif self.document.root.empty:
            self.document.root = node
        elif not node.empty:
            raise unreadable(
                node.place,
                "A second YAML document starts here.",
                "Remove the --- line and any title above it, or give each list its own file.",
            )
