"""What a selection shows, with every modifier applied: its name, its profiles and its rules."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from builder.model import input_bounds
from builder.model.words import titled
from builder.rules.bsdata.data.elements import first, listed, local, name_of, own_text, plain, prose
from builder.rules.bsdata.data.entries import Linked
from builder.rules.bsdata.data.vocabulary import ARITHMETIC
from builder.rules.bsdata.engine.arithmetic import changed_text
from builder.rules.bsdata.engine.army import Effect, Pick
from builder.rules.bsdata.engine.evaluation import Change, applied, changes, relayed_to
from builder.rules.bsdata.engine.hiding import modified_flag


class Step(NamedTuple):
    change: Change
    text: str  # as the change left it


class Characteristic(NamedTuple):
    name: str
    type_id: str
    printed: str  # before any modifier
    steps: tuple[Step, ...]

    @property
    def text(self) -> str:
        return self.steps[-1].text if self.steps else self.printed


@dataclass(frozen=True, slots=True, eq=False)
class Info:
    """A profile, or with no type a rule."""

    source: Linked
    name: str
    type_id: str = ""
    type_name: str = ""
    characteristics: tuple[Characteristic, ...] = ()
    description: str = ""

    @property
    def is_profile(self) -> bool:
        return local(self.source.target.tag) == "profile"


def text_of(pick: Pick, field: str, printed: str) -> str:
    return _modified(printed, changes(pick, field))


def shown_name(pick: Pick) -> str:
    key = (pick, "name")
    name: str | None = pick.army.known.get(key)
    if name is None:
        name = _annotated(text_of(pick, "name", pick.entry.name), text_of(pick, "annotation", ""))
        pick.army.known[key] = name
    return name


def title_of(pick: Pick) -> str:
    """With any name that the player gave it."""
    return titled(shown_name(pick), pick.label.name if pick.label else "")


def _annotated(name: str, annotation: str) -> str:
    return plain(f"{name} ({annotation})" if annotation.strip() else name)


def _modified(text: str, applying: Iterable[Change]) -> str:
    steps = _steps(text, applying)
    return steps[-1].text if steps else text


def _steps(text: str, applying: Iterable[Change]) -> tuple[Step, ...]:
    steps = []
    for change in applying:
        is_sum = change.modifier.kind in ARITHMETIC
        change.source.army.step(len(text) * 10 if is_sum else len(text) // 20)
        changed = changed_text(text, change.modifier, change.times)
        if changed != text:
            steps.append(Step(change, text := changed))
    return tuple(steps)


def info_of(pick: Pick) -> list[Info]:
    """Those that are not hidden: its own, and those of its groups and its keywords."""
    book = pick.entry.book
    keywords = filter(None, map(book.category, pick.categories or ()))
    holders = (pick.entry, *(group.entry for group in pick.groups()), *keywords)
    sources = [each for holder in holders for each in holder.info]
    return list(_shown(pick, [*sources, *(book.army_rules if pick.is_force else ())], ()))


def _shown(pick: Pick, sources: Iterable[Linked], around: tuple[Linked, ...]) -> Iterator[Info]:
    for source in sources:
        pick.army.touched[source] = None
        pick.army.step(10)
        is_plain = not (source.modifiers or _is_reached(pick, source))
        if is_plain and source.as_printed:
            yield source.as_printed
            continue
        reader = _InfoReader(pick, source)
        if modified_flag(source.hidden, reader.changes("hidden")):
            continue
        if local(source.target.tag) != "infoGroup":
            info = reader.info()
            source.as_printed = info if is_plain else source.as_printed
            yield info
        elif source in around or len(around) > input_bounds.OPTION_DEPTH:
            pick.army.loops[source] = None
        else:
            yield from _shown(pick, source.info, (*around, source))


def _is_reached(pick: Pick, source: Linked) -> bool:
    """Whether a modifier from elsewhere could change it."""
    fields = (field for field, to_profiles in pick.army.relayed_fields if to_profiles)
    return any(
        relayed_to(pick, field, to_profiles=True) for field in fields if field in source.fields
    )


class _InfoReader:
    def __init__(self, pick: Pick, source: Linked) -> None:
        self.pick, self.source = pick, source
        self.is_profile = local(source.target.tag) == "profile"
        self.type_id = first(source.target, "typeId", "profileTypeId")
        written = first(source.target, "typeName", "profileTypeName")
        self.type_name = plain(written) or source.book.name_of(self.type_id)

    def changes(self, field: str) -> list[Change]:
        own = [(self.pick, modifier) for modifier in self.source.modifiers.get(field, ())]
        relayed = relayed_to(self.pick, field, to_profiles=True) if self.is_profile else ()
        return applied([*own, *filter(self._is_for_this_type, relayed)]) if own or relayed else []

    def _is_for_this_type(self, effect: Effect) -> bool:
        reach = effect[1].reach
        wanted = (reach and reach.profiles) or ""
        names = (self.type_id, self.type_name, self.source.book.name_of(self.type_id))
        return not wanted or plain(wanted) in names

    def info(self) -> Info:
        source, target = self.source, self.source.target
        name = _modified(source.name, self.changes("name"))
        name = _annotated(name, _modified("", self.changes("annotation")))
        if not self.is_profile:
            text = prose(target, "description")[: input_bounds.TEXT_LENGTH]
            self.pick.army.step(len(text) // 100)
            return Info(source, name, description=_modified(text, self.changes("description")))
        characteristics = []
        for element in listed(target, "characteristics"):
            type_id = first(element, "typeId", "characteristicTypeId")
            printed = (element.get("value") or own_text(element))[
                : input_bounds.TEXT_LENGTH
            ].strip()
            self.pick.army.step(1 + len(printed) // 100)
            steps = _steps(printed, self.changes(type_id))
            label = name_of(element) or source.book.name_of(type_id)
            characteristics.append(Characteristic(label, type_id, printed, steps))
        return Info(source, name, self.type_id, self.type_name, tuple(characteristics))
