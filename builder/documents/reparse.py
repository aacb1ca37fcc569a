"""Parses only the lines that have changed, which is most of what makes an edit quick.

In a collection that is laid out in lines, a member that starts its own line reads the same with or
without its neighbours. So the fewest such members that cover a change are parsed as a document of
their own, and their events take the place of the old ones. Wherever that is in any doubt, the
answer is None, and the caller parses it all.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from builder.documents.shared_ends import shared_ends
from builder.documents.yaml_events import Event, events_of
from builder.model.findings import MusterError

_BEFORE_A_MEMBER = {"sequence": re.compile(" *- +"), "mapping": re.compile(" *")}
# What changes how the rest is read, or how lines are counted.
_NOT_LOCAL = re.compile("^%|\r(?!\n)|[\x85\u2028\u2029\ufeff]", re.MULTILINE)
_DOCUMENT_MARK = re.compile("^(?:---|[.]{3})", re.MULTILINE)
_LONGEST_STRETCH = 20_000  # characters; past it little is saved, and the bounds would apply late


class _Cut(NamedTuple):
    """The start of a line at which a member begins, or the end of the text."""

    offset: int
    event: int


@dataclass(slots=True)
class _Collection:
    opening: Event
    members: int = 0
    cuts: list[_Cut] = field(default_factory=list)


def reparsed(old: str, events: Sequence[Event], new: str) -> list[Event] | None:
    if _NOT_LOCAL.search(old) or _NOT_LOCAL.search(new):
        return None
    same_start, same_end = shared_ends(old, new)
    for collection in _collections(old, events):
        # A stretch keeps its first letter, and the line break that ends it.
        ends = (
            c for c in collection.cuts if c.offset > len(old) - same_end or c.offset == len(old)
        )
        if last := next(ends, None):
            starts = [
                cut
                for cut in collection.cuts
                if cut.event < last.event and events[cut.event].start < same_start
            ]
            if starts:
                return _replaced(old, events, new, collection.opening, starts[-1], last)
    return None


def _collections(text: str, events: Sequence[Event]) -> Iterator[_Collection]:
    """Each one that is not in brackets, inner ones first."""
    last_content = max((i for i, event in enumerate(events) if event.kind != "end"), default=0)
    open_: list[_Collection] = []
    for index, event in enumerate(events):
        if event.kind == "end":
            closed = open_.pop()
            if closed.cuts and index > last_content:
                closed.cuts.append(_Cut(len(text), index))
            if closed.cuts:
                yield closed
            continue
        if open_ and not (holder := open_[-1]).opening.style:
            kind, line_start = holder.opening.kind, event.start - event.column
            is_value = kind == "mapping" and holder.members % 2
            if not is_value and _BEFORE_A_MEMBER[kind].fullmatch(text, line_start, event.start):
                holder.cuts.append(_Cut(line_start, index))
            holder.members += 1
        if event.kind in _BEFORE_A_MEMBER:
            open_.append(_Collection(event))


def _replaced(
    old: str, events: Sequence[Event], new: str, opening: Event, first: _Cut, last: _Cut
) -> list[Event] | None:
    longer = len(new) - len(old)
    stretch = new[first.offset : last.offset + longer]
    if len(stretch) > _LONGEST_STRETCH or _DOCUMENT_MARK.search(stretch):
        return None
    try:
        own = list(events_of(stretch, ""))
    except MusterError:
        return None
    if not own or (own[0].kind, own[0].style) != (opening.kind, None):
        return None
    more_lines = new.count("\n") - old.count("\n")
    return [
        *events[: first.event],
        *_shifted(own[1:-1], first.offset, events[first.event].line),
        *_shifted(events[last.event :], longer, more_lines),
    ]


def _shifted(events: Sequence[Event], characters: int, lines: int) -> list[Event]:
    return [
        Event(kind, start + characters, end + characters, line + lines, column, anchor, text, style)
        for kind, start, end, line, column, anchor, text, style in events
    ]
