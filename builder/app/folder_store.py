"""A Store that is a folder of files. Nothing outside the folder is touched."""

import threading
from itertools import count
from pathlib import Path

from builder.app.files import files_in, read_bytes, stamp_of, within, write
from builder.app.formats import LIST_SUFFIXES, format_of
from builder.app.history import RecentHistory
from builder.app.photos import FolderPhotos
from builder.app.store import Changed, NoSuchList, Stored

TRASH = ".trash"


class FolderStore:
    def __init__(self, folder: Path) -> None:
        self.folder, self._lock = folder, threading.Lock()
        self.title = folder.resolve().name
        self.history = RecentHistory()
        self.trash = FolderTrash(folder, self._lock)
        self.photos = FolderPhotos(folder)

    def names(self) -> list[str]:
        paths = files_in(self.folder, LIST_SUFFIXES)
        return [path.name for path in paths if within(self.folder, path.name)]

    def file_of(self, name: str) -> str:
        return str(self.folder / name)

    def stamp(self, name: str) -> tuple[int, int]:
        return stamp_of(_list_in(self.folder, name))

    def read(self, name: str, most_bytes: int) -> Stored:
        return Stored(read_bytes(_list_in(self.folder, name), most_bytes))

    def write(self, name: str, data: bytes, expected_version: str) -> None:
        with self._lock:
            if self.read(name, format_of(name).most_bytes).version != expected_version:
                raise Changed.at(self.file_of(name))
            write(self.folder / name, data)

    def add(self, stem: str, suffix: str, data: bytes) -> str:
        with self._lock:
            return write(_free(self.folder, stem, suffix), data, replace=False).name

    def rename(self, name: str, stem: str) -> str:
        with self._lock:
            return _moved(_list_in(self.folder, name), self.folder, stem)

    def add_photo(self, name: str, jpeg: bytes) -> None:
        write(self.folder / name, jpeg)


class FolderTrash:
    def __init__(self, folder: Path, lock: threading.Lock) -> None:
        self._folder, self._lock = folder, lock

    def put(self, name: str) -> str:
        with self._lock:
            path = _list_in(self._folder, name)
            (self._folder / TRASH).mkdir(exist_ok=True)
            return _moved(path, self._folder / TRASH, path.stem)

    def recover(self, trashed: str, name: str) -> None:
        with self._lock:
            path = _list_in(self._folder / TRASH, trashed)
            is_usable = within(self._folder, name) and not name.startswith(".")
            _moved(path, self._folder, Path(name).stem if is_usable else path.stem)


def _list_in(folder: Path, name: str) -> Path:
    path = folder / name
    is_plain = path.name == name and not name.startswith(".") and within(folder, name)
    if not is_plain or path.suffix.lower() not in LIST_SUFFIXES or not path.is_file():
        raise NoSuchList(name)
    return path


def _moved(path: Path, folder: Path, stem: str) -> str:
    return path.rename(_free(folder, stem, path.suffix)).name


def _free(folder: Path, stem: str, suffix: str) -> Path:
    names = (f"{stem}{f'-{number}' if number > 1 else ''}{suffix}" for number in count(1))
    return next(folder / name for name in names if not (folder / name).exists())
