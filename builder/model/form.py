"""What a player can change about a unit or a list, in words that fit any game.

A Form is a tree. Each leaf holds the Edit that it makes, so whatever draws one needs no rules.
Ids are unique within a Form, and stay the same from one edit to the next.
"""

from dataclasses import dataclass
from typing import ClassVar, Literal

from builder.model.edits import Edit


@dataclass(frozen=True, slots=True)
class Field:
    """What the player gives becomes the value of its Edit."""

    kind: ClassVar[str] = "field"
    id: str
    label: str
    edit: Edit
    value: str = ""
    placeholder: str = ""
    takes: Literal["text", "name", "number", "stat", "paragraph", "photo"] = "text"


@dataclass(frozen=True, slots=True)
class Counter:
    kind: ClassVar[str] = "counter"
    id: str
    label: str
    edit: Edit
    value: int
    least: int = 0


@dataclass(frozen=True, slots=True)
class Option:
    """Picking it makes its Edit as it stands."""

    kind: ClassVar[str] = "option"
    id: str
    label: str
    edit: Edit
    taken: int | None = None  # how many times; None for what is done, and not held
    note: str = ""


@dataclass(frozen=True, slots=True)
class Group:
    """In a `menu`, one option is taken, and their Edits differ only in value."""

    kind: ClassVar[str] = "group"
    shape: Literal["row", "tiles", "menu", "buttons", "section"]
    items: tuple["Item", ...]
    label: str = ""
    note: str = ""
    id: str = ""


Item = Group | Field | Counter | Option


@dataclass(frozen=True, slots=True)
class Form:
    actions: tuple[Option, ...] = ()  # on the unit as a whole
    heading: tuple[Item, ...] = ()  # what it is called, and where it stands
    items: tuple[Item, ...] = ()
    additions: tuple[Option, ...] = ()  # the units that can be added from here


@dataclass(frozen=True, slots=True)
class Preview:
    """What picking an option would do."""

    changes: tuple[str, ...] = ()
    prices: tuple[str, ...] = ()
    problem: str = ""
