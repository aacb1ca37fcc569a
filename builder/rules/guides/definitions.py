"""Every key of a guide. docs/guides.md explains them."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field, PlainValidator

from builder.model import input_bounds
from builder.model.game import Motif
from builder.model.guide import NO_GUIDE, NO_PHRASES
from builder.model.phrases import Phrases
from builder.rules.attack_definitions import AttackDef
from builder.rules.counters import Counters
from builder.rules.fields import Colour, Label, Name, Named, Several, Strict, keyed

_LONGEST_PHRASE = 200


def _phrases(value: Any) -> Phrases:
    phrases = [value] if isinstance(value, str) else value
    if not isinstance(phrases, list) or not all(isinstance(each, str) for each in phrases):
        raise ValueError(
            "it should be a phrase or a list of them, each in quotes if it has a colon"
        )
    if len(phrases) > input_bounds.GUIDE_ITEMS or any(len(p) > _LONGEST_PHRASE for p in phrases):
        raise ValueError(
            f"it has at most {input_bounds.GUIDE_ITEMS} phrases of {_LONGEST_PHRASE} characters"
        )
    return Phrases(phrases)


def _or_their_names(table: Any) -> Any:
    """A row with no phrase is found by its own name."""
    if isinstance(table, list) and all(isinstance(name, str) for name in table):
        table = dict.fromkeys(table)
    return {name: row or name for name, row in table.items()} if isinstance(table, dict) else table


_BOUNDED = Field(max_length=input_bounds.GUIDE_ITEMS)
Said = Annotated[Phrases, PlainValidator(_phrases)]
SaidByName = Annotated[dict[Label, Said], BeforeValidator(_or_their_names), _BOUNDED]


class LookDef(Strict):
    colour: Colour | None = None
    accent: Colour | None = None
    motif: Motif | None = None


class SaveDef(Named):
    name: Label = ""
    beside: Said = NO_PHRASES
    column: Said = NO_PHRASES
    named: Said = NO_PHRASES
    says: Said = NO_PHRASES
    limits: Said = NO_PHRASES
    cases: SaidByName = Field(default_factory=dict)


class GuideAttackDef(AttackDef):
    keywords: SaidByName = Field(default_factory=dict)


class GuideDef(Strict):
    guide: Annotated[Several[Name], Field(min_length=1)]
    like: Name = ""
    look: LookDef = Field(default_factory=LookDef)
    factions: Annotated[dict[Name, Colour], _BOUNDED] = Field(default_factory=dict)
    counters: Counters = Field(default_factory=dict)
    wounds: Said = NO_PHRASES
    ranged: Said = NO_PHRASES
    melee: Said = NO_PHRASES
    weapons: Said = NO_PHRASES
    weapon_keywords: Said = NO_GUIDE.weapon_keywords
    saves: Annotated[dict[str, SaveDef], keyed("named"), Field(max_length=4)] = Field(
        default_factory=dict
    )
    timing: Said = NO_GUIDE.timing
    passive: Said = NO_PHRASES
    phases: SaidByName = Field(default_factory=dict)
    phase_colours: Annotated[dict[Label, Colour], _BOUNDED] = Field(default_factory=dict)
    effect: Said = NO_GUIDE.effect
    generic: Said = NO_PHRASES
    defence: Said = NO_PHRASES
    off_the_table: Said = NO_PHRASES
    bookkeeping: Said = NO_PHRASES
    markers: Annotated[Several[Label], Field(max_length=input_bounds.MARKERS)] = ()
    once_a_game: Said = NO_PHRASES
    attack: GuideAttackDef | None = None
