"""A list open under one of Muster's own catalogs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from builder.documents.army_list import entries_from, read_list
from builder.documents.erasures import with_erasures
from builder.documents.list_file import ListFile
from builder.documents.terms import Terms
from builder.documents.yaml_tree import Document
from builder.model.edits import WHOLE_LIST, Edit, Identity
from builder.model.entries import EntryData
from builder.model.findings import Finding, Hint, refusal
from builder.model.force import Force
from builder.model.form import Form, Picker, Preview
from builder.model.layout_options import Layout
from builder.model.unit import Unit
from builder.model.values import spell
from builder.rules.native.catalog.rulebook import Rulebook
from builder.rules.native.engine.agreed_terms import read_budgets, read_switches
from builder.rules.native.engine.draft import Resolution
from builder.rules.native.engine.resolve import resolve


class NativeWorkbook:
    """What checking a list has no use for is imported where it is used."""

    def __init__(
        self,
        list_file: ListFile,
        rulebook: Rulebook,
        terms: Terms,
        warnings: tuple[Finding, ...] = (),
        focus: Identity = WHOLE_LIST,
    ) -> None:
        self.list_file, self.focus = list_file, focus
        self._rulebook, self._terms, self._warnings = rulebook, terms, warnings
        army = read_list(list_file)
        self._army = replace(army, findings=(*army.findings, *warnings))
        force = resolve(self._army, rulebook, terms)
        self.force = replace(force, findings=with_erasures(force.findings, list_file.document.root))
        self._forms: dict[Identity, Form] = {}

    @property
    def text(self) -> str:
        return self.list_file.document.text

    @property
    def layout(self) -> Layout:
        return self._army.layout or Layout()

    def form(self, unit: Identity) -> Form:
        from builder.rules.native.forms import list_form, unit_form

        catalog, army, force = self._rulebook.catalog, self._army, self.force
        if unit not in self._forms:
            if found := force.unit(unit):
                form = unit_form(catalog, force, found, army.entries_to(found.address)[-1])
            else:
                form = list_form(catalog, army, self._terms, force)
            self._forms[unit] = form
        return self._forms[unit]

    def previews(self, unit: Identity) -> Mapping[str, Preview]:
        from builder.rules.native.previews import previews

        found = self.force.unit(unit)
        return previews(self._army, self._rulebook, self._terms, self.force, found) if found else {}

    def picker(self, near: Identity) -> Picker:
        return Picker(near)

    def updated(self) -> None:
        return None

    def apply(self, edit: Edit) -> "NativeWorkbook":
        from builder.documents.splicer import Splicer
        from builder.rules.native.edits.cursor import Cursor
        from builder.rules.native.edits.dispatch import make

        at = self.list_file.address_of(edit.unit)
        unchanged = Splicer(self.list_file.document)
        cursor = Cursor(
            self.list_file, unchanged, self._army, self._rulebook, self._terms, self.force, at
        )
        list_file, focus = make(edit, cursor).of(self.list_file)
        return NativeWorkbook(list_file, self._rulebook, self._terms, self._warnings, focus)

    def remarks(self) -> Iterator[str]:
        catalog, force = self._rulebook.catalog, self.force
        scratch = Resolution(catalog, {})
        for id_, (amount, _) in read_budgets(scratch, self._army.limits).items():
            overruled = " (not applied)" if force.limits.get(id_) != amount else ""
            currency = catalog.currencies[id_].name
            yield f"Sets its own limit of {spell(amount)} {currency}{overruled}."
        for id_, value in read_switches(scratch, self._army.rulings).items():
            if value != catalog.switches[id_] or value != force.switches[id_]:
                overruled = " (not applied)" if force.switches[id_] != value else ""
                yield f"Changes the ruling {id_} to {str(value).lower()}{overruled}."

    def roster(self) -> bytes:
        message = f"{self.force.game.name} is not a community game, so it has no rosters."
        hint = Hint("`muster show` gives a list as text, Markdown or CSV.")
        raise refusal("no-rosters", self.force.file, message, hint)

    def owned(self, collection: Document) -> Force:
        from builder.rules.native.owned import owned_force

        return owned_force(collection, self._rulebook)

    def recruits(self, owned: Iterable[Unit]) -> Sequence[EntryData]:
        from builder.rules.native.recruits import recruits

        return recruits(self._rulebook.catalog, self.force, owned)

    def enlargements(self) -> Iterator[Sequence[Edit]]:
        from builder.rules.native.enlargements import enlargements

        return enlargements(self._rulebook.catalog, self.force)

    def trial(self, entries: Sequence[EntryData], alone: bool = False) -> Force:
        kept = () if alone else self._army.units
        added = entries_from(entries, self._army.file, first=kept[-1].address[0] + 1 if kept else 0)
        army = replace(self._army, units=(*kept, *added), data={})  # a trial needs no fingerprint
        force = resolve(army, self._rulebook, self._terms)
        if not (alone and force.settings):
            return force
        paid = force.settings[0].costs  # by the list, whatever is added to it
        return replace(force, costs={id_: cost - paid[id_] for id_, cost in force.costs.items()})
