"""An `attack` as a Force carries it, whether a catalog or a guide wrote it."""

from collections.abc import Callable

from builder.model.attack import (
    FAILED,
    Attack,
    Critical,
    Result,
    Roll,
    Situation,
    Stage,
    Sum,
    Target,
    Victims,
)
from builder.model.values import Kind, Value, read_value
from builder.rules.attack_definitions import AttackDef, RollDef, TargetDef
from builder.rules.fields import Amount


def as_written(attack: AttackDef, wounds_stat: str, read: Callable[[str, str], Value]) -> Attack:
    """`read` gives a typical target's stat, from its id and its text. Raises ValueError."""
    return Attack(
        weapons=attack.weapon,
        when=attack.when,
        rolls=tuple(_roll(stage, roll) for stage, _, roll in attack.rolls()),
        is_decided=attack.kill is not None or attack.tells_of_damage,
        shots=_sum(attack.shots),
        shots_per=attack.shots_per or "model",
        wounds_stat=wounds_stat,
        damage=_sum(attack.damage or "1"),
        spills=attack.spills,
        result_roll=_sum(attack.result_roll),
        results=tuple(
            Result(each.name, _sum(each.at_least), _sum(each.damage), each.kills)
            for each in attack.results.values()
        ),
        verdicts=tuple((verdict.name, verdict.when) for verdict in attack.verdicts.values()),
        situations=tuple(
            Situation(s.id, s.name, s.modifier, s.always, s.excludes)
            for s in attack.situations.values()
        ),
        targets=tuple(_target(target, wounds_stat, read) for target in attack.targets.values()),
        heading=attack.heading,
        note=attack.note,
        is_headed_by_a_chance=bool(attack.heading) and not attack.tells_of_damage,
    )


def _target(target: TargetDef, wounds_stat: str, read: Callable[[str, str], Value]) -> Target:
    stats = {id_: read(id_, text) for id_, text in target.stats.items() if isinstance(text, str)}
    victims = (Victims.of(target.models, stats, wounds_stat),)
    return Target(target.name, stats, frozenset(target.situations), frozenset(target.tags), victims)


def _roll(stage: Stage, roll: RollDef) -> Roll:
    ties = roll.beats is None
    return Roll(
        stage,
        _sum(roll.roll),
        _sum(roll.at_least if ties else roll.beats),
        ties,
        roll.when,
        _sum(roll.critical, "target"),
        _sum(roll.fumble),
        FAILED if roll.reroll == FAILED else _sum(roll.reroll),
        tuple(
            Critical(each.when, _sum(each.extra_hits), each.skips, _sum(each.damage))
            for each in roll.on_critical
        ),
    )


def _sum(amount: Amount, kind: Kind = "dice") -> Sum:
    return read_value(amount, kind) if isinstance(amount, str) else amount
