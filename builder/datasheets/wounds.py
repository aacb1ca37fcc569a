"""The boxes in which a unit's wounds and losses are ticked."""

from collections import defaultdict

from builder.model import input_bounds
from builder.model.unit import Model, Track, Unit
from builder.model.words import series


def wound_tracks(unit: Unit) -> tuple[Track, ...]:
    """Models that can take as much share a track. A mount has one only if it has wounds."""
    alike: dict[int | None, list[Model]] = defaultdict(list)
    for model in unit.lineup:
        if model.wounds or not model.is_mount:
            alike[model.wounds or None].append(model)
    if not any(alike):
        return unit.tracks
    return tuple(
        _track("Wounds" if len(alike) == 1 else _named(models), wounds or 1, models)
        for wounds, models in alike.items()
    )


def _named(models: list[Model]) -> str:
    return series(dict.fromkeys(model.name for model in models), most=2)


def _track(name: str, wounds: int, models: list[Model]) -> Track:
    count = sum(model.count for model in models)
    if wounds > input_bounds.TICK_BOXES:
        return Track(f"{name} (of {wounds})", None, models=count)
    return Track(name, wounds, models=count)
