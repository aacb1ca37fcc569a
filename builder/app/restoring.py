"""Restores a backup. It adds and never replaces, and the backup may be a stranger's."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePosixPath

from pydantic import ValidationError

from builder.app import github, kept_games, library
from builder.app.backups import CATALOGS, FORMAT, GAMES, MARK, OWN_PAPERS, Mark, is_a_photo
from builder.app.downloads import is_allowed
from builder.app.files import TRASH, usable_stem
from builder.app.folder_store import PAPERS
from builder.app.formats import LIST_SUFFIXES
from builder.app.game_data import data_files_in, version_of
from builder.app.game_sources import add_zip, files_of
from builder.app.kept_games import KeptGame, Version
from builder.app.night.kept_events import EVENTS
from builder.app.papers import Record
from builder.app.registers import Registers
from builder.app.served_pages import links_in
from builder.app.store import Store
from builder.documents.yaml_tree import YAML_SUFFIXES
from builder.exchange.zips import Zip, zipped
from builder.model import input_bounds
from builder.model.findings import MusterError, unreadable
from builder.model.words import counted, one_line, series, shorten

_IN_PARTS = "Unzip it, and drop its lists in several goes."


@dataclass(frozen=True, slots=True)
class Backup:
    files: Mapping[str, bytes]
    mark: Mark

    @classmethod
    def in_zip(cls, data: bytes, file: str) -> "Backup | None":
        """It may have been unpacked and zipped again, inside a folder."""
        try:
            archive = Zip(data, file, "Make the backup again.")
        except MusterError:
            return None
        if not (at := next((name for name in archive.sizes if name.endswith(MARK)), "")):
            return None
        if sum(archive.sizes.values()) > input_bounds.BACKUP_BYTES:
            most = input_bounds.BACKUP_BYTES // input_bounds.MB
            raise unreadable(file, f"This unpacks past Muster's limit of {most} MB.", _IN_PARTS)
        mark, top = Mark(), at.removesuffix(MARK)
        with suppress(ValidationError):
            mark = Mark.model_validate_json(archive.read(at, input_bounds.YAML_BYTES))
        if mark.format > FORMAT:
            raise unreadable(file, "A newer Muster made this backup.", "Upgrade Muster.")
        # All of it is read now, so that one which is damaged restores nothing.
        names = (name for name in archive.sizes if name.startswith(top))
        backup = cls({name.removeprefix(top): archive.read(name) for name in names}, mark)
        if len(backup._in("", LIST_SUFFIXES)) > input_bounds.BACKUP_LISTS:
            message = f"This is past Muster's limit of {input_bounds.BACKUP_LISTS:,} lists."
            raise unreadable(file, message, _IN_PARTS)
        events = backup.events().values()
        entries = sum("/" not in name for files in events for name in files) - len(events)
        if len(events) > input_bounds.BACKUP_EVENTS or entries > input_bounds.BACKUP_ENTRIES:
            message = (
                f"This is past Muster's limit of {input_bounds.BACKUP_EVENTS} events, "
                f"with {input_bounds.BACKUP_ENTRIES:,} files in all."
            )
            raise unreadable(file, message, "Unzip it, and drop the files of one event at a time.")
        return backup

    def catalogs(self) -> Iterator[tuple[str, bytes]]:
        for name in self._in(f"{CATALOGS}/", YAML_SUFFIXES):
            yield name, self.files[f"{CATALOGS}/{name}"]

    def restore_lists(self, store: Store) -> str:
        """Says what was done. A list that differs from its namesake goes beside it."""
        with store.locked():
            for name in filter(is_a_photo, self.files):
                if store.photos.presence(name) == "missing":
                    store.add_photo(name, self.files[name])
            restored = self._restore(store, "", links_in(store) | links_in(store.trash))
            self._restore(store.trash, f"{TRASH}/", set())
        said = f"Restored {counted(restored, 'list')} from the backup."
        if others := len(self._in("", LIST_SUFFIXES)) - restored:
            said += f" You had {others:,} of its lists already."
        if games := [shorten(one_line(name)) for name in self.mark.games_left_out]:
            said += f" It had no room for the data of {series(games, most=8)}, so add that again."
        return said

    def _restore(self, store: Store, folder: str, links: set[str]) -> int:
        here = {name: store.read(name, input_bounds.UPLOAD_BYTES).data for name in store.names()}
        ids, restored = {Record.of(store, name).id for name in here}, 0
        for name in self._in(folder, LIST_SUFFIXES)[: input_bounds.BACKUP_LISTS]:
            data, path = self.files[folder + name], PurePosixPath(name)
            if any(data == its and other.startswith(path.stem) for other, its in here.items()):
                continue
            new = store.add(usable_stem(path.stem), path.suffix, data)
            for paper in OWN_PAPERS:
                if text := self.files.get(f"{folder}{PAPERS}/{name}/{paper}"):
                    store.write_paper(new, paper, text)
            # A list that is here keeps its windows, and its printed codes and ticks.
            if (record := Record.of(store, new)).id and record.id in ids:
                record.but(id="").keep(store, new)
            if any(links.intersection(each.links) for each in Registers.of(store, new).each):
                Registers().keep(store, new)
            restored += 1
        return restored

    def events(self) -> dict[str, dict[str, bytes]]:
        """The files of each, by its folder's name."""
        found: dict[str, dict[str, bytes]] = {}
        for name, data in self.files.items():
            top, event, file = (*name.split("/", 2), "", "")[:3]
            if top == EVENTS and file:
                found.setdefault(event, {})[file] = data
        return found

    def games(self) -> Iterator[KeptGame]:
        for name, record in self.files.items():
            if (path := PurePosixPath(name)).match(f"{GAMES}/*/{kept_games.RECORD}"):
                with suppress(ValidationError):
                    game = KeptGame.model_validate_json(record)
                    yield game.model_copy(update={"folder": path.parent})

    def restore_game(self, game: KeptGame) -> list[str]:
        """Says what was done, if anything. One that is here gains only factions that it lacks."""
        file, shelf = f"{game.name}.zip", library.community_folder()
        found = ((each, self.files.get(game.path_of(each).as_posix())) for each in game.versions)
        zips = [(version, data) for version, data in found if data]
        # A folder on another computer means nothing here.
        is_public = github.Repo.spelled(game.source) or is_allowed(game.source)
        source = game.source if is_public else ""
        for _, data in zips:
            if here := kept_games.replaced_by(shelf, source, version_of(data, file)):
                return _with_more_factions(here, zips, file)
        added = []
        for version, data in reversed(zips):
            known = version.model_dump(include={"id", "is_commit", "date", "unfetched"})
            added = [f"Added {add_zip(data, file, source, **known).game.title}."]
        return added

    def _in(self, folder: str, suffixes: tuple[str, ...]) -> list[str]:
        names = (name.removeprefix(folder) for name in self.files if name.startswith(folder))
        return [n for n in names if "/" not in n and n[0] != "." and n.lower().endswith(suffixes)]


def _with_more_factions(game: KeptGame, zips: list[tuple[Version, bytes]], file: str) -> list[str]:
    now = game.current
    data = next((data for version, data in zips if version.id == now.id and version.unfetched), b"")
    offered = data_files_in(data, file) if data and now.unfetched else {}
    more = {path: its for path, its in offered.items() if now.unfetched.get(path) == len(its)}
    if not more:
        return []
    rest = {path: size for path, size in now.unfetched.items() if path not in more}
    whole = zipped(files_of(game) | more)
    add_zip(whole, file, game.source, id=now.id, is_commit=True, date=now.date, unfetched=rest)
    return [f"Added more factions of {game.title}."]
