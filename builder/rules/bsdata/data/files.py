"""One file of a game's data, as XML or as JSON, read into one kind of tree."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from xml.etree.ElementTree import Element, ParseError, SubElement, TreeBuilder, XMLParser
from xml.parsers import expat

from builder.model import input_bounds
from builder.model.findings import MusterError, Place, unreadable
from builder.rules.bsdata.data.elements import local

SYSTEM, CATALOGUE = "gameSystem", "catalogue"
_AGAIN = "Download the game's data again."
_HEAD_BYTES = 8 * input_bounds.KB
_PIECE = input_bounds.MB
_JSON_START = re.compile(rf'\s*\{{\s*"({SYSTEM}|{CATALOGUE})"\s*:\s*\{{')
_ID = re.compile(r"""\bid"?\s?[=:]\s?["']([^"']{1,100})""")
_JSON_HEADER = {SYSTEM: {"id", "name"}, CATALOGUE: {"id", "name", "gameSystemId", "library"}}
_JSON_SPELLINGS = {True: "true", False: "false"}


class _Started(Exception):
    """Stops the parser at the root element, which it carries."""


@dataclass(eq=False)
class DataFile:
    """It may turn out to be no catalogue at all: a folder can hold any JSON."""

    name: str  # as it is shown in findings
    folder: tuple[str, ...]  # where it lies in its repository
    read: Callable[[int | None], bytes]  # so many bytes from its start, or all of them
    checksum: Callable[[], int]
    _tree: tuple[Element, dict[str, Element]] | None = field(default=None, repr=False)
    _unparsed: bytes = field(default=b"", repr=False)  # kept from counting it until it is parsed
    header_values: int = 0  # how many had to be parsed to find its header

    @cached_property
    def header(self) -> Element | None:
        """Its root's own values, found without parsing the rest. None if it is not game data."""
        head = self.read(_HEAD_BYTES)
        start = head.decode(json.detect_encoding(head), "ignore")
        if not start.lstrip().startswith(("{", "[")) and not self.name.lower().endswith(".json"):
            found = self._xml_root(head)
            found = self._xml_root(self.read(None)) if found is None else found
            if found is None:
                raise unreadable(self.name, "This file is empty, or its XML is cut short.", _AGAIN)
            return found if found.tag in (SYSTEM, CATALOGUE) else None
        kind = _JSON_START.match(start)
        return self._json_header(kind[1], start[kind.end() :]) if kind else None

    @cached_property
    def values(self) -> int:
        """About how many elements and attributes it has, which is what takes up memory."""
        data = self.read(None)
        self._unparsed = data
        marks = (b"{", b"[", b",") if self._is_json(data) else (b"<", b"=")
        return sum(map(data.count, marks))

    @property
    def root(self) -> Element:
        return self._parsed()[0]

    @property
    def by_id(self) -> dict[str, Element]:
        return self._parsed()[1]

    @cached_property
    def lines(self) -> dict[str, int]:
        """Where each id is first given."""
        data = self.read(None)
        rows = enumerate(data.decode(json.detect_encoding(data), "ignore").split("\n"), 1)
        return dict(reversed([(id_, line) for line, row in rows for id_ in _ID.findall(row)]))

    def check(self) -> None:
        """Raises MusterError if it is game data, and cannot be read to its end."""
        if self.header is not None:
            self._parsed()
            self.forget()

    def forget(self) -> None:
        """Frees its tree, which is parsed again if it is wanted."""
        self._tree, self._unparsed = None, b""

    def _parsed(self) -> tuple[Element, dict[str, Element]]:
        if tree := self._tree:
            return tree
        if self.values > input_bounds.DATA_VALUES:
            self.forget()
            raise too_big(self.name, f"{input_bounds.DATA_VALUES:,} values")
        data, self._unparsed = self._unparsed or self.read(None), b""
        root = self._from_json(data) if self._is_json(data) else self._from_xml(data)
        self._tree = tree = root, self._indexed(root)
        return tree

    def _indexed(self, root: Element) -> dict[str, Element]:
        """Of two with one id, the shallower wins, and then the earlier."""
        levels = [[root]]
        while level := [child for element in levels[-1] for child in element]:
            levels.append(level)
            if len(levels) > input_bounds.DATA_DEPTH:
                raise too_big(self.name, f"{input_bounds.DATA_DEPTH} levels of nesting")
        # Every other level holds only containers.
        deepest_first = (each for level in levels[::2][::-1] for each in reversed(level))
        return {id_: each for each in deepest_first if (id_ := each.get("id"))}

    @staticmethod
    def _is_json(data: bytes) -> bool:
        return data[:200].decode(json.detect_encoding(data), "ignore").lstrip().startswith("{")

    def _xml_root(self, data: bytes) -> Element | None:
        """Entities can only be declared before the root, so this is where they are refused."""

        def start(tag: str, attributes: dict[str, str]) -> None:
            raise _Started(Element(tag.rpartition(":")[2], attributes))

        def refuse(*_: object) -> None:
            place = Place(self.name, parser.CurrentLineNumber)
            raise unreadable(place, "This XML declares a DTD, which no catalogue does.", _AGAIN)

        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.StartDoctypeDeclHandler = start, refuse
        try:
            parser.Parse(data.lstrip(b" \t\r\n"))
        except _Started as started:
            root: Element = started.args[0]
            return root
        except (expat.ExpatError, LookupError, ValueError) as error:
            raise self._damaged("XML", getattr(error, "lineno", 1)) from None
        return None

    def _from_xml(self, data: bytes) -> Element:
        self._xml_root(data)
        builder, text = TreeBuilder(), memoryview(data.lstrip(b" \t\r\n"))
        holder, parser = builder.start("", {}), XMLParser(target=builder)
        try:
            # In pieces, since an element that is still open takes several times the memory.
            for at in range(0, len(text), _PIECE):
                parser.feed(text[at : at + _PIECE])
                if _ends_too_deep(holder):
                    raise too_big(self.name, f"{input_bounds.DATA_DEPTH} levels of nesting")
            parser.close()
        except ParseError as error:
            raise self._damaged("XML", error.position[0]) from None
        return holder[0]

    def _json_header(self, kind: str, start: str) -> Element:
        """JSON has no fixed order, but editors put the root's own values before or after all its
        lists. Finding them there is twenty times quicker than parsing a whole game."""
        end = self.read(None)[-_HEAD_BYTES:].decode(errors="ignore")
        before = start.partition("[")[0].rpartition(",")[0]
        after = end.rpartition("]")[2].strip().strip(",").removesuffix("}")
        with suppress(ValueError, RecursionError):
            ends = _loads(f"{{{before}}}").attrib | _loads(f"{{{after}").attrib
            if _JSON_HEADER[kind] <= ends.keys():
                return Element(kind, ends)
        self.header_values = self.values
        header = Element(kind, self.root.attrib)
        self.forget()
        return header

    def _from_json(self, data: bytes) -> Element:
        try:
            top = _loads(data)
        except RecursionError:
            raise too_big(self.name, f"{input_bounds.DATA_DEPTH} levels of nesting") from None
        except ValueError as error:
            raise self._damaged("JSON", getattr(error, "lineno", 1)) from None
        return next((child for child in top if local(child.tag) in (SYSTEM, CATALOGUE)), top)

    def _damaged(self, language: str, line: int) -> MusterError:
        message = f"This {language} is damaged or cut short."
        return unreadable(Place(self.name, line or 1), message, _AGAIN)


def too_big(file: str, what: str) -> MusterError:
    message = f"This game's data is past Muster's limit of {what}."
    return unreadable(file, message, "Check that it is the right data, and tell its authors.")


def _ends_too_deep(element: Element) -> bool:
    for _ in range(input_bounds.DATA_DEPTH + 1):
        if not len(element):
            return False
        element = element[-1]
    return True


def _loads(text: str | bytes) -> Element:
    root: Element = json.loads(
        text, object_hook=_element_of, parse_float=str, parse_int=str, parse_constant=str
    )
    return root


def _element_of(data: dict[str, Any]) -> Element:
    """An object in the shape that XML gives it. Whatever holds it gives it its tag."""
    element = Element("")
    for key, value in data.items():
        if isinstance(value, list):
            items = [item for item in value if isinstance(item, Element)]
            tag = _singular(key)
            for item in items:
                item.tag = tag
            SubElement(element, key).extend(items)
        elif isinstance(value, Element):
            value.tag = key
            element.append(value)
        elif key == "$text":
            element.text = _JSON_SPELLINGS.get(value, value)
        elif value is not None:
            element.set(key, _JSON_SPELLINGS.get(value, value))
    return element


def _singular(container: str) -> str:
    name = container.removeprefix("shared")
    name = name[:-3] + "y" if name.endswith("ies") else name.removesuffix("s")
    return name[:1].lower() + name[1:]
