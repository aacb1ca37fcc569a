"""The verdict on every list in a store, worked out again only when what it rests on changes."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from builder.app.checks import Checked, check_opened
from builder.app.formats import Format, format_of, most_bytes
from builder.app.open_lists import OpenList
from builder.app.opener import Opener
from builder.app.papers import Record
from builder.app.photos import Presence
from builder.app.store import NoSuchList, Store
from builder.model.findings import MusterError
from builder.model.force import Force


class _Check(NamedTuple):
    """A list's check, and all that it rests on."""

    checked: Checked
    opener: Opener
    stamp: Hashable
    photos: list[Presence]


class CheckedLists:
    def __init__(self, store: Store, opener: Callable[[], Opener]) -> None:
        self._store, self._opener = store, opener
        self._known: dict[str, _Check] = {}

    def everything(self) -> dict[str, Checked]:
        """By name, but for any catalogs that share the store's folder."""
        opener = self._opener()
        catalogs = opener.library.catalog_paths()
        return self.of(lambda n: Path(self._store.file_of(n)).resolve() not in catalogs, opener)

    def of(self, wanted: Callable[[str], bool], opener: Opener | None = None) -> dict[str, Checked]:
        opener, there = opener or self._opener(), dict.fromkeys(self._store.names())
        known = {n: c for n, c in list(self._known.items()) if n in there and c.opener is opener}
        found = {}
        for name in filter(wanted, there):
            with suppress(NoSuchList):
                known[name] = self._current(name, opener, known.get(name))
                found[name] = known[name].checked
        self._known = known
        return found

    def opponents(self, mine: OpenList) -> dict[str, Force]:
        """The lists that odds can be asked against: those of its game, and last the list itself."""
        own = mine.opened.force
        kinds = (Format.LIST, Format.ROSTER) if own.dense else (Format.LIST,)
        checks = self.of(lambda n: n != mine.name and format_of(n) in kinds, mine.opener)
        forces = ((name, checked.force) for name, checked in checks.items())
        others = {name: f for name, f in forces if f and f.game.family == own.game.family}
        return others | {mine.name: own}

    def _current(self, name: str, opener: Opener, known: _Check | None) -> _Check:
        as_saved = format_of(name) is Format.ROSTER and Record.of(self._store, name).as_saved
        stamp = (self._store.stamp(name), as_saved)
        if known and known.stamp == stamp and known.photos == self._photos_of(known.checked):
            return known
        checked = self._check(name, replace(opener, as_saved=opener.as_saved or as_saved))
        return _Check(checked, opener, stamp, self._photos_of(checked))

    def _photos_of(self, checked: Checked) -> list[Presence]:
        units = checked.force.walk() if checked.force else ()
        return [self._store.photos.presence(unit.image) for unit in units if unit.image]

    def _check(self, name: str, opener: Opener) -> Checked:
        file = self._store.file_of(name)
        try:
            stored = self._store.read(name, most_bytes(name))
            return check_opened(opener.read(stored.data, file, self._store.photos))
        except MusterError as error:
            return Checked(file, None, error.findings)
