"""What a player can change about a unit or a list, in words that fit any game.

A Form is a tree. Each leaf holds the Edit that it makes, so whatever draws one needs no rules.
Ids are unique within a Form, and stay the same from one edit to the next.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import ClassVar, Literal

from builder.model.edits import Action, Edit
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
class Group:
    """In a `menu`, one option is taken, and their Edits differ only in value.

    A `fold` shows its label and note, and its items only once it is opened.
    """

    kind: ClassVar[str] = "group"
    shape: Literal["row", "tiles", "menu", "buttons", "section", "fold"]
    items: tuple["Item", ...]
    label: str = ""
    note: str = ""
    id: str = ""


Control = Field | Option
Item = Group | Control


@dataclass(frozen=True, slots=True)
class Form:
    actions: tuple[Option, ...] = ()  # on the unit as a whole
    heading: tuple[Item, ...] = ()  # what it is called, and where it stands
    items: tuple[Item, ...] = ()
    additions: tuple[Option, ...] = ()  # the units that can be added from here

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
        yield from _controls(item.items) if isinstance(item, Group) else (item,)


@dataclass(frozen=True, slots=True)
class Preview:
    """What picking an option would do."""

    changes: tuple[str, ...] = ()
    prices: tuple[str, ...] = ()
    problem: str = ""
