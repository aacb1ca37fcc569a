"""A community game's list, read as far as it can be without the game's data."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from builder.documents.army_list import LIST_KEYS, ArmyList, Reader, Word, read_heading
from builder.documents.list_file import ListFile
from builder.documents.yaml_tree import Node, node_of
from builder.model import input_bounds
from builder.model.findings import Address, Finding, Hint, Place, unreadable
from builder.model.suggestions import nearest
from builder.model.words import series, shorten
from builder.rules.unfielded import FIELDED, is_fielded

_LIST_KEYS = (*(key for key in LIST_KEYS if key != "defaults"), "force", "data")
_OPTION_KEYS = ("type", "count", "with", "name", "notes", "ref")
_UNIT_KEYS = (*_OPTION_KEYS, "id", "image", "joins", FIELDED)
_FORCE_KEYS = ("type", "count", "name", "notes", "ref", "faction", "units", FIELDED)


@dataclass(frozen=True, slots=True, eq=False)
class Choice:
    """A force, a unit or an option, as the player wrote it."""

    place: Place
    type: Word | None = None
    ref: Word | None = None
    count: int = 1
    name: str = ""
    notes: str = ""
    id: str = ""
    image: str = ""
    joins: Word | None = None
    faction: Word | None = None
    options: tuple["Choice", ...] = ()
    units: tuple["Choice", ...] | None = None  # None unless it is a force
    address: Address = ()  # an option has none
    is_fielded: bool = True

    @property
    def word(self) -> Word:
        return self.type or self.ref or Word("", self.place)

    def inside(self) -> Iterator["Choice"]:
        for option in self.options:
            yield option
            yield from option.inside()

    def walk(self) -> Iterator["Choice"]:
        """It, and the units and forces inside it."""
        yield self
        for member in self.units or ():
            yield from member.walk()

    def as_fielded(self) -> "Choice":
        units = self.units and tuple(member.as_fielded() for member in self.units)
        return replace(self, units=units, is_fielded=True)


@dataclass(frozen=True, slots=True)
class Choices:
    heading: ArmyList
    force: Word | None
    data: Word | None
    units: tuple[Choice, ...]

    @property
    def place(self) -> Place:
        """Where to say what concerns the whole army."""
        return self.heading.units_place or Place(self.heading.file)

    @property
    def unfielded(self) -> list[Choice]:
        return [each for top in self.units for each in top.walk() if not each.is_fielded]


def read_choices(list_file: ListFile) -> Choices:
    heading, root, reader = read_heading(list_file, _LIST_KEYS), list_file.document.root, _Reader()
    force, data = reader.word(root, "force"), reader.word(root, "data")
    units = reader.members(root, ()) or ()
    heading = replace(heading, findings=(*heading.findings, *reader.findings))
    return Choices(heading, force, data, units)


def choices_from(data: Iterable[Any], file: str, first: int = 0) -> tuple[Choice, ...]:
    """Top-level entries that a program made up, numbered from `first`."""
    nodes = enumerate((node_of(entry, Place(file)) for entry in data), first)
    return tuple(filter(None, (_Reader().choice(node, (index,)) for index, node in nodes)))


class _Reader(Reader):
    def members(self, parent: Node, address: Address) -> tuple[Choice, ...] | None:
        items = self.units(parent, address)
        read = (self.choice(item, (*address, at)) for at, item in enumerate(items or ()))
        return None if items is None else tuple(filter(None, read))

    def choice(self, node: Node, address: Address | None = None) -> Choice | None:
        typed = self.bare(node)
        if node.pairs is None:
            return Choice(node.place, typed, address=address or ()) if typed else None
        units = None if address is None else self.members(node, address)
        keys = _OPTION_KEYS if address is None else _UNIT_KEYS if units is None else _FORCE_KEYS
        is_sound = self._has_only(node, keys)
        notes, given = self.word(node, "notes"), node.get("with") if units is None else None
        options = () if given is None else [given] if given.items is None else given.items
        fielded = self.word(node, FIELDED) if address else None
        choice = Choice(
            place=node.place,
            type=self.word(node, "type"),
            ref=self.word(node, "ref"),
            count=self.count(node.get("count"), least=0),
            name=self.line(node, "name"),
            notes=notes.text if notes else "",
            id=self.line(node, "id"),
            image=self.line(node, "image"),
            joins=self.word(node, "joins") if "joins" in keys else None,
            faction=self.word(node, "faction") if "faction" in keys else None,
            options=tuple(filter(None, map(self.choice, options))),
            units=units,
            address=address or (),
            is_fielded=not fielded or is_fielded(fielded, address or (), self.findings),
        )
        if choice.type or choice.ref:
            return choice
        if is_sound:
            hint = Hint(f"Add `type: {shorten(choice.name) or 'NAME'}`.", "Give it a type.")
            message = "This entry does not say what it is."
            self.findings.append(Finding("missing-type", node.place, message, hint))
        return None

    def _has_only(self, node: Node, keys: tuple[str, ...]) -> bool:
        others = [pair for key, pair in (node.pairs or {}).items() if key not in keys]
        for pair in others:
            if close := nearest(pair.name, keys):
                hint = Hint(f"Did you mean {close}?", f"Did you mean {close}?")
            elif node.get("type"):
                hint = Hint(f"Its options go under `with`. It takes {series(keys)}.")
            else:
                hint = Hint("Write `{type: Name, with: [Option]}`. Quote a name that has a colon.")
            message = f"This entry has no key “{shorten(pair.name)}”."
            self.findings.append(Finding("unknown-key", pair.key.place, message, hint))
        return not others


def checked_count(count: int, place: Place) -> int:
    if count > input_bounds.COUNT:
        raise unreadable(place, f"A count is at most {input_bounds.COUNT:,}.", "Correct it.")
    return count
