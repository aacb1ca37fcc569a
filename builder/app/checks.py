"""Checks files one by one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from builder.analysis.collection import Collection
from builder.app.files import read_yaml
from builder.app.formats import LIST_SUFFIXES
from builder.app.opened import Opened
from builder.app.opener import Opener
from builder.exchange import list_code
from builder.exchange.report import amounts, report
from builder.model.findings import Finding, MusterError, unreadable
from builder.model.force import Force
from builder.model.pasted import LOST
from builder.rules.protocol import Workbook

if TYPE_CHECKING:
    from builder.analysis.differences import Comparison

LEGAL, ILLEGAL, UNREADABLE = 0, 1, 2
LAST_ROUND = "last-round"  # the code of a doubt about which list that was
_REMARKABLE = ("other-catalog", "newer-data", LAST_ROUND)
_MOST_UNREAD = 3  # lines of a text, in its remarks


@dataclass(frozen=True, slots=True)
class Checked:
    file: str
    opened: Opened | None  # closed again
    findings: tuple[Finding, ...]
    remarks: tuple[str, ...] = ()  # what an organiser would want pointed out

    @property
    def force(self) -> Force | None:
        return self.opened.force if self.opened else None

    @property
    def since(self) -> "Comparison | None":
        return self.opened.since if self.opened else None

    @property
    def status(self) -> int:
        return UNREADABLE if self.force is None else LEGAL if self.force.legal else ILLEGAL

    def as_json(self) -> dict[str, Any]:
        found = report(self.file, self.force, self.findings) | {"remarks": list(self.remarks)}
        return found | ({"changes": changes_report(self.since)} if self.since else {})


def check_file(path: Path, opener: Opener, collection: Path | None = None) -> Checked:
    if path.is_dir():
        hint = f"A list's name ends in {', '.join(LIST_SUFFIXES)} or .txt."
        error = unreadable(str(path), "There are no lists in this folder.", hint)
        return Checked(str(path), None, error.findings)
    return checked(str(path), partial(opener.open, path), collection)


def check_links(
    links: Sequence[str], opener: Opener, collection: Path | None = None
) -> Iterator[Checked]:
    """Links that are parts of one list are checked together."""
    named = {f"link {number}": [link] for number, link in enumerate(links, 1)}
    for names, texts in list_code.sorted_by_list(named):
        yield checked(names[0], partial(opener.open_code, texts, names[0]), collection)


def checked(file: str, open_it: Callable[[], Opened], collection: Path | None) -> Checked:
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
    return Checked(force.file, opened.closed(), force.findings, tuple(_remarks(opened)))


def owned(collection: Path, workbook: Workbook) -> Collection:
    return Collection.of(workbook.owned(read_yaml(collection)))


def changes_report(comparison: "Comparison") -> list[dict[str, Any]]:
    return [
        {
            "change": each.kind,
            "name": each.name,
            "count": each.count,
            "message": each.text,
            "old": None if each.old_costs is None else amounts(each.old_costs),
            "new": None if each.new_costs is None else amounts(each.new_costs),
        }
        for each in comparison.differences
    ]


def _remarks(opened: Opened) -> Iterator[str]:
    yield from (each.message for each in opened.force.findings if each.code in _REMARKABLE)
    unread = (each.message for each in opened.force.findings if each.code in LOST)
    yield from islice(unread, _MOST_UNREAD)
    yield from opened.workbook.remarks() if opened.workbook else ()
