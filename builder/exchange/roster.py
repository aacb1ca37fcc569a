"""From a BattleScribe or New Recruit roster to a Force, as its own program saved it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from builder.exchange.roster_fingerprint import fingerprint
from builder.exchange.roster_selections import SavedRoster
from builder.model.findings import Finding, Place
from builder.model.force import Force
from builder.model.values import Number, spell, unsigned
from builder.model.words import digest
from builder.selections.game import currencies_called, game_called
from builder.selections.selection import Costs, added
from builder.selections.units import chosen_in, units_of


def force_as_saved(saved: SavedRoster, file: str, stem: str, budget: Mapping[str, Number]) -> Force:
    """`budget` holds limits that win over the file's own, by cost name. 0 or less is none."""
    made = units_of(saved.army, file)
    units = tuple(made.values())
    spent = added(unit.costs for unit in units)
    costs = dict.fromkeys(saved.total, 0) | {name: cost for name, cost in spent.items() if cost}
    limits = {name: limit for name, limit in {**saved.limits, **budget}.items() if limit > 0}
    # Points are the dearest currency in every game seen, and cards show the first.
    names = sorted({*costs, *limits}, key=lambda name: (-unsigned(costs.get(name, 0)), name))
    costs = {name: costs.get(name, 0) for name in names}
    shown = [name for name in names if costs[name] or name in limits] or names[:1]
    system = saved.system_name or "Unknown game"
    game = replace(
        game_called(system, saved.system_id),
        version=saved.system_revision,
        origin="imported",
        credit="Rules and profiles are as the roster file gives them, and belong to their authors.",
        currencies=currencies_called(shown),
    )
    name = saved.army.name or stem
    return Force(
        name=name,
        file=file,
        game=game,
        units=units,
        chosen=chosen_in(saved.army, made),
        costs=costs,
        limits=limits,
        findings=tuple(_findings(Place(file, saved.army.line), costs, limits, saved.total)),
        fingerprint=fingerprint(name, saved.army, made),
        link=roster_link(system, name, stem),
        checked="costs",
        dense=True,
    )


def roster_link(system: str, name: str, stem: str) -> str:
    return digest(system, name, stem)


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
