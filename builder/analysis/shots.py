"""Puts one weapon's and one target's numbers into a game's rule for an attack."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from builder.analysis.dice import Contest
from builder.analysis.volleys import NONE, Row, Shot, Step
from builder.model.attack import FAILED, Attack, Roll, Sum
from builder.model.formula import Evaluator, Formula
from builder.model.values import BLANK, Dice, Number, Value, magnitude

_SAVES = ("save", "damage-save")
_OF_RATINGS: dict[str, Callable[[list[Number]], Number]] = {
    "lowest": min,
    "highest": max,
    "total": sum,
}


class UndefinedError(Exception):
    """A roll rests on a value that does not apply, or that was not entered."""


@dataclass(frozen=True, slots=True)
class Aim:
    """What an attack's formulas can read."""

    evaluate: Evaluator
    weapon: Mapping[str, Value]
    unit: Mapping[str, Value]
    marks: frozenset[str]
    switches: Mapping[str, bool]
    situations: frozenset[str]
    target: Mapping[str, Value]
    target_marks: frozenset[str] = frozenset()
    ratings: Mapping[str, Sequence[tuple[str, Value]]] = field(default_factory=dict)

    def read(self, owner: str, stat: str) -> Value:
        if owner == "target":
            return self.target.get(stat)
        if not owner and stat in self.ratings:
            return next(iter(self._rated(stat)), None)
        return self.weapon[stat] if not owner and stat in self.weapon else self.unit.get(stat)

    def ask(self, question: str, *ids: str) -> Value:
        if question == "ruling":
            return self.switches[ids[0]]
        if question == "target.has":
            return ids[0] in self.target_marks
        if question in _OF_RATINGS:
            numbers = [magnitude(value) or 0 for value in self._rated(ids[0])]
            return _OF_RATINGS[question](numbers) if numbers else None
        return ids[0] in (self.marks if question == "has" else self.situations)

    def _rated(self, keyword: str) -> list[Value]:
        """Those of its values that count against this target."""
        rated = self.ratings.get(keyword, ())
        return [value for mark, value in rated if not mark or mark in self.target_marks]

    def value(self, amount: Sum) -> Value:
        return self.evaluate(amount, self) if isinstance(amount, Formula) else amount

    def holds(self, condition: Formula | None) -> bool:
        return condition is None or bool(self.value(condition))

    def dice(self, amount: Sum) -> Dice:
        if dice := self.dice_if_any(amount):
            return dice
        raise UndefinedError

    def dice_if_any(self, amount: Sum) -> Dice | None:
        value = self.value(amount)
        if isinstance(value, int | Fraction):
            return Dice(0, 1, value)
        if value is None or isinstance(value, Dice):
            return value
        raise UndefinedError

    def number(self, amount: Sum) -> Number | None:
        return magnitude(self.value(amount))

    def to_hit(self, attack: Attack, modifier: int) -> tuple[Step, ...]:
        """The situations' modifier is for the first of these rolls that is made."""
        steps: list[Step] = []
        for roll in (roll for roll in attack.rolls if roll.stage == "hit"):
            steps.append(self._step(roll, 0 if any(s.contest for s in steps) else modifier))
        return tuple(steps)

    def shot(self, attack: Attack, modifier: int) -> Shot:
        rest = (self._step(roll, 0) for roll in attack.rolls if roll.stage != "hit")
        rows = (
            Row(
                row.name, self.number(row.at_least), self.dice_if_any(row.damage) or NONE, row.kills
            )
            for row in attack.results
        )
        return Shot(
            (*self.to_hit(attack, modifier), *rest),
            self.dice(attack.damage),
            attack.spills is not None and self.holds(attack.spills),
            self.dice(attack.result_roll) if attack.results else NONE,
            tuple(rows),
        )

    def _step(self, roll: Roll, modifier: int) -> Step:
        if not self.holds(roll.when):
            return Step(roll.stage, None)
        dice, against = self.dice_if_any(roll.roll), self.dice_if_any(roll.against)
        if dice is None or against is None:
            if roll.stage in _SAVES:  # a model with no such save makes none
                return Step(roll.stage, None)
            raise UndefinedError
        reroll = self.value(roll.reroll)
        if reroll is BLANK:
            raise UndefinedError
        contest = Contest(
            replace(dice, bonus=dice.bonus + modifier),
            against,
            roll.ties,
            critical=self.number(roll.critical) or None,
            fumble=self.number(roll.fumble) or None,
            rerolled=magnitude(reroll) or None,
            rerolls_failures=reroll == FAILED,
        )
        effects = [effect for effect in roll.on_critical if self.holds(effect.when)]
        return Step(
            roll.stage,
            contest,
            tuple(filter(None, (self.dice_if_any(each.extra_hits) for each in effects))),
            frozenset(stage for each in effects for stage in each.skips),
            next(filter(None, (self.dice_if_any(each.damage) for each in effects)), None),
        )
