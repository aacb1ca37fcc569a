"""Checks files one by one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from builder.app.files import files_in
from builder.app.opener import LIST_SUFFIXES, Opened, Opener
from builder.exchange.report import report
from builder.model.findings import Finding, MusterError, unreadable
from builder.model.force import Force
from builder.model.values import spell
from builder.rules.native.engine.agreed_terms import read_budgets, read_switches
from builder.rules.native.engine.draft import Resolution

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
        others = {each.resolve() for each in opener.library.catalog_files()}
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
    try:
        if path.is_dir():
            hint = f"A list's name ends in {', '.join(LIST_SUFFIXES)}."
            raise unreadable(str(path), "There are no lists in this folder.", hint)
        opened = opener.open(path)
        if collection:
            from builder.app.owned import read_collection

            _, rulebook = opened.own_list("match it to a collection")
            opened = opened.with_findings(
                *read_collection(collection, rulebook).warnings(opened.force)
            )
    except MusterError as error:
        return Checked(str(path), None, error.findings)
    return Checked(str(path), opened.force, opened.force.findings, tuple(_remarks(opened)))


def _remarks(opened: Opened) -> Iterator[str]:
    """What the list itself asks for, whether or not an event's terms overruled it."""
    force = opened.force
    yield from (f.message for f in force.findings if f.code == "other-catalog")
    if opened.army is None or opened.rulebook is None:
        return
    catalog = opened.rulebook.catalog
    scratch = Resolution(catalog, {})
    for id_, (amount, _) in read_budgets(scratch, opened.army.limits).items():
        overruled = " (not applied)" if force.limits.get(id_) != amount else ""
        yield f"Sets its own limit of {spell(amount)} {catalog.currencies[id_].name}{overruled}."
    for id_, value in read_switches(scratch, opened.army.rulings).items():
        if value != catalog.switches[id_] or value != force.switches[id_]:
            overruled = " (not applied)" if force.switches[id_] != value else ""
            yield f"Changes the ruling {id_} to {str(value).lower()}{overruled}."
