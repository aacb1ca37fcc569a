"""An army as a BattleScribe 2.03 roster, in the order that its schema sets."""

import re
from collections.abc import Iterable, Mapping
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from builder.model.values import Number
from builder.model.words import digest, printable
from builder.rules.bsdata.data.systems import System
from builder.rules.bsdata.engine.army import Army, Pick
from builder.rules.bsdata.engine.looks import Info, info_of, shown_name
from builder.rules.bsdata.engine.totals import cost_types_of, costs_of, total_of
from builder.selections.selection import JOINS_TAG

_NAMESPACE = "http://www.battlescribe.net/schema/rosterSchema"
_NOT_IN_XML = re.compile("[\ufffe\uffff]")


def roster_xml(army: Army, system: System, name: str) -> bytes:
    writer = _Writer(army, name)
    root = Element("roster", id=writer.seed, name=_text(name), battleScribeVersion="2.03")
    root.attrib |= {"gameSystemId": _id(system.id), "gameSystemName": _text(system.name)}
    root.attrib |= _revision("gameSystemRevision", system.header) | {"xmlns": _NAMESPACE}
    total = total_of(army.everything())
    shown = (id_ for id_, kind in writer.types.items() if not kind.hidden)
    writer.costs(root, "cost", {id_: total.get(id_, 0) for id_ in shown})
    writer.costs(root, "costLimit", army.limits)
    writer.forces(root, army.forces)
    # The schema has no place for who leads whom, and other builders pass tags by.
    joined = [pick for pick in army.everything() if pick.joins]
    for pick, tag in zip(joined, _listed(root, "tags", "tag", len(joined)), strict=True):
        assert pick.joins
        tag.attrib = {"id": f"{writer.ids[pick]}::{writer.ids[pick.joins]}", "name": JOINS_TAG}
    indent(root)
    declaration = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>'
    return f"{declaration}\n{tostring(root, 'unicode')}\n".encode()


class _Writer:
    def __init__(self, army: Army, name: str) -> None:
        self.seed = digest(name, *(pick.ref for pick in army.everything()), length=8)
        self.ids = {pick: f"{self.seed}-{at}" for at, pick in enumerate(army.everything())}
        self.types = cost_types_of(army)

    def costs(self, parent: Element, tag: str, costs: Mapping[str, Number]) -> None:
        elements = _listed(parent, f"{tag}s", tag, len(costs))
        for element, (id_, cost) in zip(elements, costs.items(), strict=True):
            name = self.types[id_].name if id_ in self.types else id_
            value = f"{float(cost):.9f}".rstrip("0").rstrip(".")
            element.attrib = {"name": _text(name), "typeId": _id(id_), "value": value}

    def forces(self, parent: Element, forces: list[Pick]) -> None:
        for force, element in zip(
            forces, _listed(parent, "forces", "force", len(forces)), strict=True
        ):
            book = force.entry.book
            self._common(element, force)
            element.attrib |= {"catalogueId": _id(book.id), "catalogueName": _text(book.name)}
            element.attrib |= _revision("catalogueRevision", book.root)
            self._categories(element, force, force.entry.categories)
            self.forces(element, force.forces)

    def _selection(self, element: Element, pick: Pick) -> None:
        self._common(element, pick)
        if group := next(pick.groups(), None):
            element.set("entryGroupId", _id(group.ref))
        element.attrib |= {
            "number": str(pick.number),
            "type": pick.entry.roster_kind,
        }
        self.costs(element, "cost", costs_of(pick))
        self._categories(element, pick, pick.categories or ())

    def _common(self, element: Element, pick: Pick) -> None:
        element.attrib = {"id": self.ids[pick], "name": _text(shown_name(pick))}
        element.set("entryId", _id(pick.ref))
        if pick.label and pick.label.name:
            element.set("customName", _text(pick.label.name))
        if pick.label and pick.label.notes:
            SubElement(element, "customNotes").text = _text(pick.label.notes)
        infos = info_of(pick)
        for tag, are_profiles in (("rule", False), ("profile", True)):
            ours = [info for info in infos if info.is_profile == are_profiles]
            for info, each in zip(ours, _listed(element, f"{tag}s", tag, len(ours)), strict=True):
                _write_info(each, info)
        elements = _listed(element, "selections", "selection", len(pick.members))
        for member, each in zip(pick.members, elements, strict=True):
            self._selection(each, member)

    def _categories(self, parent: Element, pick: Pick, ids: Iterable[str]) -> None:
        named = {id_: name for id_ in ids if (name := pick.entry.book.name_of(id_))}
        elements = _listed(parent, "categories", "category", len(named))
        for at, (element, id_) in enumerate(zip(elements, named, strict=True)):
            element.attrib = {"id": f"{self.ids[pick]}-{at}", "name": _text(named[id_])}
            element.attrib |= {"entryId": _id(id_), "primary": str(id_ == pick.primary).lower()}


def _write_info(element: Element, info: Info) -> None:
    element.attrib = {
        "id": _id("::".join(info.source.ids)),
        "name": _text(info.name),
        "hidden": "false",
    }
    if not info.is_profile:
        SubElement(element, "description").text = _text(info.description)
        return
    element.attrib |= {"typeId": _id(info.type_id), "typeName": _text(info.type_name)}
    elements = _listed(element, "characteristics", "characteristic", len(info.characteristics))
    for each, stat in zip(elements, info.characteristics, strict=True):
        each.attrib = {"name": _text(stat.name), "typeId": _id(stat.type_id)}
        each.text = _text(stat.text)


def _listed(parent: Element, container: str, tag: str, count: int) -> list[Element]:
    holder = SubElement(parent, container) if count else parent
    return [SubElement(holder, tag) for _ in range(count)]


def _revision(key: str, root: Element) -> dict[str, str]:
    revision = root.get("revision", "")
    return {key: revision} if re.fullmatch(r"[0-9]{1,9}", revision) else {}


def _text(text: str) -> str:
    return _NOT_IN_XML.sub("", printable(text))


def _id(text: str) -> str:
    return _text(text) or "none"
