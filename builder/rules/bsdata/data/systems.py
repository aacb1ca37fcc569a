"""Sorts a repository's files into games, each a system with its factions and libraries."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from xml.etree.ElementTree import Element

from builder.model import input_bounds
from builder.model.findings import Finding, MusterError, Place, unreadable
from builder.model.words import digest, end_of, fold, shorten
from builder.rules.bsdata.data.book import Book, Source
from builder.rules.bsdata.data.elements import flag, listed, name_of
from builder.rules.bsdata.data.files import CATALOGUE, SYSTEM, DataFile, too_big

# What a download adds to a repository's name.
_BRANCH_OR_COMMIT = re.compile(r"-(main|master|[0-9a-f]{7,40})$")
_SHORT_COMMIT = 7


@dataclass(frozen=True, slots=True)
class Repository:
    """A folder or a zip of data."""

    name: str
    files: Sequence[DataFile]
    commit: str = ""
    date: str = ""  # of its newest file, where that is known
    earlier: Sequence[Callable[[], "Repository"]] = ()  # read the versions that it has replaced
    aliases: Mapping[str, Sequence[str]] = field(default_factory=dict)  # old names, by system id
    outdated: Collection[str] = ()  # ids of the systems in it that a later version has too
    unfetched: Sequence[str] = ()  # the names of its files that have not been downloaded


@dataclass(frozen=True, slots=True)
class Catalogue:
    file: DataFile
    id: str
    name: str
    is_library: bool


@dataclass(eq=False)
class System:
    repository: Repository
    file: DataFile
    header: Element
    catalogues: list[Catalogue] = field(default_factory=list)
    unread: list[Finding] = field(default_factory=list)  # of files that may be its catalogues
    _books: dict[Catalogue | None, Book] = field(default_factory=dict)
    _parsed: set[DataFile] = field(default_factory=set)

    @property
    def id(self) -> str:
        return self.header.get("id", "")

    @property
    def name(self) -> str:
        return name_of(self.header) or self.repository.name

    @property
    def author(self) -> str:
        return shorten(self.header.get("authorName", ""))

    @cached_property
    def names(self) -> set[str]:
        """What a list can call it, folded: its name, its id or its repository's name."""
        folders = (self.repository.name, *self.file.folder)
        bare = (_BRANCH_OR_COMMIT.sub("", name) for name in folders)
        aliases = self.repository.aliases.get(self.id, ())
        return set(map(fold, (self.name, self.id, *aliases, *folders, *bare))) - {""}

    def is_version(self, typed: str) -> bool:
        """A commit is often cut short, by a player or in the name of a download's folder."""
        folders = filter(None, map(_BRANCH_OR_COMMIT.search, self.file.folder))
        known = (self.version, *(found[1] for found in folders))
        return any(
            min(len(typed), len(each)) >= _SHORT_COMMIT
            and (each.startswith(typed.lower()) or typed.lower().startswith(each))
            for each in known
        )

    @cached_property
    def factions(self) -> list[Catalogue]:
        playable = (each for each in self.catalogues if not each.is_library)
        return sorted(playable, key=lambda each: each.name.casefold())

    @cached_property
    def version(self) -> str:
        """The same for a zip as for the folder that it unpacks to."""
        files = (self.file, *(each.file for each in self.catalogues))
        sums = (f"{file.checksum():08x}" for file in files)
        return self.repository.commit or digest(*sorted(sums), length=10)

    def catalogue(self, id_: str, name: str = "") -> Catalogue | None:
        """A catalogue that began as a copy of another may still have its id."""
        found = [each for each in self.catalogues if each.id == id_]
        return max(found, key=lambda each: fold(each.name) == fold(name), default=None)

    def book(self, catalogue: Catalogue | None) -> Book:
        """With no catalogue, the system is played by itself."""
        if book := self._books.get(catalogue):
            return book
        refuse_old_format(self.file)
        sources, missing = self._sources(catalogue)
        names = {each.id: each.name for each in self.catalogues}
        book = self._books[catalogue] = Book(sources, missing, names)
        return book

    def _sources(self, own: Catalogue | None) -> tuple[list[Source], list[str]]:
        offers_roots = {own.file: True} if own else {}
        missing: dict[str, None] = {}
        waiting = list(offers_roots)
        while waiting:
            file = waiting.pop(0)
            self._make_room([self.file, *offers_roots])
            refuse_old_format(file)
            for link in listed(file.root, "catalogueLinks"):
                target = link.get("targetId", "")
                imports = offers_roots[file] and flag(link, "importRootEntries")
                if library := self.catalogue(target, name_of(link)):
                    if library.file not in offers_roots or imports > offers_roots[library.file]:
                        offers_roots[library.file] = imports
                        waiting.append(library.file)
                elif target != self.id:
                    missing[name_of(link) or target] = None
        return [*map(Source._make, offers_roots.items()), Source(self.file, True)], list(missing)

    def _make_room(self, needed: list[DataFile]) -> None:
        """Files stay parsed for the next list, until together they would pass the bound."""
        total = 0
        for file in needed:
            total += file.values
            if total > input_bounds.DATA_VALUES:
                raise too_big(file.name, f"{input_bounds.DATA_VALUES:,} values for one faction")
        if sum(file.values for file in self._parsed.union(needed)) > input_bounds.DATA_VALUES:
            for file in self._parsed.difference(needed):
                file.forget()
            self._books, self._parsed = {}, set()
        self._parsed.update(needed)


def whole_names(id_: str, name: str) -> set[str]:
    """What a list can call a faction and leave no doubt, folded."""
    return set(map(fold, (id_, name, end_of(name))))


def refuse_old_format(file: DataFile) -> None:
    version = "" if file.header is None else file.header.get("battleScribeVersion", "")
    if file.header is not None and version.startswith("1."):
        message = (
            f"{shorten(name_of(file.header))} is in BattleScribe's format {shorten(version)}. "
            "Muster reads 2.01 to 2.03, which is a different format."
        )
        hint = "Look for newer data, or have BattleScribe's data editor save it in today's format."
        raise unreadable(file.name, message, hint)


def systems_in(repository: Repository) -> tuple[list[System], list[Finding]]:
    """With what is wrong with any file that could not be read."""
    headers: dict[DataFile, Element] = {}
    problems: list[Finding] = []
    parsed = 0
    for file in repository.files:
        if parsed > input_bounds.DATA_VALUES:
            what = (
                f"{input_bounds.DATA_VALUES:,} values in files that do not first say what they are"
            )
            problems += too_big(file.name, what).findings
            break
        try:
            if file.header is not None:
                headers[file] = file.header
        except MusterError as error:
            problems += error.findings
        parsed += file.header_values
    systems = [
        System(repository, file, header, unread=list(problems))
        for file, header in headers.items()
        if header.tag == SYSTEM
    ]
    by_id: dict[str | None, list[System]] = {}
    for system in systems:
        by_id.setdefault(system.id, []).append(system)
    seen: set[tuple[System, str, str]] = set()
    for file, header in headers.items():
        if header.tag == CATALOGUE and (owners := by_id.get(header.get("gameSystemId"))):
            id_, name = header.get("id", ""), name_of(header)
            catalogue = Catalogue(file, id_, name or id_, flag(header, "library"))
            system = _nearest(owners, file)
            if (system, id_, name) not in seen:  # a folder may hold one both zipped and plain
                seen.add((system, id_, name))
                system.catalogues.append(catalogue)
        elif header.tag == CATALOGUE:
            message = f"{shorten(name_of(header))} is for a game system that is not here."
            hint = "Put it in a folder with its game's .gst file."
            problems.append(Finding("no-system", Place(file.name), message, hint, "warning"))
    return systems, problems


def _nearest(versions: Sequence[System], file: DataFile) -> System:
    """A folder may hold several versions of one game, each in a folder of its own."""

    def folders_shared(system: System) -> int:
        theirs = system.file.folder
        return sum(theirs[:depth] == file.folder[:depth] for depth in range(1, len(theirs) + 1))

    return max(versions, key=folders_shared)
