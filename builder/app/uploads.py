"""Takes whatever files a player drops on the home page. One that is refused leaves nothing."""

import datetime
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import PurePath, PurePosixPath

from builder.app import house_catalogs
from builder.app.files import refuse_if_over
from builder.app.formats import (
    OTHER_SPREADSHEETS,
    PICTURE_SUFFIXES,
    ROSTER_LIKE,
    ROSTER_SUFFIXES,
    SPREADSHEET_SUFFIXES,
    TEXT_SUFFIXES,
    most_bytes,
)
from builder.app.game_data import holds_game_data
from builder.app.game_sources import add_loose_files, add_zip
from builder.app.host import Codes
from builder.app.imports import Source, carried_by, list_from_spreadsheet, pasted_in
from builder.app.night.kept_events import KeptEvent, KeptEvents
from builder.app.open_lists import OpenLists
from builder.app.papers import Record
from builder.app.pasted_lists import WhichGame, list_from_pasted
from builder.app.restoring import Backup
from builder.app.rosters import list_from_roster
from builder.documents.army_list import is_catalog, is_guide
from builder.documents.terms import is_event, read_event
from builder.documents.yaml_tree import YAML_SUFFIXES, Document, decode, read_document
from builder.exchange import list_code
from builder.exchange.parcel import Parcel
from builder.exchange.zips import zipped
from builder.model import input_bounds
from builder.model.findings import Finding, MusterError, unreadable
from builder.model.force import Force
from builder.model.game import Game
from builder.model.pasted import Pasted
from builder.model.words import counted, file_stem, one_line, series

_WITH_CODES = (".pdf", *filter(None, TEXT_SUFFIXES), *OTHER_SPREADSHEETS, *PICTURE_SUFFIXES)
_BASES, _HOUSE_RULES, _EVENTS, _LISTS = range(4)
_KINDS = (
    "Muster takes its own lists, catalogs and PDFs, rosters (.ros, .rosz, .json), "
    "lists as text (.txt), a game's data or a backup (.zip), spreadsheets (.xlsx, .csv), "
    "and photos of a sheet (JPEG, HEIC, PNG, WebP)."
)


@dataclass
class Receipt:
    """What became of each file. Those that wait for an answer are given by their positions."""

    lists: dict[str, Force] = field(default_factory=dict)  # by their names in the store
    games: list[Game] = field(default_factory=list)
    events: list[KeptEvent] = field(default_factory=list)
    refusals: dict[str, tuple[Finding, ...]] = field(default_factory=dict)  # by file
    added: list[str] = field(default_factory=list)  # a sentence on each game, guide or backup
    need_a_game: dict[int, str] = field(default_factory=dict)
    likely_games: dict[int, list[Game]] = field(default_factory=dict)  # where not any would do
    would_replace: dict[int, Game] = field(default_factory=dict)

    @property
    def is_one_list(self) -> bool:
        return len(self.lists) == 1 and not (self.events or self._has_more)

    @property
    def is_one_event(self) -> bool:
        return len(self.events) == 1 and not (self.lists or self._has_more)

    @property
    def _has_more(self) -> bool:
        return any((self.games, self.added, self.refusals, self.need_a_game, self.would_replace))


@dataclass
class Upload:
    """One drop of files, with the answers to any questions that it raised before."""

    lists: OpenLists
    codes: Codes
    game: str = ""  # of the spreadsheets and texts
    replace: bool = False  # whether a catalog may take the place of a game that is here
    receipt: Receipt = field(default_factory=Receipt)
    _waiting: list[tuple[int, str, Callable[[], None]]] = field(default_factory=list)  # with turns
    _code_parts: dict[str, list[str]] = field(default_factory=dict)  # by file
    _sources: Sequence[Source] = ()

    def take(self, files: Sequence[tuple[str, bytes]]) -> Receipt:
        sources = self._sources = dropped(files)
        loose = {each.file: each.data for each in sources if _is_one_data_file(each)}
        for position, source in enumerate(sources):
            with self._refusing(source.file):
                if source.file not in loose:
                    self._sort(position, source)
        if loose:
            with self._refusing(series(loose, most=3)):
                first = PurePath(next(iter(loose))).stem
                added = add_loose_files(zipped(loose, datetime.date.today()), first)
                self.receipt.added.append(str(added))
        # A base comes before its house rules, and a game before any lists dropped with it.
        for _, file, take in sorted(self._waiting, key=lambda each: each[0]):
            with self._refusing(file):
                take()
        for of_one_list, texts in list_code.sorted_by_list(self._code_parts):
            with self._refusing(file := series(of_one_list)):
                self._add_parcel(list_code.decode(texts, file), file)
        return self.receipt

    @contextmanager
    def _refusing(self, file: str) -> Iterator[None]:
        try:
            yield
        except MusterError as error:
            self.receipt.refusals[file] = self.receipt.refusals.get(file, ()) + error.findings

    def _sort(self, position: int, source: Source) -> None:
        file, data = source
        if source.suffix == ".zip" and (backup := Backup.in_zip(data, file)):
            self._sort_backup(position, file, backup)
            return
        if source.suffix == ".bsr" or (source.suffix == ".zip" and holds_game_data(data, file)):
            self._waiting.append((_BASES, file, partial(self._take_game, source)))
            return
        if source.suffix not in (*YAML_SUFFIXES, *ROSTER_LIKE, *SPREADSHEET_SUFFIXES, *_WITH_CODES):
            raise unreadable(file, "This is not a kind of file that holds a list.", _KINDS)
        refuse_if_over(data, most_bytes(file), file)
        if not data:
            raise unreadable(file, "This file is empty.", "Save it or download it again.")
        turn, take = _LISTS, partial(self._take, position, source)
        if source.suffix in YAML_SUFFIXES:
            document = read_document(decode(data, file), file)
            if is_event(document):
                turn, take = _EVENTS, partial(self._take_event, document, data)
            elif is_guide(document):
                turn, take = _BASES, partial(self._take_guide, document, data)
            elif is_catalog(document):
                turn = _HOUSE_RULES if document.root.get("extends") else _BASES
                take = partial(self._take_catalog, position, source)
        self._waiting.append((turn, file, take))

    def _sort_backup(self, position: int, file: str, backup: Backup) -> None:
        def restore() -> None:
            self.receipt.added.append(backup.restore_lists(self.lists.store))
            with self.lists.store.locked():
                if events := KeptEvents(self.lists.store).restore(backup.events()):
                    self.receipt.added.append(f"Restored {counted(events, 'event')}.")
            for game in backup.games():
                with self._refusing(one_line(game.name)):
                    self.receipt.added += backup.restore_game(game)

        for catalog in map(Source._make, backup.catalogs()):
            with self._refusing(catalog.file):
                self._sort(position, catalog)
        self._waiting.append((_LISTS, file, restore))

    def _take_event(self, document: Document, data: bytes) -> None:
        event, store = read_event(document), self.lists.store
        with store.locked():
            kept = KeptEvents(store).add(event.name or PurePath(document.file).stem, data)
            for each in self._sources:
                if event.catalog and each.file == event.catalog.text:
                    kept.add(*each)
        self.receipt.events.append(kept)

    def _take(self, position: int, source: Source) -> None:
        if len(self.receipt.events) == 1:  # what comes with an event is its entries
            with self.lists.store.locked():
                self.receipt.events[0].add(*source)
        elif source.suffix in SPREADSHEET_SUFFIXES:
            self._take_spreadsheet(position, source)
        elif source.suffix in (*YAML_SUFFIXES, *ROSTER_SUFFIXES):
            self._add(source, source.suffix)
        elif source.suffix in ROSTER_LIKE:
            self._add(source, ".rosz" if source.suffix == ".zip" else ".ros")
        elif pasted := pasted_in(source):
            self._take_text(position, pasted)
        elif isinstance(found := carried_by(source, self.codes), Parcel):
            self._add_parcel(found, source.file)
        else:
            self._code_parts.setdefault(source.file, []).extend(found)

    def _take_spreadsheet(self, position: int, source: Source) -> None:
        # The question stands until the file is in, since the wrong game may have been picked.
        self.receipt.need_a_game[position] = source.file
        if not self.game:
            return
        library = self.lists.opener.library
        text, warnings = list_from_spreadsheet(source, self.game, library)
        as_list = Source(f"{PurePath(source.file).stem}.yaml", text.encode())
        self._add(as_list, ".yaml", [warning.message for warning in warnings])
        del self.receipt.need_a_game[position]

    def _take_text(self, position: int, pasted: Pasted) -> None:
        try:
            text, warnings = list_from_pasted(pasted, self.lists.opener.library, self.game)
        except WhichGame as question:
            self.receipt.need_a_game[position] = pasted.file
            self.receipt.likely_games[position] = question.games
            return
        name = read_document(text, pasted.file).root.text_of("name")
        remarks = [f"Line {each.place.line}: {each.message}" for each in warnings]
        self._add(Source(f"{file_stem(name)}.yaml", text.encode()), ".yaml", remarks)

    def take_as_a_list(self, roster: Source) -> Receipt:
        """The roster itself stays as it is."""
        opener = self.lists.opener
        text, warnings = list_from_roster(roster.data, roster.file, opener.terms, opener.library)
        as_list = Source(f"{PurePath(roster.file).stem}.yaml", text.encode())
        self._add(as_list, ".yaml", [warning.message for warning in warnings])
        return self.receipt

    def _take_game(self, source: Source) -> None:
        self.receipt.added.append(str(add_zip(source.data, source.file)))

    def _take_guide(self, document: Document, data: bytes) -> None:
        added = house_catalogs.add_guide(self.lists.opener.library, document, data)
        self.receipt.added.append(added)

    def _take_catalog(self, position: int, source: Source) -> None:
        library = self.lists.opener.library
        game, names = library.game_from(*source)
        known = house_catalogs.displaced_by(library, names, source.data)
        if known and not self.replace:
            self.receipt.would_replace[position] = known
        else:
            house_catalogs.add(library, game, source.data)
            self.receipt.games.append(game)

    def _add_parcel(self, parcel: Parcel, file: str) -> None:
        force = self.lists.opener.open_parcel(parcel, file).force
        remarks = [f.message for f in force.findings if f.code == "other-catalog"]
        pictured = (unit for unit in force.walk() if unit.image)
        photos = self.lists.store.photos
        if lost := [unit.name for unit in pictured if photos.presence(unit.image) != "here"]:
            remarks.append(f"A printout carries no photos. Add them again for {series(lost)}.")
        # Its printed links rest on the name of its file.
        stem = parcel.stamp.stem or PurePath(file).stem
        self._add(Source(f"{file_stem(stem)}.yaml", parcel.text.encode()), ".yaml", remarks)

    def _add(self, source: Source, suffix: str, remarks: Sequence[str] = ()) -> None:
        store = self.lists.store
        force = self.lists.opener.read(source.data, source.file, store.photos).force
        with store.locked():
            name = store.add(file_stem(PurePath(source.file).stem), suffix, source.data)
            if remarks:
                Record(remarks=tuple(remarks)).keep_if_possible(store, name)
        self.receipt.lists[name] = force


def dropped(files: Sequence[tuple[str, bytes]]) -> list[Source]:
    if len(files) > input_bounds.UPLOAD_FILES:
        message = f"Muster takes at most {input_bounds.UPLOAD_FILES} files at a time."
        raise unreadable(files[0][0], message, "Drop them in several goes.")
    return [Source(one_line(PurePosixPath(n.replace("\\", "/")).name), data) for n, data in files]


def _is_one_data_file(source: Source) -> bool:
    """JSON may as well be a roster."""
    if source.suffix == ".json":
        return holds_game_data(zipped({source.file: source.data}), source.file)
    return source.suffix in (".gst", ".gstz", ".cat", ".catz")
