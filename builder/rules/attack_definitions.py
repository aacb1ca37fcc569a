"""Every key under a catalog's `attack`. docs/catalog-reference.md explains them."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from builder.model import input_bounds
from builder.model.attack import Stage
from builder.model.words import slug
from builder.rules.fields import (
    Amount,
    Amounts,
    Condition,
    Id,
    Mark,
    Named,
    Several,
    Steps,
    Strict,
    Text,
    keyed,
)


class CriticalDef(Strict):
    when: Condition | None = None
    extra_hits: Amount = None
    skips: Several[Annotated[Stage, BeforeValidator(lambda name: slug(str(name)))]] = ()
    damage: Amount = None


class RollDef(Strict):
    roll: Amount
    beats: Amount = None
    at_least: Amount = None
    when: Condition | None = None
    critical: Amount = None
    fumble: Amount = None
    reroll: Amount = None
    on_critical: Steps[CriticalDef] = ()

    @model_validator(mode="after")
    def _one_comparison(self) -> Self:
        if (self.beats is None) == (self.at_least is None):
            raise ValueError("a roll needs either `beats` or `at-least`")
        return self


class ResultDef(Named):
    at_least: Amount = None
    damage: Amount = None
    kills: bool = False


class SituationDef(Named):
    modifier: Annotated[int, Field(ge=-1000, le=1000)] = 0
    always: Condition | None = None
    excludes: Several[Id] = ()


class TargetDef(Named):
    stats: Amounts = Field(default_factory=dict)
    situations: Several[Id] = ()
    models: Annotated[int, Field(ge=1, le=input_bounds.COUNT)] = 1
    tags: Several[Id] = ()


class VerdictDef(Named):
    when: Condition


class AttackDef(Strict):
    weapon: Several[Mark] = ()
    when: Condition | None = None
    shots: Amount = "1"
    shots_per: Literal["model", "unit"] | None = None
    hit: Steps[RollDef] = ()
    kill: Steps[RollDef] | None = None
    save: Steps[RollDef] = ()
    damage: Amount = None
    result_roll: Amount = None
    results: Annotated[dict[str, ResultDef], keyed("at-least", str.capitalize)] = Field(
        default_factory=dict
    )
    damage_save: Steps[RollDef] = ()
    spills: Condition | None = None
    verdicts: Annotated[dict[str, VerdictDef], keyed("when", str)] = Field(default_factory=dict)
    situations: Annotated[dict[str, SituationDef], keyed("modifier", str.capitalize)] = Field(
        default_factory=dict
    )
    targets: Annotated[dict[str, TargetDef], keyed()] = Field(default_factory=dict)
    heading: Annotated[Text, Field(max_length=60)] = ""
    note: Text = ""

    @model_validator(mode="after")
    def _results_are_rolled_for(self) -> Self:
        if bool(self.results) != (self.result_roll is not None):
            raise ValueError("`results` and `result-roll` go together")
        return self

    def rolls(self) -> Iterator[tuple[Stage, int, RollDef]]:
        """In the order in which they are made, each with its place in its stage."""
        stages: dict[Stage, tuple[RollDef, ...]] = {
            "hit": self.hit,
            "kill": self.kill or (),
            "save": self.save,
            "damage-save": self.damage_save,
        }
        for stage, rolls in stages.items():
            yield from ((stage, index, roll) for index, roll in enumerate(rolls))

    @property
    def tells_of_damage(self) -> bool:
        return bool(self.damage or self.results or self.save or self.damage_save or self.spills)
