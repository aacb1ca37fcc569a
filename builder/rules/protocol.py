"""All that the rest of Muster knows of an engine."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol

from builder.documents.army_list import Word
from builder.documents.list_file import ListFile
from builder.documents.terms import Terms
from builder.documents.yaml_tree import Document
from builder.model.edits import Edit, Identity
from builder.model.entries import EntryData
from builder.model.findings import Finding
from builder.model.force import Force
from builder.model.form import Form, Picker, Preview
from builder.model.game import Game, Offer
from builder.model.layout_options import Layout
from builder.model.pasted import Pasted, Transcript
from builder.model.table import Grid, Table
from builder.model.unit import Unit


class Workbook(Protocol):
    """A list open under its game's rules. It never changes: an edit gives another."""

    @property
    def list_file(self) -> ListFile: ...

    @property
    def text(self) -> str: ...

    @property
    def force(self) -> Force: ...

    @property
    def layout(self) -> Layout:
        """How the list asks to be printed."""

    @property
    def focus(self) -> Identity:
        """The unit that a player would want to see after the edit that made this workbook."""

    def form(self, unit: Identity) -> Form: ...

    def previews(self, unit: Identity) -> Mapping[str, Preview]:
        """For each option of the unit's form that has one, by its id."""

    def picker(self, near: Identity) -> Picker:
        """What could be added beside a unit, or to a group, where its Form has no `additions`."""

    def updated(self) -> "Workbook | None":
        """The same list under a newer version of its game, if one has come since it was made."""

    def apply(self, edit: Edit) -> "Workbook":
        """Raises LookupError for an edit that names nothing, and MusterError for one refused."""

    def remarks(self) -> Iterable[str]:
        """The terms that the list sets for itself, which an organiser would want to know."""

    def roster(self) -> bytes:
        """As a BattleScribe roster's XML. Raises MusterError for a game that has no such data."""

    def owned(self, collection: Document) -> Force:
        """A player's miniatures, read by the same rules."""

    def recruits(self, owned: Iterable[Unit]) -> Sequence[EntryData]:
        """Entries that could be added, the likeliest first."""

    def enlargements(self) -> Iterable[Sequence[Edit]]:
        """For each way in which a unit or a group could grow, the edits to try, cheapest first."""

    def trial(self, entries: Sequence[EntryData], alone: bool = False) -> Force:
        """The force with these entries added or, if `alone`, with only them."""


class Rules(Protocol):
    """The games that one engine can play. Each method takes a Game that it gave out."""

    def games(self) -> tuple[list[Game], list[Finding]]:
        """Every game on offer, and what is wrong with any that could not be loaded."""

    def game(self, name: Word) -> Game:
        """Raises MusterError if there is none, or if its rules cannot be read."""

    def price_list(self, game: Game, faction: str = "", type_: str = "") -> Iterable[Table]:
        """With `type_`, that unit's options. This and the next two raise MusterError for a name
        that the game does not have."""

    def offers(self, game: Game, faction: str = "") -> list[Offer]: ...

    def starter(self, game: Game, faction: str = "") -> str:
        """The text of a list to learn from, which is legal if one can be found."""

    def empty_list(self, game: Game, name: str, faction: str = "") -> str: ...

    def from_spreadsheet(
        self, game: Game, grids: Iterable[Grid], file: str, name: str
    ) -> tuple[str, list[Finding]]:
        """The text of a list, from whichever grid has its rows, and warnings."""

    def from_text(self, game: Game, pasted: Pasted, faction: str = "") -> Transcript:
        """With `faction`, that wins over any that the text names."""

    def check_terms(self, game: Game, terms: Terms) -> None:
        """Raises MusterError for terms that mean nothing in this game."""

    def names_meant(self, game: Game, word: Word) -> list[str]:
        """What a Force calls the types, options and keywords that answer to a word. If there are
        none, it raises MusterError where that is certain."""

    def open(self, game: Game, list_file: ListFile, terms: Terms) -> Workbook:
        """Under this game's rules, whichever game the list names."""
