"""Picks a game's catalog from among some files, and reads no more of them than it must."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePath

from builder.documents.army_list import Word
from builder.documents.yaml_tree import (
    YAML_SUFFIXES,
    Document,
    Node,
    decode,
    read_document,
    sound_part,
)
from builder.model import input_bounds
from builder.model.findings import Finding, Hint, MusterError, Place, unreadable
from builder.model.suggestions import suggest
from builder.model.words import fold, shorten
from builder.rules.native.catalog.rulebook import Rulebook, read_rulebook

_TOP = 4 * input_bounds.KB


@dataclass(frozen=True, slots=True)
class CatalogFile:
    """It may turn out to be a list or an event file, which often share a catalog's folder."""

    path: PurePath  # as the player named it
    real: PurePath  # the same for any two names of one file
    read: Callable[[], bytes] = field(compare=False)
    bundled: bool = False


class Finder:
    """House catalogs come before the bundled games, so a club can stand in for one of them."""

    def __init__(
        self,
        house: Sequence[CatalogFile],
        bundled: Sequence[CatalogFile],
        spare: Sequence[CatalogFile] = (),
    ) -> None:
        """`spare` files are looked in only for a game that is found nowhere else."""
        self.house, self.bundled, self.spare = house, bundled, spare
        self.loaded: dict[CatalogFile, Rulebook] = {}
        self._documents: dict[CatalogFile, Document | MusterError] = {}
        self._sound_parts: dict[CatalogFile, Node] = {}

    def locate(self, game: Word, besides: Sequence[CatalogFile] = ()) -> CatalogFile:
        wanted = fold(game.text)
        # A bundled file is named after its game, which saves parsing the others.
        likeliest = sorted(self.bundled, key=lambda file: fold(file.path.stem) != wanted)
        passed = {file.real for file in besides}
        broken = []
        for file in (*self.house, *likeliest, *self.spare):
            try:
                if file.real not in passed and wanted in map(fold, self.names(file)):
                    return file
            except MusterError:
                # A club's broken catalog must not give way to the game that it stands in for.
                if wanted in (fold(file.path.stem), fold(self._sound_part(file).text_of("id"))):
                    raise
                broken.append(file.path.name)
        known = (names[0] for _, names in self._readable((*self.house, *self.bundled)))
        close = suggest(game.text, known)
        unread = "".join(f" {name} there cannot be read." for name in broken)
        hint = Hint(
            f"{close} For a club's own game or a community one, add --catalogs with the folder or "
            f"zip of its catalogs.{unread}",
            f"{close} For a club's own game, first drop its catalog on the home page.",
        )
        raise unreadable(game.place, f"There is no game “{shorten(game.text)}”.", hint)

    def claims(self, game: str) -> bool:
        """Whether a house or bundled game is plainly meant, found without parsing a bundled one."""
        house = (name for _, names in self._readable(self.house) for name in names)
        return fold(game) in map(fold, (*(file.path.stem for file in self.bundled), *house))

    def load(self, file: CatalogFile, extended_by: Sequence[CatalogFile] = ()) -> Rulebook:
        if file not in self.loaded:
            base = self.base_of(file, extended_by)
            self.loaded[file] = read_rulebook(self.document(file), base, bundled=file.bundled)
        return self.loaded[file]

    def base_of(
        self, file: CatalogFile, extended_by: Sequence[CatalogFile] = ()
    ) -> Rulebook | None:
        root = self.document(file).root
        if not (name := root.text_of("extends")):
            return None
        place, chain = root.find(["extends"]), (*extended_by, file)
        if any(sign in name for sign in ("/", "\\", "..")) or name.endswith(YAML_SUFFIXES):
            hint = "Write the `id` of the other catalog, and keep the two in one folder."
            raise unreadable(place, "`extends` takes a game's id, never a path.", hint)
        circular = any(fold(name) in map(fold, self.names(other)) for other in extended_by)
        is_bundled = any(fold(other.path.stem) == fold(name) for other in self.bundled)
        deepest = input_bounds.EXTENDS_DEPTH
        if len(chain) > deepest or (circular and not is_bundled):
            message = f"Catalogs extend one another in a circle, or over {deepest} deep."
            raise unreadable(place, message, "Have them all extend one base.")
        return self.load(self.locate(Word(name, place), chain), chain)

    def everything(self) -> tuple[list[Rulebook], list[Finding]]:
        games: dict[str, Rulebook] = {}
        problems: list[Finding] = []
        for file in (*self.house, *self.bundled):
            try:
                if self.names(file):
                    rulebook = self.load(file)
                    games.setdefault(rulebook.catalog.id, rulebook)
            except MusterError as error:
                problems += error.findings
        return sorted(games.values(), key=lambda game: game.catalog.name), problems

    def catalog_files(self) -> list[CatalogFile]:
        """Those in use, and any other house file that is a catalog."""
        return [*self.loaded, *(file for file, _ in self._readable(self.house))]

    def doubts(self) -> Iterator[Finding]:
        """Of house files that break before they say what they are, and so were passed over."""
        for file in filter(self._is_broken, self.house):
            if not any(map(self._sound_part(file).get, ("id", "game", "units"))):
                message = "This file cannot be read. If it is a house catalog, it was not used."
                hint = Hint(
                    "`muster catalog check` says what is wrong with it.",
                    "The home page says what is wrong with it.",
                )
                yield Finding("broken-catalog", Place(str(file.path)), message, hint, "warning")

    def document(self, file: CatalogFile) -> Document:
        if file not in self._documents:
            name = str(file.path)
            try:
                self._documents[file] = read_document(decode(file.read(), name), name)
            except MusterError as error:
                self._documents[file] = error
        found = self._documents[file]
        if isinstance(found, MusterError):
            raise MusterError(*found.findings)
        return found

    def names(self, file: CatalogFile) -> list[str]:
        """What lists can call its game. Empty for a file that is no catalog."""
        root = self.document(file).root
        if root.get("game") or not (root.get("types") or root.get("extends") or root.get("id")):
            return []
        aliases = root.get("aliases")
        others = [node.text for node in aliases.items or [aliases]] if aliases else []
        return [name for name in (root.text_of("id"), root.text_of("name"), *others) if name]

    def _readable(self, files: Sequence[CatalogFile]) -> Iterator[tuple[CatalogFile, list[str]]]:
        for file in files:
            with suppress(MusterError):
                if names := self.names(file):
                    yield file, names

    def _is_broken(self, file: CatalogFile) -> bool:
        with suppress(MusterError):
            self.document(file)
            return False
        return True

    def _sound_part(self, file: CatalogFile) -> Node:
        if file not in self._sound_parts:
            text = ""
            with suppress(MusterError):
                text = file.read().decode(errors="replace")
            # A long file takes seconds to parse again, and most say at the top what they are.
            top = sound_part(text[:_TOP].rpartition("\n")[0])
            self._sound_parts[file] = top if top.get("id") or top.get("game") else sound_part(text)
        return self._sound_parts[file]
