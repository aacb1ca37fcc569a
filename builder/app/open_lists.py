"""Opens the lists in a store, each with its history, and parses none that has stayed the same."""

import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import PurePath

from builder.app.formats import LIST_SUFFIXES, Format, format_of, most_bytes
from builder.app.history import History, Snapshot, Step
from builder.app.opened import Opened
from builder.app.opener import Opener
from builder.app.papers import Record
from builder.app.store import NoSuchList, Store, Stored
from builder.documents.list_file import ListFile
from builder.documents.yaml_tree import decode
from builder.model.findings import MusterError
from builder.model.words import digest
from builder.rules.protocol import Workbook

_WORKBOOKS_KEPT = 8
_OUTSIDE = Step("", "a change to the file")


@dataclass(frozen=True, slots=True)
class OpenList:
    name: str
    stored: Stored
    opener: Opener
    opened: Opened
    record: Record
    history: History = field(default_factory=History)

    @property
    def stamp(self) -> str:
        return _stamp(self.name, self.stored, self.record)


class OpenLists:
    def __init__(self, store: Store, new_opener: Callable[[], Opener]) -> None:
        self.store, self._new_opener = store, new_opener
        self._lock = threading.Lock()
        self._opener: Opener | None = None
        self._recent: OrderedDict[str, OpenList] = OrderedDict()

    @property
    def opener(self) -> Opener:
        """The same one, with its catalogs already read, until one of them is saved."""
        kept, fresh = self._opener, self._new_opener()
        is_agreed = kept and (kept.terms, kept.referee) == (fresh.terms, fresh.referee)
        if kept and is_agreed and kept.library.is_as_new(fresh.library):
            return kept
        self._opener = fresh
        return fresh

    def follow(self, name: str, id_: str = "") -> str:
        """The name of the list that once had this one. With an id, no other list will do."""
        with suppress(NoSuchList):
            if Record.of(self.store, name).id == id_ or not id_:
                return name
        for other in self.store.names():
            with suppress(NoSuchList):
                record = Record.of(self.store, other)
                if record.id == id_ if id_ else name in record.earlier_names:
                    return other
        raise NoSuchList(name)

    def read(self, name: str) -> Stored:
        if not name.lower().endswith(LIST_SUFFIXES):
            raise NoSuchList(name)
        return self.store.read(name, most_bytes(name))

    def stamp(self, name: str) -> str:
        """It changes when the list's page would, and needs no parsing."""
        stored = self.read(name) if format_of(name) is Format.LIST else Stored(b"")
        return _stamp(name, stored, Record.of(self.store, name))

    def open(self, name: str) -> OpenList:
        opener = self.opener
        with self.store.locked():
            stored, record = self.read(name), self.record(name)
            if format_of(name) is Format.LIST:
                return self._with_history(name, stored, opener, record)
        reader = replace(opener, as_saved=opener.as_saved or record.as_saved)
        opened = reader.read(stored.data, self.store.file_of(name), self.store.photos)
        return OpenList(name, stored, opener, opened, record)

    def keep(self, current: OpenList, history: History) -> OpenList:
        """For a list as the store now has it."""
        history = history.but(seed=current.opened.workbook_to("keep it").list_file.seed)
        if history != current.history:
            history.keep_if_possible(self.store, current.name)
        current = replace(current, history=history)
        with self._lock:
            self._recent[current.name] = current
            self._recent.move_to_end(current.name)
            if len(self._recent) > _WORKBOOKS_KEPT:
                self._recent.popitem(last=False)
        return current

    def record(self, name: str) -> Record:
        """It gets its id the first time that it is asked for."""
        record = Record.of(self.store, name)
        if record.id:
            return record
        with self.store.locked():
            record = Record.of(self.store, name)  # another server may have given it one meanwhile
            record.but(id=record.id or secrets.token_hex(6)).keep_if_possible(self.store, name)
            return Record.of(self.store, name)

    def _with_history(self, name: str, stored: Stored, opener: Opener, record: Record) -> OpenList:
        file, photos = self.store.file_of(name), self.store.photos
        known, last = History.of(self.store, name), self._recent.get(name)
        if last and not record.id:  # its papers cannot be written, so memory must serve
            known = last.history
        workbook = last.opened.workbook if last and last.history.now == known.now else None
        if workbook and last and last.stored == stored and last.opener is opener:
            opened = opener.reopen(workbook, photos)
        else:
            list_file = _with_identities(decode(stored.data, file), file, known)
            opened = opener.open_list(list_file, photos)
        current = OpenList(name, stored, opener, opened, record, known)
        now, game = snapshot_of(opened.workbook_to("open it"), stored), opened.force.game.family
        if known.game != game:  # a new list, though it may have an old one's name
            return self.keep(current, History(game=game, now=now))
        return self.keep(current, known if known.now == now else known.after(now, step=_OUTSIDE))


def snapshot_of(workbook: Workbook, stored: Stored) -> Snapshot:
    return Snapshot(stored.version, workbook.text, " ".join(workbook.list_file.identities.values()))


def _with_identities(text: str, file: str, history: History) -> ListFile:
    """Its units have the identities that every window, and every server, knows them by."""
    stem = PurePath(file).stem
    with suppress(MusterError):
        if history.now.text:
            known = ListFile.from_text(history.now.text, file, stem)
            return known.named(history.now.identities.split(), history.seed).rewritten(text)
    return ListFile.from_text(text, file, stem)


def _stamp(name: str, stored: Stored, record: Record) -> str:
    version = stored.version if format_of(name) is Format.LIST else ""
    return digest(name, version, record.model_dump_json(), length=12)
