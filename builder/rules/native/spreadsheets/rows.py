"""Turns a spreadsheet, a row for each unit, into a list."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from builder.documents.army_list import read_list
from builder.documents.list_file import ListFile
from builder.documents.yaml_tree import Document, Node, node_of
from builder.documents.yaml_writer import list_text
from builder.model import input_bounds
from builder.model.findings import MISTYPED, Finding, MusterError, Place, in_order, unreadable
from builder.model.table import Grid, Uncomputed
from builder.model.words import fold
from builder.rules.native.catalog.definitions import TypeDef
from builder.rules.native.catalog.rulebook import Rulebook
from builder.rules.native.engine.army_choices import ARMY_CHOICES
from builder.rules.native.engine.choices import choices_named
from builder.rules.native.engine.enlist import type_named
from builder.rules.native.engine.resolve import resolve
from builder.rules.native.spreadsheets.columns import Columns
from builder.rules.native.spreadsheets.counts import Cells, settle_numbers
from builder.rules.native.spreadsheets.headings import STAT, letter, type_in

_MOST_SHOWN = 200  # past that, the same mistake is being repeated
_FIRST = ("name", "type", "count")  # of an entry's keys, whatever the order of the columns


class BadCells(MusterError):
    status = 1


def list_from_spreadsheet(
    rulebook: Rulebook, grids: Iterable[Grid], file: str, name: str
) -> tuple[str, list[Finding]]:
    columns = Columns.of(grids, rulebook.catalog, file)
    table = _Table(columns)
    for number, cells in columns.rows.items():
        table.add(number, cells)
    table.type_the_groups()
    data = {"name": name, "game": rulebook.catalog.id, **table.settings, "units": table.units}
    root = node_of(data, Place(file, columns.header_row))
    force = resolve(read_list(ListFile.of(Document(file, "", root), name)), rulebook)
    found = (*columns.findings, *(f for f in force.findings if f.code in MISTYPED))
    findings = in_order(
        _at_cell(f) if f.is_error and f.place.line in columns.rows else f for f in found
    )
    if any(finding.is_error for finding in findings):
        raise BadCells(*sorted(findings, key=lambda each: not each.is_error)[:_MOST_SHOWN])
    return list_text(root.plain()), list(findings)


def _at_cell(finding: Finding) -> Finding:
    _, row, column = finding.place
    return replace(finding, message=f"Row {row}, column {letter(column)}: {finding.message}")


class _Table:
    """Builds entries whose every value remembers its cell."""

    def __init__(self, columns: Columns) -> None:
        self.columns, self.catalog = columns, columns.catalog
        self.units = node_of([], Place(columns.file, columns.header_row))
        self.settings: dict[str, Node] = {}  # of the list itself
        self.holders: dict[tuple[str, ...], Node] = {}
        self.implied: dict[Node, int] = {}  # groups with no row, and how deep each is

    def add(self, row: int, cells: list[str]) -> None:
        given = self._given(row, cells)
        for faction in given.pop("faction", ()):
            self.settings["faction"] = faction
        if not given:
            return
        place = next(iter(given.values()))[0].place
        if [fold(node.text or "") for node in given.get("type", ())] == [fold(ARMY_CHOICES)]:
            slots = (key for key in given if key in self.catalog.slots)
            choices = {key: self._all_values(key, given[key]) for key in slots}
            self.settings["army"] = node_of(choices, place)
            return
        group = "/".join(node.text or "" for node in given.pop("group", ()))
        names = [name.strip() for name in re.split("[/›]", group) if name.strip()]
        members = self._members_of(names, place)
        if given:
            self._append(members, tuple(map(fold, names)), self._entry(given, place))

    def _given(self, row: int, cells: list[str]) -> Cells:
        given: Cells = {}
        for index, key in sorted(self.columns.keys.items()):
            cell = cells[index] if index < len(cells) else ""
            if isinstance(cell, Uncomputed):
                message = "This formula has no saved value."
                hint = "Open the file in a spreadsheet program and save it, or type the value in."
                self.columns.report("bad-value", row, index, message, hint)
            elif cell:
                place = Place(self.columns.file, row, index + 1)
                given.setdefault(key, []).append(node_of(cell, place))
        return given

    def type_the_groups(self) -> None:
        """A group with no row of its own takes the first type that can hold its members."""
        catalog = self.catalog
        groups = [type_ for type_ in catalog.types.values() if type_.group or type_.holds]
        groups.sort(key=lambda type_: type_.id != catalog.default_group)
        for holder in sorted(self.implied, key=self.implied.__getitem__, reverse=True):
            members = [type_ for node in self._members(holder) if (type_ := self._type_of(node))]
            fitting = next((g for g in groups if all(m.can_be_in(g) for m in members)), None)
            if fitting and fitting.id != catalog.default_group and not holder.get("type"):
                typed = node_of({"type": fitting.name}, holder.place)
                holder.pairs = (typed.pairs or {}) | (holder.pairs or {})

    def _type_of(self, entry: Node) -> TypeDef | None:
        usual = self.catalog.default_group if entry.get("units") else self.catalog.default_type
        return self.catalog.type_by_spelling.get(fold(entry.text_of("type") or usual or ""))

    def _entry(self, given: Cells, place: Place) -> Node:
        settle_numbers(self.columns, given, self._typed(given))
        fields: dict[str, Any] = {}
        for key, nodes in given.items():
            if key.startswith(STAT):
                fields.setdefault("stats", {})[key.removeprefix(STAT)] = nodes[0]
            else:
                fields[key] = self._all_values(key, nodes)
        entry = node_of({key: fields[key] for key in _FIRST if key in fields} | fields, place)
        for pair in (entry.pairs or {}).values():
            pair.key.place = (pair.value.items or [pair.value])[0].place
        return entry

    def _typed(self, given: Cells) -> TypeDef | None:
        """Where no column holds the types, a name that is one stands for it."""
        catalog = self.catalog
        if "name" in given and "type" not in given:
            has_column = "type" in self.columns.keys.values()
            named = None if has_column else type_in(catalog, given["name"][0].text or "")
            if not catalog.default_type or (named and not named.group):
                given["type"] = given.pop("name")
        if "type" not in given:
            return catalog.types.get(catalog.default_type or "")
        cell = given["type"][0]
        type_ = type_in(catalog, cell.text or "")
        if type_ and not type_named(catalog, cell.text or ""):
            cell.text = type_.name  # it was a plural
        return type_

    def _all_values(self, key: str, cells: list[Node]) -> Node | list[Node]:
        values = [value for cell in cells for value in self._values(key, cell)]
        return values if values[1:] else values[0]

    def _values(self, key: str, node: Node) -> list[Node]:
        slot, text = self.catalog.slots.get(key), node.text or ""
        if slot is None or fold(text) in slot.choice_by_spelling:
            return [node]
        names = text.split(" + ") if slot.free_text else [c.name for c in choices_named(slot, text)]
        return [
            node_of(name, node.place) for name in names or re.split("[+,]", text) if name.strip()
        ] or [node]

    def _append(self, members: list[Node], path: tuple[str, ...], entry: Node) -> None:
        type_ = self.catalog.type_by_spelling.get(fold(entry.text_of("type")))
        name = entry.text_of("name") or (type_.name if type_ else "")
        own = (*path, *(fold(part) for part in re.split("[/›]", name) if part.strip()))
        can_hold = (
            (type_.group or type_.holds)
            if type_
            else set(entry.pairs or ()) <= {"name", "count", "notes", "id"}
        )
        earlier = self.holders.get(own)
        if can_hold and earlier in self.implied and earlier:
            # The group's own row came after its members'.
            del self.implied[earlier]
            earlier.pairs = (entry.pairs or {}) | (earlier.pairs or {})
            return
        members.append(entry)
        if can_hold and own != path:
            if earlier:  # a second group of that name starts afresh
                self.holders = {p: h for p, h in self.holders.items() if p[: len(own)] != own}
            self.holders[own] = entry

    def _members_of(self, names: list[str], place: Place) -> list[Node]:
        """The nearest row above with this path holds them. Groups with no row are made."""
        if len(names) > input_bounds.GROUP_DEPTH:
            raise unreadable(
                place, f"Groups nest at most {input_bounds.GROUP_DEPTH} deep.", "Flatten them."
            )
        if not names:
            return self.units.items if self.units.items is not None else []
        path = tuple(map(fold, names))
        if path not in self.holders:
            self.holders[path] = node_of({"name": names[-1]}, place)
            self.implied[self.holders[path]] = len(path)
            self._members_of(names[:-1], place).append(self.holders[path])
        return self._members(self.holders[path])

    @staticmethod
    def _members(holder: Node) -> list[Node]:
        if not holder.get("units"):
            holder.pairs = (holder.pairs or {}) | (node_of({"units": []}, holder.place).pairs or {})
        members = holder.get("units")
        assert members and members.items is not None
        return members.items
