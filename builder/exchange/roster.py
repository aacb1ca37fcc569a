"""From a BattleScribe or New Recruit roster to a Force, as its own program saved it."""

from collections.abc import Iterator, Mapping

from builder.exchange.roster_file import Element
from builder.exchange.roster_selections import saved_roster
from builder.model.findings import Finding, Place
from builder.model.force import Currency, Force, Game, Look
from builder.model.values import Number, spell, unsigned
from builder.model.words import digest, one_line, slug
from builder.selections.selection import Costs, added
from builder.selections.units import units_of

_LOOKS = (
    Look(motif="stripes"),
    Look("#4a1c24", "#e8b96a", "chevrons"),
    Look("#1d4039", "#e5c463", "hexes"),
    Look("#33295c", "#f0b35b", "rings"),
)


def read_roster(root: Element, file: str, stem: str, budget: Mapping[str, Number]) -> Force:
    """`budget` holds limits that win over the file's own, by cost name. 0 or less is none."""
    saved = saved_roster(root, file)
    units = units_of(saved.army, saved.forces, file)
    spent = added(unit.costs for unit in units)
    costs = dict.fromkeys(saved.total, 0) | {name: cost for name, cost in spent.items() if cost}
    limits = {name: limit for name, limit in {**saved.limits, **budget}.items() if limit > 0}
    # Points are the dearest currency in every game seen, and cards show the first.
    names = sorted({*costs, *limits}, key=lambda name: (-unsigned(costs.get(name, 0)), name))
    costs = {name: costs.get(name, 0) for name in names}
    shown = [name for name in names if costs[name] or name in limits] or names[:1]
    system = one_line(root.text("gameSystemName")) or "Unknown game"
    game = Game(
        id=slug(system),
        name=system,
        version=root.text("gameSystemRevision"),
        origin="imported",
        credit="Rules and profiles are as the roster file gives them, and belong to their authors.",
        look=_LOOKS[sum(system.encode()) % len(_LOOKS)],
        currencies=tuple(Currency(name, name, name, name) for name in shown),
    )
    name = saved.army.name or stem
    essence = (f"{u.name} {u.kit} {u.models} {sorted(u.costs.items())}" for u in units)
    return Force(
        name=name,
        file=file,
        game=game,
        units=units,
        costs=costs,
        limits=limits,
        findings=tuple(_findings(Place(file, root.line), costs, limits, saved.total)),
        fingerprint=digest(name, *essence).upper(),
        link=digest(system, name, stem),
        checked="costs",
        dense=True,
    )


def _findings(place: Place, costs: Costs, limits: Costs, total: Costs) -> Iterator[Finding]:
    for name, limit in limits.items():
        if (excess := costs[name] - limit) > 0:
            message = (
                f"The force costs {spell(costs[name])} {name}, "
                f"{spell(excess)} over its limit of {spell(limit)}."
            )
            yield Finding(
                "over-limit", place, message, "Drop something in the program that made it."
            )
    for name, saved in total.items():
        if costs[name] != saved:
            message = (
                f"The file gives its total as {spell(saved)} {name}, "
                f"but what is in it adds up to {spell(costs[name])}."
            )
            hint = "Muster uses the sum. Open the roster where it was made, and save it again."
            yield Finding("stale-total", place, message, hint, "warning")
    message = (
        "This roster is from another program: only its cost limits were checked, "
        "not the game's other rules."
    )
    yield Finding("not-checked", place, message, "Check those where it was made.", "warning")
