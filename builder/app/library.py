"""Finds catalogs, and loads only those that are asked for."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

from builder.app.files import YAML_SUFFIXES, files_in, read_yaml
from builder.documents.army_list import Word
from builder.documents.yaml_tree import Document
from builder.model import input_bounds
from builder.model.findings import Finding, MusterError, Place, unreadable
from builder.model.words import fold, shorten, suggest
from builder.rules.native.catalog.rulebook import Rulebook, read_rulebook

CATALOGS_VARIABLE = "MUSTER_CATALOGS"


def user_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("muster", appauthor=False) / "catalogs"


def bundled_folder() -> Path:
    return Path(str(files("builder.catalogs")))


def house_places(folders: Iterable[Path]) -> list[Path]:
    from_variable = filter(None, os.environ.get(CATALOGS_VARIABLE, "").split(os.pathsep))
    return [*folders, *map(Path, from_variable), user_folder()]


def _yaml_files(places: Iterable[Path]) -> list[Path]:
    found = (
        files_in(p, YAML_SUFFIXES) if p.is_dir() else ([p] if p.is_file() else []) for p in places
    )
    return list({path.resolve(): path for paths in found for path in paths}.values())


def _claimed_id(path: Path) -> str:
    """Of a file that does not parse, so that a broken house catalog is never just passed over."""
    with suppress(OSError), path.open("rb") as file:
        if found := re.search(
            rb"^(?:\xef\xbb\xbf)?id:([^#\n]*)",
            file.read(input_bounds.KB * 4),
            re.MULTILINE | re.IGNORECASE,
        ):
            return fold(found[1].decode(errors="ignore"))
    return ""


class Library:
    """House folders come before the bundled games, so a club can stand in for one of them."""

    def __init__(self, folders: Iterable[Path] = (), also: Iterable[Path] = ()) -> None:
        """`also` holds folders to look in only for a game that is found nowhere else."""
        self.bundled = files_in(bundled_folder(), YAML_SUFFIXES)
        self.house = _yaml_files(house_places(folders))
        self._also = _yaml_files(also)
        self._documents: dict[Path, Document] = {}
        self._rulebooks: dict[Path, Rulebook] = {}

    def find(self, game: Word) -> Rulebook:
        return self.load(self.locate(game))

    def find_or_none(self, game: Word) -> Rulebook | None:
        with suppress(MusterError):
            return self.find(game)
        return None

    def catalog_files(self) -> Iterator[Path]:
        """The house catalogs, told from any lists that share their folders."""
        yield from self._rulebooks
        for path in self.house:
            with suppress(MusterError):
                if self._names(path):
                    yield path

    def locate(self, game: Word, besides: tuple[Path, ...] = ()) -> Path:
        wanted = fold(game.text)
        # A bundled file is named after its game, which saves parsing the others.
        likeliest = sorted(self.bundled, key=lambda path: fold(path.stem) != wanted)
        passed = {path.resolve() for path in besides}
        broken = []
        for path in (*self.house, *likeliest, *self._also):
            try:
                if path.resolve() not in passed and wanted in map(fold, self._names(path)):
                    return path
            except MusterError:
                if wanted in (fold(path.stem), _claimed_id(path)):
                    raise
                broken.append(path.name)
        hint = suggest(game.text, (names[0] for names in self._all_names() if names))
        hint += " For a club's own game, add --catalogs DIR."
        hint += "".join(f" {name} there cannot be read." for name in broken)
        raise unreadable(game.place, f"There is no game “{shorten(game.text)}”.", hint)

    def load(self, path: Path, extended_by: tuple[Path, ...] = ()) -> Rulebook:
        if path not in self._rulebooks:
            base = self.base_of(path, extended_by)
            self._rulebooks[path] = read_rulebook(
                self.document(path), base, bundled=path in self.bundled
            )
        return self._rulebooks[path]

    def base_of(self, path: Path, extended_by: tuple[Path, ...] = ()) -> Rulebook | None:
        root = self.document(path).root
        if not (name := root.text_of("extends")):
            return None
        place, chain = root.find(["extends"]), (*extended_by, path)
        if any(sign in name for sign in ("/", "\\", "..")) or name.endswith(YAML_SUFFIXES):
            hint = "Write the `id` of the other catalog, and keep the two in one folder."
            raise unreadable(place, "`extends` takes a game's id, never a path.", hint)
        circular = any(fold(name) in map(fold, self._names(other)) for other in extended_by)
        if len(chain) > input_bounds.EXTENDS_DEPTH or (circular and not self._is_bundled(name)):
            message = f"Catalogs extend one another in a circle, or over {input_bounds.EXTENDS_DEPTH} deep."
            raise unreadable(place, message, "Have them all extend one base.")
        return self.load(self.locate(Word(name, place), chain), chain)

    def everything(self) -> tuple[list[Rulebook], list[Finding]]:
        """Every game on offer, and what is wrong with any catalog that could not be loaded."""
        games: dict[str, Rulebook] = {}
        problems: list[Finding] = []
        for path in (*self.house, *self.bundled):
            try:
                if self._names(path):
                    rulebook = self.load(path)
                    games.setdefault(rulebook.catalog.id, rulebook)
            except MusterError as error:
                problems += error.findings
        return sorted(games.values(), key=lambda game: game.catalog.name), problems

    def named(self, game: str) -> Rulebook:
        """A game that was typed on the command line or picked in the browser."""
        return self.find(Word(game, Place("muster")))

    def document(self, path: Path) -> Document:
        if path not in self._documents:
            self._documents[path] = read_yaml(path)
        return self._documents[path]

    def _is_bundled(self, game: str) -> bool:
        return any(fold(path.stem) == fold(game) for path in self.bundled)

    def _names(self, path: Path) -> list[str]:
        """Empty for a list or an event file, which may well share a catalog's folder."""
        root = self.document(path).root
        if root.get("game") or not (root.get("types") or root.get("extends") or root.get("id")):
            return []
        aliases = root.get("aliases")
        others = [node.text for node in aliases.items or [aliases]] if aliases else []
        return [name for name in (root.text_of("id"), root.text_of("name"), *others) if name]

    def _all_names(self) -> Iterator[list[str]]:
        for path in (*self.house, *self.bundled):
            with suppress(MusterError):
                yield self._names(path)
