"""What a community game's columns and words mean, which its own data never says."""

from dataclasses import dataclass

from builder.model.phrases import Phrases
from builder.model.words import fold

NO_PHRASES = Phrases()
OWN_RULES = "Rules"  # the kind of what the data calls a rule, and not a profile


@dataclass(frozen=True, slots=True)
class Save:
    """One that the data keeps among keywords and abilities, to be lifted into the stat line."""

    id: str
    name: str
    beside: Phrases = NO_PHRASES  # the column that it follows
    column: Phrases = NO_PHRASES  # one that already holds it
    named: Phrases = NO_PHRASES  # the keywords and abilities that are this save
    says: Phrases = NO_PHRASES  # how any other ability starts a sentence that grants it
    limits: Phrases = NO_PHRASES  # words in that sentence that mean it does not always apply
    cases: tuple[tuple[str, Phrases], ...] = ()  # limits that the odds know, each as a stat


@dataclass(frozen=True, slots=True, eq=False)
class Guide:
    """The defaults are all that is assumed of a game that has none."""

    wounds: Phrases = NO_PHRASES
    ranged: Phrases = NO_PHRASES
    melee: Phrases = NO_PHRASES
    weapons: Phrases = NO_PHRASES  # any that the data does not sort into those two
    weapon_keywords: Phrases = Phrases(["Keywords"])
    saves: tuple[Save, ...] = ()
    timing: Phrases = Phrases(["Timing", "When", "Trigger"])
    passive: Phrases = NO_PHRASES
    phases: tuple[tuple[str, Phrases], ...] = ()
    phase_colours: tuple[tuple[str, str], ...] = ()
    effect: Phrases = Phrases(["Effect", "Summary"])
    generic: Phrases = NO_PHRASES
    defence: Phrases = Phrases(
        [
            "targets this",
            "against this",
            "allocated to this",
            "allocated to the bearer",
            "allocated to a model",
            "be targeted",
            "save",
            "saving",
        ]
    )
    off_the_table: Phrases = NO_PHRASES
    bookkeeping: Phrases = NO_PHRASES
    markers: tuple[str, ...] = ()  # that any unit can be given in play
    once_a_game: Phrases = Phrases(
        [
            *("once per battle", "once per game", "once a game", "once in a battle"),
            *("one shot", "one use", "single use"),
        ]
    )

    def colour_of(self, phase: str) -> str:
        return next((colour for name, colour in self.phase_colours if name == fold(phase)), "")

    @property
    def knows_weapons(self) -> bool:
        return bool(self.ranged or self.melee or self.weapons)


NO_GUIDE = Guide()
