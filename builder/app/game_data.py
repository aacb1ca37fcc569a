"""Finds community games' files in folders and zips, and reads them within bounds."""

import datetime
import os
import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from builder.app.files import read_bytes, stamp_if_any
from builder.model import input_bounds
from builder.model.findings import Finding, MusterError, unreadable
from builder.model.words import digest, one_line

if TYPE_CHECKING:
    from builder.app.kept_games import KeptGame, Version
    from builder.exchange.zips import Zip
    from builder.rules.bsdata.data.files import DataFile
    from builder.rules.bsdata.data.systems import Repository

PACKED_SUFFIXES = (".zip", ".bsr")  # a whole repository
_ZIPPED = (".gstz", ".catz")  # one file
_PLAIN = (".gst", ".cat", ".json")
DATA_SUFFIXES = (*PACKED_SUFFIXES, *_ZIPPED, *_PLAIN)
_COMMIT = re.compile("[0-9a-f]{40}")  # as GitHub notes it in a zip's comment
_AGAIN = "Check that it is the game's data, and download it again."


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
            readers.append(partial(_from_folder, place, [p for p in paths if p not in packed]))
            readers += (partial(_from_zip, path) for path in packed)
        readers += (
            partial(_from_kept, game, at)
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
        return _Packing(str(path)).loose(path, ()).header is not None
    return True


def holds_game_data(data: bytes, file: str) -> bool:
    """For a zip, which may as well hold a roster."""
    with suppress(MusterError):
        return any(each.header is not None for each in _from_zip(Path(file), data).files)
    return False


def is_data_in_a_repository(path: str) -> bool:
    parts = path.split("/")
    is_plain = all(part[:1] not in ("", ".") for part in parts)
    return is_plain and path.lower().endswith((*_PLAIN, *_ZIPPED))


def data_files_in(data: bytes, file: str) -> dict[str, bytes]:
    """Of a zip that has been read as a game, and so is within the bounds."""
    from builder.exchange.zips import Zip

    archive = Zip(data, file, _AGAIN)
    return {name: archive.read(name) for name in archive.sizes if is_data_in_a_repository(name)}


def data_file(path: str, data: bytes) -> "DataFile":
    checksum = partial(zlib.crc32, data)
    return _Packing(path).file(path, (), len(data), lambda size: data[:size], checksum)


def packed(folder: Path) -> bytes:
    """A zip of the data that lies loose in it."""
    from builder.exchange.zips import zipped

    paths = [p for p in GameData([folder]).paths[folder] if p.suffix.lower() not in PACKED_SUFFIXES]
    files = zip(paths, _from_folder(folder, paths).files, strict=True)
    wanted = {path: file for path, file in files if is_game_data(path)}
    newest = max((path.stat().st_mtime for path in wanted), default=0)
    named = {path.relative_to(folder).as_posix(): file.read(None) for path, file in wanted.items()}
    return zipped(named, datetime.date.fromtimestamp(newest))


def version_of(data: bytes, file: str) -> "Version":
    """Raises MusterError unless the zip is whole, and holds a game that Muster can read."""
    from builder.app.kept_games import Version
    from builder.rules.bsdata.rules import CommunityRules

    repository = _from_zip(Path(file), data)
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
    for each in _from_zip(Path(file), data).files:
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


def _from_folder(place: Path, paths: Sequence[Path]) -> "Repository":
    from builder.rules.bsdata.data.systems import Repository

    packing, top = _Packing(str(place)), place if place.is_dir() else place.parent
    files = [packing.loose(path, path.parent.relative_to(top).parts) for path in paths]
    return Repository(top.resolve().name, files)


def _from_kept(game: "KeptGame", at: int) -> "Repository":
    def read(version: "Version") -> "Repository":
        commit = version.id if version.is_commit else ""
        unfetched = [PurePosixPath(path).stem for path in version.unfetched]
        repository = _from_zip(game.path_of(version))
        return replace(repository, name=game.name, commit=commit, unfetched=unfetched)

    aliases: dict[str, list[str]] = {}
    for id_, name in (each for version in game.versions for each in version.games.items()):
        aliases.setdefault(id_, []).append(name)
    earlier = [partial(read, version) for version in game.versions[at + 1 :]]
    outdated = {id_ for newer in game.versions[:at] for id_ in newer.games}
    return replace(read(game.versions[at]), earlier=earlier, aliases=aliases, outdated=outdated)


def _from_zip(path: Path, data: bytes | None = None) -> "Repository":
    from builder.exchange.zips import Zip
    from builder.rules.bsdata.data.systems import Repository

    archive = Zip(
        read_bytes(path, input_bounds.DATA_BYTES) if data is None else data, str(path), _AGAIN
    )
    packing, files = _Packing(str(path)), []
    for member in archive.sizes:
        parts = PurePosixPath(member.replace("\\", "/")).parts
        if is_data_in_a_repository("/".join(parts).lstrip("/")):
            name, size = f"{path}/{one_line(member)}", archive.sizes[member]
            read, checksum = partial(archive.read, member), partial(archive.checksum, member)
            files.append(packing.file(name, parts[:-1], size, read, checksum))
    commit = _COMMIT.fullmatch(archive.comment.strip())
    return Repository(path.stem, files, commit[0] if commit else "", archive.date)


class _Packing:
    """Keeps count of what one repository's files come to, unpacked."""

    def __init__(self, name: str) -> None:
        self.name, self.files, self.bytes = name, 0, 0

    def loose(self, path: Path, folder: tuple[str, ...]) -> "DataFile":
        def read(size: int | None) -> bytes:
            return read_bytes(path, input_bounds.DATA_FILE_BYTES, size)

        size = 0
        with suppress(OSError):
            size = path.stat().st_size
        return self.file(str(path), folder, size, read, lambda: zlib.crc32(read(None)))

    def file(
        self,
        name: str,
        folder: tuple[str, ...],
        size: int,
        read: Callable[[int | None], bytes],
        checksum: Callable[[], int],
    ) -> "DataFile":
        from builder.rules.bsdata.data.files import DataFile

        self.files += 1
        self._count(size)

        def bounded(wanted: int | None) -> bytes:
            self._refuse_if_big(name, size)
            return read(wanted)

        if not name.lower().endswith(_ZIPPED):
            return DataFile(name, folder, bounded, checksum)
        opened = cache(lambda: self._only_file(name, bounded(None)))
        return DataFile(
            name,
            folder,
            lambda wanted: opened()[0].read(opened()[1], wanted),
            lambda: opened()[0].checksum(opened()[1]),
        )

    def _only_file(self, name: str, data: bytes) -> tuple["Zip", str]:
        from builder.exchange.zips import Zip

        archive = Zip(data, name, _AGAIN)
        members = [each for each in archive.sizes if each.lower().endswith(_PLAIN)]
        if len(members := members or list(archive.sizes)) != 1:
            raise unreadable(name, "This should be a zip of one catalogue, and is not.", _AGAIN)
        self._refuse_if_big(name, archive.sizes[members[0]])
        self._count(archive.sizes[members[0]])
        return archive, members[0]

    def _refuse_if_big(self, name: str, size: int) -> None:
        if size > input_bounds.DATA_FILE_BYTES:
            raise _past(name, f"{input_bounds.DATA_FILE_BYTES // input_bounds.MB} MB in one file")

    def _count(self, size: int) -> None:
        self.bytes += size
        if self.bytes > input_bounds.DATA_BYTES:
            raise _past(self.name, f"{input_bounds.DATA_BYTES // input_bounds.MB} MB, unpacked")
        if self.files > input_bounds.DATA_FILES:
            raise _past(self.name, f"{input_bounds.DATA_FILES:,} files")


def _past(file: str, what: str) -> MusterError:
    from builder.rules.bsdata.data.files import too_big

    return too_big(file, what)
