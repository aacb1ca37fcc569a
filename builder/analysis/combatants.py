"""Who in a force attacks with what, and what a force is made of as a target."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from builder.model.attack import Attack, Target, Victims
from builder.model.force import Force
from builder.model.stats import Profile, Stat
from builder.model.unit import FOR_ONE, Model, Unit
from builder.model.values import Value


@dataclass(slots=True)
class Weapon:
    """One row of the odds."""

    name: str
    title: str  # tells it from another of its name
    stats: dict[str, Value]
    marks: frozenset[str]  # of a shot with it
    carriers: list[tuple[Model, int]] = field(default_factory=list)  # with how many each has
    # What its keywords give, by their ids: each value, with the mark that a target needs for it.
    ratings: dict[str, list[tuple[str, Value]]] = field(default_factory=dict)
    left_out: tuple[str, ...] = ()  # its keywords that the odds do not count


class Fighter(NamedTuple):
    unit: Unit
    name: str  # tells it from another of its name
    weapons: list[Weapon]
    left_out: tuple[str, ...] = ()  # its abilities that the odds do not count


def values_of(stats: Sequence[Stat]) -> dict[str, Value]:
    return {stat.id: stat.value for stat in stats}


def fighters_in(force: Force, attack: Attack) -> list[Fighter]:
    return [Fighter(unit, unit.name, _weapons_of(attack, unit)) for unit in _units_in(force)]


def _units_in(force: Force) -> list[Unit]:
    return [unit for unit in force.walk() if not (unit.is_group or unit.is_army_wide)]


def targets_in(force: Force) -> list[Target]:
    """One copy of each unit. It loses its rank and file first, and a mount goes with its rider."""
    targets, wounds = [], force.game.attack.wounds_stat if force.game.attack else ""
    for unit in _units_in(force):
        riders = as_removed(_lineup(unit))
        victims = tuple(Victims.of(m.count, values_of(m.stats), wounds) for m in riders)
        marks = unit.marks | force.marks
        targets.append(Target(unit.name, values_of(unit.stats), marks=marks, victims=victims))
    return targets


def as_removed(models: Sequence[Model]) -> list[Model]:
    riders = (model for model in models if not model.is_mount)
    return sorted(riders, key=lambda model: (-model.count, model.wounds or 1, bool(model.name)))


def _lineup(unit: Unit) -> Sequence[Model]:
    """A unit whose size is still to be entered is taken as one model."""
    return unit.lineup or (Model("", stats=unit.stats, profiles=unit.profiles),)


def _weapons_of(attack: Attack, unit: Unit) -> list[Weapon]:
    """Each with its most numerous carriers first."""
    models = sorted(_lineup(unit), key=lambda model: -model.count)
    return _profiled(attack, unit, models) or list(_built_in(attack, unit, models))


def _is_a_weapon(attack: Attack, profile: Profile) -> bool:
    return attack.is_made_with({profile.kind, *profile.marks})


def _printed(profile: Profile) -> tuple[str, ...]:
    return (profile.name, *(stat.text for stat in profile.stats if stat.printed))


def _profiled(attack: Attack, unit: Unit, models: Sequence[Model]) -> list[Weapon]:
    """Weapons that have stat lines of their own."""
    on_the_card = {_printed(p): p for p in unit.profiles if _is_a_weapon(attack, p)}
    others = frozenset().union(*(profile.marks for profile in on_the_card.values()))
    found: dict[tuple[str, ...], dict[tuple[Value, ...], Weapon]] = {k: {} for k in on_the_card}
    for model in models:
        for profile in (each for each in model.profiles if _printed(each) in found):
            stats, title = values_of(profile.stats), on_the_card[_printed(profile)].title
            new = Weapon(profile.name, title, stats, (unit.marks - others) | profile.marks)
            weapon = found[_printed(profile)].setdefault(tuple(stats.values()), new)
            has_one = weapon.carriers and weapon.carriers[-1][0] is model
            weapon.carriers.append((model, 1 + (weapon.carriers.pop()[1] if has_one else 0)))
    return [weapon for alike in found.values() for weapon in alike.values()]


def _built_in(attack: Attack, unit: Unit, models: Sequence[Model]) -> Iterator[Weapon]:
    """Where a weapon sets its bearer's own stats, or the unit itself attacks."""
    slots = [gear for gear in unit.gear if gear.slot in attack.weapons]
    if attack.weapons and not slots and unit.marks.isdisjoint(attack.weapons):
        return
    names = [name.removesuffix(FOR_ONE) for gear in slots for name in gear.names]
    found: dict[str, Weapon] = {}
    for model in (model for model in models if not model.is_mount):
        has = {model.name, *dict(model.gear), *model.issued} if models[1:] else set(names)
        name = ", ".join(dict.fromkeys(n for n in names if n in has)) or unit.type_name
        found.setdefault(name, Weapon(name, name, {}, unit.marks)).carriers.append((model, 1))
    yield from found.values()
