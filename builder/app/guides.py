"""Finds the guide for a community game, and parses no other."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from builder.documents.army_list import is_guide
from builder.documents.yaml_tree import Document, Node, decode, read_document
from builder.model import input_bounds
from builder.model.findings import Finding, MusterError, unreadable
from builder.model.game import Game
from builder.model.words import fold, shorten
from builder.rules.guides.guidance import Guidance
from builder.rules.guides.reading import overlaid, read_guide

_KEY = re.compile(r"""\bguide["'\s]{0,9}:""", re.IGNORECASE)


def systems_of(document: Document) -> list[str]:
    """The names and ids of the games that a guide is for."""
    node = document.root.get("guide")
    return [each.text for each in node.items or [node] if each.text] if node else []


class Guides:
    def __init__(self, paths: Sequence[Path], read: Callable[[Path], bytes]) -> None:
        """The player's own files come first, and most of them may be something else."""
        self._paths, self._read = paths, read
        self._texts: dict[Path, str] = {}
        self._found: dict[tuple[str, str], tuple[Guidance | None, list[Finding]]] = {}

    def for_game(self, game: Game) -> tuple[Guidance | None, list[Finding]]:
        """With the mistakes in any that had to be passed over."""
        key = (game.name, game.system)
        if key not in self._found:
            self._found[key] = self._first_sound(game)
        return self._found[key]

    def read(self, document: Document) -> Guidance:
        """Raises MusterError."""
        return read_guide(self._whole(document, ()))

    def path_of(self, name: str) -> Path | None:
        with suppress(MusterError):
            return next((p for p in self._naming(name) if _is_for(self._document(p), name)), None)
        return None

    def is_one(self, path: Path) -> bool:
        with suppress(MusterError):
            return bool(self._words(path)) and is_guide(self._document(path))
        return False

    def _first_sound(self, game: Game) -> tuple[Guidance | None, list[Finding]]:
        """Two editions may share an id, so a name comes first."""
        problems: dict[Finding, None] = {}
        for name in filter(None, (game.name, game.system)):
            for path in self._naming(name):
                try:
                    if _is_for(document := self._document(path), name):
                        return self.read(document), list(problems)
                except MusterError as error:
                    problems |= dict.fromkeys(error.findings)
        return None, list(problems)

    def _whole(self, document: Document, above: tuple[str, ...]) -> Node:
        if document.faults:
            raise MusterError(*document.faults)
        root, chain = document.root, (*above, document.file)
        if not (name := root.text_of("like")):
            return root
        others = (self._document(path) for path in self._naming(name) if str(path) not in chain)
        base = next((other for other in others if _is_for(other, name)), None)
        if base is None:
            message = f"There is no other guide for “{shorten(name)}” to build on."
            hint = "Give a game's name as it stands at the top of its own guide."
            raise unreadable(root.find(["like"]), message, hint)
        if len(chain) > input_bounds.EXTENDS_DEPTH:
            message = f"Guides are like one another over {input_bounds.EXTENDS_DEPTH} deep."
            raise unreadable(root.find(["like"]), message, "Have them all build on one guide.")
        return overlaid(self._whole(base, chain), root)

    def _naming(self, name: str) -> Iterator[Path]:
        return (path for path in self._paths if fold(name) in self._words(path))

    def _words(self, path: Path) -> str:
        """Its text, folded, if it may be a guide. That is far quicker than parsing it."""
        if path not in self._texts:
            text = ""
            with suppress(MusterError):
                text = decode(self._read(path), str(path))
            self._texts[path] = fold(text) if _KEY.search(text) else ""
        return self._texts[path]

    def _document(self, path: Path) -> Document:
        return read_document(decode(self._read(path), str(path)), str(path))


def _is_for(document: Document, name: str) -> bool:
    return is_guide(document) and fold(name) in map(fold, systems_of(document))
