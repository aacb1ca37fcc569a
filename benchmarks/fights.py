"""Seeded fights on a table with scattered terrain, by each game's own rules for shooting."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass

from benchmarks.soldiers import COVER, MODERN, beats, reaches
from builder.model.values import Dice

_FRONT = 36  # inches along which each side deploys
_DEPTH = 6
_APART = (12, 36)
_IN_SIGHT = 0.4  # the chance that terrain leaves any one enemy in view, each activation
_ROUNDS = 30
_SQUAD = 6


@dataclass(slots=True, eq=False)
class Fighter:
    stats: dict
    x: float
    y: float
    cover: int
    alive: bool = True

    def distance(self, other: "Fighter") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)


def fight(game: str, forces: tuple[list[dict], list[dict]], dice: random.Random) -> float:
    """1 if the first force wipes out or routs the second, 0 if it loses, and a half for a draw."""
    apart = dice.uniform(*_APART)
    sides = [
        [
            Fighter(
                stats,
                dice.uniform(0, _FRONT),
                way * (apart / 2 + dice.uniform(0, _DEPTH)),
                dice.choice(COVER),
            )
            for stats in dice.sample(force, len(force))
        ]
        for way, force in zip((-1, 1), forces, strict=True)
    ]
    shoot = _modern_volley if game == MODERN else _shanghai_volley
    checked: set[tuple[int, int]] = set()
    for _ in range(_ROUNDS):
        waiting = [dice.sample(side, len(side)) for side in sides]
        turn = dice.randrange(2)
        while any(waiting):
            turn = 1 - turn
            while waiting[turn] and not waiting[turn][-1].alive:
                waiting[turn].pop()
            if waiting[turn]:
                fighter, enemies = waiting[turn].pop(), [e for e in sides[1 - turn] if e.alive]
                shoot(fighter, enemies, _advance(fighter, enemies), dice)
                if game != MODERN:
                    _check_morale(sides[1 - turn], 1 - turn, checked, dice)
                if not any(enemy.alive for enemy in sides[1 - turn]):
                    return 1 - turn
    return 0.5


def _advance(fighter: Fighter, enemies: list[Fighter]) -> bool:
    """Closes on the nearest enemy if none is in range, and says whether it moved."""
    nearest = min(enemies, key=fighter.distance)
    gap, reach = fighter.distance(nearest), fighter.stats["range"]
    if gap <= reach:
        return False
    share = min(fighter.stats["movement"], gap - reach / 2) / gap
    fighter.x += (nearest.x - fighter.x) * share
    fighter.y += (nearest.y - fighter.y) * share
    return True


def _targets(
    fighter: Fighter, enemies: list[Fighter], kill: Callable[[Fighter], float], dice: random.Random
) -> list[Fighter]:
    """Those in range and in sight, the most points that a shot can expect to take first."""
    near = (e for e in enemies if fighter.distance(e) <= fighter.stats["range"])
    near = (enemy for enemy in near if dice.random() < _IN_SIGHT)
    return sorted(near, key=lambda enemy: -kill(enemy) * enemy.stats["points"])


def _modern_volley(fighter: Fighter, enemies: list[Fighter], _: bool, dice: random.Random) -> None:
    own = fighter.stats

    def hit(enemy: Fighter) -> float:
        return beats(own["accuracy"], enemy.stats["evasion"])

    def wound(enemy: Fighter) -> float:
        return beats(own["power"], enemy.stats["armour"])

    targets = _targets(fighter, enemies, lambda enemy: hit(enemy) * wound(enemy), dice)
    for _shot in range(own["rate-of-fire"]):
        target = next((enemy for enemy in targets if enemy.alive), None)
        if target and dice.random() < hit(target):
            for caught in (e for e in enemies if e.alive and e.distance(target) <= own["blast"]):
                caught.alive = dice.random() >= wound(caught)


def _shanghai_volley(
    fighter: Fighter, enemies: list[Fighter], moved: bool, dice: random.Random
) -> None:
    def hit(enemy: Fighter) -> float:
        return reaches(fighter.stats["to-hit"] + enemy.cover)

    targets = _targets(fighter, enemies, hit, dice)
    shots = fighter.stats["shots" if moved else "shots-still"]
    sweeps = isinstance(shots, Dice)  # one roll at each of so many targets
    for shot in range(dice.randint(1, 6) + dice.randint(1, 6) if sweeps else shots):
        target = next((enemy for enemy in targets[shot * sweeps :] if enemy.alive), None)
        if target and dice.random() < hit(target):
            target.alive = False


def _check_morale(side: list[Fighter], which: int, checked: set, dice: random.Random) -> None:
    for start in range(0, len(side), _SQUAD):
        squad = side[start : start + _SQUAD]
        if (which, start) not in checked and 2 * sum(not f.alive for f in squad) >= len(squad):
            checked.add((which, start))
            scores = sorted((f.stats["morale"] for f in squad), reverse=True)
            if dice.randint(1, 6) < max(scores, key=scores.count):
                for fighter in squad:
                    fighter.alive = False
