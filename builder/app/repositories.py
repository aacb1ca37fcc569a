"""Reads the files of a community game's folder or zip as a Repository, within bounds.

The engine is imported only once they are to be read.
"""

import re
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from builder.app.files import read_bytes
from builder.model import input_bounds
from builder.model.findings import MusterError, unreadable
from builder.model.words import one_line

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
AGAIN = "Check that it is the game's data, and download it again."


def is_data_in_a_repository(path: str) -> bool:
    parts = path.split("/")
    is_plain = all(part[:1] not in ("", ".") for part in parts)
    return is_plain and path.lower().endswith((*_PLAIN, *_ZIPPED))


def data_file(path: str, data: bytes) -> "DataFile":
    checksum = partial(zlib.crc32, data)
    return _Packing(path).file(path, (), len(data), lambda size: data[:size], checksum)


def loose_file(path: Path) -> "DataFile":
    return _Packing(str(path)).loose(path, ())


def from_folder(place: Path, paths: Sequence[Path]) -> "Repository":
    from builder.rules.bsdata.data.systems import Repository

    packing, top = _Packing(str(place)), place if place.is_dir() else place.parent
    files = [packing.loose(path, path.parent.relative_to(top).parts) for path in paths]
    return Repository(top.resolve().name, files)


def from_kept(game: "KeptGame", at: int) -> "Repository":
    def read(version: "Version") -> "Repository":
        commit = version.id if version.is_commit else ""
        unfetched = [PurePosixPath(path).stem for path in version.unfetched]
        repository = from_zip(game.path_of(version))
        return replace(repository, name=game.name, commit=commit, unfetched=unfetched)

    aliases: dict[str, list[str]] = {}
    for id_, name in (each for version in game.versions for each in version.games.items()):
        aliases.setdefault(id_, []).append(name)
    earlier = [partial(read, version) for version in game.versions[at + 1 :]]
    outdated = {id_ for newer in game.versions[:at] for id_ in newer.games}
    return replace(read(game.versions[at]), earlier=earlier, aliases=aliases, outdated=outdated)


def from_zip(path: Path, data: bytes | None = None) -> "Repository":
    from builder.exchange.zips import Zip
    from builder.rules.bsdata.data.systems import Repository

    archive = Zip(
        read_bytes(path, input_bounds.DATA_BYTES) if data is None else data, str(path), AGAIN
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

        archive = Zip(data, name, AGAIN)
        members = [each for each in archive.sizes if each.lower().endswith(_PLAIN)]
        if len(members := members or list(archive.sizes)) != 1:
            raise unreadable(name, "This should be a zip of one catalogue, and is not.", AGAIN)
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
