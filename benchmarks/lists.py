"""The lists that are timed."""

import json
import random
from pathlib import Path

from benchmarks.soldiers import MODERN, loadouts
from tests.support import soldiers

_HEROES = {"Marshal": "weapon: Great Axe, mount: Warhorse", "Lamplighter": "relic: Oathstone"}
_REGIMENTS = ["Spear Company", "Crossbow Company", "Outriders", "Sellswords"]
_UPGRADES = ["", "Shields", "Shields, Plate", "Champion", "Shields, Champion"]


def company(count: int, name: str = "", seed: int = 1) -> str:
    """Named soldiers who share 24 loadouts, as those of a real force share a few."""
    return _saved(name or f"list-{count}.yaml", soldiers(count, seed))


def irregulars(count: int) -> str:
    """No two soldiers are equipped alike, which leaves nothing to remember."""
    kits = random.Random(1).sample(loadouts(MODERN), count)
    units = "".join(f"  - {json.dumps(kit)}\n" for kit in kits)
    return _saved(f"irregulars-{count}.yaml", f"game: {MODERN}\nunits:\n{units}")


def warhost(count: int, name: str) -> str:
    """Emberwild, whose limits on heroes, core units and monsters read the whole list."""
    dice, entries = random.Random(1), []
    for number in range(count):
        if number % 6 == 0:
            hero = dice.choice(list(_HEROES))
            entries.append(f"type: {hero}, {_HEROES[hero]}")
        else:
            entries.append(f"type: {dice.choice(_REGIMENTS)}, upgrades: [{dice.choice(_UPGRADES)}]")
    units = "".join(f"  - {{name: Unit {n}, {entry}}}\n" for n, entry in enumerate(entries))
    heading = f"name: Warhost\ngame: emberwild\nfaction: Hearthguard\nlimit: {100 * count}\n"
    return _saved(name, f"{heading}units:\n{units}")


def _saved(name: str, text: str) -> str:
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text)
    return name
