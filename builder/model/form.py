"""What a player can change about a unit or a list, in words that fit any game.

A Form is a tree. Each leaf holds the Edit that it makes, so whatever draws one needs no rules.
Ids are unique within a Form, and stay the same from one edit to the next.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from builder.model.edits import Action, Edit, Identity
from builder.model.values import Number
from builder.model.words import digest, shorten


def token_of(value: str) -> str:
    """Stands for a value of any length, in letters that no page or request alters."""
    return digest(value, length=8)


@dataclass(frozen=True, slots=True)
class Field:
    """What the player gives becomes the value of its Edit."""

    kind: ClassVar[str] = "field"
    id: str
    label: str
    edit: Edit
    value: str = ""  # as the list has it, even where that is no use
    placeholder: str = ""
    takes: Literal["text", "name", "number", "stat", "paragraph", "photo"] = "text"
    problem: str = ""  # what is wrong with the value

    @property
    def shown(self) -> str:
        return shorten(self.value, 200)

    @property
    def token(self) -> str | None:
        return token_of(self.value)


@dataclass(frozen=True, slots=True)
class Counter(Field):
    """A whole number, which can be stepped up and down."""

    kind: ClassVar[str] = "counter"
    least: int = 0
    most: int | None = None


@dataclass(frozen=True, slots=True)
class Option:
    """Picking it makes its Edit as it stands."""

    kind: ClassVar[str] = "option"
    id: str
    label: str
    edit: Edit
    taken: int | None = None  # how many times; None for what is done, and not held
    note: str = ""
    removes: str = ""  # describes all that picking it would take away

    @property
    def shown(self) -> str:
        return self.label

    @property
    def token(self) -> str | None:
        return token_of(self.removes or self.edit.value) if self.taken or self.removes else None


@dataclass(frozen=True, slots=True)
class Row:
    """An option in a tree, with the options that it has in turn. With no control, it is a must."""

    kind: ClassVar[str] = "row"

    id: str
    label: str
    control: Option | Counter | None = None
    is_one_of: bool = False  # whether picking it gives up the others beside it
    price: str = ""
    effect: str = ""
    items: tuple["Item", ...] = ()


@dataclass(frozen=True, slots=True)
class Group:
    """In a `menu`, one option is taken, and their Edits differ only in value.

    A `fold` shows its label and note, and its items only once it is opened. So does a `branch` of
    a tree, unless it `is_open`. A `barred` group has no items: its Preview lists what is not
    allowed.
    """

    kind: ClassVar[str] = "group"
    shape: Literal["row", "tiles", "menu", "buttons", "section", "fold", "branch", "barred"]
    items: tuple["Item", ...]
    label: str = ""
    note: str = ""
    id: str = ""
    is_open: bool = True
    is_wanting: bool = False  # whether it waits for a choice


Control = Field | Option
Item = Group | Row | Control


@dataclass(frozen=True, slots=True)
class Form:
    actions: tuple[Option, ...] = ()  # on the unit as a whole
    heading: tuple[Item, ...] = ()  # what it is called, and where it stands
    items: tuple[Item, ...] = ()
    additions: tuple[Option, ...] = ()  # the units that can be added from here
    has_picker: bool = False  # whether there are too many for that, so that a Picker offers them
    summary: str = "Name, limit, defaults and rulings"  # of what the list's own Form sets

    def controls(self) -> Iterator[Control]:
        """Those of the unit or the list itself, without the units that can be added."""
        return _controls((*self.actions, *self.heading, *self.items))

    def controls_for(self, edit: Edit) -> list[Control]:
        """Those that set the same thing, such as a field, or every option of a slot."""
        controls = self.controls()
        return [c for c in controls if (c.edit.action, c.edit.key) == (edit.action, edit.key)]

    def holdings(self) -> dict[tuple[Action, str], frozenset[str]]:
        """The tokens of what each thing is set to, by the action and key that would set it."""
        found: dict[tuple[Action, str], frozenset[str]] = {}
        for control in self.controls():
            if token := control.token:
                key = control.edit.action, control.edit.key
                found[key] = found.get(key, frozenset()) | {token}
        return found


def _controls(items: Iterable[Item]) -> Iterator[Control]:
    for item in items:
        if isinstance(item, Row) and item.control:
            yield item.control
        yield from _controls(item.items) if isinstance(item, Group | Row) else (item,)


@dataclass(frozen=True, slots=True)
class Preview:
    """What picking an option would do."""

    changes: tuple[str, ...] = ()
    prices: tuple[str, ...] = ()
    problem: str = ""
    barred: tuple[tuple[str, str], ...] = ()  # names, each with why it is not allowed


@dataclass(frozen=True, slots=True)
class Recruit:
    """A unit or a force that could be added."""

    option: Option  # its note is its price, as it comes
    role: str
    taken: int = 0
    allowed: int | None = None
    keywords: tuple[str, ...] = ()
    problem: str = ""  # why it cannot be taken, if it cannot
    costs: Mapping[str, Number] = field(default_factory=dict)  # as it comes, by currency


@dataclass(frozen=True, slots=True)
class Picker:
    """All that could be added to one force, in the order in which to offer it."""

    force: Identity
    recruits: tuple[Recruit, ...] = ()
    roles: tuple[tuple[str, str], ...] = ()  # each with how much of it is taken and allowed
