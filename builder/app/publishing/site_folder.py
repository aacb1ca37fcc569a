"""A site's folder: the pages that it has, and a change to it that is made whole or not at all."""

import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path, PureWindowsPath

from pydantic import BaseModel, ValidationError

from builder.app.files import read_bytes, write
from builder.app.folder_store import PAPERS, FolderStore
from builder.exchange.phone_page import Page, is_ours, page_in
from builder.model import input_bounds
from builder.model.findings import MusterError, Place, cause_of, refusal
from builder.model.links import LINK

INDEX = "index.html"
_SCRATCH = "scratch-"
_NOTES = f"{PAPERS}/site.json"


class Notes(BaseModel):
    """What saves work when publishing again. A site that has lost them loses no code."""

    base_url: str = ""
    sources: dict[str, str] = {}  # by a page's link, the path from the site to its list
    made_from: dict[str, str] = {}  # by a file's name, a digest of all that went into it


class SiteFolder:
    def __init__(self, store: FolderStore) -> None:
        self._store, folder = store, store.folder
        self.folder, self.notes = folder, Notes()
        self.pages: dict[str, Page] = {}
        self.damaged: list[Path] = []  # pages of Muster's that cannot be read back
        self._scratch = folder / PAPERS / f"{_SCRATCH}{secrets.token_hex(6)}"
        self._new, self._old = self._scratch / "new", self._scratch / "old"
        self._changes: dict[str, bool] = {}  # by name, whether the file comes or goes
        self._copies: set[str] = set()  # of pages, under their other links

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Nothing that was put is in the site before `commit`."""
        self.refuse_if_not_ours(INDEX)
        if (self.folder / PAPERS).is_symlink():
            message = "A link stands where Muster keeps its own files."
            raise refusal("unwritable", str(self.folder / PAPERS), message, "Remove the link.")
        with self._store.locked():
            self._read()
            try:
                yield
            finally:
                for scratch in self._scratch.parent.glob(f"{_SCRATCH}*"):  # a killed run's too
                    shutil.rmtree(scratch, ignore_errors=True)

    def source_of(self, link: str) -> Path | None:
        path = self.notes.sources.get(link)
        # Even to look for //host/share on Windows would be a network request.
        if not path or PureWindowsPath(path).anchor or "\0" in path:
            return None
        return Path(os.path.realpath(self.folder / path))

    def note_source(self, link: str, source: Path) -> None:
        with suppress(ValueError):  # no path leads from one drive to another
            path = os.path.relpath(os.path.realpath(source), os.path.realpath(self.folder))
            self.notes.sources[link] = Path(path).as_posix().encode(errors="replace").decode()

    def is_current(self, name: str, made_from: str) -> bool:
        return self.notes.made_from.get(name) == made_from and (self.folder / name).is_file()

    def names(self) -> set[str]:
        """As they will be."""
        there = {path.name for path in self.folder.glob("*")} | self._changes.keys()
        return {name for name in there if self._changes.get(name, True)}

    def refuse_if_not_ours(self, *pages: str) -> None:
        for path in (self.folder / name for name in pages if (self.folder / name).is_file()):
            if not is_ours(read_bytes(path, input_bounds.PAGE_BYTES).decode(errors="replace")):
                message = "This page is not Muster's, and publishing would replace it."
                hint = "Publish into a folder of its own."
                raise refusal("exists", str(path), message, hint)

    def put(self, name: str, data: bytes, made_from: str = "") -> None:
        if made_from:
            self.notes.made_from[name] = made_from
        if self._data_in(name) != data:
            try:
                write(self._new / Path(name).name, data, through_links=False)
            except MusterError as error:
                place = Place(str(self.folder / name))  # the scratch file means nothing to anyone
                raise MusterError(*(replace(f, place=place) for f in error.findings)) from None
            self._changes[name] = True
        else:
            self._changes.pop(name, None)

    def drop(self, name: str) -> None:
        self.notes.made_from.pop(name, None)
        if os.path.lexists(self.folder / name):
            self._changes[name] = False

    def take_away(self, link: str) -> None:
        """A force's page and its printouts."""
        del self.pages[link]
        for path in (self.folder / f"{link}.html", *self.folder.glob(f"{link}-[cs]*")):
            self.drop(path.name)

    def commit(self) -> list[Path]:
        """The files that were written. The index is the last, so it never leads to what is not
        there yet. If any cannot be moved in, all are put back as they were."""
        wanted = {f"{link}.html" for page in self.pages.values() for link in page.register.links}
        for name in self._copies - wanted:  # of a page that the owner has deleted
            self.drop(name)
        self.put(_NOTES, self.notes.model_dump_json().encode())
        names = sorted(self._changes, key=lambda name: (name == _NOTES, name == INDEX))
        begun = []
        try:
            self._old.mkdir(parents=True, exist_ok=True)
            for name in names:
                begun.append(name)
                self._move_in(name)
        except BaseException as error:
            for name in reversed(begun):
                self._put_back(name)
            if not isinstance(error, OSError):
                raise
            message = f"This file cannot be written: {cause_of(error)}. The site is as it was."
            hint = "Close any program that has it open, or free some space."
            file = self.folder / (begun[-1] if begun else PAPERS)
            raise refusal("unwritable", str(file), message, hint) from None
        return [self.folder / name for name in names if self._changes[name] and name != _NOTES]

    def _move_in(self, name: str) -> None:
        """The old file is copied aside, so that a host never finds it missing."""
        target, own_name = self.folder / name, Path(name).name
        if os.path.lexists(target):
            shutil.copy2(target, self._old / own_name, follow_symlinks=False)
        if self._changes[name]:
            (self._new / own_name).replace(target)
        else:
            target.unlink()

    def _put_back(self, name: str) -> None:
        target, own_name = self.folder / name, Path(name).name
        is_moved = (
            not (self._new / own_name).exists() if self._changes[name] else not target.exists()
        )
        with suppress(OSError):
            if is_moved and os.path.lexists(self._old / own_name):
                (self._old / own_name).replace(target)
            elif is_moved:
                target.unlink()

    def _read(self) -> None:
        with suppress(ValidationError):
            self.notes = Notes.model_validate_json(self._data_in(_NOTES))
        for path in sorted(self.folder.glob("*.html")):
            text = self._text_in(path.name) if re.fullmatch(LINK, path.stem) else ""
            page = page_in(text) if is_ours(text) else None
            if page and page.register.link == path.stem:
                self.pages[path.stem] = page
            elif page and path.stem in page.register.links:
                self._copies.add(path.name)
            elif is_ours(text):
                self.damaged.append(path)

    def _data_in(self, name: str) -> bytes:
        with suppress(MusterError):
            return read_bytes(self.folder / name, input_bounds.PAGE_BYTES)
        return b""

    def _text_in(self, name: str) -> str:
        return self._data_in(name).decode(errors="replace")
