"""Muster's own catalogs, as Rules."""

from collections.abc import Iterable
from dataclasses import replace

from builder.documents.army_list import Word
from builder.documents.list_file import ListFile
from builder.documents.terms import Terms
from builder.model.findings import Finding, refusal
from builder.model.game import Game, Offer
from builder.model.pasted import Pasted, Transcript
from builder.model.suggestions import suggest
from builder.model.table import Grid, Table
from builder.model.words import fold, shorten
from builder.rules.native.catalog.finder import CatalogFile, Finder
from builder.rules.native.catalog.rulebook import Rulebook
from builder.rules.native.engine.agreed_terms import flagged_faction
from builder.rules.native.engine.game import game_of
from builder.rules.native.engine.resolve import check_terms
from builder.rules.native.workbook import NativeWorkbook


class NativeRules:
    """What checking a list has no use for is imported where it is used."""

    def __init__(self, finder: Finder) -> None:
        self.finder = finder

    def games(self) -> tuple[list[Game], list[Finding]]:
        rulebooks, problems = self.finder.everything()
        return list(map(game_of, rulebooks)), problems

    def game(self, name: Word) -> Game:
        return self.game_in(self.finder.locate(name))

    def game_in(self, file: CatalogFile) -> Game:
        return game_of(self.finder.load(file))

    def rulebook(self, game: Game) -> Rulebook:
        return next(book for book in list(self.finder.loaded.values()) if book.file == game.file)

    def price_list(self, game: Game, faction: str = "", type_: str = "") -> Iterable[Table]:
        from builder.rules.native.catalog.price_list import price_list

        catalog = self.rulebook(game).catalog
        return price_list(catalog, flagged_faction(catalog, faction), type_)

    def offers(self, game: Game, faction: str = "") -> list[Offer]:
        from builder.rules.native.starters import offers_of

        rulebook = self.rulebook(game)
        return offers_of(rulebook, flagged_faction(rulebook.catalog, faction))

    def starter(self, game: Game, faction: str = "") -> str:
        from builder.rules.native.starters import starter_list

        rulebook = self.rulebook(game)
        return starter_list(rulebook, flagged_faction(rulebook.catalog, faction))

    def empty_list(self, game: Game, name: str, faction: str = "") -> str:
        from builder.rules.native.starters import empty_list

        rulebook = self.rulebook(game)
        return empty_list(rulebook, name, flagged_faction(rulebook.catalog, faction))

    def from_spreadsheet(
        self, game: Game, grids: Iterable[Grid], file: str, name: str
    ) -> tuple[str, list[Finding]]:
        from builder.rules.native.spreadsheets.rows import list_from_spreadsheet

        return list_from_spreadsheet(self.rulebook(game), grids, file, name)

    def from_text(self, game: Game, pasted: Pasted, faction: str = "") -> Transcript:
        from builder.rules.native.from_text import list_from_text

        pasted = replace(pasted, faction=faction or pasted.faction)
        return list_from_text(self.rulebook(game).catalog, pasted)

    def check_terms(self, game: Game, terms: Terms) -> None:
        check_terms(self.rulebook(game).catalog, terms)

    def names_meant(self, game: Game, word: Word) -> list[str]:
        catalog, wanted = self.rulebook(game).catalog, fold(word.text)
        buyable = (*catalog.types.values(), *(choice for _, choice in catalog.all_choices()))
        names = [each.name for each in buyable if wanted in map(fold, each.spellings)]
        marks = catalog.mark_names
        names += (mark for mark, name in marks.items() if wanted in (fold(mark), fold(name)))
        if names or any(slot.free_text for slot in catalog.slots.values()):
            return names
        message = f"{game.name} has no type, option or keyword “{shorten(word.text)}”."
        raise refusal("unknown-choice", word.place, message, suggest(word.text, marks.values()))

    def open(self, game: Game, list_file: ListFile, terms: Terms) -> NativeWorkbook:
        return NativeWorkbook(list_file, self.rulebook(game), terms, tuple(self.finder.doubts()))
