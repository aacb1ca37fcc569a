"""The JSON that scripts rely on."""

from collections.abc import Iterable, Mapping
from typing import Any

from builder.model.findings import Finding
from builder.model.force import Force
from builder.model.game import Game, Offer
from builder.model.odds import Odds, Probability
from builder.model.stats import Stat
from builder.model.unit import Model, Unit
from builder.model.values import Number, as_json
from builder.model.words import times

Json = dict[str, Any]
_MOST_REPEATED = 12  # of one name in a model's gear. More are given as `20× Arrow`


def report(file: str, force: Force | None, findings: Iterable[Finding]) -> Json:
    """`force` is None for a file that could not be read."""
    found = {"findings": [_finding(finding, file) for finding in findings]}
    if force is None:
        nothing: Json = {"checked": None, "costs": {}, "limits": {}, "units": []}
        return {"file": file, "name": None, "game": None, "legal": False, **nothing, **found}
    game, settings = force.game, [unit for unit in force.settings if not unit.address]
    return {
        "file": file,
        "name": force.name,
        "game": game.id,
        "legal": force.legal,
        "checked": force.checked,
        "costs": amounts(force.costs),
        "limits": amounts(force.limits),
        "player": force.player or None,
        "faction": force.faction or None,
        "fingerprint": force.fingerprint,
        "catalog": {
            "id": game.id,
            "name": game.name,
            "version": game.version,
            "origin": game.origin,
        },
        "rulings": dict(force.switches),
        "at-least": sorted(force.unpriced & force.costs.keys()),
        "units": list(map(_unit, force.outline)),
        **({"army": _choices(settings[0])} if settings else {}),
        **found,
    }


def amounts(numbers: Mapping[str, Number]) -> Json:
    return {id_: as_json(number) for id_, number in numbers.items()}


def game_report(game: Game, offers: Iterable[Offer] | None = None) -> Json:
    about = {"id": game.id, "name": game.name, "origin": game.origin, "factions": game.factions}
    types = [{"name": o.name, "role": o.role, "costs": amounts(o.costs)} for o in offers or ()]
    return about if offers is None else {**about, "types": types}


def odds_report(odds: Odds) -> list[Json]:
    rows = []
    for shooter in odds.shooters:
        for target, chance in zip(odds.target_names, shooter.chances, strict=True):
            row: Json = {"attacker": shooter.unit.name, "target": target, "weapon": shooter.weapon}
            row["hit"], row["kill"] = _decimal(chance.hit), _decimal(chance.kill)
            row["kill-per-activation"] = _decimal(chance.per_activation)
            for key in ("wounds", "models", "destroy"):
                row[key] = _decimal(getattr(chance.damage, key, None))
            if chance.left_out is not None:
                row["left-out"] = list(chance.left_out)
            if chance.results:
                row["results"] = {name: float(its) for name, its in chance.results}
            if chance.critical is not None and chance.hit is not None:
                row["miss"], row["critical"] = float(1 - chance.hit), float(chance.critical)
            if chance.verdict:
                row["verdict"] = chance.verdict
            rows.append(row)
    return rows


def _decimal(chance: Probability | None) -> float | None:
    return None if chance is None else float(chance)


def _unit(unit: Unit) -> Json:
    return {
        "name": unit.name,
        "type": unit.type,
        "count": unit.count,
        **({} if unit.is_fielded else {"fielded": False}),
        "costs": amounts(unit.costs),
        "stats": _stats(unit.stats),
        "models": [_model(unit, model) for model in unit.lineup],
        "keywords": list(unit.keywords),
        "profiles": [
            {"name": p.name, "kind": p.kind, "stats": _stats(p.stats)} for p in unit.profiles
        ],
        "units": [_unit(member) for member in unit.units],
    }


def _choices(army: Unit) -> Json:
    choices = {gear.slot: list(gear.names) for gear in army.gear}
    return {"choices": choices, "costs": amounts(army.costs)}


def _model(unit: Unit, model: Model) -> Json:
    gear = (
        each
        for name, count in model.gear
        for each in ([name] * count if count <= _MOST_REPEATED else [times(count, name)])
    )
    return {
        "name": model.name or unit.type_name,
        "count": model.count,
        "gear": sorted([*gear, *model.issued]),  # however it was typed
        "wounds": model.wounds,
        **({"mount": True} if model.is_mount else {}),
    }


def _stats(stats: Iterable[Stat]) -> Json:
    return {stat.id: as_json(stat.value) for stat in stats}


def _finding(finding: Finding, file: str) -> Json:
    place = finding.place
    return {
        "severity": finding.severity,
        "code": finding.code,
        "line": place.line,
        "column": place.column,
        "message": finding.message,
        "hint": finding.hint,
        **({"file": place.file} if place.file != file else {}),
    }
