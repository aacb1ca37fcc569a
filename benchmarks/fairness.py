"""Works out the house prices afresh, and tests them in fights that they were not fitted to."""

import random
import sys
from concurrent.futures import ProcessPoolExecutor
from statistics import mean

from benchmarks.fights import fight
from benchmarks.prices import modern_formula, shanghai_formulas
from benchmarks.soldiers import MODERN, SHANGHAI, catalog_of, loadouts, soldiers, stats

BUDGETS = {MODERN: 150, SHANGHAI: 170}
POOL, FIGHTS = 100, 20
_DRAWS = 200


def _kind(weapons: dict[str, int], **kit: object) -> list[dict]:
    return [{"weapon": weapon, **kit} for weapon, share in weapons.items() for _ in range(share)]


KINDS = {
    MODERN: {
        "A few elites": _kind(
            {"M14": 2, "RPK": 1, "M249": 1},
            armour="Western + Special Forces",
            training="Western + Elite",
            attachments="Red Dot + Foregrip",
        ),
        "Special forces": _kind(
            {"M4A1": 2, "M14": 1, "M249": 1},
            armour="Western + Special Forces",
            training="Western + Elite",
            attachments="Small Scope + Foregrip",
        ),
        "Militia horde": _kind({"AK47": 6, "RPD": 1, "RPG7": 1}, training="Militia"),
        "Western line": _kind(
            {"M4A1": 4, "M249": 1, "M203": 1, "M14": 1},
            armour="Western",
            training="Western",
            attachments="Red Dot",
        ),
        "Eastern regulars": _kind(
            {"AK47": 4, "RPK": 2, "RPG7": 1}, armour="Eastern European", training="Non Western"
        ),
        "Partisan band": _kind({"AK47": 3, "RPD": 1, "M14": 1}, armour="African"),
        "Snipers": _kind(
            {"M14": 3, "M4A1": 1},
            armour="Ghillie",
            training="Western",
            attachments="Sniper Scope + Silencer",
        ),
        "Machine guns": _kind(
            {"M249": 1, "RPD": 1, "RPK": 1},
            armour="Eastern European",
            training="Militia",
            attachments="Foregrip",
        ),
        "Launchers": _kind(
            {"Javelin": 1, "M203": 1, "RPG7": 1, "AK47": 1},
            armour="African",
            training="Non Western",
        ),
    },
    SHANGHAI: {
        "A few elites": _kind(
            {"Las Rifle": 3, "Plasma Cannon": 1}, troops="Mercs", skills="Veteran + Sniper"
        ),
        "Militia horde": _kind({"Rifle": 4, "SMG": 2, "Crossbow": 1}, troops="Militia"),
        "Line infantry": _kind({"Rifle": 6, "Flamer": 1, "Heavy MG": 1}, troops="Trained Infantry"),
        "Corporate security": _kind({"Las Rifle": 2, "Las Pistol": 2}, troops="Corporation"),
        "Police": _kind({"Pistol": 2, "SMG": 1, "Rifle": 2}, troops="Police", skills="Veteran"),
        "Riders": _kind({"Las Pistol": 1, "Rifle": 1, "Bow": 1}, troops="Militia", mount="Horse"),
        "Heavy weapons": _kind(
            {"Heavy MG": 1, "Plasma Cannon": 1, "Las Cannon": 1}, troops="Trained Infantry"
        ),
        "Street snipers": _kind({"Crossbow": 1, "Rifle": 1, "Las Rifle": 1}, skills="Sniper"),
    },
}


def muster(options: list[dict], budget: int, dice: random.Random) -> list[dict]:
    """A force drawn from these soldiers, spending as near the whole budget as many tries come."""
    best: list[dict] = []
    for _ in range(_DRAWS):
        force, left = [], budget
        while (soldier := dice.choice(options))["points"] <= left:
            force.append(soldier)
            left -= soldier["points"]
        best = max(best, force, key=lambda each: sum(s["points"] for s in each))
        if left == 0:
            break
    return best


def report(game: str) -> str:
    budget = int(sys.argv[1]) if sys.argv[1:] else BUDGETS[game]
    dice = random.Random(f"{game} {budget}")
    everyone = [stats(unit) for unit in soldiers(game, loadouts(game))]
    pool = [muster(everyone, budget, dice) for _ in range(POOL)]
    prices = sorted(soldier["points"] for soldier in everyone)
    lines = [f"{game}: {budget} points; a soldier costs {prices[0]} to {prices[-1]}", ""]
    lines += ["| Force | Models | Wins |", "|---|---:|---:|"]
    pairings = {}
    for name, entries in KINDS[game].items():
        forces = [
            muster([stats(unit) for unit in soldiers(game, entries)], budget, dice)
            for _ in range(FIGHTS)
        ]
        rates = [mean(fight(game, (force, other), dice) for force in forces) for other in pool]
        pairings |= {(name, number): rate for number, rate in enumerate(rates, 1)}
        lines.append(f"| {name} | {mean(map(len, forces)):.0f} | {mean(rates):.0%} |")
    name, number = worst = max(pairings, key=lambda pair: abs(pairings[pair] - 0.5))
    return "\n".join(
        [
            *lines,
            "",
            f"Worst pairing: {name} wins {pairings[worst]:.0%} against mixed force {number}.",
            "",
        ]
    )


def stale_formulas() -> list[str]:
    """Those that the calibration gives and the catalogs do not have."""
    wanted = [(MODERN, modern_formula()), *((SHANGHAI, text) for text in shanghai_formulas())]
    return [
        text for game, text in wanted if text not in {f.text for f in catalog_of(game).formulas}
    ]


if __name__ == "__main__":
    if stale := stale_formulas():
        sys.exit("Put these in the catalogs:\n\n" + "\n\n".join(stale))
    with ProcessPoolExecutor() as workers:
        print(*workers.map(report, KINDS), sep="\n")
