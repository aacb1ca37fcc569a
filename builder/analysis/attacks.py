"""What each unit of a force would do to each target, by the game's own attack rules."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from builder.analysis.dice import chance_of_natural, chance_to_beat, totals
from builder.model import input_bounds
from builder.model.findings import Hint, MusterError, refusal
from builder.model.force import Attack, Force, Roll, Situation, Stat, Target, Unit
from builder.model.formula import MODELS, Evaluator, Formula
from builder.model.odds import Chance, Odds, Probability, Shooter
from builder.model.suggestions import suggest
from builder.model.values import Dice, Value
from builder.model.words import fold, series, shorten

_EXACT_SHOTS = 24  # past this, a power of a fraction is long and says no more than a float


@dataclass(frozen=True, slots=True)
class _Shot:
    """What an attack's formulas can read."""

    weapon: Mapping[str, Value]
    unit: Mapping[str, Value]
    marks: frozenset[str]
    switches: Mapping[str, bool]
    target: Mapping[str, Value]
    situations: frozenset[str]

    def read(self, owner: str, stat: str) -> Value:
        if owner == "target":
            return self.target.get(stat)
        return self.weapon[stat] if not owner and stat in self.weapon else self.unit.get(stat)

    def ask(self, question: str, *ids: str) -> Value:
        if question == "ruling":
            return self.switches[ids[0]]
        return ids[0] in (self.marks if question == "has" else self.situations)


def targets_in(force: Force) -> list[Target]:
    return [Target(unit.name, _values(unit.stats)) for unit in force.walk() if not unit.is_group]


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
    armed = [(unit, *weapon) for unit in force.walk() for weapon in _weapons(attack, unit)]
    if len(armed) * len(targets) > input_bounds.ODDS_PAIRS:
        raise _too_big(force, f"{input_bounds.ODDS_PAIRS:,} pairs of attacker and target")
    table = _Table(force, attack)
    shooters = []
    for unit, weapon, stats, marks in armed:
        own = {MODELS: unit.models, **_values(unit.stats)}
        shot = _Shot(_values(stats), own, marks, force.switches, {}, chosen)
        try:
            if attack.when is None or table.value(attack.when, shot):
                chances = tuple(table.chance(unit, shot, target) for target in targets)
                each = "each " if sum(p.name == weapon for p in unit.profiles) > 1 else ""
                label = unit.name + (
                    f" ({each}{weapon})" if weapon not in (unit.name, unit.type_name) else ""
                )
                shooters.append(Shooter(unit, weapon, label, chances))
        except ValueError as error:
            message = f"The odds for {shorten(unit.name)} cannot be worked out: {error}."
            raise refusal("formula", unit.place, message, "Tell the catalog's author.") from None
    note = " ".join([*_what_applies(attack, chosen, table.unasked), attack.note])
    return Odds(_heading(attack), tuple(t.name for t in targets), tuple(shooters), note.strip())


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


def _heading(attack: Attack) -> str:
    if attack.heading:
        return attack.heading
    if not attack.hit:
        return "Result of a hit"
    return "Chance to hit" if attack.kill is None else "Chance to kill in one activation"


def _values(stats: Sequence[Stat]) -> dict[str, Value]:
    return {stat.id: stat.value for stat in stats}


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


def _weapons(attack: Attack, unit: Unit) -> Iterator[tuple[str, Sequence[Stat], frozenset[str]]]:
    """Each weapon's name, its own stats, and the marks of a shot with it."""
    if unit.is_group:
        return
    profiles = {p.name: p for p in unit.profiles if attack.weapon in {p.kind, *p.marks}}
    carried = frozenset().union(*(profile.marks for profile in profiles.values()))
    for profile in profiles.values():
        yield profile.name, profile.stats, (unit.marks - carried) | profile.marks
    gear = next((gear for gear in unit.gear if gear.slot == attack.weapon), None)
    if not profiles and (gear or not attack.weapon or attack.weapon in unit.marks):
        yield ", ".join(gear.names if gear else ()) or unit.type_name, (), unit.marks


class _Table:
    def __init__(self, force: Force, attack: Attack) -> None:
        self.force, self.attack = force, attack
        self._evaluate = Evaluator()
        self._known: dict[tuple[Dice, Dice, bool, int | None], Fraction] = {}
        self._steps = 0
        self.unasked: dict[str, dict[str, None]] = {}  # situations that always apply, and to whom

    def value(self, amount: Formula | Value, shot: _Shot) -> Value:
        return self._evaluate(amount, shot) if isinstance(amount, Formula) else amount

    def chance(self, unit: Unit, shot: _Shot, target: Target) -> Chance:
        attack = self.attack
        shot = replace(shot, target=target.stats, situations=shot.situations | target.situations)
        active = [
            situation
            for situation in attack.situations
            if situation.id in shot.situations
            or (situation.always and self.value(situation.always, shot))
        ]
        active = _prevailing(active)
        for situation in (each for each in active if each.id not in shot.situations):
            self.unasked.setdefault(situation.label, {})[unit.name] = None
        shot = replace(shot, situations=frozenset(situation.id for situation in active))
        verdict = next((name for name, when in attack.verdicts if self.value(when, shot)), "")
        hit = self._all(attack.hit, shot, sum(situation.modifier for situation in active))
        if hit is None or not attack.hit:
            return Chance(verdict=verdict)
        first = attack.hit[0]
        roll = self._dice(first.roll, shot)
        critical = chance_of_natural(roll, first.critical) if roll and first.critical else None
        wound = None if attack.kill is None else self._all(attack.kill, shot, 0)
        if wound is None:
            return Chance(hit, critical, verdict=verdict, only_hits=attack.kill is None)
        shots = self._dice(attack.shots, shot)
        kill = hit * wound
        self._spend(20 * shots.count * shots.sides if shots else 0)
        return Chance(hit, critical, kill, _at_least_once(kill, shots) if shots else None, verdict)

    def _all(self, rolls: Sequence[Roll], shot: _Shot, modifier: int) -> Fraction | None:
        """The chance of passing every step. Modifiers apply to the first."""
        chance = Fraction(1)
        for step in rolls:
            roll, against = self._dice(step.roll, shot), self._dice(step.against, shot)
            if roll is None or against is None:
                return None
            key = (replace(roll, bonus=roll.bonus + modifier), against, step.ties, step.critical)
            if key not in self._known:
                self._spend(roll.count**2 * roll.sides + against.count**2 * against.sides)
                self._known[key] = chance_to_beat(*key)
            chance, modifier = chance * self._known[key], 0
        return chance

    def _dice(self, amount: Formula | Value, shot: _Shot) -> Dice | None:
        value = self.value(amount, shot)
        if isinstance(value, int | Fraction):
            return Dice(0, 1, value)
        if not isinstance(value, Dice):
            return None
        self._spend(value.count * value.sides // 4)
        return value

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > input_bounds.ODDS_STEPS:
            raise _too_big(self.force, "work on very large rolls")


def _at_least_once(chance: Fraction, shots: Dice) -> Probability:
    throws = {max(int(total + shots.bonus), 0): 0 for total in totals(shots)}
    for total, ways in totals(shots).items():
        throws[max(int(total + shots.bonus), 0)] += ways
    miss: Probability = 1 - chance if max(throws) <= _EXACT_SHOTS else float(1 - chance)
    every = sum(throws.values())
    return 1 - sum((Fraction(ways, every) * miss**n for n, ways in throws.items()), Fraction())
