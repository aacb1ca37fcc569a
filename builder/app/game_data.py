"""Finds community games' data in folders and zips, and says what a zip of it holds."""

import datetime
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from builder.app.files import stamp_if_any
from builder.app.repositories import (
    AGAIN,
    DATA_SUFFIXES,
    PACKED_SUFFIXES,
    from_folder,
    from_kept,
    from_zip,
    is_data_in_a_repository,
    loose_file,
)
from builder.model import input_bounds
from builder.model.findings import Finding, MusterError, unreadable
from builder.model.words import digest

if TYPE_CHECKING:
    from builder.app.kept_games import KeptGame, Version
    from builder.rules.bsdata.data.systems import Repository


class GameData:
    """The files that may be data. The engine is imported only once they are to be read."""

    def __init__(self, places: Iterable[Path], kept: Sequence["KeptGame"] = ()) -> None:
        most, self.kept = input_bounds.DATA_FILES + 1, kept
        self.paths = {place: list(islice(_files_at(place), most)) for place in places}
        self.stamps = {path: stamp_if_any(path) for paths in self.paths.values() for path in paths}
        self.stamps |= {game.path_of(game.current): game for game in kept}
        self.is_empty = not self.stamps

    def repositories(self) -> tuple[list["Repository"], list[Finding]]:
        """Each zip is one, and so is all that lies loose in a folder. With what was refused."""
        readers: list[Callable[[], Repository]] = []
        for place, paths in self.paths.items():
            packed = [each for each in paths if each.suffix.lower() in PACKED_SUFFIXES]
            readers.append(partial(from_folder, place, [p for p in paths if p not in packed]))
            readers += (partial(from_zip, path) for path in packed)
        readers += (
            partial(from_kept, game, at)
            for game in self.kept
            for at in sorted(set(map(game.versions.index, game.latest.values())))
        )
        repositories: list[Repository] = []
        problems: list[Finding] = []
        for read in readers:
            try:
                repositories.append(read())
            except MusterError as error:
                problems += error.findings
        return repositories, problems


def is_game_data(path: Path) -> bool:
    """By the end of its name, except that JSON may as well be a roster or a house catalog."""
    if path.suffix.lower() != ".json":
        return path.suffix.lower() in DATA_SUFFIXES
    with suppress(MusterError):
        return loose_file(path).header is not None
    return True


def holds_game_data(data: bytes, file: str) -> bool:
    """For a zip, which may as well hold a roster."""
    with suppress(MusterError):
        return any(each.header is not None for each in from_zip(Path(file), data).files)
    return False


def data_files_in(data: bytes, file: str) -> dict[str, bytes]:
    """Of a zip that has been read as a game, and so is within the bounds."""
    from builder.exchange.zips import Zip

    archive = Zip(data, file, AGAIN)
    return {name: archive.read(name) for name in archive.sizes if is_data_in_a_repository(name)}


def packed(folder: Path) -> bytes:
    """A zip of the data that lies loose in it."""
    from builder.exchange.zips import zipped

    paths = [p for p in GameData([folder]).paths[folder] if p.suffix.lower() not in PACKED_SUFFIXES]
    files = zip(paths, from_folder(folder, paths).files, strict=True)
    wanted = {path: file for path, file in files if is_game_data(path)}
    newest = max((path.stat().st_mtime for path in wanted), default=0)
    named = {path.relative_to(folder).as_posix(): file.read(None) for path, file in wanted.items()}
    return zipped(named, datetime.date.fromtimestamp(newest))


def version_of(data: bytes, file: str) -> "Version":
    """Raises MusterError unless the zip is whole, and holds a game that Muster can read."""
    from builder.app.kept_games import Version
    from builder.rules.bsdata.rules import CommunityRules

    repository = from_zip(Path(file), data)
    for each in repository.files:
        each.read(None)  # which checks its sum
    rules = CommunityRules([replace(repository, commit="")], [])
    games, problems = rules.games()
    if not games:
        message = "There is no game here: no game system, as a .gst, a .gstz or JSON."
        hint = "Give the whole of the game's data, and not one faction's."
        causes = [each for each in problems if each.is_error]
        raise MusterError(*causes[:5]) if causes else unreadable(file, message, hint)
    versions = sorted(game.version for game in games)
    contents = versions[0] if len(set(versions)) == 1 else digest(*versions, length=10)
    files = {game.file for game in games}
    return Version(
        id=repository.commit or contents,
        is_commit=bool(repository.commit),
        date=repository.date,
        games={each.id: each.name for each in rules.systems if each.file.name in files},
        contents=contents,
        factions=sum(len(game.factions) for game in games),
    )


def damage_in(data: bytes, file: str) -> list[Finding]:
    """A file can be cut short inside a zip that is whole."""
    found: list[Finding] = []
    for each in from_zip(Path(file), data).files:
        try:
            each.check()
        except MusterError as error:
            found += error.findings
    return found


def _files_at(place: Path) -> Iterator[Path]:
    """Data may hold a link to any file, so none that leads out of its folder is followed."""
    if not place.is_dir():
        yield from [place] if place.suffix.lower() in DATA_SUFFIXES and place.is_file() else ()
        return
    for folder, folders, names in os.walk(place):
        is_deepest = len(Path(folder).relative_to(place).parts) >= input_bounds.DATA_FOLDER_DEPTH
        folders[:] = () if is_deepest else sorted(each for each in folders if each[0] != ".")
        for name in sorted(n for n in names if n[0] != "." and n.lower().endswith(DATA_SUFFIXES)):
            path = Path(folder, name)
            if path.is_file() and (not path.is_symlink() or _lies_in(path, place)):
                yield path


def _lies_in(path: Path, folder: Path) -> bool:
    return path.resolve().is_relative_to(folder.resolve())
