"""Where the browser builder keeps lists. A host supplies one."""

import base64
import hashlib
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Protocol

from builder.app.photos import Photos
from builder.model.findings import Finding, MusterError, Place


class NoSuchList(Exception):
    """The store has nothing of that name, or would never give that name out."""


class Changed(MusterError):
    """The list is not as it was when the page was shown."""

    @classmethod
    def at(cls, file: str) -> "Changed":
        message = "The file was changed elsewhere, so that step was not saved."
        return cls(Finding("changed", Place(file), message, "This is the list as it now is."))


@dataclass(frozen=True, slots=True)
class Stored:
    data: bytes

    @property
    def version(self) -> str:
        return base64.b32encode(hashlib.sha256(self.data).digest()).decode()[:16].lower()


class History(Protocol):
    """Lists as they once were, for undo and redo."""

    def keep(self, name: str, stored: Stored) -> None: ...

    def recall(self, name: str, version: str) -> Stored | None: ...


class Trash(Protocol):
    def put(self, name: str) -> str:
        """Takes a list out of the store, and returns its name in the trash."""

    def recover(self, trashed: str, name: str) -> None:
        """Puts it back under this name, or as near to it as is free."""


class Store(Protocol):
    """A name is that of a file, with its suffix. One that is not there raises NoSuchList."""

    @property
    def title(self) -> str: ...

    @property
    def history(self) -> History: ...

    @property
    def trash(self) -> Trash: ...

    @property
    def photos(self) -> Photos: ...

    def names(self) -> list[str]: ...

    def file_of(self, name: str) -> str:
        """What a finding should call it."""

    def stamp(self, name: str) -> Hashable:
        """Changes whenever the list does, and is quicker to get than its version."""

    def read(self, name: str, most_bytes: int) -> Stored: ...

    def write(self, name: str, data: bytes, expected_version: str) -> None:
        """All or nothing. Raises Changed if the list is no longer at that version."""

    def add(self, stem: str, suffix: str, data: bytes) -> str:
        """Under the first free name like this one, which it returns."""

    def rename(self, name: str, stem: str) -> str: ...

    def add_photo(self, name: str, jpeg: bytes) -> None: ...
