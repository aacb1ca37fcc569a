"""A catalog's `attack`, as a Force carries it, with what its author left unsaid filled in."""

from collections.abc import Iterable
from dataclasses import replace

from builder.model import input_bounds
from builder.model.attack import (
    Attack,
    ShotsPer,
    Sum,
)
from builder.model.formula import MODELS, Formula, parse
from builder.model.values import read_value
from builder.rules.attack_definitions import AttackDef
from builder.rules.attack_rules import as_written
from builder.rules.fields import Amount
from builder.rules.native.catalog.catalog import Catalog, formulas_in
from builder.rules.native.catalog.definitions import DAMAGE

_ANY_WEAPON = "weapon"


def attack_of(catalog: Catalog) -> Attack | None:
    attack = catalog.attack
    if attack is None:
        return None
    stats = catalog.stats
    written = as_written(
        attack, catalog.wounds_stat, lambda id_, t: read_value(t, stats[id_].kind, stats[id_].unit)
    )
    return replace(
        written,
        weapons=weapon_marks(catalog, attack),
        shots_per=attack.shots_per or _whose_shots(catalog, attack),
        damage=written.damage if attack.damage else _usual_damage(catalog, attack),
        is_headed_by_a_chance=written.is_headed_by_a_chance
        or _is_decided_by_a_roll(catalog, attack),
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
