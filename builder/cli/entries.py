"""Reads the lists and folders that a command was given."""

from collections.abc import Sequence
from pathlib import Path

from builder.app.checks import Checked
from builder.app.night.entries import check_entry, sorted_out
from builder.app.opener import Opener
from builder.cli.terminal import progress, say, say_findings
from builder.model.words import series


def is_one_file(paths: Sequence[Path]) -> bool:
    return len(paths) == 1 and not paths[0].is_dir()


def with_event_checked(opener: Opener) -> Opener:
    """A fault in the event is the organiser's, so it is said once and not of every entrant."""
    say_findings(opener.warnings(), err=True)
    return opener


def check_entries(
    paths: Sequence[Path], opener: Opener, collection: Path | None = None
) -> list[Checked]:
    if not opener.referee and any(path.is_dir() for path in paths):
        from builder.app.night.referee import refereed

        opener = refereed(opener)
    results: list[Checked] = []
    with progress("Checking") as step:
        entries, others = sorted_out(paths, opener)
        for number, path in enumerate(entries, 1):
            step(f"Checking list {number} of {len(entries)}")
            results += check_entry(path, opener, collection)
    if others:
        names = series((p.name + ("/" if p.is_dir() else "") for p in others), most=len(others))
        say(f"Not checked: {names}. `muster import` reads photos and spreadsheets.", err=True)
    return results
