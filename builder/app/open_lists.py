"""Opens the lists in a store, and repeats no work while they and their catalogs stay the same."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from pathlib import Path

from builder.app.checks import Checked, check_opened
from builder.app.formats import LIST_SUFFIXES, format_of
from builder.app.opened import Opened
from builder.app.opener import Opener
from builder.app.store import NoSuchList, Store, Stored
from builder.documents.yaml_tree import decode
from builder.model.findings import MusterError

_WORKBOOKS_KEPT = 8


@dataclass(frozen=True, slots=True)
class OpenList:
    name: str
    stored: Stored
    opener: Opener
    opened: Opened


class OpenLists:
    def __init__(self, store: Store, new_opener: Callable[[], Opener]) -> None:
        self.store, self._new_opener = store, new_opener
        self._lock = threading.Lock()
        self._opener: tuple[object, Opener] | None = None
        self._recent: OrderedDict[str, OpenList] = OrderedDict()
        self._checked: dict[str, tuple[Hashable, Checked]] = {}

    @property
    def opener(self) -> Opener:
        """The same one, with its catalogs already read, until one of them is saved."""
        fresh = self._new_opener()
        state = (fresh.library.state(), fresh.terms)
        if self._opener is None or self._opener[0] != state:
            self._opener, self._checked = (state, fresh), {}
        return self._opener[1]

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
        found = {}
        for name in self.store.names():
            if Path(self.store.file_of(name)).resolve() not in catalogs:
                stamp, known = self.store.stamp(name), self._checked.get(name)
                if known is None or known[0] != stamp:
                    known = self._checked[name] = stamp, self._check(name, opener)
                found[name] = known[1]
        return found

    def _check(self, name: str, opener: Opener) -> Checked:
        file = self.store.file_of(name)
        try:
            return check_opened(opener.read(self.read(name).data, file, self.store.photos))
        except MusterError as error:
            return Checked(file, None, error.findings)
