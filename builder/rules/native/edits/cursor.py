"""The place in a list where a change is made, and what every kind of change needs there."""

from dataclasses import dataclass, replace

from builder.documents.army_list import ArmyList, Entry, read_list
from builder.documents.list_file import ListFile
from builder.documents.splicer import Path, Splicer, path_to
from builder.documents.terms import Terms
from builder.documents.text_edits import Edited, put_row
from builder.model.findings import Address
from builder.model.force import Force
from builder.model.unit import Unit
from builder.model.words import fold
from builder.rules.fields import Named
from builder.rules.native.catalog.catalog import Catalog
from builder.rules.native.catalog.rulebook import Rulebook
from builder.rules.native.engine.resolve import resolve


@dataclass(frozen=True, slots=True)
class Cursor:
    list_file: ListFile  # as it was before the edit
    splicer: Splicer
    army: ArmyList
    rulebook: Rulebook
    terms: Terms
    force: Force
    at: Address

    @property
    def catalog(self) -> Catalog:
        return self.rulebook.catalog

    @property
    def path(self) -> Path:
        return path_to(self.at)

    @property
    def unit(self) -> Unit:
        if unit := self.force.unit_at(self.at):
            return unit
        raise LookupError(self.at)

    @property
    def entries(self) -> list[Entry]:
        return self.army.entries_to(self.at)

    def to(self, address: Address) -> "Cursor":
        return replace(self, at=address)

    def after(self, splicer: Splicer) -> "Cursor":
        """The same place, in the list as an edit has left it."""
        army = read_list(ListFile.of(splicer.document, self.army.stem))
        force = resolve(army, self.rulebook, self.terms)
        return replace(self, splicer=splicer, army=army, force=force)

    def defaulted(self) -> set[str]:
        """The slots that `defaults` fill for this entry's members."""
        settings = [setting for entry in self.entries for setting in entry.defaults]
        keys = (fold(setting.key.text) for setting in (*self.army.defaults, *settings))
        return {slot.id for key in keys if (slot := self.catalog.slot_by_spelling.get(key))}

    def with_keys(self) -> Splicer:
        """With `2x Infantry` written as keys, so that it can take more of them."""
        if not self.at or self.splicer.node(self.path).pairs is not None:
            return self.splicer
        count = {"count": self.unit.count} if self.unit.count > 1 else {}
        return self.splicer.replace(self.path, {"type": self.unit.type_name, **count})

    def put_row(self, table: str, item: Named, value: str | list[str], under: Path = ()) -> Edited:
        """Sets one row of a table such as `stats`, under whichever of its names the player used."""
        path = (*self.path, *under)
        return Edited(
            put_row(self.with_keys(), path, table, item.id, value, item.spellings), self.at
        )
