"""What each unit of a force would do to each target, by the game's own attack rules."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from builder.analysis.chances import Firers, Reckoner
from builder.analysis.combatants import Weapon, fighters_in, values_of, weapons_of
from builder.analysis.shots import Aim, UndefinedError
from builder.analysis.volleys import Shot
from builder.model import input_bounds
from builder.model.attack import Attack, Situation, Target
from builder.model.findings import Hint, MusterError, refusal
from builder.model.force import Force, Model, Unit
from builder.model.formula import MODELS, Evaluator
from builder.model.odds import Chance, Odds, Shooter
from builder.model.suggestions import suggest
from builder.model.values import Dice
from builder.model.words import fold, series, shorten, times


def no_odds(force: Force) -> str:
    return f"Muster has no rule for attacks in {force.game.name}, so it gives no odds."


def odds_of(
    force: Force, targets: Sequence[Target] | None = None, situations: Collection[str] = ()
) -> Odds:
    """Against the catalog's typical targets, unless others are given."""
    attack = force.game.attack
    if attack is None:
        message = no_odds(force)
        raise refusal(
            "no-odds", force.file, message, Hint("A catalog describes one under `attack`.")
        )
    chosen = _situations(force, attack, situations)
    if targets is None:
        targets = attack.targets
        if chosen:  # a typical target that is only a situation would now be mislabelled
            targets = [t for t in targets if t.stats] or [Target("Any target", {})]
    armed = [(unit, weapon) for unit in fighters_in(force) for weapon in weapons_of(attack, unit)]
    if len(armed) * len(targets) > input_bounds.ODDS_PAIRS:
        raise _too_big(force, f"{input_bounds.ODDS_PAIRS:,} pairs of attacker and target")
    table = _Table(force, attack, chosen, targets)
    shooters: list[Shooter] = []
    for unit, weapon in armed:
        try:
            shooters += table.row(unit, weapon)
        except ValueError as error:
            message = f"The odds for {shorten(unit.name)} cannot be worked out: {error}."
            raise refusal("formula", unit.place, message, "Tell the catalog's author.") from None
    note = " ".join([*_what_applies(attack, chosen, table.unasked), attack.note])
    return Odds(table.heading, tuple(t.name for t in targets), tuple(shooters), note.strip())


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
        self._evaluate, self._reckoner, self._steps = Evaluator(), Reckoner(self._spend), 0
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

    def row(self, unit: Unit, weapon: Weapon) -> Iterator[Shooter]:
        """None for a weapon that cannot attack."""
        aims = ((model, self._aim(unit, weapon, model)) for model in weapon.carriers)
        able = [(aim, model.count) for model, aim in aims if aim.holds(self.attack.when)]
        if able:
            chances = tuple(self._chance(unit, able, target) for target in self.targets)
            carriers = sum(count for _, count in able) if self._in_wounds else 1
            title = times(carriers, weapon.title)
            is_named = weapon.title not in (unit.name, unit.type_name)
            label = unit.name + (f" ({title})" if is_named else "")
            yield Shooter(unit, weapon.name, label, chances, title)

    def _aim(self, unit: Unit, weapon: Weapon, model: Model) -> Aim:
        force, stats = self.force, {MODELS: unit.models, **values_of(model.stats)}
        marks = weapon.marks | force.marks
        return Aim(self._evaluate, weapon.stats, stats, marks, force.switches, self.chosen, {})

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
        self._spend(5 * len(aims))
        return aims

    def _chance(self, unit: Unit, able: Sequence[tuple[Aim, int]], target: Target) -> Chance:
        attack, chance = self.attack, Chance()
        aimed = [(self._at(unit, aim, target), count) for aim, count in able]
        first, modifier = aimed[0][0][0]
        with suppress(UndefinedError):  # what is known by then stands
            if self._has_dice:
                chance = self._reckoner.to_hit(first.to_hit(attack, modifier))
                chance = replace(chance, only_hits=not attack.is_decided)
            if self._has_dice and attack.is_decided:
                chance = self._decided(aimed, target)
        verdict = next((name for name, when in attack.verdicts if first.value(when)), "")
        return replace(chance, verdict=verdict, in_wounds=self._in_wounds)

    def _decided(
        self, aimed: Sequence[tuple[list[tuple[Aim, int]], int]], target: Target
    ) -> Chance:
        attack = self.attack
        kinds = tuple((each.count, each.wounds) for each in target.models if each.wounds)
        if len(kinds) < len(target.models):
            raise UndefinedError
        everyone = tuple(self._firers(aimed))
        chance = self._reckoner.in_full(everyone, kinds, attack.shots_are_the_units)
        first = everyone[0]
        if attack.is_headed_by_a_chance and first.each:
            through = self._reckoner.any_through(first.shots[0].steps, first.each)
            return replace(chance, gets_through=through)
        return chance

    def _firers(self, aimed: Sequence[tuple[list[tuple[Aim, int]], int]]) -> Iterator[Firers]:
        attack, total = self.attack, sum(count for _, count in aimed)
        alike: dict[tuple[tuple[Shot, ...], Dice | None], tuple[Aim, int]] = {}
        for aims, count in aimed:
            shots = tuple(aim.shot(attack, modifier) for aim, modifier in aims)
            key = (shots, self._shots(aims[0][0], total))
            aim, before = alike.get(key, (aims[0][0], 0))
            alike[key] = aim, before + count
        for (shots, of_all), (aim, count) in alike.items():
            each = self._shots(aim, count)
            yield Firers(shots, each, 1 if attack.shots_are_the_units else count)
            if attack.shots_are_the_units and each == of_all:  # which leaves none for the others
                return

    def _shots(self, aim: Aim, carriers: int) -> Dice | None:
        if self.attack.shots_are_the_units:
            aim = replace(aim, unit={**aim.unit, MODELS: carriers})
        with suppress(UndefinedError):
            return aim.dice(self.attack.shots)
        return None

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > input_bounds.ODDS_STEPS:
            raise _too_big(self.force, "work on very large rolls")
