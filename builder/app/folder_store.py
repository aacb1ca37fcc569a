"""A Store that is a folder of files. Nothing outside the folder is touched."""

import os
import re
import shutil
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from builder.app.files import TRASH, files_in, free_path, read_bytes, stamp_of, within, write
from builder.app.formats import LIST_SUFFIXES, most_bytes
from builder.app.photos import FolderPhotos
from builder.app.store import Changed, NoSuchList, Stored
from builder.model import input_bounds
from builder.model.findings import MusterError, refusal

if TYPE_CHECKING:
    from filelock import BaseFileLock

PAPERS = ".muster"
_LOCK_SECONDS = 20
_LONGEST_STEM = 240  # bytes, which leaves room for a number and a suffix on any disk
_STRAY_BYTE = re.compile("[\ud800-\udfff]")  # how Python holds what is not UTF-8 in a file's name


class FolderStore:
    def __init__(self, folder: Path, served: Path | None = None) -> None:
        """`served` is the folder whose trash this is, if it is one."""
        self.folder, self._top = folder, served or folder
        self._served = self._top.resolve()
        self.title = self._served.name
        self.photos = FolderPhotos(self._top)
        self._among_threads = threading.RLock()

    @cached_property
    def _among_servers(self) -> "BaseFileLock":
        from filelock import FileLock

        return FileLock(self.folder / PAPERS / "lock")

    @cached_property
    def trash(self) -> "FolderStore":
        return type(self)(self.folder / TRASH, self.folder)

    @contextmanager
    def locked(self) -> Iterator[None]:
        with self._among_threads, ExitStack() as held:
            try:
                if not self._among_servers.is_locked:  # by this thread, further out
                    self._own(self.folder / PAPERS)
                    held.enter_context(self._among_servers.acquire(_LOCK_SECONDS, 0.002))
            except TimeoutError:
                message = "Another Muster is busy with this folder."
                raise refusal("busy", str(self.folder), message, "Stop it, or wait.") from None
            except (OSError, MusterError):
                pass  # a folder with no room for a lock can still be used by one server
            yield

    def names(self) -> list[str]:
        paths = files_in(self.folder, LIST_SUFFIXES) if self.folder.is_dir() else []
        return [_name_of(path) for path in paths if self._is_inside(path)]

    def file_of(self, name: str) -> str:
        with suppress(NoSuchList):
            return str(self._path(name))
        return str(self.folder / name)

    def stamp(self, name: str) -> object:
        with suppress(FileNotFoundError):
            return stamp_of(self._path(name))
        raise NoSuchList(name)

    def read(self, name: str, most_bytes: int) -> Stored:
        try:
            return Stored(read_bytes(self._path(name), most_bytes))
        except MusterError:
            self._path(name)  # it may have been deleted just now, which is no fault in the list
            raise

    def write(self, name: str, data: bytes, expected_version: str) -> None:
        with self.locked():
            if self.read(name, most_bytes(name)).version != expected_version:
                raise Changed.at(self.file_of(name))
            write(self._path(name), data)

    def add(self, stem: str, suffix: str, data: bytes) -> str:
        with self.locked():
            return _name_of(write(self._fresh(stem, suffix), data, replace=False))

    def rename(self, name: str, stem: str) -> str:
        with self.locked():
            return self._take(self, name, stem)

    def discard(self, name: str) -> str:
        with self.locked():
            return self.trash._take(self, name, self._path(name).stem)

    def recover(self, trashed: str, stem: str) -> str:
        with self.locked():
            is_other = stem not in ("", Path(trashed).stem) and _is_plain(stem)
            is_usable = is_other and len(os.fsencode(stem)) <= _LONGEST_STEM
            return self._take(
                self.trash, trashed, stem if is_usable else self.trash._path(trashed).stem
            )

    def read_paper(self, name: str, paper: str) -> bytes:
        with suppress(MusterError):
            return read_bytes(
                self._own(_papers_of(self._path(name)) / paper), input_bounds.PAPER_BYTES
            )
        return b""

    def write_paper(self, name: str, paper: str, data: bytes) -> None:
        write(self._own(_papers_of(self._path(name)) / paper), data)

    def add_photo(self, name: str, jpeg: bytes) -> None:
        if within(self.folder, name) is None:
            message = (
                "The photos folder is a link to somewhere else, so Muster will not write there."
            )
            raise refusal("unwritable", str(self.folder / name), message, "Remove the link.")
        write(self.folder / name, jpeg, through_links=False)

    def folder_within(self, name: str) -> "FolderStore":
        return type(self)(self._own(self.folder / name))

    def _path(self, name: str) -> Path:
        if not (_is_plain(name) and name.lower().endswith(LIST_SUFFIXES)):
            raise NoSuchList(name)
        path = self.folder / name
        if "%" in name and not os.path.lexists(path) and self.folder.is_dir():
            path = next((p for p in self.folder.iterdir() if _name_of(p) == name), path)
        if not (os.path.isfile(path) and self._is_inside(path)):  # noqa: PTH113 - it never raises
            raise NoSuchList(name)
        return path

    def _is_inside(self, path: Path) -> bool:
        if self.folder == self._top and not path.is_symlink():
            return True
        return Path(os.path.realpath(path)).is_relative_to(self._served)

    def _own(self, path: Path) -> Path:
        """A stranger's folder may hold a link, in place of one of Muster's own files or folders."""
        if Path(os.path.realpath(path)) != self._served / path.relative_to(self._top):
            message = (
                "A link stands where Muster keeps its own files, and Muster will not follow it."
            )
            raise refusal("unwritable", str(path), message, "Remove the link.")
        return path

    def _fresh(self, stem: str, suffix: str) -> Path:
        """A free name, less the papers of any list that had it and was deleted by other means."""
        path = free_path(self.folder, stem, suffix)
        with suppress(OSError, MusterError):
            shutil.rmtree(self._own(_papers_of(path)))
        return path

    def _take(self, source: "FolderStore", name: str, stem: str) -> str:
        old = source._path(name)
        new = self._fresh(stem, old.suffix)
        self._own(self.folder).mkdir(exist_ok=True)
        if old.is_symlink():  # moved as it is, a relative link would lead somewhere else
            new.symlink_to(os.path.relpath(old.resolve(), self.folder.resolve()))
            old.unlink()
        else:
            old.rename(new)
        with suppress(OSError, MusterError):  # it may have none
            self._own(_papers_of(new).parent).mkdir(exist_ok=True)
            self._own(_papers_of(old)).rename(_papers_of(new))
        return _name_of(new)


def _is_plain(name: str) -> bool:
    return Path(name).name == name and not name.startswith(".") and "\0" not in name


def _name_of(path: Path) -> str:
    """Always text that a page and an address can hold."""
    return _STRAY_BYTE.sub(lambda found: f"%{ord(found[0]) % 256:02X}", path.name)


def _papers_of(path: Path) -> Path:
    return path.parent / PAPERS / path.name
