"""Makes one change to a stored list, and saves it."""

import threading
from collections.abc import Callable
from dataclasses import replace

from builder.app.host import Pictures
from builder.app.open_lists import OpenList, OpenLists
from builder.app.store import Changed, Stored
from builder.documents.yaml_tree import encode_like
from builder.model.edits import Edit, Identity
from builder.model.findings import refusal
from builder.model.force import Force
from builder.model.words import digest


class ListEditor:
    """Each change names the version that the player saw, and raises Changed if that is past."""

    def __init__(self, lists: OpenLists, pictures: Pictures) -> None:
        self._lists, self._store, self._pictures = lists, lists.store, pictures
        self._lock = threading.Lock()

    def apply(
        self, name: str, version: str, edit_for: Callable[[Force], Edit]
    ) -> tuple[OpenList, Identity]:
        """Returns the list afterwards, and the unit to show."""
        with self._lock:
            before = self._as_seen(name, version)
            workbook = before.opened.workbook_to("edit it").apply(edit_for(before.opened.force))
            stored = Stored(encode_like(workbook.text, before.stored.data))
            opened = before.opener.reopen(workbook, self._store.photos)
            return self._saved(
                before, replace(before, stored=stored, opened=opened)
            ), workbook.focus

    def restore(self, name: str, version: str, earlier: str) -> OpenList:
        with self._lock:
            before, stored = self._as_seen(name, version), self._store.history.recall(name, earlier)
            if stored is None:
                message = "That step is from too long ago, or from before Muster was restarted."
                raise refusal("forgotten", self._store.file_of(name), message, "")
            return self._saved(before, self._lists.as_if(name, stored))

    def add_photo(self, data: bytes, file_name: str) -> str:
        """Keeps a copy of card size, and returns the name that a list calls it by."""
        jpeg = self._pictures.card_photo(data, file_name).jpeg
        name = f"photos/{digest(jpeg.hex(), length=10)}.jpg"
        self._store.add_photo(name, jpeg)
        return name

    def _as_seen(self, name: str, version: str) -> OpenList:
        current, file = self._lists.open(name), self._store.file_of(name)
        if not current.opened.editable:
            hint = "Change it where it was made, or make a list from it with `muster import`."
            raise refusal("not-editable", file, "This file cannot be edited here.", hint)
        if current.stored.version != version:
            raise Changed.at(file)
        return current

    def _saved(self, before: OpenList, after: OpenList) -> OpenList:
        if after.stored != before.stored:
            self._store.write(after.name, after.stored.data, before.stored.version)
        return self._lists.keep(after)
