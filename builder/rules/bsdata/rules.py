"""The community's catalogs, as Rules."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from builder.documents.army_list import Word
from builder.documents.list_file import ListFile
from builder.documents.terms import Terms
from builder.documents.yaml_writer import list_text
from builder.model.findings import UNFETCHED, Finding, Hint, MusterError, Place, unreadable
from builder.model.force import Force
from builder.model.game import Game, Offer
from builder.model.pasted import Pasted, Transcript
from builder.model.suggestions import nearest
from builder.model.table import Grid, Table
from builder.model.words import fold, series, shorten
from builder.rules.bsdata.data.book import Book
from builder.rules.bsdata.data.systems import Repository, System, refuse_old_format, systems_in
from builder.rules.bsdata.game import game_of
from builder.rules.bsdata.lists.factions import faction_named, unfetched
from builder.rules.bsdata.lists.resolve import check_terms, resolve
from builder.rules.bsdata.workbook import CommunityWorkbook
from builder.selections.selection import Selection

if TYPE_CHECKING:
    from builder.rules.bsdata.rosters.rework import FoundRoster


class CommunityRules:
    """What checking a list has no use for is imported where it is used."""

    def __init__(self, repositories: Iterable[Repository], problems: Sequence[Finding]) -> None:
        """`problems` are those of any folder or zip that could not be read."""
        self.systems: list[System] = []
        self.problems = list(problems)
        self._earlier_systems: dict[object, list[System]] = {}
        for repository in repositories:
            systems, unread = systems_in(repository)
            self.systems += (each for each in systems if each.id not in repository.outdated)
            self.problems += unread

    def games(self) -> tuple[list[Game], list[Finding]]:
        games: dict[str, Game] = {}
        problems = list(self.problems)
        for system in self.systems:
            try:
                refuse_old_format(system.file)
                game = game_of(system)
                games.setdefault(game.id, game)
            except MusterError as error:
                problems += error.findings
        return sorted(games.values(), key=lambda game: game.name), problems

    def has(self, name: str) -> bool:
        return any(fold(name) in system.names for system in self.systems)

    def game(self, name: Word) -> Game:
        wanted = fold(name.text)
        found = [each for each in self.systems if wanted in (fold(each.name), fold(each.id))]
        found = found or [each for each in self.systems if wanted in each.names]
        names = list(dict.fromkeys(each.name for each in found))
        if len(names) != 1:
            message = f"“{shorten(name.text)}” holds {len(names)} games."
            raise unreadable(name.place, message, f"Name one: {series(names, 'or')}.")
        refuse_old_format(found[0].file)
        return game_of(found[0])

    def no_such_game(self, name: Word, unknown: Finding, is_known: bool) -> MusterError:
        """Adds what the community's data can tell to a finding that a game is not at hand. A name
        that `is_known`, as a game that could be added, is not taken for a misspelling."""
        wanted = fold(name.text)
        alike = [each.name for each in self.systems if any(wanted in n for n in each.names)]
        close = nearest(name.text, (each.name for each in self.systems))
        if names := series(dict.fromkeys(alike), "or") or (not is_known and close):
            meant = f"Did you mean {names}?"
            unknown = replace(
                unknown, hint=Hint(f"{meant} If not, add it with `muster data add`.", meant)
            )
        return MusterError(unknown, *self.problems)

    def price_list(self, game: Game, faction: str = "", type_: str = "") -> Iterable[Table]:
        from builder.rules.bsdata.lists.price_list import option_list, price_list

        if type_:
            return option_list(self._book(game, faction), game.file, Word(type_, Place("--type")))
        if not faction and game.factions[1:]:
            return [Table(["Faction"], [[name] for name in game.factions])]
        return price_list(self._book(game, faction), game.file)

    def offers(self, game: Game, faction: str = "") -> list[Offer]:
        from builder.rules.bsdata.lists.offers import offers_of

        system = self._system(game)
        is_open = not faction and system.factions[1:]
        return offers_of(system.book(None) if is_open else self._book(game, faction), game.file)

    def starter(self, game: Game, faction: str = "") -> str:
        from builder.rules.bsdata.lists.starter import starter_list

        text = starter_list(self._system(game), self._book(game, faction))
        return text or self.empty_list(game, "My Force", faction)

    def empty_list(self, game: Game, name: str, faction: str = "") -> str:
        from builder.rules.bsdata.lists.offers import first_force

        book = self._book(game, faction or next(iter(game.factions), ""))
        heading = {
            "name": name,
            "game": game.name,
            "faction": book.name if game.factions else "",
            "force": first_force(book),
            "data": game.version,
        }
        return list_text({key: value for key, value in heading.items() if value}) + "units:\n"

    def from_spreadsheet(
        self, game: Game, grids: Iterable[Grid], file: str, name: str
    ) -> tuple[str, list[Finding]]:
        message = "Muster does not read a community game's list from a spreadsheet."
        raise unreadable(file, message, "Use a roster (.rosz), or write it as a list.")

    def games_for(self, pasted: Pasted) -> list[Game]:
        """Those that have a faction that the text names."""
        from builder.rules.bsdata.pasted.headings import faction_named_in

        return [game for game in self.games()[0] if faction_named_in(self._system(game), pasted)]

    def from_text(self, game: Game, pasted: Pasted, faction: str = "") -> Transcript:
        from builder.rules.bsdata.pasted.headings import faction_called, faction_named_in
        from builder.rules.bsdata.pasted.transcribing import list_from_text

        system = self._system(game)
        named = "" if faction else faction_named_in(system, pasted)
        found = faction_called(system, named) if named else None
        if named and not found:
            raise unfetched(system, Word(named, Place(pasted.file)))
        if not (found or faction) and (game.factions[1:] or system.repository.unfetched):
            message = f"This text names none of the factions of {game.name}."
            put = "Put the faction's name on a line near its top"
            hint = Hint(f"{put}, or give it to `muster import` with --faction.", f"{put}.")
            raise unreadable(pasted.file, message, hint)
        return list_from_text(system, pasted, found or faction_named(system, faction))

    def by_names(self, saved: Selection, system_id: str, as_saved: Force) -> tuple[Game, Pasted]:
        """For a roster whose game is at hand, and no longer has all of its choices."""
        from builder.rules.bsdata.rosters.by_name import as_pasted

        system = next(each for each in self.systems if each.id == system_id)
        return game_of(system), as_pasted(saved, as_saved)

    def check_terms(self, game: Game, terms: Terms) -> None:
        check_terms(self._system(game).book(None), terms)

    def names_meant(self, game: Game, word: Word) -> list[str]:
        """A modifier can make up a name, so it is never certain that there is none."""
        from builder.rules.bsdata.data.mentions import mentions

        return [word.text] if mentions(self._system(game), word.text) else []

    def open(self, game: Game, list_file: ListFile, terms: Terms) -> CommunityWorkbook:
        """Under the version of the data that the list names, if that is at hand. At an event,
        everyone is held to the same one."""
        system, wanted = self._system(game), list_file.document.root.text_of("data")
        versions = (each for each in self.systems if each.id == system.id and not terms.event)
        if own := next((each for each in versions if each.is_version(wanted)), None):
            return CommunityWorkbook(resolve(list_file, own, terms))
        earlier = () if terms.event or not wanted else self._earlier(system)
        own = next((each for each in earlier if each.is_version(wanted)), None)
        if own:
            resolved = resolve(list_file, own, terms)
            # A faction that was not fetched at that version can only be had at the newest.
            if not any(finding.code == UNFETCHED for finding in resolved.force.findings):
                return CommunityWorkbook(resolved, system)
        return CommunityWorkbook(resolve(list_file, system, terms))

    def find(
        self, saved: Selection, system_id: str, as_saved: Force, agreed: Game | None = None
    ) -> "FoundRoster | None":
        """None if its game is not at hand. Raises MusterError if that is, and will not serve.
        With `agreed`, no other version of the game will do."""
        from builder.rules.bsdata.rosters.rework import found_in

        versions = [each for each in self.systems if each.id == system_id]
        versions = [each for each in versions if not agreed or each.file.name == agreed.file]
        versions.sort(key=lambda each: each.header.get("revision") != as_saved.game.version)
        return found_in(versions, saved, as_saved) if versions else None

    def _earlier(self, system: System) -> Iterator[System]:
        for read in system.repository.earlier:
            if read not in self._earlier_systems:
                with suppress(MusterError):
                    self._earlier_systems[read] = systems_in(read())[0]
            yield from (e for e in self._earlier_systems.get(read, ()) if e.id == system.id)

    def _system(self, game: Game) -> System:
        return next(each for each in self.systems if each.file.name == game.file)

    def _book(self, game: Game, faction: str) -> Book:
        system = self._system(game)
        return system.book(faction_named(system, faction))
