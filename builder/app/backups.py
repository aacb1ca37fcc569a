"""All of a player's lists as one zip. Unpacked, it is a folder that `muster serve` opens.

    squad.yaml               each list, with its papers in .muster/squad.yaml/
    .trash/                  deleted lists, likewise
    photos/                  those that the lists name
    catalogs/                house catalogs and guides
    games/NAME/              community games, as they are kept
    .muster/backup.json      says that this is a backup, and of which format

Later releases must go on reading it.
"""

import datetime
import json
import posixpath
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from pydantic import BaseModel, ValidationError

from builder.app import github, kept_games, library
from builder.app.downloads import is_allowed
from builder.app.files import TRASH, YAML_BYTES_ON_DISK, files_in, read_bytes
from builder.app.folder_store import PAPERS
from builder.app.formats import LIST_SUFFIXES, PICTURE_SUFFIXES
from builder.app.game_sources import add_zip
from builder.app.history import History
from builder.app.kept_games import KeptGame
from builder.app.papers import Record
from builder.app.registers import Registers
from builder.app.store import NoSuchList, Store
from builder.documents.yaml_tree import YAML_SUFFIXES, decode, sound_part
from builder.exchange.zips import Zip, zipped
from builder.model import input_bounds
from builder.model.findings import MusterError, unreadable
from builder.model.words import counted, file_stem

FORMAT = 1
_MARK = f"{PAPERS}/backup.json"
_PAPERS = (Record.FILE, History.FILE, Registers.FILE)
_CATALOGS, _GAMES = "catalogs", "games"
_ROOM_FOR_GAMES = input_bounds.UPLOAD_BYTES * 4 // 5  # so that it can always be dropped again


class _Mark(BaseModel):
    format: int


def backup_of(store: Store) -> bytes:
    with store.locked():
        files = dict([*_lists_in(store, ""), *_lists_in(store.trash, f"{TRASH}/")])
    if (folder := library.user_folder()).is_dir():
        for path in files_in(folder, YAML_SUFFIXES):
            files[f"{_CATALOGS}/{path.name}"] = read_bytes(path, YAML_BYTES_ON_DISK)
    room = _ROOM_FOR_GAMES - sum(map(len, files.values()))
    for game in kept_games.kept_in(library.community_folder()):
        its = dict(_files_of(game))
        if (size := sum(map(len, its.values()))) <= room:
            files, room = files | its, room - size
    files[_MARK] = json.dumps({"format": FORMAT}).encode()
    return zipped(files, datetime.date.today())


def _lists_in(store: Store, folder: str) -> Iterator[tuple[str, bytes]]:
    for name in store.names():
        with suppress(NoSuchList):
            data = store.read(name, input_bounds.UPLOAD_BYTES).data
            yield folder + name, data
            for paper in _PAPERS:
                if text := store.read_paper(name, paper):
                    yield f"{folder}{PAPERS}/{name}/{paper}", text
            for photo in _photos_named_in(name, data):
                if store.photos.presence(photo) == "here":
                    yield posixpath.normpath(photo), store.photos.read(photo)[0]


def _photos_named_in(name: str, data: bytes) -> Iterator[str]:
    """Even in a list that cannot be worked out."""
    is_list = name.lower().endswith(YAML_SUFFIXES) and len(data) <= YAML_BYTES_ON_DISK
    with suppress(MusterError):
        text = decode(data, name) if is_list else ""
        entries = [sound_part(text)] if "image" in text.lower() else []
        for entry in entries:
            entries += (units.items or ()) if (units := entry.get("units")) else ()
            if _is_a_photo(photo := entry.text_of("image").replace("\\", "/")):
                yield photo


def _is_a_photo(name: str) -> bool:
    parts = PurePosixPath(name).parts
    return name.lower().endswith(PICTURE_SUFFIXES) and all(part[0] not in "./" for part in parts)


def _files_of(game: KeptGame) -> Iterator[tuple[str, bytes]]:
    folder = f"{_GAMES}/{game.folder.name}"
    yield f"{folder}/{kept_games.RECORD}", game.model_dump_json(indent=1).encode()
    for path in map(game.path_of, game.versions):
        with suppress(MusterError):
            yield f"{folder}/{path.name}", read_bytes(path, input_bounds.DATA_BYTES)


@dataclass
class Restored:
    lists: list[str] = field(default_factory=list)  # by their names in the store
    here_already: int = 0

    def __str__(self) -> str:
        again = f" Here already: {self.here_already:,}." if self.here_already else ""
        return f"Restored {counted(len(self.lists), 'list')} from the backup.{again}"


class Backup:
    """Restoring adds, and never replaces: a list that differs from its namesake goes beside it."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = files

    @classmethod
    def in_zip(cls, data: bytes, file: str) -> "Backup | None":
        """It may have been unpacked and zipped again, inside a folder."""
        archive = None
        with suppress(MusterError):
            archive = Zip(data, file, "Make the backup again.")
        mark = next((n for n in archive.sizes if n.endswith(_MARK)), "") if archive else ""
        if not (archive and mark):
            return None
        if sum(archive.sizes.values()) > input_bounds.BACKUP_BYTES:
            message = f"This unpacks past Muster's limit of {input_bounds.BACKUP_BYTES >> 20} MB."
            raise unreadable(file, message, "Unzip it, and add its lists by themselves.")
        with suppress(ValidationError):
            if _Mark.model_validate_json(archive.read(mark, input_bounds.KB)).format > FORMAT:
                raise unreadable(file, "A newer Muster made this backup.", "Upgrade Muster.")
        top = mark.removesuffix(_MARK)
        names = (name for name in archive.sizes if name.startswith(top))
        # All of it is read now, so that one which is damaged restores nothing.
        return cls({name.removeprefix(top): archive.read(name) for name in names})

    def catalogs(self) -> Iterator[tuple[str, bytes]]:
        for name in self._files_in(f"{_CATALOGS}/", YAML_SUFFIXES):
            yield name, self._files[f"{_CATALOGS}/{name}"]

    def restore_games(self) -> Iterator[str]:
        """A sentence on each. One that is here stays as it is."""
        for name, record in self._files.items():
            if (path := PurePosixPath(name)).match(f"{_GAMES}/*/{kept_games.RECORD}"):
                with suppress(ValidationError):
                    yield from self._restore_game(KeptGame.model_validate_json(record), path.parent)

    def _restore_game(self, game: KeptGame, folder: PurePosixPath) -> Iterator[str]:
        if kept_games.replaced_by(library.community_folder(), "", game.current):
            return
        # A folder on another computer means nothing here, and may be a stranger's choice.
        is_public = github.Repo.spelled(game.source) or is_allowed(game.source)
        for version in reversed(game.versions):
            if data := self._files.get(f"{folder}/{version.id}.zip"):
                known = version.model_dump(include={"id", "is_commit", "date", "unfetched"})
                add_zip(data, f"{game.name}.zip", game.source if is_public else "", **known)
        yield f"Added {game.title}."

    def restore_lists(self, store: Store) -> Restored:
        restored = Restored()
        with store.locked():
            for name in filter(_is_a_photo, self._files):
                if store.photos.presence(name) == "missing":
                    store.add_photo(name, self._files[name])
            self._restore(store, "", restored)
            self._restore(store.trash, f"{TRASH}/", Restored())
        return restored

    def _restore(self, store: Store, folder: str, restored: Restored) -> None:
        here = {name: store.read(name, input_bounds.UPLOAD_BYTES).data for name in store.names()}
        ids = {Record.of(store, name).id for name in here}
        for name in self._files_in(folder, LIST_SUFFIXES):
            data, path = self._files[folder + name], PurePosixPath(name)
            if any(data == its and other.startswith(path.stem) for other, its in here.items()):
                restored.here_already += 1
                continue
            is_plain = len(path.stem.encode()) < 200 and path.stem.isprintable()
            is_plain &= not set(path.stem) & set('\\:*?"<>|')
            new = store.add(path.stem if is_plain else file_stem(path.stem), path.suffix, data)
            for paper in _PAPERS:
                at = f"{folder}{PAPERS}/{name}/{paper}"
                if text := self._files.get(at):
                    store.write_paper(new, paper, text)
            if (record := Record.of(store, new)).id and record.id in ids:
                # It is an older copy of a list that is here, whose page and ticks stay its own.
                record.but(id="").keep(store, new)
                Registers().keep(store, new)
            restored.lists.append(new)

    def _files_in(self, folder: str, suffixes: tuple[str, ...]) -> list[str]:
        names = (name.removeprefix(folder) for name in self._files if name.startswith(folder))
        return [n for n in names if "/" not in n and n[0] != "." and n.lower().endswith(suffixes)]
