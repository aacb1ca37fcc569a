"""What each unit of a force would do to each target, by the game's own attack rules."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from builder.analysis import combatants, guided
from builder.analysis.chances import Reckoner, TooMuchWorkError
from builder.analysis.combatants import Fighter, Weapon, values_of
from builder.analysis.firers import Carriers, firers_of
from builder.analysis.shots import Aim, UndefinedError
from builder.model import input_bounds
from builder.model.attack import Attack, Situation, Target
from builder.model.findings import Hint, MusterError, refusal
from builder.model.force import Force
from builder.model.formula import MODELS, Evaluator
from builder.model.odds import Chance, Odds, Shooter
from builder.model.suggestions import suggest
from builder.model.unit import Model, Unit
from builder.model.words import fold, series, shorten, times

_LEFT_OUT = "Adding up all this damage is past Muster's limit, so some is left out."


def no_odds(force: Force) -> str:
    return f"Muster has no rule for attacks in {force.game.name}, so it gives no odds."


def targets_in(force: Force) -> list[Target]:
    return guided.targets_in(force) if force.dense else combatants.targets_in(force)


def odds_of(
    force: Force, targets: Sequence[Target] | None = None, situations: Collection[str] = ()
) -> Odds:
    """Against the game's typical targets, unless others are given."""
    attack = force.game.attack
    if attack is None:
        message = no_odds(force)
        hint = Hint("A catalog or a guide describes one under `attack`.")
        raise refusal("no-odds", force.file, message, hint)
    chosen = _situations(force, attack, situations)
    if targets is None:
        targets = attack.targets
        if chosen:  # a typical target that is only a situation would now be mislabelled
            targets = [t for t in targets if t.stats] or [Target("Any target", {})]
    fighters = (guided.fighters_in if force.dense else combatants.fighters_in)(force, attack)
    armed = [(fighter, weapon) for fighter in fighters for weapon in fighter.weapons]
    if len(armed) * len(targets) > input_bounds.ODDS_PAIRS:
        raise _too_big(force, f"{input_bounds.ODDS_PAIRS:,} pairs of attacker and target")
    table = _Table(force, attack, chosen, targets)
    shooters: list[Shooter] = []
    for fighter, weapon in armed:
        unit = fighter.unit
        try:
            shooters += table.row(fighter, weapon)
        except TooMuchWorkError:
            raise _too_big(force, "work on very large rolls") from None
        except ValueError as error:
            message = f"The odds for {shorten(unit.name)} cannot be worked out: {error}."
            raise refusal("formula", unit.place, message, "Tell the catalog's author.") from None
    left_out = [_LEFT_OUT] if table.reckoner.has_left_damage_out else []
    note = " ".join([*_what_applies(attack, chosen, table.unasked), *left_out, attack.note])
    uncounted = [(f.name, f.left_out) for f in fighters if f.weapons and f.left_out]
    uncounted += ((t.title or t.name, t.left_out) for t in targets if t.left_out)
    return Odds(
        heading=table.heading,
        targets=tuple(target.title or target.name for target in targets),
        shooters=tuple(shooters),
        note=note.strip(),
        left_out=tuple(dict.fromkeys(uncounted)),
        target_names=tuple(target.name for target in targets),
    )


def _what_applies(
    attack: Attack, chosen: frozenset[str], unasked: Mapping[str, Collection[str]]
) -> Iterator[str]:
    asked = [situation for situation in attack.situations if situation.id in chosen]
    if applied := _prevailing(asked):
        yield f"With {series(situation.label for situation in applied)}."
    for lesser in (situation for situation in asked if situation not in applied):
        greater = (situation.name for situation in asked if lesser.id in situation.excludes)
        yield f"{lesser.name} does not count beside {series(greater)}."
    for label, units in unasked.items():
        yield f"{label} applies anyway to {series(units, most=4)}."


def _prevailing(situations: Sequence[Situation]) -> list[Situation]:
    return [s for s in situations if not any(s.id in other.excludes for other in situations)]


def _too_big(force: Force, what: str) -> MusterError:
    message = f"This table of odds is past Muster's limit of {what}."
    return refusal("too-big", force.file, message, "Use shorter lists.")


def _situations(force: Force, attack: Attack, typed: Collection[str]) -> frozenset[str]:
    known = {fold(name): s for s in attack.situations for name in (s.id, s.name)}
    for name in typed:
        if fold(name) not in known:
            message = f"{force.game.name} has no situation “{shorten(name)}”."
            hint = suggest(name, (situation.id for situation in attack.situations))
            raise refusal("unknown-situation", force.file, message, hint)
    return frozenset(known[fold(name)].id for name in typed)


class _Table:
    def __init__(
        self, force: Force, attack: Attack, chosen: frozenset[str], targets: Sequence[Target]
    ) -> None:
        self.force, self.attack, self.chosen, self.targets = force, attack, chosen, targets
        self.unasked: dict[str, dict[str, None]] = {}  # situations that always apply, and to whom
        self._evaluate, self.reckoner = Evaluator(), Reckoner()
        self._has_dice = bool(attack.rolls or attack.results)
        takes_several = any(sum(v.count * (v.wounds or 1) for v in t.models) > 1 for t in targets)
        self._in_wounds = takes_several and attack.is_decided and not attack.is_headed_by_a_chance

    @property
    def heading(self) -> str:
        if self.attack.heading:
            return self.attack.heading
        if not self._has_dice:
            return "Result of a hit"
        if self._in_wounds:
            return "Average wounds dealt"
        return "Chance to kill in one activation" if self.attack.is_decided else "Chance to hit"

    def row(self, fighter: Fighter, weapon: Weapon) -> Iterator[Shooter]:
        """None for a weapon that cannot attack."""
        unit = fighter.unit
        aims = ((self._aim(unit, weapon, model), model.count * n) for model, n in weapon.carriers)
        able = [(aim, count) for aim, count in aims if aim.holds(self.attack.when)]
        if able:
            chances = tuple(self._result(fighter, weapon, able, target) for target in self.targets)
            if self._in_wounds:
                title = times(sum(count for _, count in able), weapon.title)
            else:
                title = "each " * any(n > 1 for _, n in weapon.carriers) + weapon.title
            is_named = weapon.title not in (unit.name, unit.type_name)
            label = fighter.name + (f" ({title})" if is_named else "")
            yield Shooter(unit, weapon.name, label, chances, title, weapon.left_out, fighter.name)

    def _result(
        self, fighter: Fighter, weapon: Weapon, able: Sequence[tuple[Aim, int]], target: Target
    ) -> Chance:
        try:
            chance = self._chance(fighter.unit, able, target)
        except ValueError:
            if not self.force.dense:
                raise
            # A guide cannot foresee all that the data puts in a column, such as dice for a number.
            chance = Chance(in_wounds=self._in_wounds)
        left_out = dict.fromkeys((*weapon.left_out, *fighter.left_out, *target.left_out))
        return replace(chance, left_out=tuple(left_out)) if self.force.dense else chance

    def _aim(self, unit: Unit, weapon: Weapon, model: Model) -> Aim:
        force, stats = self.force, {MODELS: unit.models, **values_of(model.stats)}
        marks = weapon.marks | force.marks
        known = (weapon.stats, stats, marks, force.switches, self.chosen)
        return Aim(self._evaluate, *known, target={}, ratings=weapon.ratings)

    def _at(self, unit: Unit, aim: Aim, target: Target) -> list[tuple[Aim, int]]:
        """At each of its kinds of model, with what the situations add to the roll to hit."""
        size, asked = sum(each.count for each in target.models), aim.situations | target.situations
        aims = []
        for victims in target.models:
            stats = {MODELS: size, **victims.stats}
            aim = replace(aim, target=stats, target_marks=target.marks, situations=asked)
            always = (s for s in self.attack.situations if s.id in asked or aim.value(s.always))
            active = _prevailing(list(always))
            for situation in (each for each in active if each.id not in asked):
                self.unasked.setdefault(situation.label, {})[unit.name] = None
            aim = replace(aim, situations=frozenset(situation.id for situation in active))
            aims.append((aim, sum(situation.modifier for situation in active)))
        self.reckoner.spend(5 * len(aims))
        return aims

    def _chance(self, unit: Unit, able: Sequence[tuple[Aim, int]], target: Target) -> Chance:
        attack, chance = self.attack, Chance()
        carriers = [Carriers(self._at(unit, aim, target), count) for aim, count in able]
        first, modifier = carriers[0].aims[0]
        with suppress(UndefinedError):  # what is known by then stands
            if self._has_dice:
                chance = self.reckoner.to_hit(first.to_hit(attack, modifier))
                chance = replace(chance, only_hits=not attack.is_decided)
            if self._has_dice and attack.is_decided:
                chance = self._decided(unit, carriers, target)
        verdict = next((name for name, when in attack.verdicts if first.value(when)), "")
        return replace(chance, verdict=verdict, in_wounds=self._in_wounds)

    def _decided(self, unit: Unit, carriers: Sequence[Carriers], target: Target) -> Chance:
        attack = self.attack
        kinds = tuple((each.count, each.wounds) for each in target.models if each.wounds)
        if len(kinds) < len(target.models):
            raise UndefinedError
        everyone = tuple(firers_of(attack, carriers, unit.models))
        chance = self.reckoner.in_full(everyone, kinds, attack.shots_per != "model")
        if not attack.is_headed_by_a_chance or chance.per_activation is None:
            return chance
        firing = everyone[:1] if attack.shots_per == "model" else everyone
        each = (self.reckoner.any_through(f.shots[0].steps, f.each) for f in firing)
        return replace(chance, gets_through=1 - math.prod(1 - through for through in each))
