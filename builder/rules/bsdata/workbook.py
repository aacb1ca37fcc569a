"""A list open under a community game's data."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NoReturn

from builder.documents.list_file import ListFile
from builder.documents.terms import Terms
from builder.documents.yaml_tree import Document
from builder.model.edits import WHOLE_LIST, Edit, Identity
from builder.model.entries import EntryData
from builder.model.findings import MusterError, refusal
from builder.model.force import Force, Unit
from builder.model.form import Form, Preview
from builder.model.layout_options import Layout
from builder.model.values import spell
from builder.rules.bsdata.data.systems import System
from builder.rules.bsdata.game import budgets_of
from builder.rules.bsdata.lists.choices import read_choices
from builder.rules.bsdata.lists.resolve import resolve


class CommunityWorkbook:
    """It is checked, printed and exported. It is changed in its file, and not through Muster."""

    is_editable = False
    focus = WHOLE_LIST

    def __init__(self, list_file: ListFile, system: System, terms: Terms) -> None:
        self.list_file, self._system = list_file, system
        self._choices = read_choices(list_file)
        self.force, self._army = resolve(self._choices, system, terms)

    @property
    def text(self) -> str:
        return self.list_file.document.text

    @property
    def layout(self) -> Layout:
        return self._choices.heading.layout or Layout()

    def remarks(self) -> Iterator[str]:
        for force in self._army.forces[:1]:
            budgets, _ = budgets_of(self._choices.heading.limits, force.entry.book.cost_types, "")
            for name, budget in budgets.items():
                if budget and budget.amount:
                    overruled = (
                        "" if self.force.limits.get(name) == budget.amount else " (not applied)"
                    )
                    yield f"Sets its own limit of {spell(budget.amount)} {name}{overruled}."

    def roster(self) -> bytes:
        from builder.rules.bsdata.rosters.writing import roster_xml

        if not self._army.forces:
            raise MusterError(*self.force.findings)
        return roster_xml(self._army, self._system, self.force.name)

    def form(self, unit: Identity) -> Form:
        self._refuse("edit")

    def previews(self, unit: Identity) -> Mapping[str, Preview]:
        self._refuse("edit")

    def apply(self, edit: Edit) -> NoReturn:
        self._refuse("edit")

    def owned(self, collection: Document) -> Force:
        self._refuse("match a collection to")

    def recruits(self, owned: Iterable[Unit]) -> Sequence[EntryData]:
        self._refuse("fill")

    def trial(self, entries: Sequence[EntryData], alone: bool = False) -> Force:
        self._refuse("fill")

    def _refuse(self, verb: str) -> NoReturn:
        message = f"Muster cannot {verb} a community game's list."
        raise refusal("not-editable", self.force.file, message, "Change it in a text editor.")
