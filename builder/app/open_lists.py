"""Opens the lists in a store, and repeats no work while they and their catalogs stay the same."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from builder.app.checks import Checked, check_opened
from builder.app.formats import LIST_SUFFIXES, Format, format_of
from builder.app.opened import Opened
from builder.app.opener import Opener
from builder.app.photos import Presence
from builder.app.store import NoSuchList, Store, Stored
from builder.documents.yaml_tree import decode
from builder.model.findings import MusterError
from builder.model.force import Force

_WORKBOOKS_KEPT = 8


@dataclass(frozen=True, slots=True)
class OpenList:
    name: str
    stored: Stored
    opener: Opener
    opened: Opened


class _Check(NamedTuple):
    """A list's check, and all that it rests on."""

    checked: Checked
    opener: Opener
    stamp: Hashable
    photos: list[Presence]


class OpenLists:
    def __init__(self, store: Store, new_opener: Callable[[], Opener]) -> None:
        self.store, self._new_opener = store, new_opener
        self._lock = threading.Lock()
        self._opener: Opener | None = None
        self._recent: OrderedDict[str, OpenList] = OrderedDict()
        self._checked: dict[str, _Check] = {}

    @property
    def opener(self) -> Opener:
        """The same one, with its catalogs already read, until one of them is saved."""
        kept, fresh = self._opener, self._new_opener()
        if kept and kept.terms == fresh.terms and kept.library.is_as_new(fresh.library):
            return kept
        self._opener = fresh
        return fresh

    def read(self, name: str) -> Stored:
        if not name.lower().endswith(LIST_SUFFIXES):
            raise NoSuchList(name)
        return self.store.read(name, format_of(name).most_bytes)

    def open(self, name: str) -> OpenList:
        return self.keep(self.as_if(name, self.read(name)))

    def as_if(self, name: str, stored: Stored) -> OpenList:
        """The list, were these its bytes. Its units keep the identities that they last had."""
        opener, file, photos = self.opener, self.store.file_of(name), self.store.photos
        last = self._recent.get(name)
        if last is None or (workbook := last.opened.workbook) is None:
            opened = opener.read(stored.data, file, photos)
        elif last.stored == stored and last.opener is opener:
            opened = opener.reopen(workbook, photos)
        else:
            list_file = workbook.list_file.rewritten(decode(stored.data, file))
            opened = opener.open_list(list_file, photos)
        return OpenList(name, stored, opener, opened)

    def keep(self, current: OpenList) -> OpenList:
        """For a list as the store now has it."""
        if current.opened.editable:
            self.store.history.keep(current.name, current.stored)
            with self._lock:
                self._recent[current.name] = current
                self._recent.move_to_end(current.name)
                if len(self._recent) > _WORKBOOKS_KEPT:
                    self._recent.popitem(last=False)
        return current

    def checked(self) -> dict[str, Checked]:
        """Every list, by name, but for any catalogs that share the store's folder."""
        opener = self.opener
        catalogs = opener.library.catalog_paths()
        self._checked = {
            name: self._current_check(name, opener)
            for name in self.store.names()
            if Path(self.store.file_of(name)).resolve() not in catalogs
        }
        return {name: check.checked for name, check in self._checked.items()}

    def forces_by_link(self) -> dict[str, Force]:
        """A list's own file wins over a PDF of it, which may be older."""
        checks = self.checked()
        pdfs_first = sorted(checks, key=lambda name: format_of(name) is not Format.PDF)
        return {force.link: force for name in pdfs_first if (force := checks[name].force)}

    def opponents(self) -> list[str]:
        """The names of the lists that odds can be asked against."""
        return [name for name in self.store.names() if format_of(name) is Format.LIST]

    def _current_check(self, name: str, opener: Opener) -> _Check:
        stamp, known = self.store.stamp(name), self._checked.get(name)
        is_same_file = known and known.opener is opener and known.stamp == stamp
        if known and is_same_file and known.photos == self._photos_of(known.checked):
            return known
        checked = self._check(name, opener)
        return _Check(checked, opener, stamp, self._photos_of(checked))

    def _photos_of(self, checked: Checked) -> list[Presence]:
        units = checked.force.walk() if checked.force else ()
        return [self.store.photos.presence(unit.image) for unit in units if unit.image]

    def _check(self, name: str, opener: Opener) -> Checked:
        file = self.store.file_of(name)
        try:
            return check_opened(opener.read(self.read(name).data, file, self.store.photos))
        except MusterError as error:
            return Checked(file, None, error.findings)
