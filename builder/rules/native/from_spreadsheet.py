"""Turns a spreadsheet, a row for each unit, into a list."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from builder.documents.army_list import read_list
from builder.documents.list_file import ListFile
from builder.documents.yaml_tree import Document, Node, node_of
from builder.documents.yaml_writer import list_text
from builder.model import input_bounds
from builder.model.findings import MISTYPED, Finding, MusterError, Place, in_order, unreadable
from builder.model.table import Grid
from builder.model.words import fold, series, shorten
from builder.rules.native.catalog.definitions import Catalog, TypeDef
from builder.rules.native.catalog.rulebook import Rulebook
from builder.rules.native.engine.choices import choices_named
from builder.rules.native.engine.resolve import resolve

_OWN_COLUMNS = {
    name: name for name in ("name", "group", "type", "count", "id", "notes", "image", "faction")
}
_OWN_COLUMNS |= {
    "unit": "name",
    "model": "name",
    "qty": "count",
    "quantity": "count",
    "note": "notes",
    "unitname": "name",
    "unittype": "type",
}
_HEADER_WITHIN = 30  # rows
_STAT = "stats."


class BadCells(MusterError):
    status = 1


def list_from_spreadsheet(
    rulebook: Rulebook, grids: Iterable[Grid], file: str, name: str
) -> tuple[str, list[Finding]]:
    catalog = rulebook.catalog
    grid, header = _find_table(grids, catalog, file)
    keys = {i: key for i, cell in enumerate(grid[header]) if (key := _key_of(cell, catalog))}
    table = _Table(file, catalog, keys, header)
    totals = []
    for number, cells in enumerate(grid[header + 1 :], header + 2):
        if _is_total(cells, keys, catalog):
            message = f"Row {number} looks like a total, so it was ignored."
            totals.append(
                Finding(
                    "ignored-row",
                    Place(file, number),
                    message,
                    "If it is a unit, give it a type.",
                    "warning",
                )
            )
        else:
            table.add(number, cells)
    table.type_the_groups()
    data = {"name": name, "game": catalog.id, **table.faction, "units": table.units}
    root = node_of(data, Place(file, header + 1))
    force = resolve(read_list(ListFile.of(Document(file, "", root), name)), rulebook)
    warnings = [*_ignored(grid, header, keys, catalog, file), *totals]
    if mistakes := [_at_cell(f) for f in force.findings if f.code in MISTYPED]:
        raise BadCells(*warnings, *in_order(mistakes))
    return list_text(root.plain()), warnings


def _columns(catalog: Catalog) -> list[str]:
    entered = (stat.id for stat in catalog.stats.values() if stat.entered)
    return ["name", "group", "type", "count", *catalog.slots, *entered, "notes"]


def _key_of(heading: str, catalog: Catalog) -> str | None:
    name = fold(heading)
    if not heading.lower().startswith(_STAT):
        if slot := catalog.slot_by_spelling.get(name):
            return slot.id
        if name in _OWN_COLUMNS:
            return _OWN_COLUMNS[name]
        if (type_ := catalog.type_by_spelling.get(name)) and type_.group:
            return "group"
    shorts = {fold(stat.short): stat for stat in catalog.stats.values() if stat.short}
    stat = (shorts | catalog.stat_by_spelling).get(name.removeprefix("stats"))
    return _STAT + stat.id if stat and stat.entered else None


def _find_table(grids: Iterable[Grid], catalog: Catalog, file: str) -> tuple[Grid, int]:
    """The header is the row that names the most columns, under any separator or on any sheet."""
    best: tuple[int, Grid, int] = (0, [], 0)
    for grid in grids:
        filled = [index for index, row in enumerate(grid) if any(row)]
        for index in filled[:_HEADER_WITHIN]:
            known = len({_key_of(cell, catalog) for cell in grid[index] if cell} - {None})
            best = (known, grid, index) if known > best[0] else best
    if not best[0]:
        columns = series(_columns(catalog))
        raise unreadable(file, "No row here names the columns.", f"Add a header from: {columns}.")
    return best[1:]


def _is_total(cells: list[str], keys: dict[int, str], catalog: Catalog) -> bool:
    """A row that says Total, and has only numbers besides."""
    words = [
        fold(cell)
        for index, cell in enumerate(cells)
        if index in keys and re.search(r"[^\W\d]", cell)
    ]
    return words in (["total"], ["totals"], ["sum"]) and words[0] not in catalog.type_by_spelling


def _letter(column: int) -> str:
    from openpyxl.utils import get_column_letter  # slow to import, and only a message needs it

    return get_column_letter(column)


def _at_cell(finding: Finding) -> Finding:
    _, row, column = finding.place
    return replace(finding, message=f"Row {row}, column {_letter(column)}: {finding.message}")


def _ignored(
    grid: Grid, header: int, keys: dict[int, str], catalog: Catalog, file: str
) -> Iterator[Finding]:
    used = {index for row in grid[header:] for index, cell in enumerate(row) if cell}
    for index in sorted(used - keys.keys()):
        heading = "".join(grid[header][index : index + 1])
        message = (
            f"Column {_letter(index + 1)}, “{shorten(heading) or 'with no heading'}”, was ignored."
        )
        hint = f"Muster works out costs itself, and reads {series(_columns(catalog), most=20)}."
        yield Finding(
            "ignored-column", Place(file, header + 1, index + 1), message, hint, "warning"
        )


class _Table:
    """Builds entries whose every value remembers its cell."""

    def __init__(self, file: str, catalog: Catalog, keys: dict[int, str], header: int) -> None:
        self.file, self.catalog, self.keys, self.header = file, catalog, keys, header
        self.units = node_of([], Place(file, header + 1))
        self.faction: dict[str, Node] = {}
        self.holders: dict[tuple[str, ...], Node] = {}
        self.implied: dict[Node, int] = {}  # groups with no row, and how deep each is

    def add(self, row: int, cells: list[str]) -> None:
        given: dict[str, list[Node]] = {}
        for index, key in self.keys.items():
            if index < len(cells) and cells[index]:
                given.setdefault(key, []).append(
                    node_of(cells[index], Place(self.file, row, index + 1))
                )
        for faction in given.pop("faction", ()):
            self.faction = {"faction": faction}
        headings = (_key_of(nodes[0].text or "", self.catalog) == k for k, nodes in given.items())
        if all(headings) and len(given) != 1:
            return  # an empty row, or the header again
        place = next(iter(given.values()))[0].place
        group = "/".join(node.text or "" for node in given.pop("group", ()))
        names = [name.strip() for name in re.split("[/›]", group) if name.strip()]
        members = self._members_of(names, place)
        if given:
            self._append(members, tuple(map(fold, names)), self._entry(given, place))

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

    def _entry(self, given: dict[str, list[Node]], place: Place) -> Node:
        fields: dict[str, Any] = {}
        for key, nodes in given.items():
            if key.startswith(_STAT):
                fields.setdefault("stats", {})[key.removeprefix(_STAT)] = nodes[0]
            elif key != "count" or nodes[0].text != "1":
                values = [value for node in nodes for value in self._values(key, node)]
                fields[key] = values if values[1:] else values[0]
        if "name" in fields and "type" not in fields and not self.catalog.default_type:
            fields["type"] = fields.pop("name")
        entry = node_of(fields, place)
        for pair in (entry.pairs or {}).values():
            pair.key.place = (pair.value.items or [pair.value])[0].place
        return entry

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
