"""The community games that a player has added. Each has a folder, with a zip for each version.

Earlier versions stay, so that a list can be opened with the one that it was made with.
"""

import shutil
import threading
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from builder.app.files import free_path, read_bytes, write
from builder.model import input_bounds
from builder.model.findings import MusterError
from builder.model.words import file_stem, series

RECORD = "game.json"
_SHORT_ID = 10
_changing = threading.Lock()


class _Stored(BaseModel):
    """Later releases must go on reading these: add fields, each with a default."""

    model_config = ConfigDict(frozen=True, defer_build=True)


class Version(_Stored):
    id: str = Field(pattern="^[0-9a-z]{1,40}$")  # its commit, or else a digest of its files
    is_commit: bool = False
    date: str = ""  # of the data itself
    games: dict[str, str] = {}  # names, by their systems' ids
    contents: str = ""  # a digest of its files
    factions: int = 0
    unfetched: dict[str, int] = {}  # of one that is fetched by faction: its other files' sizes

    @property
    def short_id(self) -> str:
        return self.id[:_SHORT_ID]


class KeptGame(_Stored):
    folder: Path = Field(Path(), exclude=True)
    name: str  # of its repository, by which a list may call it
    source: str = ""  # empty for a file that was uploaded, and so cannot be read again
    versions: tuple[Version, ...] = Field(min_length=1)  # the one in use first

    @property
    def current(self) -> Version:
        return self.versions[0]

    @property
    def latest(self) -> dict[str, Version]:
        """By system id. A game that has left its repository stays, in its last version."""
        ids = (id_ for version in self.versions for id_ in version.games)
        return {id_: next(each for each in self.versions if id_ in each.games) for id_ in ids}

    @property
    def games(self) -> dict[str, Version]:
        """By name."""
        return {version.games[id_]: version for id_, version in self.latest.items()}

    @property
    def title(self) -> str:
        return series(self.games)

    def path_of(self, version: Version) -> Path:
        return self.folder / f"{version.id}.zip"


def kept_in(shelf: Path) -> list[KeptGame]:
    """One whose record is damaged is passed over, and can be added again."""
    found = []
    with suppress(OSError):
        for folder in sorted(each for each in shelf.iterdir() if each.name[0] != "."):
            with suppress(MusterError, ValidationError):
                record = read_bytes(folder / RECORD, input_bounds.YAML_BYTES)
                found.append(
                    KeptGame.model_validate_json(record).model_copy(update={"folder": folder})
                )
    return found


def replaced_by(shelf: Path, source: str, version: Version) -> KeptGame | None:
    """Data for games that are here already, from wherever it comes, is their next version."""
    alike = (
        each
        for each in kept_in(shelf)
        if (source and each.source == source) or each.latest.keys() & version.games.keys()
    )
    return next(alike, None)


def keep(
    shelf: Path, name: str, source: str, version: Version, data: bytes
) -> tuple[KeptGame, Version | None]:
    """With the version that was in use before. The record goes last, so none is half there."""
    with _changing:
        old = replaced_by(shelf, source, version)
        namesakes = (e for e in (old.versions if old else ()) if e.id == version.id)
        if any(e.contents != version.contents and not e.unfetched for e in namesakes):
            # A zip that was edited by hand still names the commit that it began as.
            version = version.model_copy(update={"id": version.contents, "is_commit": False})
        earlier = [each for each in (old.versions if old else ()) if each.id != version.id]
        new = KeptGame(
            folder=old.folder if old else free_path(shelf, file_stem(name), ""),
            name=old.name if old else name,
            source=source or (old.source if old else ""),
            versions=(version, *earlier),
        )
        write(new.path_of(version), data)
        write(new.folder / RECORD, new.model_dump_json(indent=1).encode())
        return new, old.current if old else None


def remove(game: KeptGame) -> None:
    """With its earlier versions. Its record goes first, so that what is left is no game."""
    with _changing:
        (game.folder / RECORD).unlink(missing_ok=True)
        shutil.rmtree(game.folder, ignore_errors=True)
