"""A game's rule for an attack. Its formulas are worked out for each weapon and each target."""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from typing import Literal

from builder.model.formula import Formula
from builder.model.phrases import Phrases
from builder.model.values import BLANK, Value, magnitude, signed

Sum = Formula | Value
Stage = Literal["hit", "kill", "save", "damage-save"]
# Each model's, those of all who carry the weapon, or the whole unit's, of which they have a share.
ShotsPer = Literal["model", "unit", "share"]
FAILED = "failed"  # as a `reroll`, where a number would be the highest total that is rolled again


@dataclass(frozen=True, slots=True)
class Critical:
    """What a critical does, besides succeeding."""

    when: Formula | None = None
    extra_hits: Sum = None
    skips: tuple[Stage, ...] = ()
    damage: Sum = None


@dataclass(frozen=True, slots=True)
class Roll:
    """One step of an attack. It succeeds when `roll` beats, or with `ties` equals, `against`."""

    stage: Stage
    roll: Sum
    against: Sum
    ties: bool
    when: Formula | None = None
    critical: Sum = None
    fumble: Sum = None
    reroll: Sum = None
    on_critical: tuple[Critical, ...] = ()


@dataclass(frozen=True, slots=True)
class Result:
    """A row of the table that is rolled on for a shot that gets through."""

    name: str
    at_least: Sum
    damage: Sum
    kills: bool


@dataclass(frozen=True, slots=True)
class Situation:
    id: str
    name: str
    modifier: int
    always: Formula | None = None
    excludes: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return f"{self.name} ({signed(self.modifier)})" if self.modifier else self.name


@dataclass(frozen=True, slots=True)
class Victims:
    """So many alike, of a target's models."""

    count: int
    wounds: int | None  # of one. None: not entered
    stats: Mapping[str, Value]

    @classmethod
    def of(cls, count: int, stats: Mapping[str, Value], wounds_stat: str) -> "Victims":
        """Every model can take at least one wound."""
        wounds = stats.get(wounds_stat)
        return cls(count, None if wounds is BLANK else max(int(magnitude(wounds) or 1), 1), stats)


@dataclass(frozen=True, slots=True)
class Target:
    name: str
    stats: Mapping[str, Value]
    situations: frozenset[str] = frozenset()
    marks: frozenset[str] = frozenset()
    victims: tuple[Victims, ...] = ()  # in the order in which they are removed
    left_out: tuple[str, ...] = ()  # its abilities that the odds do not count
    title: str = ""  # where its name does not tell it from another

    @property
    def models(self) -> tuple[Victims, ...]:
        return self.victims or (Victims(1, 1, self.stats),)


@dataclass(frozen=True, slots=True)
class Attack:
    weapons: tuple[str, ...]  # the marks of what attacks. With none, the unit itself does
    when: Formula | None
    rolls: tuple[Roll, ...]
    is_decided: bool  # False where the rules leave open what a hit does
    shots: Sum
    shots_per: ShotsPer
    wounds_stat: str  # empty where the game has none
    damage: Sum
    spills: Formula | None
    result_roll: Sum
    results: tuple[Result, ...]
    verdicts: tuple[tuple[str, Formula], ...]
    situations: tuple[Situation, ...]
    targets: tuple[Target, ...]
    heading: str
    note: str
    # Its heading, or its roll to kill, was written for the chance that any shot gets through.
    is_headed_by_a_chance: bool = False
    keywords: tuple[tuple[str, Phrases], ...] = ()  # a guide's, by the ids that formulas use
    asked_of_targets: frozenset[str] = frozenset()  # the marks that a guide's formulas look for

    @property
    def weapon(self) -> str:
        """For players' own templates."""
        return next(iter(self.weapons), "")

    def is_made_with(self, marks: Set[str]) -> bool:
        return not marks.isdisjoint(self.weapons)
