"""The keys of each thing in a catalog. docs/catalog-reference.md explains them."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple, Self, TypeVar

from pydantic import Field, PlainValidator, WithJsonSchema, model_validator

from builder.model import input_bounds
from builder.model.game import Look, Motif
from builder.model.stats import Better
from builder.model.values import Kind, Number, Rounding, Value, magnitude, read_number, spell
from builder.model.words import fold, slug
from builder.rules.fields import (
    Amount,
    Amounts,
    Colour,
    Condition,
    Exact,
    Id,
    Label,
    Mark,
    Name,
    Named,
    Price,
    Quantity,
    Rules,
    Several,
    Steps,
    Strict,
    Text,
    keyed,
)

Item = TypeVar("Item", bound=Named)
Count = Annotated[int, Field(ge=0, le=input_bounds.COUNT)]


def by_spelling(items: Iterable[Item]) -> dict[str, Item]:
    return {fold(spelling): item for item in items for spelling in item.spellings}


class LookDef(Strict):
    colour: Colour = Look().colour
    accent: Colour = Look().accent
    motif: Motif = "plain"
    chart: bool = False
    stat_order: Several[Id] = ()


class CurrencyDef(Named):
    name: Label = ""
    one: Label = ""
    short: Label = ""
    round: Rounding | None = None


class StatDef(Named):
    name: Label = ""
    short: Label = ""
    kind: Kind = "number"
    unit: Annotated[str, Field(max_length=8)] = ""
    better: Better | None = None
    min: Exact | None = None
    max: Exact | None = None
    round: Rounding | None = None
    start: Amount = None
    entered: bool = False
    lower_end_of: Id | None = None
    hidden: bool = False
    wounds: bool | None = None

    @property
    def low_is_better(self) -> bool:
        return self.better == "low" or (self.better is None and self.kind == "target")

    def bound_broken_by(self, value: Value) -> str:
        """In words, or empty for a value within bounds."""
        if value is None or (size := magnitude(value)) is None:
            return ""
        if self.min is not None and size < self.min:
            return f"at least {spell(self.min)}"
        return f"at most {spell(self.max)}" if self.max is not None and size > self.max else ""

    def unbounded(self) -> Self:
        return self.model_copy(update={"min": None, "max": None})


class RuleDef(Named):
    text: Text = ""


class Effects(Strict):
    """Changes to stats. They apply in the order of these fields, whatever order they came in."""

    set: Amounts = Field(default_factory=dict)
    add: Amounts = Field(default_factory=dict)
    improve: Amounts = Field(default_factory=dict)
    multiply: Amounts = Field(default_factory=dict)
    at_least: Amounts = Field(default_factory=dict)
    at_most: Amounts = Field(default_factory=dict)
    rules: Rules = ()

    @cached_property
    def changes(self) -> list[tuple[str, str, Amount]]:
        """Each operation, with the stat that it changes and by how much."""
        return [
            (operation, stat, amount)
            for operation in OPERATIONS
            for stat, amount in getattr(self, operation).items()
        ]


OPERATIONS = ("set", "add", "improve", "multiply", "at_least", "at_most")


class Modifier(Effects):
    name: Name = ""
    when: Condition | None = None
    to: Mark | None = None
    each: bool | None = None


MODEL, MOUNT = "model", "mount"  # marks that the engine knows
DAMAGE = "damage"  # the stat that a hit deals, where an attack does not say


class ProfileDef(Named):
    kind: Id = MODEL
    tags: Several[Id] = ()
    stats: Amounts = Field(default_factory=dict)


class Purchase(Named):
    """What types and choices have in common."""

    cost: Price = Field(default_factory=dict)
    cost_per_model: Price = Field(default_factory=dict)
    tags: Several[Id] = ()
    factions: Several[Id] = ()
    profiles: Annotated[dict[str, ProfileDef], keyed()] = Field(default_factory=dict)
    modifiers: Steps[Modifier] = ()

    def is_open_to(self, faction: str) -> bool:
        """Everything is, to a list that has yet to choose one."""
        return not (self.factions and faction) or faction in self.factions


class ChoiceDef(Purchase, Effects):
    short: Name = ""
    profile: Amounts = Field(default_factory=dict)
    stacks: bool = False
    one_model: bool = False
    times: Annotated[int, Field(ge=1, le=input_bounds.COUNT)] = 1
    requires: Several[Mark] = ()
    excludes: Several[Mark] = ()
    replaces: Several[Mark] = ()
    grants: Several[Mark] = ()

    @cached_property
    def is_a_weapon(self) -> bool:
        return bool(self.profile) or any(each.kind != MODEL for each in self.profiles.values())


def _most(text: Any) -> int | str:
    if str(text).lower() == "any":
        return "any"
    if not re.fullmatch(r"[0-9]{1,3}", str(text)):
        raise ValueError("it should be a whole number under 1,000, or `any`")
    return int(text)


class SlotDef(Named):
    name: Label = ""
    min: Count = 0
    max: Annotated[
        int | Literal["any"], PlainValidator(_most), WithJsonSchema({"type": ["integer", "string"]})
    ] = 1
    default: Several[Id] = ()
    repeats: bool = False
    free_text: bool = False
    write_in: Several[Label] = ()
    choices: Annotated[dict[str, ChoiceDef], keyed("cost")] = Field(default_factory=dict)

    @property
    def most(self) -> int:
        return input_bounds.COUNT if self.max == "any" else self.max

    @property
    def how_many(self) -> str:
        if self.max == "any":
            return f"at least {self.min}" if self.min else "any number"
        if self.min == self.max:
            return f"exactly {self.max}"
        return f"{self.min} to {self.max}" if self.min else f"up to {self.max}"

    def marks_of(self, choice: ChoiceDef) -> set[str]:
        return {self.id, choice.id, f"{self.id}.{choice.id}", *choice.tags}

    @cached_property
    def choice_by_spelling(self) -> dict[str, ChoiceDef]:
        """A choice also answers to its short name, and to its name with the slot's after it."""
        extra = {
            fold(spelling): choice
            for choice in self.choices.values()
            for name in filter(None, (choice.short, *choice.spellings))
            for spelling in (name, f"{name} {self.name}")
        }
        return extra | by_spelling(self.choices.values())

    @cached_property
    def order(self) -> dict[str, int]:
        return {choice: index for index, choice in enumerate(self.choices)}

    @cached_property
    def is_one_mans(self) -> bool:
        """Weapons and other gear, all for one model and none twice, are one man's options."""
        choices = self.choices.values()
        is_mixed = len({choice.is_a_weapon for choice in choices}) == 2
        return is_mixed and not self.repeats and all(choice.one_model for choice in choices)


class IncludedDef(Named, Effects):
    """One of a unit's models, who is not like the rest."""

    slots: Several[Id] = ()
    gear: Several[Mark] = ()
    replaces: Several[Mark] = ()
    modifiers: Steps[Modifier] = ()


class TypeDef(Purchase):
    group: bool = False
    models: Quantity = 1
    model: Name = ""
    includes: Annotated[dict[str, IncludedDef], keyed("slots")] = Field(default_factory=dict)
    stats: Amounts = Field(default_factory=dict)
    slots: Several[Id] = ()
    gear: Several[Mark] = ()
    rules: Rules = ()
    holds: Several[Id] = ()
    within: Several[Id] = ()

    @model_validator(mode="after")
    def _with_its_models_slots(self) -> Self:
        theirs = [slot for man in self.includes.values() for slot in man.slots]
        slots = tuple(dict.fromkeys([*self.slots, *theirs]))
        return self.model_copy(update={"slots": slots}) if theirs else self

    @cached_property
    def all_gear(self) -> tuple[str, ...]:
        return (*self.gear, *(mark for man in self.includes.values() for mark in man.gear))

    @cached_property
    def marks(self) -> frozenset[str]:
        return frozenset({self.id, *self.tags})

    def can_hold(self, member: "TypeDef") -> bool:
        return not member.marks.isdisjoint(self.holds) if self.holds else self.group

    def can_be_in(self, holder: "TypeDef | None") -> bool:
        if holder is None:
            return not self.within
        return holder.can_hold(self) and not (self.within and holder.marks.isdisjoint(self.within))


class FactionDef(Named, Effects):
    modifiers: Steps[Modifier] = ()
    colour: Colour | None = None


class Bound(NamedTuple):
    number: Number
    is_share: bool


class Rate(NamedTuple):
    number: Number
    of: str  # a currency, "models", or "" for the first currency


def _bound(text: Any) -> Bound:
    return Bound(read_number(str(text).removesuffix("%")), str(text).endswith("%"))


def _rate(text: Any) -> Rate:
    parts = re.fullmatch(r"([\d,.]+)\s*(.*)", str(text))
    if not parts or (number := read_number(parts[1])) <= 0:
        raise ValueError("it should be like `500 points` or `5 models`")
    return Rate(number, slug(parts[2]))


_NUMBER_OR_TEXT = WithJsonSchema({"type": ["number", "string"]})


class LimitDef(Named):
    of: Several[Mark] = ()
    scope: Id = Field("force", alias="in")
    min: Annotated[Bound, PlainValidator(_bound), _NUMBER_OR_TEXT] | None = None
    max: Annotated[Bound, PlainValidator(_bound), _NUMBER_OR_TEXT] | None = None
    per: Annotated[Rate, PlainValidator(_rate), _NUMBER_OR_TEXT] | None = None
    round: Literal["down", "up"] = "down"
    share_of: Literal["limit", "spent"] = "limit"
    currency: Id | None = None
    when: Condition | None = None
    severity: Literal["error", "warning"] = "error"
    message: Text = ""
    hint: Text = ""


class RulingDef(Named):
    text: Text = ""
    switch: bool | None = None
    otherwise: Text = ""
    touches: Several[Mark] = ()


class MarkedBoxDef(Named):
    name: Label = ""
    box: Quantity


class TrackDef(Named):
    name: Label = ""
    boxes: Quantity = 1
    of: Several[Mark] = ()
    removes: bool = True
    states: Annotated[Several[Label], Field(max_length=input_bounds.TICK_BOXES)] = ()
    marked: Annotated[dict[str, MarkedBoxDef], keyed("box", str.capitalize)] = Field(
        default_factory=dict
    )


class TallyDef(Named):
    value: Quantity


class SectionDef(Named):
    text: Text = ""
    steps: Several[Text] = ()
    table: tuple[tuple[Text, ...], ...] = ()
    on_back: bool = False
