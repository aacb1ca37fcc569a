"""Where the browser builder keeps lists. A host supplies one."""

import base64
import hashlib
from collections.abc import Hashable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from builder.app.photos import Photos
from builder.model.findings import Finding, MusterError, Place

if TYPE_CHECKING:
    from builder.app.folder_store import FolderStore


class NoSuchList(Exception):
    """The store has nothing of that name, or would never give that name out."""


class Changed(MusterError):
    """A change that rests on something which is no longer as the player saw it."""

    @classmethod
    def at(cls, file: str, message: str = "") -> "Changed":
        message = message or "The list was changed elsewhere, and is shown as it now is."
        return cls(Finding("changed", Place(file), message, ""))


@dataclass(frozen=True, slots=True)
class Stored:
    data: bytes

    @property
    def version(self) -> str:
        return base64.b32encode(hashlib.sha256(self.data).digest()).decode()[:16].lower()


class Store(Protocol):
    """A name is that of a file, with its suffix. One that is not there raises NoSuchList.

    Beside each list are its papers, such as its history. They go wherever it goes, and a new list
    has none, whatever once had its name.
    """

    @property
    def title(self) -> str: ...

    @property
    def trash(self) -> "Store": ...

    @property
    def photos(self) -> Photos: ...

    def locked(self) -> AbstractContextManager[object]:
        """Keeps every other writer out, in any process. It can be nested."""

    def names(self) -> list[str]: ...

    def file_of(self, name: str) -> str:
        """What a finding should call it."""

    def stamp(self, name: str) -> Hashable:
        """Changes whenever the list does, and is quicker to get than its version."""

    def read(self, name: str, most_bytes: int) -> Stored: ...

    def write(self, name: str, data: bytes, expected_version: str) -> None:
        """All or nothing. Raises Changed if the list is no longer at that version."""

    def add(self, stem: str, suffix: str, data: bytes) -> str:
        """Under the first free name like this one, which it returns. So do the next three."""

    def rename(self, name: str, stem: str) -> str: ...

    def discard(self, name: str) -> str:
        """Moves a list to the trash."""

    def recover(self, trashed: str, stem: str) -> str: ...

    def read_paper(self, name: str, paper: str) -> bytes:
        """Empty if the list has no such paper."""

    def write_paper(self, name: str, paper: str, data: bytes) -> None: ...

    def add_photo(self, name: str, jpeg: bytes) -> None: ...

    def folder_within(self, name: str) -> "FolderStore":
        """For what is kept as many files together, as an event is. It need not be there yet."""
