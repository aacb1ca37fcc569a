"""A catalog's `attack`, as a Force carries it, with what its author left unsaid filled in."""

from collections.abc import Iterable

from builder.model import input_bounds
from builder.model.attack import (
    FAILED,
    Attack,
    Critical,
    Result,
    Roll,
    ShotsPer,
    Situation,
    Stage,
    Sum,
    Target,
    Victims,
)
from builder.model.formula import MODELS, Formula, parse
from builder.model.values import Kind, read_value
from builder.rules.native.catalog.attack_definitions import AttackDef, RollDef, TargetDef
from builder.rules.native.catalog.catalog import Catalog, formulas_in
from builder.rules.native.catalog.definitions import DAMAGE
from builder.rules.native.catalog.fields import Amount

_ANY_WEAPON = "weapon"


def attack_of(catalog: Catalog) -> Attack | None:
    attack = catalog.attack
    if attack is None:
        return None
    return Attack(
        weapons=weapon_marks(catalog, attack),
        when=attack.when,
        rolls=tuple(_roll(stage, roll) for stage, _, roll in attack.rolls()),
        is_decided=attack.kill is not None or attack.tells_of_damage,
        shots=_sum(attack.shots),
        shots_per=attack.shots_per or _whose_shots(catalog, attack),
        wounds_stat=catalog.wounds_stat,
        damage=_sum(attack.damage) if attack.damage else _usual_damage(catalog, attack),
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
        targets=tuple(_target(catalog, target) for target in attack.targets.values()),
        heading=attack.heading,
        note=attack.note,
        is_headed_by_a_chance=_is_decided_by_a_roll(catalog, attack)
        or (bool(attack.heading) and not attack.tells_of_damage),
    )


def _whose_shots(catalog: Catalog, attack: AttackDef) -> ShotsPer:
    """The unit's, if they grow with its size, by their own formula or that of a stat it reads."""

    def reads(amounts: Iterable[Amount]) -> set[str]:
        formulas = (amount for amount in amounts if isinstance(amount, Formula))
        return {stat for each in formulas for owner, stat in each.reads if owner in ("", "unit")}

    stats = reads([attack.shots])
    starts = [catalog.stats[id_].start for id_ in stats & catalog.stats.keys()]
    starts += (type_.stats.get(id_) for type_ in catalog.types.values() for id_ in stats)
    starts += (choice.profile.get(id_) for _, choice in catalog.all_choices() for id_ in stats)
    return "unit" if MODELS in stats else "share" if MODELS in reads(starts) else "model"


def weapon_marks(catalog: Catalog, attack: AttackDef) -> tuple[str, ...]:
    """A slot that is just called `weapon` stands for any choice with the stats of its own."""
    slot = catalog.slots.get(_ANY_WEAPON) if attack.weapon == (_ANY_WEAPON,) else None
    profiles = (each.profile for each in slot.choices.values()) if slot else ()
    numbers = ({id_ for id_ in each if catalog.stats[id_].kind != "text"} for each in profiles)
    columns = [each for each in numbers if len(each) > 1]  # a radio has a range too
    alike = (
        f"{other.id}.{choice.id}"
        for other, choice in (catalog.all_choices() if columns else ())
        if other is not slot and any(own <= choice.profile.keys() for own in columns)
    )
    return (*attack.weapon, *alike)


def _is_decided_by_a_roll(catalog: Catalog, attack: AttackDef) -> bool:
    """A roll to kill that is made against the target's wounds has counted them already."""
    reads = {read for formula in formulas_in(attack.kill) for read in formula.reads}
    return ("target", catalog.wounds_stat) in reads and not attack.tells_of_damage


def _usual_damage(catalog: Catalog, attack: AttackDef) -> Sum:
    if _is_decided_by_a_roll(catalog, attack):
        return input_bounds.NUMBER  # which no model outlasts
    stat = catalog.stats.get(DAMAGE)
    is_dealt = catalog.wounds_stat and stat and stat.kind in ("number", "dice")
    return parse(f"first({DAMAGE}, 1)") if is_dealt else 1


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


def _target(catalog: Catalog, target: TargetDef) -> Target:
    stats = {
        id_: read_value(text, catalog.stats[id_].kind, catalog.stats[id_].unit)
        for id_, text in target.stats.items()
        if isinstance(text, str)
    }
    victims = (Victims.of(target.models, stats, catalog.wounds_stat),)
    return Target(target.name, stats, frozenset(target.situations), frozenset(target.tags), victims)


def _sum(amount: Amount, kind: Kind = "dice") -> Sum:
    return read_value(amount, kind) if isinstance(amount, str) else amount
