"""Fetches a game file by file, taking only what its chosen factions need.

Files name one another by id, and a repository lists them by name. So the likeliest file is
downloaded, and if it is the wrong one, the rest are told apart by their first and last few bytes.
"""

from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from pathlib import PurePosixPath
from typing import NamedTuple, TypeVar

from builder.app.downloads import Progress, too_big
from builder.app.repositories import data_file
from builder.model import input_bounds
from builder.model.findings import MusterError, refusal
from builder.model.words import fold, shorten
from builder.rules.bsdata.data.elements import flag, listed, name_of
from builder.rules.bsdata.data.files import SYSTEM
from builder.rules.bsdata.data.systems import whole_names

T = TypeVar("T")
Fetching = Generator[Progress, None, T]
_GLIMPSE = 4 * input_bounds.KB


class _Header(NamedTuple):
    id: str = ""
    name: str = ""
    system: str = ""  # the id of the game that it is for, or that it is
    is_system: bool = False
    is_library: bool = False

    @classmethod
    def of(cls, path: str, data: bytes) -> "_Header":
        """Blank for what is not game data."""
        with suppress(MusterError):
            if (root := data_file(path, data).header) is not None:
                id_, is_system = root.get("id", ""), root.tag == SYSTEM
                system = id_ if is_system else root.get("gameSystemId", "")
                return cls(id_, name_of(root), system, is_system, flag(root, "library"))
        return cls()


def likely_factions(paths: Iterable[str], game: str) -> dict[str, str]:
    """Names by paths. A file's name is all there is to go by, so a library may be among them."""
    names = {path: PurePosixPath(path).stem for path in paths if not _is_a_system_file(path)}
    return {
        path: name
        for path, name in sorted(names.items(), key=lambda each: each[1].casefold())
        if "library" not in fold(name)
        and not (path.lower().endswith(".json") and fold(game).startswith(fold(name)))
    }


def _is_a_system_file(path: str) -> bool:
    return path.lower().endswith((".gst", ".gstz"))


@dataclass
class FactionFiles:
    """One commit of a repository."""

    title: str
    fetch: Callable[[str, range | None], Fetching[bytes]]
    sizes: Mapping[str, int]  # of all its data files, by their paths
    kept: dict[str, bytes] = field(default_factory=dict)
    _whole: dict[str, bytes] = field(default_factory=dict)
    _headers: dict[str, _Header] = field(default_factory=dict)
    _fetched: int = 0

    @property
    def unfetched(self) -> dict[str, int]:
        return {path: size for path, size in self.sizes.items() if path not in self.kept}

    def take_file(self, path: str) -> Fetching[str]:
        """Gives the faction's own name."""
        header = (
            _Header.of(path, (yield from self._data(path))) if path in self.sizes else _Header()
        )
        if not header.id or header.is_system or header.is_library:
            message = f"{shorten(PurePosixPath(path).stem)} is not a faction that can be played."
            hint = "Choose another. Whatever a faction draws on is fetched with it."
            raise refusal("unknown-choice", self.title, message, hint)
        yield from self._take(path)
        return header.name

    def take_faction(self, name: str, game: str) -> Fetching[str]:
        """By the name that a list has for it. One repository can hold several games."""
        wanted = fold(name)

        def is_called_so(each: _Header) -> bool:
            is_playable = not (each.is_system or each.is_library)
            return is_playable and wanted in whole_names(each.id, each.name)

        system = yield from self._system_called(game)
        path = yield from self._find(name, lambda h: is_called_so(h) and system in ("", h.system))
        if not path:
            message = f"{self.title} has no faction “{shorten(name)}”."
            raise refusal("unknown-choice", self.title, message, "Add the game, and choose one.")
        return (yield from self.take_file(path))

    def take_systems(self) -> Fetching[None]:
        """For a game that has no factions."""
        for path in self.sizes:
            if _is_a_system_file(path) or (yield from self._header(path)).is_system:
                yield from self._take(path)

    def take_again(self, older: Mapping[str, bytes]) -> Fetching[None]:
        """What these files of an earlier commit have become, under whatever names."""
        for old_path, data in older.items():
            id_ = _Header.of(old_path, data).id
            if path := (yield from self._with_id(id_, PurePosixPath(old_path).stem)):
                yield from self._take(path)

    def _take(self, first: str) -> Fetching[None]:
        waiting, sought = [first], set[str]()
        while waiting:
            if (path := waiting.pop()) in self.kept:
                continue
            self.kept[path] = data = yield from self._data(path)
            root = data_file(path, data).root
            needs = {
                link.get("targetId", ""): name_of(link) for link in listed(root, "catalogueLinks")
            }
            if system := root.get("gameSystemId"):
                needs[system] = ""
            for id_ in (each for each in needs if each not in sought):
                sought.add(id_)
                if found := (yield from self._with_id(id_, needs[id_])):
                    waiting.append(found)

    def _with_id(self, id_: str, name: str) -> Fetching[str]:
        """With no name, it is a game system."""
        return self._find(name, lambda header: bool(id_) and header.id == id_)

    def _system_called(self, game: str) -> Fetching[str]:
        """Its id, where the repository has several and one is called so."""
        systems = list(filter(_is_a_system_file, self.sizes))
        for path in systems if systems[1:] else ():
            if fold((header := (yield from self._header(path))).name) == fold(game):
                return header.id
        return ""

    def _find(self, name: str, is_it: Callable[[_Header], bool]) -> Fetching[str]:
        def unlikeness(path: str) -> tuple[bool, float]:
            stem = fold(PurePosixPath(path).stem)
            likeness = SequenceMatcher(None, fold(name or self.title)[:100], stem[:100]).ratio()
            return _is_a_system_file(path) == bool(name), -likeness

        ranked = sorted(self.sizes, key=unlikeness)
        for path in (each for each in ranked if each in self.kept or each in self._whole):
            if is_it((yield from self._header(path))):
                return path
        for path in ranked[:1]:
            yield from self._data(path)
        for path in ranked:
            if is_it((yield from self._header(path))):
                return path
        return ""

    def _header(self, path: str) -> Fetching[_Header]:
        if path not in self._headers:
            header = _Header.of(path, (yield from self._ends_of(path)))
            if not header.id and path not in self._whole:
                header = _Header.of(path, (yield from self._data(path)))
            self._headers[path] = header
        return self._headers[path]

    def _ends_of(self, path: str) -> Fetching[bytes]:
        """XML says what it is at its start, and JSON at either end. A zip cannot be cut."""
        size, is_here = self.sizes[path], path in self.kept or path in self._whole
        if is_here or size <= 2 * _GLIMPSE or path.lower().endswith("z"):
            return (yield from self._data(path))
        start = yield from self._counted(path, range(_GLIMPSE))
        if len(start) > _GLIMPSE:
            self._whole[path] = start
        elif path.lower().endswith(".json"):
            return start + (yield from self._counted(path, range(size - _GLIMPSE, size)))
        return start

    def _data(self, path: str) -> Fetching[bytes]:
        if path not in self.kept and path not in self._whole:
            self._whole[path] = yield from self._counted(path, None)
        return self.kept[path] if path in self.kept else self._whole[path]

    def _counted(self, path: str, span: range | None) -> Fetching[bytes]:
        data = yield from self.fetch(path, span)
        self._fetched += len(data)
        if self._fetched > input_bounds.DOWNLOAD_BYTES:
            raise too_big(self.title, input_bounds.DOWNLOAD_BYTES)
        return data
