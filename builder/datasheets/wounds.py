"""The boxes in which a unit's wounds and losses are ticked."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import zip_longest

from builder.model import input_bounds
from builder.model.guide import Guide
from builder.model.unit import Model, Track, Unit
from builder.model.words import series

_MORE = re.compile(r"\(?\+(\d{1,2})\)?")  # a mount's wounds, where they are added to its rider's


def wound_tracks(unit: Unit, guide: Guide) -> tuple[Track, ...]:
    """Models that can take as much share a track. A mount has one only if it has its own wounds."""
    alike: dict[int | None, list[Model]] = defaultdict(list)
    for model, wounds in wounds_of_models(unit, guide):
        alike[wounds].append(model)
    if not any(alike):
        return unit.tracks
    return tuple(
        _track("Wounds" if len(alike) == 1 else _named(models), wounds or 1, models)
        for wounds, models in alike.items()
    )


def wounds_of_models(unit: Unit, guide: Guide) -> Iterator[tuple[Model, int | None]]:
    for model, following in zip_longest(unit.lineup, unit.lineup[1:]):
        if model.wounds:
            yield model, model.wounds + _added_by(following, guide)
        elif not model.is_mount:
            yield model, None


def _added_by(mount: Model | None, guide: Guide) -> int:
    stats = mount.stats if mount and mount.is_mount else ()
    found = (_MORE.fullmatch(stat.text) for stat in stats if guide.wounds.match(stat.name))
    return sum(int(more[1]) for more in found if more)


def _named(models: list[Model]) -> str:
    return series(dict.fromkeys(model.name for model in models), most=2)


def _track(name: str, wounds: int, models: list[Model]) -> Track:
    count = sum(model.count for model in models)
    if wounds > input_bounds.TICK_BOXES:
        return Track(f"{name} (of {wounds})", None, models=count)
    return Track(name, wounds, models=count)
