"""The letters by which a printed card is matched to its roster. They never change.

So they rest on the file's own words for its selections, and not on the models that Muster finds.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace

from builder.model.unit import Gear, Unit
from builder.model.words import digest
from builder.selections.profile_kinds import model_kinds
from builder.selections.selection import Selection
from builder.selections.units import NO_CATEGORY, tally_of, unnamed_profile


def fingerprint(name: str, army: Selection, units: Mapping[Selection, Unit]) -> str:
    forces = (army, *army.all_forces())
    kinds = model_kinds([top for force in forces for top in force.selections], forces)
    as_filed = (u if top is army else _as_filed(top, u, kinds) for top, u in units.items())
    essence = (f"{u.name} {u.kit} {u.models} {sorted(u.costs.items())}" for u in as_filed)
    return digest(name, *essence).upper()


def _as_filed(top: Selection, unit: Unit, kinds: Collection[str]) -> Unit:
    parts = list(top.walk())
    models = tally_of(*((p.title, p.count) for p in parts[1:] if p.kind in ("unit", "model")))
    rest = tally_of(*((p.title, p.count) for p in parts[1:] if p.kind not in ("unit", "model")))
    categories = dict.fromkeys(name for part in parts for name in part.categories)
    keywords = tuple(name for name in categories if name not in (top.role, *NO_CATEGORY))
    gear = (
        *unnamed_profile(parts, kinds, models),
        Gear("models", "Models", models),
        Gear("gear", "Gear", rest),
        Gear("keywords", "Keywords", keywords),
    )
    size = sum(part.count for part in parts if part.kind == "model") or top.count or 1
    return replace(unit, gear=gear, models=size)
