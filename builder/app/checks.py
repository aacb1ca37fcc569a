"""Checks files one by one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from builder.analysis.collection import Collection
from builder.app.files import files_in, read_yaml
from builder.app.formats import LIST_SUFFIXES
from builder.app.opened import Opened
from builder.app.opener import Opener
from builder.exchange import list_code
from builder.exchange.report import report
from builder.model.findings import Finding, MusterError, unreadable
from builder.model.force import Force
from builder.rules.protocol import Workbook

LEGAL, ILLEGAL, UNREADABLE = 0, 1, 2


@dataclass(frozen=True, slots=True)
class Checked:
    file: str
    force: Force | None
    findings: tuple[Finding, ...]
    remarks: tuple[str, ...] = ()  # what an organiser would want pointed out

    @property
    def status(self) -> int:
        return UNREADABLE if self.force is None else LEGAL if self.force.legal else ILLEGAL

    def as_json(self) -> dict[str, Any]:
        return report(self.file, self.force, self.findings) | {"remarks": list(self.remarks)}


def lists_in(paths: Iterable[Path], opener: Opener) -> Iterator[Path]:
    """A folder stands for the lists in it, and not for the event file or catalogs beside them."""
    event = opener.terms.event
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        others = opener.library.catalog_paths()
        others |= {Path(event.game.place.file).resolve()} if event else set()
        found = [each for each in files_in(path, LIST_SUFFIXES) if each.resolve() not in others]
        yield from found or [path]


def passed_over(paths: Iterable[Path]) -> list[Path]:
    """What else is in those folders, in case an entry came in a form that is not read."""
    inside = (each for path in paths if path.is_dir() for each in sorted(path.iterdir()))
    return [
        each
        for each in inside
        if each.name[0] != "." and (each.is_dir() or each.suffix.lower() not in LIST_SUFFIXES)
    ]


def check_file(path: Path, opener: Opener, collection: Path | None = None) -> Checked:
    if path.is_dir():
        hint = f"A list's name ends in {', '.join(LIST_SUFFIXES)}."
        error = unreadable(str(path), "There are no lists in this folder.", hint)
        return Checked(str(path), None, error.findings)
    return _checked(str(path), partial(opener.open, path), collection)


def check_links(
    links: Sequence[str], opener: Opener, collection: Path | None = None
) -> Iterator[Checked]:
    """Links that are parts of one list are checked together."""
    named = {f"link {number}": [link] for number, link in enumerate(links, 1)}
    for names, texts in list_code.sorted_by_list(named):
        yield _checked(names[0], partial(opener.open_code, texts, names[0]), collection)


def _checked(file: str, open_it: Callable[[], Opened], collection: Path | None) -> Checked:
    try:
        opened = open_it()
        if collection:
            miniatures = owned(collection, opened.workbook_to("match it to a collection"))
            opened = opened.with_findings(*miniatures.warnings(opened.force))
    except MusterError as error:
        return Checked(file, None, error.findings)
    return check_opened(opened)


def check_opened(opened: Opened) -> Checked:
    if opened.workbook and opened.workbook.updated():
        from builder.app.updates import with_update_told

        opened = with_update_told(opened)
    force = opened.force
    return Checked(force.file, force, force.findings, tuple(_remarks(opened)))


def owned(collection: Path, workbook: Workbook) -> Collection:
    return Collection.of(workbook.owned(read_yaml(collection)))


def _remarks(opened: Opened) -> Iterator[str]:
    yield from (
        f.message for f in opened.force.findings if f.code in ("other-catalog", "newer-data")
    )
    yield from opened.workbook.remarks() if opened.workbook else ()
