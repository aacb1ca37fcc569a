"""Opens a BattleScribe or New Recruit file of any version as one kind of tree."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.sax import SAXException, SAXParseException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl

from defusedxml import DefusedXmlException, sax

from builder.exchange.zips import Zip
from builder.model import input_bounds
from builder.model.findings import MusterError, Place, unreadable
from builder.model.words import printable, shorten

_SAVE = "In BattleScribe or New Recruit, save or export the roster as .ros, .rosz or .json."
_GAME_DATA = {"catalogue": "a catalogue (.cat)", "gameSystem": "a game system (.gst)"}


@dataclass(slots=True, eq=False)
class Element:
    """An XML element or a JSON object. Attributes and child elements of text are both fields."""

    line: int = 1
    fields: dict[str, str] = field(default_factory=dict)
    lists: dict[str, list["Element"]] = field(default_factory=dict)

    def text(self, *keys: str) -> str:
        """The first of these that it has: names differ from version to version."""
        for key in keys:
            if found := self.fields.get(key):
                return printable(found).strip()
        return ""

    def all(self, key: str) -> list["Element"]:
        return self.lists.get(key, [])

    def visible(self, key: str) -> Iterator["Element"]:
        return (element for element in self.all(key) if element.text("hidden").lower() != "true")


def read_roster_file(data: bytes, file: str) -> Element:
    if data.startswith(b"PK"):
        data = _unzipped(data, file)
    start = data[:200].decode(json.detect_encoding(data), "ignore").lstrip()
    if not start:
        raise unreadable(file, "This file is empty.", _SAVE)
    kind, root = _from_json(data, file) if start[0] in "{[" else _from_xml(data, file)
    if kind in _GAME_DATA:
        message = f"This is {_GAME_DATA[kind]}: a game's data, and not a roster made from it."
        raise unreadable(file, message, _SAVE)
    if kind != "roster":
        what = f"XML about “{shorten(kind)}”" if kind else "JSON with no “roster” in it"
        raise unreadable(file, f"This is {what}, not a roster.", _SAVE)
    return root


def _too_big(file: str, what: str) -> MusterError:
    return unreadable(file, f"This roster is past Muster's limit of {what}.", "Split the roster.")


def _unzipped(data: bytes, file: str) -> bytes:
    archive = Zip(data, file, _SAVE)
    found = [name for name in archive.sizes if name.lower().endswith(".ros")]
    found = found or [n for n in archive.sizes if n.lower().endswith((".json", ".cat", ".gst"))]
    if len(found) != 1:
        holds = f"{len(found)} rosters" if found else "no roster"
        raise unreadable(file, f"This is a zip with {holds} in it.", _SAVE)
    if archive.sizes[found[0]] > input_bounds.ROSTER_BYTES:
        raise _too_big(file, f"{input_bounds.ROSTER_BYTES // input_bounds.MB} MB, unpacked")
    return archive.read(found[0])


class _Tree:
    """Counts what is built, so that either format stops at the same limits."""

    def __init__(self, file: str) -> None:
        self.file, self.made = file, 0

    def element(self, depth: int, line: int = 1) -> Element:
        self.made += 1
        if self.made > input_bounds.ROSTER_ELEMENTS:
            raise _too_big(self.file, f"{input_bounds.ROSTER_ELEMENTS:,} elements")
        if depth > input_bounds.ROSTER_DEPTH:
            raise _too_big(self.file, f"{input_bounds.ROSTER_DEPTH} levels of nesting")
        return Element(line)

    def finished(self, element: Element) -> Element:
        if any(len(text) > input_bounds.TEXT_LENGTH for text in element.fields.values()):
            raise _too_big(self.file, f"{input_bounds.TEXT_LENGTH:,} characters in one value")
        return element

    def of_object(self, data: dict[str, Any], depth: int) -> Element:
        element = self.element(depth)
        for key, value in data.items():
            if isinstance(value, list):
                objects = (item for item in value if isinstance(item, dict))
                element.lists[key] = [self.of_object(item, depth + 2) for item in objects]
            elif value is not None:
                element.fields[key] = str(
                    value.get("$text", "") if isinstance(value, dict) else value
                )
        return self.finished(element)


def _from_json(data: bytes, file: str) -> tuple[str, Element]:
    if data.count(b"{") + data.count(b"[") > 2 * input_bounds.ROSTER_ELEMENTS:
        raise _too_big(file, f"{input_bounds.ROSTER_ELEMENTS:,} elements")
    try:
        top = json.loads(data, parse_float=str, parse_int=str)
    except RecursionError:
        raise _too_big(file, f"{input_bounds.ROSTER_DEPTH} levels of nesting") from None
    except ValueError as error:
        place = Place(file, getattr(error, "lineno", 1), getattr(error, "colno", 1))
        raise unreadable(place, "This JSON is damaged or cut short.", _SAVE) from None
    kinds = [
        kind
        for kind in ("roster", *_GAME_DATA)
        if isinstance(top, dict) and isinstance(top.get(kind), dict)
    ]
    return (kinds[0], _Tree(file).of_object(top[kinds[0]], 0)) if kinds else ("", Element())


class _XmlReader(ContentHandler):
    def __init__(self, file: str) -> None:
        super().__init__()
        self.tree, self.kind, self.root = _Tree(file), "", Element()
        self.open: list[tuple[Element, list[str], list[Element]]] = []

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        line = self._locator.getLineNumber()  # type: ignore[attr-defined]
        element = self.tree.element(len(self.open), line)
        element.fields.update(attrs.items())
        self.open.append((element, [], []))

    def characters(self, content: str) -> None:
        self.open[-1][1].append(content)

    def endElement(self, name: str) -> None:
        element, text, children = self.open.pop()
        name = name.rpartition(":")[2]
        element.fields["$text"] = "" if children else "".join(text)
        self.tree.finished(element)
        if not self.open:
            self.kind, self.root = name, element
            return
        parent, _, siblings = self.open[-1]
        siblings.append(element)
        if children:
            parent.lists[name] = children
        elif text:
            parent.fields[name] = element.fields["$text"]


def _from_xml(data: bytes, file: str) -> tuple[str, Element]:
    reader = _XmlReader(file)
    try:
        sax.parseString(data.lstrip(b" \t\r\n"), reader, forbid_dtd=True)
    except DefusedXmlException:
        raise unreadable(
            file, "This XML declares a DTD or entities, which no roster does.", _SAVE
        ) from None
    except (SAXException, LookupError, ValueError) as error:
        line = error.getLineNumber() if isinstance(error, SAXParseException) else 1
        message = "This is not a roster, or its XML is damaged or cut short."
        raise unreadable(Place(file, line or 1), message, _SAVE) from None
    return reader.kind, reader.root
