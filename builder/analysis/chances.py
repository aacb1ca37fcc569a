"""The chances of one weapon against one target. Like pairs are worked out once."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from builder.analysis.dice import Contest, Outcome, Spread, certain
from builder.analysis.volleys import ONE, Casualties, Shot, Step, Volley
from builder.model.odds import Chance, Damage
from builder.model.values import Dice

Kinds = tuple[tuple[int, int], ...]  # of a target's models: how many, and the wounds of each


class Firers(NamedTuple):
    """Models who attack alike."""

    shots: tuple[Shot, ...]  # one at each of the target's kinds of model
    each: Dice | None  # how many shots. None where that is not known
    times: int


class Reckoner:
    def __init__(self, spend: Callable[[int], None]) -> None:
        self._spend = spend
        self._outcomes = cache(self._contested)
        self.to_hit = cache(self._to_hit)
        self.any_through = cache(self._any_through)
        self.in_full = cache(self._in_full)

    def _contested(self, contest: Contest) -> Spread[Outcome]:
        self._spend(sum(d.count**2 * d.sides for d in (contest.roll, contest.against)))
        return contest.outcomes()

    def _volley(self, shots: Sequence[Shot], target: Casualties) -> Volley:
        return Volley(shots, target, self._outcomes, self._spend)

    def _any_through(self, steps: tuple[Step, ...], shots: Dice) -> Fraction:
        """The chance that at least one shot passes these steps, whatever it then does."""
        bare = Shot(tuple(replace(s, damage=None) for s in steps if s.stage != "damage-save"))
        return self._volley([bare], Casualties([(1, 1)])).fired(certain(0), shots).mean(bool)

    def _to_hit(self, steps: tuple[Step, ...]) -> Chance:
        first = next((step.contest for step in steps if step.contest), None)
        critical = None
        if first and first.critical is not None:
            critical = self._outcomes(first).mean(lambda outcome: outcome is Outcome.CRITICAL)
        return Chance(self.any_through(steps, ONE), critical)

    def _in_full(self, everyone: tuple[Firers, ...], kinds: Kinds, fire_as_one: bool) -> Chance:
        """What is said of one shot or one model is said of the first of them."""
        target, first = Casualties(kinds), everyone[0]
        volleys = [self._volley(firers.shots, target) for firers in everyone]

        def removes_a_model(wounds: Spread[int]) -> Fraction:
            return wounds.mean(lambda lost: target.models_removed(lost) > 0)

        chance = replace(
            self.to_hit(tuple(step for step in first.shots[0].steps if step.stage == "hit")),
            kill=removes_a_model(volleys[0].fired(certain(0), ONE)),
            results=self._results(first.shots[0]),
        )
        wounds = alone = certain(0)
        for firers, volley in zip(everyone, volleys, strict=True):
            if firers.each is None:
                return chance
            wounds = volley.fired(wounds, firers.each, 1)
            alone = wounds if firers is first else alone
            wounds = volley.fired(wounds, firers.each, firers.times - 1)
        damage = Damage(
            wounds=wounds.mean(int),
            models=wounds.mean(target.models_removed),
            destroy=wounds.mean(lambda lost: lost == target.wounds),
            spread=tuple((n, ways / wounds.whole) for n, ways in sorted(wounds.ways.items())),
            of_wounds=target.wounds,
            of_models=sum(count for count, _ in kinds),
        )
        activation = removes_a_model(wounds if fire_as_one else alone)
        return replace(chance, per_activation=activation, damage=damage)

    def _results(self, shot: Shot) -> tuple[tuple[str, Fraction], ...]:
        if not shot.results:
            return ()
        rows, through = shot.rows(), self.any_through(shot.steps, ONE)
        ways = Counter(rows.ways)
        return tuple((row.name, through * Fraction(ways[row], rows.whole)) for row in shot.results)
