"""What a player ticks in play, for each copy of a unit.

A phone keeps a tick under `UNIT/COPY/TRACK/BOX`, and a number or a state under `UNIT/COPY/TRACK`.
Those names are stored, so they never change. A model's wounds are a run of its track's boxes.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from builder.datasheets.wounds import wounds_of_models
from builder.model import input_bounds
from builder.model.guide import Guide
from builder.model.stats import means_wounds
from builder.model.unit import DESTROYED, Model, Track, Unit

FEW_BOXES = 5  # which fit beside a unit's buttons. More get plus and minus
_WOUNDS, _CASUALTIES = "Wounds", "Casualties"


class Run(NamedTuple):
    first: int
    size: int


class Rank(NamedTuple):
    """Models of one kind, each with its own boxes."""

    name: str
    gear: str
    models: list[Run]


@dataclass(frozen=True, slots=True)
class Tracker:
    track: Track
    ranks: Sequence[Rank] = ()

    @property
    def counts_down(self) -> bool:
        """Wounds are told by what is left, and anything else by what has been ticked."""
        return means_wounds(self.track.name)

    @property
    def runs(self) -> list[Run]:
        """In the order that they fall: the rank and file first, and each rank from its end."""
        ranks = sorted(self.ranks, key=lambda rank: len(rank.models))
        runs = [run for rank in reversed(ranks) for run in reversed(rank.models)]
        return runs or [Run(1, self.track.boxes or 0)]

    @property
    def tells_models_apart(self) -> bool:
        runs = self.runs
        return len(self.ranks) > 1 or (len(runs) > 1 and runs[0].size > 1)


class Trackers(NamedTuple):
    each: tuple[Tracker, ...]
    end: str  # the track whose one box takes it off the table

    @property
    def boxes(self) -> int:
        return sum(tracker.track.boxes or 0 for tracker in self.each) + 1

    def pooled(self) -> "Trackers":
        """As bare numbers, for more copies than could each have boxes."""
        tracks = [tracker.track for tracker in self.each]
        tracks += [Track(self.end, 1)] if self.end != DESTROYED else []
        numbers = (track if track.states else Track(track.name, None) for track in tracks)
        return Trackers(tuple(map(Tracker, numbers)), DESTROYED)


def trackers_of(unit: Unit) -> Trackers:
    """From the tracks that its catalog gives it."""
    end = unit.ended_by(unit.tracks)
    each = (Tracker(t, _shared_out(t, unit)) for t in unit.tracks if t is not end)
    return Trackers(tuple(each), end.name if end else DESTROYED)


def wound_trackers(unit: Unit, guide: Guide) -> Trackers:
    """For a dense force, whose models' stat lines are all that there is to go by."""
    models = list(wounds_of_models(unit, guide))
    name = _WOUNDS if any(wounds for _, wounds in models) else _CASUALTIES
    boxes = sum(model.count * (wounds or 1) for model, wounds in models)
    if boxes > input_bounds.TICK_BOXES_ON_A_CARD:
        return Trackers((Tracker(Track(f"{name} (of {boxes})", None)),), DESTROYED)
    ranks = _ranks(unit, ((model, wounds or 1) for model, wounds in models))
    has_any = boxes > 1 or name == _WOUNDS
    return Trackers((Tracker(Track(name, boxes), ranks),) if has_any else (), DESTROYED)


def _shared_out(track: Track, unit: Unit) -> list[Rank]:
    """Among its models, where a track has a box for each of them or for each of their wounds."""
    riders = [model for model in unit.lineup if not model.is_mount]
    if track.removes and unit.models > 1:
        for sizes in ([model.wounds or 1 for model in riders], [1] * len(riders)):
            models = list(zip(riders, sizes, strict=True))
            if sum(model.count * size for model, size in models) == track.boxes:
                return _ranks(unit, models)
    return []


def _ranks(unit: Unit, models: Iterable[tuple[Model, int]]) -> list[Rank]:
    ranks, first = [], 1
    for model, size in models:
        runs = [Run(first + number * size, size) for number in range(model.count)]
        ranks.append(Rank(model.name or unit.name, ", ".join(dict(model.gear)), runs))
        first += model.count * size
    return ranks
