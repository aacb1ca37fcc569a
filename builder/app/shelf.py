"""What a player does with lists as wholes: starts, uploads, renames and copies them."""

from pathlib import PurePosixPath

from builder.app.formats import LIST_SUFFIXES, Format, format_of
from builder.app.open_lists import OpenLists
from builder.app.store import Stored
from builder.documents.splicer import Splicer
from builder.documents.yaml_tree import decode, encode_like
from builder.model.findings import Finding, refusal
from builder.model.force import Game
from builder.model.words import file_stem, series


class Shelf:
    """Each method that makes or renames a list returns its name in the store."""

    def __init__(self, lists: OpenLists) -> None:
        self._lists, self._store = lists, lists.store

    def games(self) -> tuple[list[Game], list[Finding]]:
        return self._lists.opener.library.rules.games()

    def start(self, game_name: str, title: str, from_starter: bool) -> str:
        library = self._lists.opener.library
        game = library.named(game_name)
        if from_starter:
            starter = Splicer.of(library.rules.starter(game), game.id)
            title = title or starter.document.root.text_of("name")
            text = starter.put((), "name", title).text
        else:
            title = title or f"{game.name} force"
            text = library.rules.empty_list(game, title)
        return self._store.add(file_stem(title), ".yaml", text.encode())

    def upload(self, file_name: str, data: bytes) -> str:
        given = PurePosixPath(file_name.replace("\\", "/"))
        if given.suffix.lower() not in LIST_SUFFIXES:
            message = "This is not a kind of file that holds a list."
            hint = f"Upload a file that ends in {series(LIST_SUFFIXES, 'or')}."
            raise refusal("unreadable", given.name, message, hint)
        return self._store.add(file_stem(given.stem), given.suffix.lower(), data)

    def rename(self, name: str, title: str) -> str:
        stored = self._lists.read(name)
        if format_of(name) is Format.LIST:
            text = self._splicer(name, stored).put((), "name", title).text
            self._store.write(name, encode_like(text, stored.data), stored.version)
        if file_stem(title) == PurePosixPath(name).stem:
            return name
        return self._store.rename(name, file_stem(title))

    def duplicate(self, name: str) -> str:
        stored, path = self._lists.read(name), PurePosixPath(name)
        if format_of(name) is not Format.LIST:
            return self._store.add(file_stem(f"{path.stem} copy"), path.suffix, stored.data)
        splicer = self._splicer(name, stored)
        title = f"{splicer.document.root.text_of('name') or path.stem} copy"
        # A list's `id` pins its link, which the copy must not share.
        text = splicer.put((), "name", title).put((), "id", None).text
        return self._store.add(file_stem(title), path.suffix, text.encode())

    def _splicer(self, name: str, stored: Stored) -> Splicer:
        file = self._store.file_of(name)
        return Splicer.of(decode(stored.data, file), file)
