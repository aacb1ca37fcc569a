"""For a repository's authors: unknown constructs, dangling links and loops."""

from collections.abc import Iterator
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from xml.etree.ElementTree import Element

from builder.model.findings import Finding, MusterError, Place, Severity
from builder.model.words import series, shorten
from builder.rules.bsdata.data.book import Book
from builder.rules.bsdata.data.elements import listed, local, name_of
from builder.rules.bsdata.data.entries import FORCE_CONTAINERS, OPTION_CONTAINERS, Entry, Linked
from builder.rules.bsdata.data.files import DataFile
from builder.rules.bsdata.data.logic_reader import Written
from builder.rules.bsdata.data.systems import System
from builder.rules.bsdata.data.vocabulary import ENTRY_TAGS, INFO_TAGS, Unknown

_LINKS = ("entryLink", "infoLink", "categoryLink", "forceEntryLink", "associationLink")
_HOLDING = (*OPTION_CONTAINERS, *FORCE_CONTAINERS, "infoGroups", "infoLinks")
_MOST_LOOPS = 20  # in one file


def audit(system: System) -> Iterator[Finding]:
    """A library or the system may link to what only the catalogues that use it have."""
    everywhere: set[str] = set()
    dangling: list[tuple[str, Finding]] = []
    for catalogue in (None, *system.catalogues):
        try:
            auditor = _Auditor(system.book(catalogue), catalogue.file if catalogue else system.file)
            yield from auditor.unknown()
            yield from auditor.loops()
            yield from auditor.absent_libraries(system)
            everywhere.update(auditor.file.by_id)
            is_shared = catalogue is None or catalogue.is_library
            dangling += ((id_ if is_shared else "", found) for id_, found in auditor.dangling())
        except MusterError as error:
            yield from error.findings
    yield from (finding for id_, finding in dangling if id_ not in everywhere)


class _Auditor:
    def __init__(self, book: Book, file: DataFile) -> None:
        self.book, self.file = book, file
        self.parents = {child: each for each in file.root.iter() for child in each}
        self.links = [each for each in file.root.iter() if local(each.tag) in _LINKS]

    def unknown(self) -> Iterator[Finding]:
        found: list[Unknown] = [u for u in self.book.unknown if u.element is self.file.root]
        for element in self.file.root.iter():
            tag, written = local(element.tag), Written(element, self.book.by_id)
            if tag in ENTRY_TAGS:
                found += Entry(self.book, (element,)).unknown
            elif tag in _LINKS or tag in INFO_TAGS:
                found += (*written.constraints.unknown, *Linked(self.book, (element,)).unknown)
            elif tag == "association":
                found += written.as_association.unknown
        for each in dict.fromkeys(found):
            hint = "A list that this touches is only partly checked."
            yield self._finding(
                "not-understood", each.element, f"Muster does not know {each}", hint
            )

    def dangling(self) -> Iterator[tuple[str, Finding]]:
        for link in self.links:
            if (id_ := link.get("targetId", "")) not in self.book.by_id:
                message = f"this link leads to “{shorten(id_)}”, which is not there"
                hint = "Point it at what replaced that, or remove it."
                yield id_, self._finding("dangling-link", link, message, hint)

    def absent_libraries(self, system: System) -> Iterator[Finding]:
        for link in listed(self.file.root, "catalogueLinks"):
            id_ = link.get("targetId", "")
            if id_ != system.id and not system.catalogue(id_):
                message = f"{self.book.name} links to {name_of(link) or id_}, which is not there."
                hint = "Add its file, or remove the link."
                yield replace(self._finding("missing-library", link, "", hint), message=message)

    def loops(self) -> Iterator[Finding]:
        graph = {link: self._held_by(link) for link in self.links}
        waiting = [each for held in graph.values() for each in held]
        while waiting:
            if (element := waiting.pop()) not in graph:
                graph[element] = self._held_by(element)
                waiting += graph[element]
        for _ in range(_MOST_LOOPS):
            try:
                TopologicalSorter(graph).prepare()
                return
            except CycleError as error:
                circle: list[Element] = error.args[1][:0:-1]
            links = [each for each in circle if each.get("targetId")]
            own = next((each for each in links if each in self.parents), None)
            graph[links[0] if own is None else own] = []
            if own is not None:
                names = series(dict.fromkeys(filter(None, map(name_of, circle))), most=6)
                message = f"links go round in a loop, through {names or 'one another'}"
                # An entry that offers itself can be played. Links that reach no entry cannot.
                severity: Severity = "error" if len(links) == len(circle) else "warning"
                yield self._finding("data-loop", own, message, "Remove one of them.", severity)

    def _held_by(self, element: Element) -> list[Element]:
        target = self.book.by_id.get(element.get("targetId", ""))
        return [*listed(element, *_HOLDING), *([] if target is None else [target])]

    def _finding(
        self, code: str, element: Element, message: str, hint: str, severity: Severity = "warning"
    ) -> Finding:
        around = [element]
        while around[-1] in self.parents:
            around.append(self.parents[around[-1]])
        line = next(filter(None, (self.file.lines.get(e.get("id", "")) for e in around)), 1)
        names = dict.fromkeys(filter(None, map(name_of, around[:-1] or around)))
        where = " › ".join(map(shorten, reversed(list(names)[:3])))
        return Finding(code, Place(self.file.name, line), f"In {where}: {message}.", hint, severity)
