"""All of a player's lists as one zip. Unpacked, it is a folder that `muster serve` opens.

    squad.yaml               each list, with its papers in .muster/squad.yaml/
    .trash/                  deleted lists, likewise
    photos/                  those that the lists name
    events/NAME/             each event's file and entries, with their papers
    catalogs/                house catalogs and guides
    games/NAME/              community games, as they are kept
    .muster/backup.json      says that this is a backup, and of which format

Later releases must go on reading it.
"""

import datetime
import posixpath
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePosixPath

from pydantic import BaseModel

from builder.app import kept_games, library
from builder.app.files import TRASH, YAML_BYTES_ON_DISK, files_in, read_bytes
from builder.app.folder_store import PAPERS
from builder.app.formats import PICTURE_SUFFIXES
from builder.app.history import History
from builder.app.kept_games import KeptGame
from builder.app.night.kept_events import KeptEvents
from builder.app.papers import Record
from builder.app.registers import Registers
from builder.app.store import NoSuchList, Store
from builder.documents.list_file import entries_in
from builder.documents.yaml_tree import YAML_SUFFIXES, decode, sound_part
from builder.exchange.zips import zipped
from builder.model import input_bounds
from builder.model.findings import MusterError

FORMAT = 1
MARK = f"{PAPERS}/backup.json"
OWN_PAPERS = (Record.FILE, History.FILE, Registers.FILE)
CATALOGS, GAMES = "catalogs", "games"
_ROOM_FOR_GAMES = input_bounds.UPLOAD_BYTES * 4 // 5  # so that it can always be dropped again


class Mark(BaseModel):
    format: int = FORMAT
    games_left_out: list[str] = []  # for want of room


def backup_of(store: Store) -> bytes:
    with store.locked():
        files = dict([*_lists_in(store, ""), *_lists_in(store.trash, f"{TRASH}/")])
        files |= KeptEvents(store).files()
    if (folder := library.user_folder()).is_dir():
        for path in files_in(folder, YAML_SUFFIXES):
            files[f"{CATALOGS}/{path.name}"] = read_bytes(path, YAML_BYTES_ON_DISK)
    room = _ROOM_FOR_GAMES - sum(map(len, files.values()))
    mark = Mark()
    for game in kept_games.kept_in(library.community_folder()):
        its = dict(_files_of(game))
        if (size := sum(map(len, its.values()))) <= room:
            files, room = files | its, room - size
        else:
            mark.games_left_out.append(game.title)
    files[MARK] = mark.model_dump_json().encode()
    return zipped(files, datetime.date.today())


def _lists_in(store: Store, folder: str) -> Iterator[tuple[str, bytes]]:
    for name in store.names():
        with suppress(NoSuchList):
            data = store.read(name, input_bounds.UPLOAD_BYTES).data
            yield folder + name, data
            for paper in OWN_PAPERS:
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
        for _, entry in entries_in(sound_part(text)) if "image" in text.lower() else ():
            if is_a_photo(photo := entry.text_of("image").replace("\\", "/")):
                yield photo


def is_a_photo(name: str) -> bool:
    parts = PurePosixPath(name).parts
    return name.lower().endswith(PICTURE_SUFFIXES) and all(part[0] not in "./" for part in parts)


def _files_of(game: KeptGame) -> Iterator[tuple[str, bytes]]:
    folder = f"{GAMES}/{game.folder.name}"
    yield f"{folder}/{kept_games.RECORD}", game.model_dump_json(indent=1).encode()
    for path in map(game.path_of, game.versions):
        with suppress(MusterError):
            yield f"{folder}/{path.name}", read_bytes(path, input_bounds.DATA_BYTES)
