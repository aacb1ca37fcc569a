"""How many shots come from each kind of model that carries a weapon."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from builder.analysis.shots import Aim, UndefinedError
from builder.analysis.volleys import NONE, Shot
from builder.model.attack import Attack
from builder.model.formula import MODELS
from builder.model.values import Dice


class Carriers(NamedTuple):
    """One kind of model. It has an aim and a modifier for each of the target's kinds."""

    aims: Sequence[tuple[Aim, int]]
    weapons: int


class Firers(NamedTuple):
    shots: tuple[Shot, ...]  # one at each of the target's kinds of model
    each: Dice | None  # how many shots. None where that is not known
    times: int


def firers_of(attack: Attack, everyone: Sequence[Carriers], unit_size: int) -> Iterator[Firers]:
    before = 0
    for aims, weapons in everyone:
        shots, aim = tuple(aim.shot(attack, modifier) for aim, modifier in aims), aims[0][0]
        try:
            if attack.shots_per == "model":
                yield Firers(shots, aim.dice(attack.shots), weapons)
            else:
                # What these add to the others', so that no rounding or bonus is counted twice.
                had, has = (_from(attack, aim, n, unit_size) for n in (before, before + weapons))
                more = Dice(max(has.count - had.count, 0), has.sides, has.bonus - had.bonus)
                yield Firers(shots, more, 1)
        except UndefinedError:
            yield Firers(shots, None, 1)
        before += weapons


def _from(attack: Attack, aim: Aim, carriers: int, unit_size: int) -> Dice:
    if not carriers:
        return NONE
    if attack.shots_per == "share":
        dice, share = aim.dice(attack.shots), Fraction(carriers, unit_size or carriers)
    else:
        dice, share = (
            replace(aim, unit={**aim.unit, MODELS: carriers}).dice(attack.shots),
            Fraction(1),
        )
    return Dice(math.floor(dice.count * share), dice.sides, math.floor(dice.bonus * share))
