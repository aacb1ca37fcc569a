"""The chances of one weapon against one target. Like pairs are worked out once."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache

from builder.analysis.dice import Contest, Outcome, Spread, certain
from builder.analysis.firers import Firers
from builder.analysis.volleys import NONE, ONE, Casualties, Shot, Step, Volley
from builder.model import input_bounds
from builder.model.odds import Chance, Damage
from builder.model.values import Dice

Kinds = tuple[tuple[int, int], ...]  # of a target's models: how many, and the wounds of each


class TooMuchWorkError(Exception):
    pass


class Budget:
    def __init__(self) -> None:
        self.left = input_bounds.ODDS_STEPS

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise TooMuchWorkError


class Reckoner:
    """Raises TooMuchWorkError, unless it is only the damage that is too much to add up."""

    def __init__(self) -> None:
        self.spend, self._for_damage = Budget().spend, Budget()
        self._outcomes = cache(self._contested)
        self.to_hit = cache(self._to_hit)
        self.any_through = cache(self._any_through)
        self.in_full = cache(self._in_full)

    @property
    def has_left_damage_out(self) -> bool:
        return self._for_damage.left < 0

    def _contested(self, contest: Contest) -> Spread[Outcome]:
        self.spend(sum(d.count**2 * d.sides for d in (contest.roll, contest.against)))
        return contest.outcomes()

    def _removes_one(self, everyone: Sequence[Firers], wounds: int) -> Fraction:
        """The chance that the first model falls, which owes nothing to those behind it."""
        lost = self._fired(everyone, Casualties([(1, wounds)]), self.spend)
        return lost.mean(lambda lost: lost == wounds)

    def _fired(
        self, everyone: Sequence[Firers], target: Casualties, spend: Callable[[int], None]
    ) -> Spread[int]:
        lost = certain(0)
        for shots, each, times in everyone:
            lost = Volley(shots, target, self._outcomes, spend).fired(lost, each or NONE, times)
        return lost

    def _any_through(self, steps: tuple[Step, ...], shots: Dice) -> Fraction:
        """The chance that at least one shot passes these steps, whatever it then does."""
        bare = Shot(tuple(replace(s, damage=None) for s in steps if s.stage != "damage-save"))
        return self._removes_one([Firers((bare,), shots, 1)], 1)

    def _to_hit(self, steps: tuple[Step, ...]) -> Chance:
        first = next((step.contest for step in steps if step.contest), None)
        critical = None
        if first and first.critical is not None:
            critical = self._outcomes(first).mean(lambda outcome: outcome is Outcome.CRITICAL)
        return Chance(self.any_through(steps, ONE), critical)

    def _in_full(self, everyone: tuple[Firers, ...], kinds: Kinds, fire_as_one: bool) -> Chance:
        """What is said of one shot or one model is said of the first of them."""
        first, wounds = everyone[0], kinds[0][1]
        chance = replace(
            self.to_hit(tuple(step for step in first.shots[0].steps if step.stage == "hit")),
            kill=self._removes_one([Firers(first.shots, ONE, 1)], wounds),
            results=self._results(first.shots[0]),
        )
        if any(firers.each is None for firers in everyone):
            return chance
        activation = self._removes_one(
            everyone if fire_as_one else [first._replace(times=1)], wounds
        )
        return replace(chance, per_activation=activation, damage=self._damage(everyone, kinds))

    def _damage(self, everyone: Sequence[Firers], kinds: Kinds) -> Damage | None:
        target = Casualties(kinds)
        try:
            lost = self._fired(everyone, target, self._for_damage.spend)
        except TooMuchWorkError:
            return None
        return Damage(
            wounds=lost.mean(int),
            models=lost.mean(target.models_removed),
            destroy=lost.mean(lambda wounds: wounds == target.wounds),
            spread=tuple((n, ways / lost.whole) for n, ways in sorted(lost.ways.items())),
            of_wounds=target.wounds,
            of_models=sum(count for count, _ in kinds),
        )

    def _results(self, shot: Shot) -> tuple[tuple[str, Fraction], ...]:
        if not shot.results:
            return ()
        rows, through = shot.rows(), self.any_through(shot.steps, ONE)
        ways = Counter(rows.ways)
        return tuple((row.name, through * Fraction(ways[row], rows.whole)) for row in shot.results)
