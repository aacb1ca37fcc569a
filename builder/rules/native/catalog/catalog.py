"""A whole catalog, and what can be looked up in it."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from builder.model import input_bounds
from builder.model.formula import Formula
from builder.model.memo import Memo
from builder.model.stats import means_wounds
from builder.model.words import slug
from builder.rules.attack_definitions import AttackDef
from builder.rules.counters import Counters
from builder.rules.fields import (
    Id,
    Name,
    Several,
    Strict,
    Text,
    keyed,
    paths_in,
)
from builder.rules.native.catalog.definitions import (
    DAMAGE,
    ChoiceDef,
    CurrencyDef,
    FactionDef,
    LimitDef,
    LookDef,
    Purchase,
    RuleDef,
    RulingDef,
    SectionDef,
    SlotDef,
    StatDef,
    TallyDef,
    TrackDef,
    TypeDef,
    by_spelling,
)


def _catalog_id(text: str) -> str:
    if re.search(r"[/\\]|\.\.|\.ya?ml$", text):
        raise ValueError("it takes a game's id, never a path")
    return slug(text)


CatalogId = Annotated[str, Field(max_length=60), AfterValidator(_catalog_id)]
_sentence = str.capitalize


def parts_of(value: object) -> Iterator[object]:
    """It, and all that is written inside it."""
    return (part for _, part in paths_in(value))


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
    counters: Counters = Field(default_factory=dict)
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
        key = type_.id, mark
        if key not in self.counted_inside:
            members = (each for each in self.types.values() if each.can_be_in(type_))
            self.counted_inside[key] = any(
                each.group or each.holds or self._can_have(each, mark) for each in members
            )
        return not self.counted_inside[key]

    @cached_property
    def counted_inside(self) -> dict[tuple[str, str], bool]:
        """By type and mark. Each answer takes a search of every type, and every entry asks."""
        return {}

    def _can_have(self, type_: TypeDef, mark: str) -> bool:
        choices = [(self.slots[s], c) for s in type_.slots for c in self.slots[s].choices.values()]
        given = (*type_.all_gear, *(granted for _, choice in choices for granted in choice.grants))
        choices += map(self.choice_by_mark.__getitem__, given)
        is_a_choices = any(mark in slot.marks_of(choice) for slot, choice in choices)
        return is_a_choices or mark in type_.marks or mark in type_.slots

    def size_stat(self, type_: TypeDef) -> StatDef | None:
        """The entered stat by which a player picks how many models a unit has."""
        reads = sorted(type_.models.reads) if isinstance(type_.models, Formula) else ()
        stats = (self.stats[id_] for owner, id_ in reads if not owner and id_ in type_.stats)
        return next((stat for stat in stats if stat.entered), None)
