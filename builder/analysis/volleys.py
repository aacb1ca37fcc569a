"""Adds up the wounds that shots take from a target, one shot and one model at a time.

All that matters of a target between two shots is how many wounds it has lost, since its models are
removed in a fixed order and a wounded one is finished off first.
"""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from builder.analysis.dice import Contest, Outcome, Spread, certain, how_many, mixed, totals
from builder.model.attack import Stage
from builder.model.values import Dice, Number

NONE, ONE = Dice(0, 1, 0), Dice(0, 1, 1)
Wounds = Spread[int]


@dataclass(frozen=True, slots=True)
class Step:
    """A roll with all its numbers known. The last three are what its critical does."""

    stage: Stage
    contest: Contest | None  # None where this roll is not made
    extra_hits: tuple[Dice, ...] = ()
    skips: frozenset[Stage] = frozenset()
    damage: Dice | None = None


class Row(NamedTuple):
    name: str
    at_least: Number | None
    damage: Dice
    kills: bool


@dataclass(frozen=True, slots=True)
class Shot:
    """At one kind of model. Those at one target have the same stages, in the same order."""

    steps: tuple[Step, ...]
    damage: Dice = ONE
    spills: bool = False
    result_roll: Dice = NONE
    results: tuple[Row, ...] = ()

    def rows(self) -> Spread[Row | None]:
        """Of its results, the highest that the roll reaches. One with no score is the lowest."""
        scored = [(row.at_least, row) for row in self.results if row.at_least is not None]
        scored.sort(key=lambda pair: pair[0], reverse=True)
        lowest = next((row for row in self.results if row.at_least is None), None)
        bonus = self.result_roll.bonus
        return Spread(totals(self.result_roll)).read_as(
            lambda total: next((row for least, row in scored if total + bonus >= least), lowest)
        )


class Casualties:
    """A target's models, as (how many, wounds of each), in the order in which they are removed."""

    def __init__(self, kinds: Sequence[tuple[int, int]]) -> None:
        self._kinds = kinds
        self._starts = [0, *accumulate(count * wounds for count, wounds in kinds)]
        self._removed = [0, *accumulate(count for count, _ in kinds)]
        self.wounds = self._starts[-1]

    def kind_at(self, lost: int) -> int:
        return min(bisect_right(self._starts, lost), len(self._kinds)) - 1

    def models_removed(self, lost: int) -> int:
        kind = self.kind_at(lost)
        return self._removed[kind] + (lost - self._starts[kind]) // self._kinds[kind][1]

    def when_the_next_falls(self, lost: int) -> int:
        kind = self.kind_at(lost)
        wounds = self._kinds[kind][1]
        return lost + wounds - (lost - self._starts[kind]) % wounds


class Volley:
    """One weapon's shots at one target. `shots` has one for each of the target's kinds of model."""

    def __init__(
        self,
        shots: Sequence[Shot],
        target: Casualties,
        outcomes: Callable[[Contest], Spread[Outcome]],
        spend: Callable[[int], None],
    ) -> None:
        self._shots, self._target, self._outcomes, self._spend = shots, target, outcomes, spend
        self._from = cache(self._resolve)

    def fired(self, before: Wounds, shots: Dice, times: int = 1) -> Wounds:
        """Each of so many models rolls for its own number of shots."""
        if not shots.count:
            shots, times = Dice(0, 1, max(int(shots.bonus), 0) * times), 1
        for _ in range(times):
            before = self._repeated(before, shots, lambda n: self._from(n, 0, frozenset(), None))
        return before

    def _rolled(self, dice: Dice) -> Spread[int]:
        numbers = how_many(dice)
        self._spend(3 * numbers.size)  # to count the throws, read them and use them
        return numbers

    def _repeated(self, before: Wounds, times: Dice, once: Callable[[int], Wounds]) -> Wounds:
        def counted(lost: int) -> Wounds:
            after = once(lost)
            self._spend(1 + after.size)
            return after

        ways, branches = self._rolled(times).ways, []
        self._spend(2 * max(ways))  # now, so that an absurd number is refused before any is tried
        for done in range(max(ways) + 1):
            before = before.then(counted) if done else before
            if done in ways:
                branches.append((ways[done], before))
        if len(branches) == 1:
            return before
        self._spend(sum(branch.size for _, branch in branches))
        return mixed(branches)

    def _resolve(self, lost: int, at: int, skips: frozenset[Stage], damage: Dice | None) -> Wounds:
        """The rest of one shot, from its step `at`."""
        self._spend(10)
        if lost == self._target.wounds:
            return certain(lost)
        shot = self._shots[self._target.kind_at(lost)]
        if at == len(shot.steps) or shot.steps[at].stage == "damage-save":
            return self._landed(lost, shot, skips, damage)
        step = shot.steps[at]

        def onwards(lost: int) -> Wounds:
            return self._from(lost, at + 1, skips, damage)

        def after(outcome: Outcome) -> Wounds:
            if step.stage == "save":
                return onwards(lost) if outcome is Outcome.FAILURE else certain(lost)
            if outcome is not Outcome.CRITICAL:
                return onwards(lost) if outcome is Outcome.SUCCESS else certain(lost)
            wounds = self._from(lost, at + 1, skips | step.skips, step.damage or damage)
            for extra in step.extra_hits:
                wounds = self._repeated(wounds, extra, onwards)
            return wounds

        if step.contest is None or step.stage in skips:
            return onwards(lost)
        return self._outcomes(step.contest).then(after)

    def _landed(self, lost: int, shot: Shot, skips: frozenset[Stage], dealt: Dice | None) -> Wounds:
        falls = self._target.when_the_next_falls(lost)
        most = self._target.wounds if shot.spills else falls

        def one_point(lost: int) -> Wounds:
            return certain(lost) if lost == most else self._unless_saved(lost)

        def deal(damage: Dice) -> Wounds:
            if shot.steps and shot.steps[-1].stage == "damage-save" and "damage-save" not in skips:
                return self._repeated(certain(lost), damage, one_point)
            return self._rolled(damage).read_as(lambda points: min(lost + points, most))

        def result(row: Row | None) -> Wounds:
            return certain(falls) if row and row.kills else deal(row.damage if row else NONE)

        if dealt or not shot.results:
            return deal(dealt or shot.damage)
        self._spend(len(self._rolled(shot.result_roll).ways) * len(shot.results))
        return shot.rows().then(result)

    def _unless_saved(self, lost: int) -> Wounds:
        through = whole = 1
        for step in self._shots[self._target.kind_at(lost)].steps:
            if step.stage == "damage-save" and step.contest:
                saves = self._outcomes(step.contest)
                through, whole = through * saves.ways.get(Outcome.FAILURE, 0), whole * saves.whole
        return Spread({lost: whole - through, lost + 1: through})
