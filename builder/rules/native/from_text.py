"""Makes a list from the text that Muster wrote of one."""

import re
from collections.abc import Iterator, Sequence

from builder.documents.yaml_writer import list_text
from builder.model.entries import EntryData
from builder.model.findings import Address, Finding
from builder.model.pasted import Paragraph, Pasted, Transcript
from builder.model.unit import FOR_ONE
from builder.model.values import typed
from builder.model.words import fold
from builder.rules.native.catalog.catalog import Catalog
from builder.rules.native.catalog.definitions import SlotDef, TypeDef
from builder.rules.native.edits.loadout import one_or_more
from builder.rules.native.engine.army_choices import ARMY_CHOICES, army_type


def list_from_text(catalog: Catalog, pasted: Pasted) -> Transcript:
    reader = _Reader(catalog, pasted)
    ids = {fold(name): id_ for id_, c in catalog.currencies.items() for name in c.spellings}
    limits = {ids.get(fold(name), name): typed(limit) for name, limit in pasted.limits.items()}
    settings = [each for each in pasted.paragraphs[:1] if each.about.startswith(ARMY_CHOICES)]
    data = {
        "name": pasted.name,
        "game": catalog.id,
        "player": pasted.player,
        "faction": pasted.faction,
        "army": reader.army_choices(settings[0]) if settings else None,
        "limit": limits[catalog.first_currency]
        if list(limits) == [catalog.first_currency]
        else limits,
    }
    data = {key: value for key, value in data.items() if value}
    text = list_text(data | {"units": reader.entries(pasted.paragraphs[len(settings) :], ())})
    return Transcript(text, reader.findings, reader.sources)


class _Reader:
    def __init__(self, catalog: Catalog, pasted: Pasted) -> None:
        self.catalog, self.pasted = catalog, pasted
        self.findings: list[Finding] = []
        self.sources: dict[Address, Paragraph] = {}

    def entries(self, paragraphs: Sequence[Paragraph], home: Address) -> list[EntryData]:
        return [self._entry(each, (*home, at)) for at, each in enumerate(paragraphs)]

    def army_choices(self, paragraph: Paragraph) -> EntryData:
        kit = paragraph.about.removeprefix(ARMY_CHOICES).removeprefix(", ")
        return self._slots(army_type(self.catalog), kit, paragraph.line)

    def _entry(self, paragraph: Paragraph, address: Address) -> EntryData:
        self.sources[address] = paragraph
        type_, kit = self._type_of(paragraph)
        entry: EntryData = {"type": type_.name if type_ else paragraph.name}
        entry |= {"name": paragraph.name} if paragraph.name != entry["type"] else {}
        entry |= {"count": str(paragraph.count)} if paragraph.count > 1 else {}
        if type_:
            entry |= self._slots(type_, kit, paragraph.line)
            entry |= {"stats": stats} if (stats := dict(self._stats(type_, paragraph))) else {}
        entry |= {"notes": paragraph.notes} if paragraph.notes else {}
        if paragraph.members or (type_ and type_.group):
            entry["units"] = self.entries(paragraph.members, address)
        return entry

    def _type_of(self, paragraph: Paragraph) -> tuple[TypeDef | None, str]:
        """With the rest of its line. A type is left unsaid where the unit's name has it."""
        types, about = self.catalog.types.values(), paragraph.about
        said = [each for each in types if f"{about}, ".startswith(f"{each.name}, ")]
        likely = said or [each for each in types if fold(each.name) in fold(paragraph.name)]
        type_ = max(
            likely, key=lambda t: (t.group == bool(paragraph.members), len(t.name)), default=None
        )
        return type_, about[len(type_.name) + 2 :] if said and type_ else about

    def _slots(self, type_: TypeDef, kit: str, line: int) -> EntryData:
        """The text gives them in the order of the type's slots, and its own gear among them."""
        slots = [self.catalog.slots[id_] for id_ in type_.slots]
        own = [self.catalog.choice_by_mark[mark][1].name for mark in type_.all_gear]
        filled: dict[str, list[str]] = {slot.id: [] for slot in slots}
        at = 0
        for name in _names_in(kit, slots):
            if name in own:
                own.remove(name)
                continue
            later = [*slots[at:], *slots[:at]]
            with_room = sorted(later, key=lambda slot: len(filled[slot.id]) >= slot.most)
            fitting = [slot for slot in with_room if fold(name) in slot.choice_by_spelling]
            if slot := next(iter(fitting or [s for s in with_room if s.free_text]), None):
                choice = slot.choice_by_spelling.get(fold(name))
                filled[slot.id].append(choice.name if choice else name)
                at = slots.index(slot)
            elif not any(
                fold(name)
                in (fold(n), *(fold(f"{n} {s.name}") for s in self.catalog.slots.values()))
                for n in own
            ):
                why = f"{type_.name} has no such option"
                self.findings.append(self.pasted.not_understood(line, name, why))
        return {
            slot.id: one_or_more(names) if names else "none"
            for slot in slots
            if (names := filled[slot.id]) or (slot.default and not slot.min)
        }

    def _stats(self, type_: TypeDef, paragraph: Paragraph) -> Iterator[tuple[str, str]]:
        shown = next(iter(paragraph.stat_lines), "").split(" · ")
        for stat in (self.catalog.stats[id_] for id_ in type_.stats):
            label = f"{stat.short or stat.name} "
            values = (each.removeprefix(label) for each in shown if each.startswith(label))
            value = min(values, key=len, default="__").removesuffix(stat.unit)
            if stat.entered and value not in ("__", "–"):
                yield stat.id, value


def _names_in(kit: str, slots: Sequence[SlotDef]) -> list[str]:
    """Semicolons part them where a name has a comma of its own."""
    kit = kit.replace(FOR_ONE, "")
    is_one = any(fold(kit) in slot.choice_by_spelling for slot in slots)
    return [kit] if is_one else list(filter(None, re.split("; " if "; " in kit else ", ", kit)))
