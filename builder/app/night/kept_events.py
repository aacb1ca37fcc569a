"""The browser's events. Each is a folder, as an organiser would make it for the commands.

events/NAME/event.yaml      the terms
events/NAME/…               the entries, as they came
events/NAME/.trash/         those that were removed
events/.trash/NAME/         an event that was deleted
"""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path, PurePath

from builder.app.files import TRASH, read_bytes, read_yaml, usable_stem, write
from builder.app.folder_store import PAPERS, FolderStore
from builder.app.library import Library
from builder.app.night.referee import refereed
from builder.app.opener import Opener
from builder.app.registers import Registers
from builder.app.store import Store
from builder.documents.splicer import Splicer
from builder.documents.terms import Event, Terms, read_event
from builder.documents.yaml_tree import decode, encode_like
from builder.model import input_bounds
from builder.model.findings import MusterError, refusal
from builder.model.words import file_stem

EVENTS, TERMS = "events", "event.yaml"
_LONGEST_SUFFIX = 12


class NotKept(LookupError):
    """There is no event, or no entry, of that name."""


@dataclass(frozen=True, slots=True)
class KeptEvent:
    store: FolderStore

    @property
    def name(self) -> str:
        return self.store.folder.name

    @property
    def terms_file(self) -> Path:
        return self.store.folder / TERMS

    @property
    def title(self) -> str:
        with suppress(MusterError):
            return read_yaml(self.terms_file).root.text_of("name") or self.name
        return self.name

    @property
    def as_previous(self) -> str:
        """What a later round calls it."""
        return f"../{self.name}"

    def event(self) -> Event:
        return read_event(read_yaml(self.terms_file))

    def opener(self, event: Event, library: Library) -> Opener:
        """Raises MusterError for a fault in the event. Its file may be a stranger's, so its last
        round can only be an event beside it."""
        rounds = (f"../{name}" for name in _events_named_in(self.store.folder.parent))
        if event.previous and event.previous.text.rstrip("/") not in rounds:
            message = "Its last round is not one of the events here."
            raise refusal("bad-value", event.previous.place, message, "Choose another, or none.")
        return refereed(Opener(library, Terms(event=event)))

    def files(self) -> list[str]:
        return [name for name in _names_in(self.store.folder) if name != TERMS]

    def removed(self) -> list[str]:
        return _names_in(self.store.folder / TRASH)

    def path_of(self, file: str) -> Path:
        if file not in self.files():
            raise NotKept(file)
        return self.store.folder / file

    def read(self, file: str) -> bytes:
        return read_bytes(self.path_of(file), input_bounds.UPLOAD_BYTES)

    def add(self, file: str, data: bytes) -> str:
        """The name that it was given. It replaces nothing, and is not added a second time."""
        for path in _names_like(self.store.folder, file):
            if not os.path.lexists(path):
                break
            with suppress(MusterError):
                if read_bytes(path, len(data)) == data:
                    return path.name
        if len(self.files()) >= input_bounds.EVENT_FILES:
            message = f"An event has at most {input_bounds.EVENT_FILES:,} files."
            raise refusal("too-big", file, message, "Remove some, or make a second event.")
        return write(path, data, replace=False).name

    def rename(self, file: str, stem: str) -> str:
        old = self.path_of(file)
        return file if stem == old.stem else _moved(old, self.store.folder, stem + old.suffix)

    def remove(self, file: str) -> str:
        return _moved(self.path_of(file), self.store.folder_within(TRASH).folder, file)

    def restore(self, file: str) -> None:
        if file in self.removed():
            _moved(self.store.folder_within(TRASH).folder / file, self.store.folder, file)


class KeptEvents:
    """Whatever changes one should hold the store's lock."""

    def __init__(self, store: Store) -> None:
        self._store = store

    @property
    def _shelf(self) -> FolderStore:
        return self._store.folder_within(EVENTS)

    def all(self) -> list[KeptEvent]:
        with suppress(MusterError):
            return _events_in(self._shelf)
        return []

    def deleted(self) -> list[KeptEvent]:
        with suppress(MusterError):
            return _events_in(self._shelf.folder_within(TRASH))
        return []

    def named(self, name: str) -> KeptEvent:
        if found := next((each for each in self.all() if each.name == name), None):
            return found
        raise NotKept(name)

    def add(self, title: str, terms: bytes) -> KeptEvent:
        kept = KeptEvent(self._shelf.folder_within(self._free_name(title)))
        write(kept.terms_file, terms, replace=False)
        return kept

    def delete(self, name: str) -> None:
        """A second time, as another window may, does nothing."""
        with suppress(NotKept):
            _moved(self.named(name).store.folder, self._shelf.folder_within(TRASH).folder, name)

    def recover(self, name: str) -> None:
        for each in (each for each in self.deleted() if each.name == name):
            _moved(each.store.folder, self._shelf.folder, name)

    def files(self) -> Iterator[tuple[str, bytes]]:
        """For a backup. An entry's registers keep its printed codes, so the site can be left."""
        for kept in self.all():
            for file in (TERMS, *kept.files()):
                for name in (file, f"{PAPERS}/{file}/{Registers.FILE}"):
                    with suppress(MusterError):
                        data = read_bytes(kept.store.folder / name, input_bounds.UPLOAD_BYTES)
                        yield f"{EVENTS}/{kept.name}/{name}", data

    def restore(self, events: Mapping[str, Mapping[str, bytes]]) -> int:
        """How many were added. One that is here with the same terms gains the entries that it has
        never had."""
        here = {_likeness(each.name, _terms_of(each)): each for each in self.all()}
        restored, added = {}, []
        for name, files in (each for each in events.items() if TERMS in each[1]):
            if (kept := here.pop(_likeness(name, files[TERMS]), None)) is None:
                added.append(kept := self.add(name, files[TERMS]))
            restored[name], removed = kept, set(kept.removed())
            entries = (file for file in files if "/" not in file and file[0] != ".")
            for file in (file for file in entries if file != TERMS and file not in removed):
                given = kept.add(file, files[file])
                if kept in added and (codes := files.get(f"{PAPERS}/{file}/{Registers.FILE}")):
                    write(kept.store.folder / PAPERS / given / Registers.FILE, codes)
        for kept in added:
            _follow_its_last_round(kept, restored)
        return len(added)

    def _free_name(self, title: str) -> str:
        """Never that of a deleted one, to which a page or a later round may still lead."""
        stem, shelf = file_stem(title), self._shelf.folder
        names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        return next(
            n for n in names if not any(map(os.path.lexists, (shelf / n, shelf / TRASH / n)))
        )


def _events_in(shelf: FolderStore) -> list[KeptEvent]:
    return [KeptEvent(shelf.folder_within(name)) for name in _events_named_in(shelf.folder)]


def _events_named_in(shelf: Path) -> list[str]:
    folders = (shelf / name for name in _names_in(shelf) if "\\" not in name)
    return [each.name for each in folders if not each.is_symlink() and (each / TERMS).is_file()]


def _names_in(folder: Path) -> list[str]:
    names = (path.name for path in folder.iterdir()) if folder.is_dir() else ()
    return sorted(name for name in names if name[0] != ".")


def _names_like(folder: Path, file: str) -> Iterator[Path]:
    """Numbered as a browser numbers downloads, which leaves a player's name as it was."""
    path = PurePath(file.replace("/", "-"))
    is_a_suffix = path.suffix[1:].isalnum() and len(path.suffix) <= _LONGEST_SUFFIX
    stem, suffix = (path.stem, path.suffix) if is_a_suffix else (path.name, "")
    for number in count(1):
        yield folder / f"{usable_stem(stem)}{f' ({number})' if number > 1 else ''}{suffix}"


def _moved(path: Path, folder: Path, name: str) -> str:
    folder.mkdir(exist_ok=True)
    free = (each for each in _names_like(folder, name) if not os.path.lexists(each))
    return path.rename(next(free)).name


def _likeness(name: str, terms: bytes) -> tuple[str, bytes]:
    """Less what an earlier restoring may have changed: its number, and its last round's."""
    return file_stem(name).rstrip("-0123456789"), re.sub(rb"(?m)^previous:.*", b"", terms)


def _terms_of(kept: KeptEvent) -> bytes:
    with suppress(MusterError):
        return read_bytes(kept.terms_file, input_bounds.UPLOAD_BYTES)
    return b""


def _follow_its_last_round(kept: KeptEvent, restored: Mapping[str, KeptEvent]) -> None:
    """That may have been restored under another name, since its own was taken."""
    with suppress(MusterError):
        previous, data = kept.event().previous, _terms_of(kept)
        if last := previous and restored.get(previous.text.removeprefix("../")):
            splicer = Splicer.of(decode(data, TERMS), TERMS).put((), "previous", last.as_previous)
            write(kept.terms_file, encode_like(splicer.text, data))
