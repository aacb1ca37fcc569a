"""A list open under a community game's data."""

import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from builder.documents.yaml_tree import Document
from builder.model.edits import WHOLE_LIST, Action, Edit, Fix, Identity
from builder.model.entries import EntryData
from builder.model.findings import Finding, Hint, MusterError, Place, in_order
from builder.model.force import Force
from builder.model.form import Form, Picker, Preview
from builder.model.layout_options import Layout
from builder.model.unit import Unit
from builder.model.values import spell
from builder.rules.bsdata.data.systems import System
from builder.rules.bsdata.game import budgets_of
from builder.rules.bsdata.lists.outline import Line
from builder.rules.bsdata.lists.resolve import Resolved

if TYPE_CHECKING:
    from builder.rules.bsdata.building.option_tree import OptionTree


class CommunityWorkbook:
    """What checking a list has no use for is imported where it is used."""

    def __init__(
        self, resolved: Resolved, newer: System | None = None, focus: Identity = WHOLE_LIST
    ) -> None:
        """`newer` is the version of its game's data that has replaced the one it was made with."""
        self._resolved, self._newer, self.focus = resolved, newer, focus
        self.list_file, self.force = resolved.list_file, resolved.force
        if newer:
            findings = in_order([*self.force.findings, self._outdated()])
            self.force = replace(self.force, findings=findings)
        self._forms: dict[Identity, tuple[Form, OptionTree | None]] = {}
        # Even to ask an army a question adds to what it knows, so one thread asks at a time.
        self._asking = threading.RLock()

    @property
    def text(self) -> str:
        return self.list_file.document.text

    @property
    def layout(self) -> Layout:
        return self._resolved.muster.choices.heading.layout or Layout()

    def remarks(self) -> Iterator[str]:
        muster = self._resolved.muster
        for force in muster.army.forces[:1]:
            budgets, _ = budgets_of(muster.choices.heading.limits, force.entry.book.cost_types, "")
            for name, budget in budgets.items():
                if budget and budget.amount:
                    overruled = (
                        "" if self.force.limits.get(name) == budget.amount else " (not applied)"
                    )
                    yield f"Sets its own limit of {spell(budget.amount)} {name}{overruled}."

    def roster(self) -> bytes:
        from builder.rules.bsdata.rosters.writing import roster_xml

        army = self._resolved.muster.army
        if not army.forces:
            raise MusterError(*self.force.findings)
        with self._asking:
            army.start_afresh()
            return roster_xml(army, self._resolved.system, self.force.name)

    def form(self, unit: Identity) -> Form:
        return self._form(unit)[0]

    def previews(self, unit: Identity) -> Mapping[str, Preview]:
        from builder.rules.bsdata.building.previews import previews_of, reasons_for

        if (tree := self._form(unit)[1]) is None:
            return {}
        with self._asking:
            reasons = reasons_for(tree)
        return reasons | previews_of(self._resolved, self._line(unit), tree.leaves)

    def picker(self, near: Identity) -> Picker:
        from builder.rules.bsdata.building.picker import picker_for

        return picker_for(self._resolved, self._line(near))

    def updated(self) -> "CommunityWorkbook | None":
        return self._under_newer_data if self._newer else None

    def apply(self, edit: Edit) -> "CommunityWorkbook":
        from builder.rules.bsdata.building.edits import applied

        if edit.action is Action.UPDATE:
            return self._under_newer_data
        with self._asking:
            self._resolved.muster.army.start_afresh()
            resolved, focus = applied(edit, self._resolved)
        return CommunityWorkbook(resolved, self._newer, focus)

    def owned(self, collection: Document) -> Force:
        from builder.rules.bsdata.building.filling import owned_force

        return owned_force(collection, self._resolved)

    def recruits(self, owned: Iterable[Unit]) -> Sequence[EntryData]:
        from builder.rules.bsdata.building.filling import recruits

        return recruits(self._resolved, {unit.written.type for unit in owned})

    def enlargements(self) -> Iterator[Sequence[Edit]]:
        from builder.rules.bsdata.building.enlargements import enlargements

        return enlargements(self.force, self.form, self.picker)

    def trial(self, entries: Sequence[EntryData], alone: bool = False) -> Force:
        from builder.rules.bsdata.building.filling import trial

        return trial(self._resolved, entries, alone)

    @cached_property
    def _under_newer_data(self) -> "CommunityWorkbook":
        from builder.rules.bsdata.building.updating import carried_over

        with self._asking:
            system = self._newer or self._resolved.system
            return CommunityWorkbook(carried_over(self._resolved, system))

    def _line(self, unit: Identity) -> Line:
        outline = self._resolved.outline
        return outline.lines.get(unit, outline.whole)

    def _form(self, unit: Identity) -> "tuple[Form, OptionTree | None]":
        from builder.rules.bsdata.building.forms import form_of

        with self._asking:
            if unit not in self._forms:
                self._resolved.muster.army.start_afresh()
                self._forms[unit] = form_of(self._resolved, self._line(unit))
            return self._forms[unit]

    def _outdated(self) -> Finding:
        data = self._resolved.muster.choices.data
        message = "Newer data is at hand. This list still uses the version that it was made with."
        hint = Hint(
            "`muster check` says what would change, and `muster data accept` changes it.",
            "List settings shows what would change.",
        )
        fix = Fix(Action.UPDATE, label="Use the new data")
        place = data.place if data else Place(self.force.file)
        return Finding("newer-data", place, message, hint, "warning", (), fix=fix)
