"""What a player does with lists as wholes: starts, renames, copies, deletes and restores them."""

import secrets
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import PurePosixPath

from builder.app import house_catalogs, kept_games
from builder.app.checked_lists import CheckedLists
from builder.app.checks import Checked
from builder.app.formats import Format, format_of
from builder.app.kept_games import KeptGame
from builder.app.open_lists import OpenLists
from builder.app.papers import Record
from builder.app.pins import registers_in_use, with_list_pinned
from builder.app.store import NoSuchList, Stored
from builder.documents.splicer import Splicer
from builder.documents.yaml_tree import decode, encode_like
from builder.model.findings import Finding, MusterError
from builder.model.game import Game
from builder.model.words import end_of, file_stem

_EARLIER_NAMES = 20


class Shelf:
    """Each method that makes or moves a list returns its new name."""

    def __init__(self, lists: OpenLists, gives_ids: bool = False) -> None:
        """With `gives_ids`, two players who make the same list still get two links."""
        self._lists, self._store, self._gives_ids = lists, lists.store, gives_ids
        self.checked = CheckedLists(self._store, lambda: lists.opener)
        self._checked_trash = CheckedLists(self._store.trash, lambda: lists.opener)

    def games(self) -> tuple[list[Game], list[Finding]]:
        return self._lists.opener.library.games()

    def sources(self, games: Iterable[Game]) -> dict[str, KeptGame]:
        """Of those that were added, by their ids."""
        library = self._lists.opener.library
        return {game.id: kept for game in games if (kept := library.kept_for(game))}

    def kept(self, id_: str) -> KeptGame:
        return self._lists.opener.library.kept_as(id_)

    def can_remove(self, game: Game) -> bool:
        return house_catalogs.is_removable(game)

    def remove_game(self, id_: str) -> None:
        library = self._lists.opener.library
        game = library.named(id_)
        if kept := library.kept_for(game):
            kept_games.remove(kept)
        else:
            house_catalogs.remove(game)

    def start(
        self, game_name: str, title: str, from_starter: bool, faction: str = "", limit: str = ""
    ) -> str:
        library = self._lists.opener.library
        game = library.named(game_name)
        rules = library.rules_of(game)
        if from_starter:
            splicer = Splicer.of(rules.starter(game, faction), game.id)
            title = title or splicer.document.root.text_of("name")
        else:
            title = title or f"{end_of(faction) or game.name} force"
            splicer = Splicer.of(rules.empty_list(game, title, faction), game.id)
        splicer = splicer.put((), "name", title)
        splicer = splicer.put((), "limit", limit) if limit else splicer
        splicer = splicer.put((), "id", id_) if (id_ := self._new_id()) else splicer
        return self._store.add(file_stem(title), ".yaml", splicer.text.encode())

    def rename(self, name: str, title: str) -> str:
        with self._store.locked():
            stored = self._lists.read(name)
            if format_of(name) is Format.LIST:
                text = self._with_link_kept(name, stored).put((), "name", title).text
                self._store.write(name, encode_like(text, stored.data), stored.version)
            if file_stem(title) == PurePosixPath(name).stem:
                return name
            record = Record.of(self._store, name)
            earlier = (name, *record.earlier_names)[:_EARLIER_NAMES]
            record.but(earlier_names=earlier).keep_if_possible(self._store, name)
            return self._store.rename(name, file_stem(title))

    def duplicate(self, name: str) -> str:
        stored, path = self._lists.read(name), PurePosixPath(name)
        if format_of(name) is not Format.LIST:
            return self._store.add(file_stem(f"{path.stem} copy"), path.suffix, stored.data)
        splicer = self._splicer(name, stored)
        title = f"{splicer.document.root.text_of('name') or path.stem} copy"
        # A list's `id` pins its link, which the copy must not share.
        text = splicer.put((), "name", title).put((), "id", self._new_id()).text
        return self._store.add(file_stem(title), path.suffix, text.encode())

    def delete(self, name: str, id_: str = "") -> str:
        """Deleting it a second time, as another window may, gives the same answer."""
        trash = self._store.trash
        with self._store.locked():
            is_here = name in self._store.names()
            for trashed, record in self._trash_records().items():
                if record.id == id_ if id_ else record.deleted_as == name and not is_here:
                    return trashed
            name = self._lists.follow(name, id_) if id_ else name
            trashed = self._store.discard(name)
            record = Record.of(trash, trashed).but(deleted_as=name, deleted_at=time.time())
            record.keep_if_possible(trash, trashed)
            return trashed

    def id_of(self, name: str) -> str:
        """By which a page can mean this list, whatever comes to have its name."""
        with suppress(NoSuchList):
            return self._lists.record(name).id
        return ""

    def recover(self, trashed: str, was: str = "") -> str:
        was = was or Record.of(self._store.trash, trashed).deleted_as
        return self._store.recover(trashed, PurePosixPath(was).stem)

    def trash(self, most: int | None) -> tuple[dict[str, Checked], int]:
        """The lists that were deleted last, and how many more there are."""
        names = list(self._trash_records())
        checks = self._checked_trash.of(set(names[:most]).__contains__)
        return {n: checks[n] for n in names if n in checks}, len(names) - len(checks)

    def _new_id(self) -> str | None:
        return secrets.token_hex(4) if self._gives_ids else None

    def _trash_records(self) -> dict[str, Record]:
        """The latest first."""
        trash, records = self._store.trash, {}
        for name in trash.names():
            with suppress(NoSuchList):
                records[name] = Record.of(trash, name)
        return dict(sorted(records.items(), key=lambda item: -item[1].deleted_at))

    def _with_link_kept(self, name: str, stored: Stored) -> Splicer:
        splicer = self._splicer(name, stored)
        with suppress(MusterError):  # a list that cannot be read can still be renamed
            workbook = self._lists.open(name).opened.workbook_to("rename it")
            if registers := registers_in_use(self._store, name, workbook):
                return with_list_pinned(splicer, registers[0])
        return splicer

    def _splicer(self, name: str, stored: Stored) -> Splicer:
        file = self._store.file_of(name)
        return Splicer.of(decode(stored.data, file), file)
