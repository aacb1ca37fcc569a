"""What changes a unit's stats, and which of its stat lines each change is for."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from builder.rules.fields import Amount
from builder.rules.native.catalog.catalog import Catalog
from builder.rules.native.catalog.definitions import Effects, Modifier
from builder.rules.native.engine.draft import Draft, Pick, Resolution
from builder.rules.native.engine.squads import Rank


@dataclass(slots=True)
class Source:
    """Something that changes a unit: its faction, its type, or one of its choices."""

    name: str
    effects: Effects
    pick: Pick | None = None
    is_army_wide: bool = False

    @property
    def slot(self) -> str:
        return self.pick.slot.name.lower() if self.pick else ""

    @property
    def aim(self) -> str | None:
        """The profiles that it changes, in place of the model's own line."""
        return self.effects.to if isinstance(self.effects, Modifier) else None


class Further(NamedTuple):
    """A further stat line, such as a weapon's, before it is worked out."""

    name: str
    kind: str
    starts: Mapping[str, Amount]
    marks: frozenset[str]
    pick: Pick | None  # that brought it


def sources_of(
    resolution: Resolution, draft: Draft, picks: Iterable[Pick], rank: Rank | None = None
) -> Iterator[Source]:
    for modifier in draft.type.modifiers:
        yield Source(modifier.name or draft.type.name, modifier)
    if not draft.type.group:
        yield from _army_wide(resolution)
    if rank and (man := rank.included):
        yield from _and_modifiers(Source(man.name, man), man.modifiers)
    for pick in picks:
        yield from _and_modifiers(Source(pick.label, pick.choice, pick), pick.choice.modifiers)


def _army_wide(resolution: Resolution) -> Iterator[Source]:
    if faction := resolution.catalog.factions.get(resolution.faction):
        yield from _and_modifiers(Source(faction.name, faction, None, True), faction.modifiers)
    for pick in resolution.army_picks:
        yield from _and_modifiers(
            Source(pick.label, pick.choice, pick, True), pick.choice.modifiers
        )


def _and_modifiers(owner: Source, modifiers: Iterable[Modifier]) -> Iterator[Source]:
    yield owner
    for modifier in modifiers:
        yield Source(modifier.name or owner.name, modifier, owner.pick, owner.is_army_wide)


def further_lines(draft: Draft, picks: Sequence[Pick]) -> Iterator[Further]:
    for pick in (pick for pick in picks if pick.choice.profile):
        marks = frozenset(pick.marks)
        yield Further(pick.choice.name, pick.slot.id, pick.choice.profile, marks, pick)
    for bringer in (None, *picks):
        for profile in (bringer.choice if bringer else draft.type).profiles.values():
            own = {profile.id, profile.kind, *profile.tags, *(bringer.marks if bringer else ())}
            yield Further(profile.name, profile.kind, profile.stats, frozenset(own), bringer)


def aimed(
    catalog: Catalog, sources: Iterable[Source], lines: Sequence[Further]
) -> list[list[Source]]:
    """For each of one model's further lines, the sources that change it."""
    found: list[list[Source]] = [[] for _ in lines]
    turns: Counter[int] = Counter()
    for source in (source for source in sources if source.aim):
        hit = [index for index, line in enumerate(lines) if source.aim in line.marks]
        if hit and not _changes_each(catalog, source):
            copies = list(dict.fromkeys(id(lines[index].pick) for index in hit))
            copy = copies[turns[id(source.effects)] % len(copies)]
            turns[id(source.effects)] += 1
            hit = [index for index in hit if id(lines[index].pick) == copy]
        for index in hit:
            found[index].append(source)
    return found


def _changes_each(catalog: Catalog, source: Source) -> bool:
    """An upgrade that names one weapon is bought for one of them, each time that it is taken."""
    if isinstance(source.effects, Modifier) and source.effects.each is not None:
        return source.effects.each
    return source.pick is None or source.is_army_wide or source.aim not in catalog.choice_by_mark
