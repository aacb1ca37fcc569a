"""Every key that a catalog can have. docs/catalog-reference.md explains them."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple, Self, TypeVar

from pydantic import AfterValidator, Field, PlainValidator, WithJsonSchema, model_validator

from builder.model import input_bounds
from builder.model.force import Better, Look, Motif, means_wounds
from builder.model.formula import Formula
from builder.model.memo import Memo
from builder.model.values import Kind, Number, Rounding, Value, magnitude, read_number, spell
from builder.model.words import fold, slug
from builder.rules.native.catalog.attack_definitions import AttackDef
from builder.rules.native.catalog.fields import (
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


def _catalog_id(text: str) -> str:
    if re.search(r"[/\\]|\.\.|\.ya?ml$", text):
        raise ValueError("it takes a game's id, never a path")
    return slug(text)


CatalogId = Annotated[str, Field(max_length=60), AfterValidator(_catalog_id)]
_sentence = str.capitalize


def parts_of(value: object) -> Iterator[object]:
    """It, and all that is written inside it."""
    yield value
    if isinstance(value, Strict):
        value = tuple(getattr(value, key) for key in type(value).model_fields)
    if isinstance(value, dict | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from parts_of(item)


def formulas_in(value: object) -> Iterator[Formula]:
    return (part for part in parts_of(value) if isinstance(part, Formula))


class Catalog(Strict):
    format: Annotated[int, Field(ge=1, le=1)] = 1
    id: CatalogId
    name: Annotated[Text, Field(max_length=60)]
    aliases: Several[Name] = ()
    version: Annotated[Text, Field(max_length=20)] = "1"
    extends: CatalogId | None = None
    credit: Text = ""
    look: LookDef = Field(default_factory=LookDef)
    currencies: Annotated[dict[str, CurrencyDef], keyed(name=str)] = Field(
        default=["points"], validate_default=True
    )
    stats: Annotated[dict[str, StatDef], keyed("short"), Field(max_length=input_bounds.STATS)] = (
        Field(default_factory=dict)
    )
    rules: Annotated[dict[str, RuleDef], keyed("text")] = Field(default_factory=dict)
    slots: Annotated[dict[str, SlotDef], keyed()] = Field(default_factory=dict)
    types: Annotated[dict[str, TypeDef], keyed("cost")]
    default_type: Id | None = None
    default_group: Id | None = None
    factions: Annotated[dict[str, FactionDef], keyed()] = Field(default_factory=dict)
    army: Several[Id] = ()
    limits: Annotated[dict[str, LimitDef], keyed(name=_sentence)] = Field(default_factory=dict)
    rulings: Annotated[dict[str, RulingDef], keyed("text", _sentence)] = Field(default_factory=dict)
    tracks: Annotated[dict[str, TrackDef], keyed("boxes")] = Field(default_factory=dict)
    tallies: Annotated[dict[str, TallyDef], keyed("value", str)] = Field(default_factory=dict)
    reference: Annotated[dict[str, SectionDef], keyed("text", _sentence)] = Field(
        default_factory=dict
    )
    attack: AttackDef | None = None
    starter: Text = ""

    @cached_property
    def loadouts(self) -> Memo[Any]:
        """Where the engine keeps what it has worked out by these rules."""
        return Memo(input_bounds.STEPS)

    @cached_property
    def first_currency(self) -> str:
        return next(iter(self.currencies), "")

    @cached_property
    def type_by_spelling(self) -> dict[str, TypeDef]:
        return by_spelling(self.types.values())

    @cached_property
    def slot_by_spelling(self) -> dict[str, SlotDef]:
        """A slot answers in the singular and in the plural."""
        exact = by_spelling(self.slots.values())
        other = {n.removesuffix("s") if n[-1:] == "s" else n + "s": s for n, s in exact.items()}
        return other | exact

    @cached_property
    def stat_by_spelling(self) -> dict[str, StatDef]:
        return by_spelling(self.stats.values())

    @cached_property
    def stat_order(self) -> dict[str, int]:
        ids = dict.fromkeys([*self.look.stat_order, *self.stats])
        return {stat: index for index, stat in enumerate(ids)}

    @cached_property
    def stats_of_family(self) -> dict[bool, frozenset[str]]:
        """The stats that any group has (True), and that any other type has (False)."""
        return {
            group: frozenset(s for t in self.types.values() if t.group == group for s in t.stats)
            for group in (True, False)
        }

    @cached_property
    def switches(self) -> dict[str, bool]:
        return {id_: r.switch for id_, r in self.rulings.items() if r.switch is not None}

    @cached_property
    def formulas(self) -> list[Formula]:
        return list(formulas_in(self))

    @cached_property
    def wounds_stat(self) -> str:
        """Empty where the game has none."""
        stats = [s for s in self.stats.values() if s.wounds is not False and s.kind != "text"]
        said = (stat for stat in stats if stat.wounds)
        named = (stat for stat in stats if means_wounds(stat.id, stat.name))
        return next((stat.id for stat in (*said, *named) if stat.kind != "target"), "")

    @cached_property
    def read_in_attacks(self) -> frozenset[str]:
        reads = (read for formula in formulas_in(self.attack) for read in formula.reads)
        return frozenset({self.wounds_stat, DAMAGE, *(stat for _, stat in reads)})

    def all_choices(self) -> Iterator[tuple[SlotDef, ChoiceDef]]:
        return ((slot, choice) for slot in self.slots.values() for choice in slot.choices.values())

    @cached_property
    def choice_by_mark(self) -> dict[str, tuple[SlotDef, ChoiceDef]]:
        return {
            mark: (slot, choice)
            for slot, choice in self.all_choices()
            for mark in (choice.id, f"{slot.id}.{choice.id}")
        }

    @cached_property
    def mark_names(self) -> dict[str, str]:
        """Everything that a limit or a formula can pick units by, with its name for players."""
        return {faction.id: faction.name for faction in self.factions.values()} | self.unit_marks

    @cached_property
    def unit_marks(self) -> dict[str, str]:
        """All but the factions. One of these wins over a faction of its name."""
        buyable: list[Purchase] = [*self.types.values(), *(c for _, c in self.all_choices())]
        profiles = [profile for item in buyable for profile in item.profiles.values()]
        tags = [tag for item in buyable for tag in item.tags]
        tags += [tag for profile in profiles for tag in (profile.id, profile.kind, *profile.tags)]
        targets = self.attack.targets.values() if self.attack else ()
        tags += [tag for target in targets for tag in target.tags]
        return (
            {tag: tag.replace("-", " ") for tag in tags}
            | {slot.id: slot.name for slot in self.slots.values()}
            | {mark: choice.name for mark, (_, choice) in self.choice_by_mark.items()}
            | {type_.id: type_.name for type_ in self.types.values()}
        )

    def counts_choices(self, type_: TypeDef, mark: str) -> bool:
        """Whether `count(mark)` means a unit's own choices, and not the units inside it."""
        if mark in type_.slots and not type_.group:
            return True
        members = (each for each in self.types.values() if each.can_be_in(type_))
        return not any(each.group or each.holds or self._can_have(each, mark) for each in members)

    def _can_have(self, type_: TypeDef, mark: str) -> bool:
        choices = [(self.slots[s], c) for s in type_.slots for c in self.slots[s].choices.values()]
        given = (*type_.all_gear, *(granted for _, choice in choices for granted in choice.grants))
        choices += map(self.choice_by_mark.__getitem__, given)
        is_a_choices = any(mark in (s.id, c.id, f"{s.id}.{c.id}", *c.tags) for s, c in choices)
        return is_a_choices or mark in type_.marks or mark in type_.slots

    def size_stat(self, type_: TypeDef) -> StatDef | None:
        """The entered stat by which a player picks how many models a unit has."""
        reads = sorted(type_.models.reads) if isinstance(type_.models, Formula) else ()
        stats = (self.stats[id_] for owner, id_ in reads if not owner and id_ in type_.stats)
        return next((stat for stat in stats if stat.entered), None)
