"""Checks a kept event's entries, and again only those that have changed."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from pathlib import Path

from builder.app.checks import Checked
from builder.app.files import stamp_if_any
from builder.app.formats import PICTURE_SUFFIXES
from builder.app.library import Library
from builder.app.night.entrants import Entrants
from builder.app.night.entries import check_entry, is_an_entry
from builder.app.night.kept_events import KeptEvent
from builder.app.opener import Opener
from builder.model.findings import Finding


@dataclass(frozen=True, slots=True)
class CheckedEvent:
    opener: Opener
    warnings: list[Finding]
    entrants: Entrants
    others: list[str]  # the files that hold no entry


@dataclass(slots=True)
class _Known:
    opener: Opener
    files: dict[Path, tuple[Hashable, list[Checked]]] = field(default_factory=dict)


class CheckedEvents:
    def __init__(self) -> None:
        self._known: dict[str, _Known] = {}

    def of(self, kept: KeptEvent, library: Library) -> CheckedEvent:
        event = kept.event()
        fresh, known = kept.opener(event, library), self._known.get(kept.name)
        if known is None or known.opener != fresh:
            known = _Known(fresh)
        self._known = {kept.name: known}  # the forces of one event are enough to hold
        opener, results, others = known.opener, [], []
        warnings = opener.warnings()
        names = kept.files()
        # One that comes or goes changes what is found in the list that names it.
        photos = tuple(name for name in names if name.lower().endswith(PICTURE_SUFFIXES))
        for path in (kept.store.folder / name for name in names):
            stamp = stamp_if_any(path), photos
            if path not in known.files or known.files[path][0] != stamp:
                found = list(check_entry(path, opener)) if is_an_entry(path) else []
                known.files[path] = stamp, found
            results += known.files[path][1]
            if not known.files[path][1]:
                others.append(path.name)
        return CheckedEvent(opener, warnings, Entrants.of(results, event), others)
