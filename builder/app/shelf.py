"""A folder of lists that the browser edits. Nothing outside it is touched, and nothing is lost."""

import codecs
import json
import threading
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from builder.app.checks import Checked, check_file
from builder.app.files import YAML_SUFFIXES, files_in, read_bytes, within, write
from builder.app.opener import LIST_SUFFIXES, Opened, Opener
from builder.documents.splicer import Splicer
from builder.documents.yaml_tree import decode
from builder.model import input_bounds
from builder.model.findings import MusterError, refusal
from builder.model.words import digest, file_stem, series

TRASH = ".trash"
_VERSIONS_KEPT = 500
_PARSED_KEPT = 8


class Changed(MusterError):
    """The file is not as it was when the page was shown."""


@dataclass(frozen=True, slots=True)
class Saved:
    path: Path
    version: str
    splicer: Splicer
    encoding: str
    mark: bytes  # its byte-order mark, to be put back


class Shelf:
    def __init__(self, folder: Path, new_opener: Callable[[], Opener]) -> None:
        self.folder, self._new_opener = folder, new_opener
        self._lock = threading.RLock()
        self._opener: tuple[object, Opener] | None = None
        self._opened: tuple[Splicer, Opener, Opened] | None = None
        self._checked: dict[Path, tuple[object, Checked]] = {}
        self._texts: OrderedDict[tuple[Path, str], str] = OrderedDict()
        self._parsed: OrderedDict[tuple[Path, str], Splicer] = OrderedDict()

    @property
    def opener(self) -> Opener:
        """The same one, with its catalogs already read, until one of them is saved."""
        fresh = self._new_opener()
        state = ([(path, _state(path)) for path in fresh.library.house], fresh.terms)
        if self._opener is None or self._opener[0] != state:
            self._opener, self._checked = (state, fresh), {}
        return self._opener[1]

    def path(self, name: str) -> Path:
        """Raises LookupError for anything but a list directly in the folder."""
        path = self.folder / name
        is_plain = path.name == name and not name.startswith(".") and within(self.folder, name)
        if not is_plain or path.suffix.lower() not in LIST_SUFFIXES or not path.is_file():
            raise LookupError(name)
        return path

    def lists(self) -> list[Checked]:
        opener = self.opener
        catalogs = {path.resolve() for path in opener.library.catalog_files()}
        found = []
        for path in files_in(self.folder, LIST_SUFFIXES):
            if within(self.folder, path.name) and path.resolve() not in catalogs:
                if self._checked.get(path, (None,))[0] != (state := _state(path)):
                    self._checked[path] = state, check_file(path, opener)
                found.append(self._checked[path][1])
        return found

    def read(self, name: str) -> Saved:
        path = self.path(name)
        data = read_bytes(path, 2 * input_bounds.YAML_BYTES)
        text = decode(data, str(path))
        version = digest(text, length=16)
        with self._lock:
            splicer = self._parsed.get((path, version)) or Splicer.of(text, str(path))
            self._remember(path, version, splicer)
        encoding = json.detect_encoding(data)
        if data.startswith(codecs.BOM_UTF16_BE):
            return Saved(path, version, splicer, "utf-16-be", codecs.BOM_UTF16_BE)
        return Saved(path, version, splicer, encoding, b"")

    def open(self, splicer: Splicer, again: bool = False) -> Opened:
        """An edit needs the list before and after, and its page needs it once more. Unless
        `again`, the last answer serves while the text and the catalogs are the same objects."""
        opener, last = self.opener, self._opened
        if again or last is None or last[0] is not splicer or last[1] is not opener:
            opened = opener.open_document(splicer.document, Path(splicer.document.file))
            last = self._opened = splicer, opener, opened
        return last[2]

    def change(self, name: str, version: str, edit: Callable[[Saved], Splicer]) -> Saved:
        with self._lock:
            saved = self._unchanged(name, version)
            splicer = edit(saved)
            if splicer.text != saved.splicer.text:
                self.open(splicer)  # refuses a change that goes past a limit
                # Once more, since an editor may have saved while the change was being made.
                self._unchanged(name, version)
                write(saved.path, saved.mark + splicer.text.encode(saved.encoding))
                self._remember(saved.path, digest(splicer.text, length=16), splicer)
            return self.read(name)

    def earlier(self, saved: Saved, version: str) -> Splicer:
        """A list as it once was, for undo and redo."""
        text = self._texts.get((saved.path, version))
        if text is None:
            message = "That step is from too long ago, or from before Muster was restarted."
            raise refusal("forgotten", str(saved.path), message, "")
        return Splicer.of(text, str(saved.path))

    def add(self, name: str, suffix: str, data: bytes) -> str:
        with self._lock:
            return write(_free(self.folder, file_stem(name), suffix), data, replace=False).name

    def upload(self, file_name: str, data: bytes) -> str:
        given = Path(file_name.replace("\\", "/"))
        if given.suffix.lower() not in LIST_SUFFIXES:
            hint = f"Upload a file that ends in {series(LIST_SUFFIXES, 'or')}."
            raise refusal(
                "unreadable", given.name, "This is not a kind of file that holds a list.", hint
            )
        return self.add(given.stem, given.suffix.lower(), data)

    def add_photo(self, jpeg: bytes) -> str:
        """Keeps a copy of card size, and returns the name that a list calls it by."""
        name = f"photos/{digest(jpeg.hex(), length=10)}.jpg"
        write(self.folder / name, jpeg)
        return name

    def rename(self, name: str, title: str) -> str:
        with self._lock:
            path = self.path(name)
            if path.suffix.lower() in YAML_SUFFIXES:
                self.change(
                    name, self.read(name).version, lambda s: s.splicer.put((), "name", title)
                )
            if file_stem(title) == path.stem:
                return name
            return path.rename(_free(self.folder, file_stem(title), path.suffix)).name

    def duplicate(self, name: str) -> str:
        path = self.path(name)
        if path.suffix.lower() not in YAML_SUFFIXES:
            return self.add(
                f"{path.stem} copy", path.suffix, read_bytes(path, input_bounds.UPLOAD_BYTES)
            )
        splicer = self.read(name).splicer
        title = f"{splicer.document.root.text_of('name') or path.stem} copy"
        # A list's `id` pins its link, which the copy must not share.
        return self.add(
            title, path.suffix, splicer.put((), "name", title).put((), "id", None).text.encode()
        )

    def discard(self, name: str) -> str:
        """Moves a list to the trash folder, and returns its name there."""
        with self._lock:
            path = self.path(name)
            (self.folder / TRASH).mkdir(exist_ok=True)
            return path.rename(_free(self.folder / TRASH, path.stem, path.suffix)).name

    def recover(self, trashed: str, name: str) -> None:
        with self._lock:
            path = Shelf(self.folder / TRASH, self._new_opener).path(trashed)
            stem = Path(name).stem if within(self.folder, name) and name[:1] != "." else path.stem
            path.rename(_free(self.folder, stem, path.suffix))

    def _unchanged(self, name: str, version: str) -> Saved:
        saved = self.read(name)
        if saved.version != version:
            message = "The file was changed elsewhere, so that step was not saved."
            raise Changed(
                *refusal(
                    "changed", str(saved.path), message, "This is the list as it now is."
                ).findings
            )
        return saved

    def _remember(self, path: Path, version: str, splicer: Splicer) -> None:
        self._texts[path, version], self._parsed[path, version] = splicer.text, splicer
        for kept, most in ((self._texts, _VERSIONS_KEPT), (self._parsed, _PARSED_KEPT)):
            kept.move_to_end((path, version))
            if len(kept) > most:
                kept.popitem(last=False)


def _state(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_mtime_ns, status.st_size


def _free(folder: Path, stem: str, suffix: str) -> Path:
    names = (f"{stem}{f'-{number}' if number > 1 else ''}{suffix}" for number in count(1))
    return next(folder / name for name in names if not (folder / name).exists())
