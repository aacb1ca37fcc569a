"""The games on this computer: where their files are, and the Rules that read them."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from importlib.resources import files
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from builder.app.files import YAML_BYTES_ON_DISK, files_in, read_bytes, stamp_if_any
from builder.app.game_data import GameData, is_game_data
from builder.documents.army_list import Word
from builder.documents.yaml_tree import YAML_SUFFIXES
from builder.model.findings import Finding, Hint, MusterError, Place, refusal
from builder.model.game import Game
from builder.model.words import fold, series, shorten
from builder.rules.native.catalog.finder import CatalogFile, Finder
from builder.rules.native.rules import NativeRules
from builder.rules.protocol import Rules

if TYPE_CHECKING:
    from builder.app.guides import Guides
    from builder.app.kept_games import KeptGame
    from builder.rules.bsdata.rules import CommunityRules

_GUIDES = "guides"  # a folder, beside any catalogs
CATALOGS_VARIABLE = "MUSTER_CATALOGS"


def user_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("muster", appauthor=False) / "catalogs"


def community_folder() -> Path:
    """Where the games that a player adds are kept."""
    return user_folder().with_name("community")


def bundled_folder() -> Path:
    return Path(str(files("builder.catalogs")))


def house_places(folders: Iterable[Path]) -> list[Path]:
    from_variable = filter(None, os.environ.get(CATALOGS_VARIABLE, "").split(os.pathsep))
    places = [*folders, *map(Path, from_variable)]
    # A school's or a club's computer may give no home folder, or one that is closed.
    with suppress(OSError, RuntimeError, ValueError):
        if (own := user_folder()).is_absolute() and os.access(own, os.R_OK | os.X_OK):
            places.append(own)
    return places


def _yaml_files(places: Iterable[Path]) -> list[Path]:
    found = (
        files_in(p, YAML_SUFFIXES) if p.is_dir() else [p]
        for p in places
        if p.is_dir() or (p.is_file() and not is_game_data(p))
    )
    return list({path.resolve(): path for paths in found for path in paths}.values())


def _how_to_add(name: str) -> Hint | None:
    from builder.app.known_games import games_matching

    found = games_matching(name)
    if len({game.repository for game in found}) != 1:
        return None
    return Hint(
        f'Add it with `muster data add "{found[0].name}"`, or give its data to --catalogs.',
        "Add it on the home page, under Add a game.",
    )


class Library:
    def __init__(self, folders: Iterable[Path] = (), also: Iterable[Path] = ()) -> None:
        """`also` holds folders to look in only for a game that is found nowhere else."""
        self._bundled = files_in(bundled_folder(), YAML_SUFFIXES)
        self._places = house_places(folders)
        self._paths = (_yaml_files(self._places), self._bundled, _yaml_files(also))
        of_guides = _yaml_files(place / _GUIDES for place in (*self._places, bundled_folder()))
        self._guide_paths = [*self._paths[0], *self._paths[2], *of_guides]
        self._stamps_when_read: dict[Path, object] = {}
        self.native = NativeRules(Finder(*(list(map(self.file, paths)) for paths in self._paths)))

    @cached_property
    def kept(self) -> list["KeptGame"]:
        with suppress(OSError, RuntimeError, ValueError):
            if (folder := community_folder()).is_absolute() and folder.is_dir():
                from builder.app.kept_games import kept_in

                return kept_in(folder)
        return []

    @cached_property
    def data(self) -> GameData:
        return GameData(self._places, self.kept)

    @cached_property
    def community(self) -> "CommunityRules | None":
        """Its engine is imported only where there is data for it."""
        if self.data.is_empty:
            return None
        from builder.rules.bsdata.rules import CommunityRules

        return CommunityRules(*self.data.repositories())

    @cached_property
    def guides(self) -> "Guides":
        from builder.app.guides import Guides

        return Guides(self._guide_paths, self._read)

    def rules_of(self, game: Game) -> Rules:
        return self.community if game.origin == "community" and self.community else self.native

    def games(self) -> tuple[list[Game], list[Finding]]:
        own, problems = self.native.games()
        others, more = self.community.games() if self.community else ([], [])
        return [*own, *others], [*problems, *more]

    def game(self, name: Word) -> Game:
        """A house or bundled game comes before a community one of the same name."""
        community = None if self.native.finder.claims(name.text) else self.community
        if community and community.has(name.text):
            return community.game(name)
        try:
            return self.native.game(name)
        except MusterError as error:
            if error.findings[0].place != name.place:
                raise
            how = _how_to_add(name.text)
            unknown = replace(error.findings[0], hint=how or error.findings[0].hint)
            if community:
                raise community.no_such_game(name, unknown, is_known=bool(how)) from None
            raise MusterError(unknown) from None

    def named(self, game: str) -> Game:
        """A game that was typed on the command line or picked in the browser."""
        return self.game(Word(game, Place("muster")))

    def kept_for(self, game: Game) -> "KeptGame | None":
        """None for one that was not added, but is read from a folder of the player's."""
        return next((k for k in self.kept if Path(game.file).is_relative_to(k.folder)), None)

    def kept_as(self, name: str, by_a_part: bool = False) -> "KeptGame":
        """By its record alone, so that one whose data is damaged can be updated or removed."""
        wanted = fold(name)
        names = [(k, set(map(fold, (k.name, k.source, *k.games))) - {""}) for k in self.kept]
        found = [kept for kept, its in names if wanted in its]
        if by_a_part and not found:
            found = [kept for kept, its in names if any(wanted in each for each in its)]
        if len(found) != 1:
            titles = series((kept.title for kept in found or self.kept), "or")
            how_many = (
                "Several games that were added go" if found else "No game that was added goes"
            )
            hint = f"Choose from {titles}." if titles else "None has been added."
            raise refusal("unknown-choice", "muster", f"{how_many} by “{shorten(name)}”.", hint)
        return found[0]

    def game_or_none(self, name: Word) -> Game | None:
        with suppress(MusterError):
            return self.game(name)
        return None

    def game_in(self, path: Path) -> Game:
        return self.native.game_in(self.file(path))

    def game_from(self, file: str, data: bytes) -> tuple[Game, list[str]]:
        """A catalog that is in no folder yet, with the names that lists could call it by."""
        finder = self.native.finder
        trial = NativeRules(Finder(finder.house, finder.bundled, finder.spare))
        catalog = CatalogFile(PurePath(file), PurePath(file), lambda: data)
        return trial.game_in(catalog), trial.finder.names(catalog)

    def file(self, path: Path) -> CatalogFile:
        read = partial(self._read, path)
        return CatalogFile(path, path.resolve(), read, bundled=path in self._bundled)

    def catalog_paths(self) -> set[Path]:
        """Resolved, to tell the catalogs from any lists that share their folders."""
        own = {Path(file.real) for file in self.native.finder.catalog_files()}
        own |= {path.resolve() for path in self._paths[0] if self.guides.is_one(path)}
        return own | {path.resolve() for path in self.data.stamps if is_game_data(path)}

    def is_as_new(self, fresh: "Library") -> bool:
        """False once a file that it read has been saved, or a catalog added or removed."""
        if "data" in vars(self) and self.data.stamps != fresh.data.stamps:
            return False
        stamps = list(self._stamps_when_read.items())
        has_the_same_files = (self._paths, self._guide_paths) == (fresh._paths, fresh._guide_paths)
        return has_the_same_files and all(stamp_if_any(path) == was for path, was in stamps)

    def _read(self, path: Path) -> bytes:
        self._stamps_when_read.setdefault(path, stamp_if_any(path))
        return read_bytes(path, YAML_BYTES_ON_DISK)
