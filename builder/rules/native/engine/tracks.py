"""A unit's tick boxes."""

from builder.model import input_bounds
from builder.model.formula import MODELS, Formula
from builder.model.unit import Track
from builder.model.values import BLANK, Value, magnitude
from builder.rules.native.catalog.definitions import TrackDef
from builder.rules.native.engine.calculator import Calculator
from builder.rules.native.engine.draft import Draft
from builder.rules.native.engine.lineup import line_of


def tracks_of(calculator: Calculator, draft: Draft) -> tuple[Track, ...]:
    tracks = calculator.resolution.catalog.tracks.values()
    its = (t for t in tracks if (draft.matches(t.of) if t.of else not draft.type.group))
    return tuple(filter(None, (_track(calculator, draft, track) for track in its)))


def _track(calculator: Calculator, draft: Draft, track: TrackDef) -> Track | None:
    if track.states:
        return Track(track.name, len(track.states), removes=False, states=track.states)
    line = calculator.line(draft)
    boxes = calculator.value(track.boxes, line)
    number = _whole(boxes) + _more_for_odd_models(calculator, draft, track)
    if boxes is not BLANK and number <= 0:
        return None
    if not 0 < number <= input_bounds.TICK_BOXES:
        return Track(f"{track.name} (of {number})" if number else track.name, None, track.removes)
    marked = ((_whole(calculator.value(m.box, line)), m.name) for m in track.marked.values())
    within = tuple((box, name) for box, name in marked if 0 < box <= number)
    return Track(track.name, number, track.removes, marked=within)


def _more_for_odd_models(calculator: Calculator, draft: Draft, track: TrackDef) -> int:
    """`wounds * models` is for models that are alike. One with more wounds adds the difference."""
    boxes, ranks = track.boxes, calculator.squad(draft).ranks
    if not (isinstance(boxes, Formula) and ("", MODELS) in boxes.reads):
        return 0
    usual = calculator.line(draft)
    return sum(
        _whole(calculator.value(boxes, line, rank.count))
        - _whole(calculator.value(boxes, usual, rank.count))
        for rank in ranks
        if (line := line_of(calculator, draft, rank)) is not usual
    )


def _whole(value: Value) -> int:
    return int(magnitude(value) or 0)
