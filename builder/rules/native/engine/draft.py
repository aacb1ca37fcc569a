"""The engine's working state: entries matched to the catalog, but not yet worked out."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from builder.documents.army_list import Entry, Setting
from builder.model import input_bounds
from builder.model.edits import WHOLE_LIST, Fix, Identity
from builder.model.findings import Address, Finding, Place, Severity, unreadable
from builder.model.stats import Part, Profile, Stat
from builder.model.unit import Gear, Model, Rule, Track, Written
from builder.model.values import Number, Value
from builder.model.words import shorten
from builder.rules.native.catalog.catalog import Catalog
from builder.rules.native.catalog.definitions import ChoiceDef, SlotDef, TypeDef
from builder.rules.native.engine.sums import Worked


class Pick(NamedTuple):
    """It holds no place in a file, so that entries with one loadout can share it."""

    slot: SlotDef
    choice: ChoiceDef
    word: tuple[str, int] | None = None  # what brought it: a slot, and which of its words
    typed: str = ""  # empty for a default, a grant or fixed gear
    free: bool = False
    one_model: bool = False
    bearer: str = ""  # that one model's name, if it has one
    granted_by: ChoiceDef | None = None

    @property
    def marks(self) -> set[str]:
        return self.slot.marks_of(self.choice)

    @property
    def label(self) -> str:
        return self.choice.short or self.choice.name


class Priced(NamedTuple):
    amounts: dict[str, Number]
    parts: dict[str, tuple[Part, ...]]
    blank: frozenset[str]  # currencies in which some part has not been entered


class Figures(NamedTuple):
    """All that the rules make of one copy of a unit, whatever it is called."""

    priced: Priced
    models: int
    lineup: tuple[Model, ...]
    stats: tuple[Stat, ...]
    profiles: tuple[Profile, ...]
    gear: tuple[Gear, ...]
    shared_gear: tuple[Gear, ...] | None
    rules: tuple[Rule, ...]
    tracks: tuple[Track, ...]
    written: Written
    given_up: frozenset[str]  # the marks of what none of its models has any more
    worked: Mapping[str, Worked]  # its own line, hidden stats too, for other units' formulas


@dataclass(slots=True, eq=False)
class Draft:
    entry: Entry
    type: TypeDef
    name: str
    count: int
    copies: int
    parent: "Draft | None"
    members: list["Draft"] = field(default_factory=list)
    picks: list[Pick] = field(default_factory=list)
    free_text: dict[str, tuple[str, ...]] = field(default_factory=dict)
    entered: dict[str, Value] = field(default_factory=dict)
    marks: frozenset[str] = frozenset()
    # By slot, with defaults. None where the slot's key was mistyped, which has been reported.
    given: Mapping[str, Setting | None] = field(default_factory=dict)
    figures: Figures | None = None  # where they are known from another entry with its loadout

    def place_of(self, pick: Pick) -> Place:
        setting = self.given[pick.word[0]] if pick.word else None
        return setting.values[pick.word[1]].place if pick.word and setting else self.entry.place

    @property
    def title(self) -> str:
        return shorten(self.name)

    @property
    def times(self) -> int:
        """How many times its usual size its choices make it."""
        return min(math.prod(pick.choice.times for pick in self.picks), input_bounds.COUNT)

    def choices_with(self, mark: str) -> int:
        return sum(mark in pick.marks for pick in self.picks) + len(self.free_text.get(mark, ()))

    def inside(self) -> Iterator["Draft"]:
        for member in self.members:
            yield member
            yield from member.inside()

    def matches(self, marks: Iterable[str]) -> bool:
        return not self.marks.isdisjoint(marks)


@dataclass
class Resolution:
    """One resolution of one list: what all its entries share, and what has been found."""

    catalog: Catalog
    switches: dict[str, bool]
    faction: str = ""
    findings: list[Finding] = field(default_factory=list)
    identities: Mapping[Address, Identity] = field(default_factory=dict)
    steps: int = 0
    army_picks: tuple[Pick, ...] = ()

    @property
    def army_marks(self) -> frozenset[str]:
        """Those of the faction and of the army's own choices, which every unit has."""
        faction = (
            [self.faction] if self.faction and self.faction not in self.catalog.unit_marks else []
        )
        return frozenset(faction).union(*(pick.marks for pick in self.army_picks))

    @property
    def faction_name(self) -> str:
        return self.catalog.factions[self.faction].name if self.faction else ""

    @cached_property
    def type_names(self) -> tuple[str, ...]:
        """Those that the list's faction can take."""
        return tuple(t.name for t in self.catalog.types.values() if t.is_open_to(self.faction))

    def spend(self, steps: int, place: Place) -> None:
        """A short list and a short catalog can multiply into a very long job."""
        self.steps += steps
        if self.steps > input_bounds.STEPS:
            message = "Working out this force is past Muster's limit of effort."
            raise unreadable(place, message, "Use fewer entries or choices, or simpler formulas.")

    def report(
        self,
        code: str,
        about: Draft | Entry | Address | None,
        place: Place,
        message: str,
        hint: str,
        fix: Fix | None = None,
        severity: Severity = "error",
    ) -> None:
        entry = about.entry if isinstance(about, Draft) else about
        address = entry.address if isinstance(entry, Entry) else entry
        if fix:
            fix = replace(fix, unit=self.identities.get(address or (), WHOLE_LIST))
        self.findings.append(Finding(code, place, message, hint, severity, address, fix))

    def names(self, marks: Iterable[str]) -> list[str]:
        return [self.catalog.mark_names[mark] for mark in marks]
