"""Tells the profiles that belong in a table, such as weapons, from those that are prose."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from builder.datasheets.abilities import SHARED_BY
from builder.model.guide import Guide
from builder.model.phrases import Phrases
from builder.model.stats import Profile, Stat
from builder.model.words import one_line, times

Reach = Literal["ranged", "melee", "any", ""]  # empty for a table that is not of weapons
_REACHES: tuple[Reach, ...] = ("ranged", "melee", "any", "")
_LONGEST_CELL, _PROSE = 9, 40  # in characters
_BETWEEN_KEYWORDS = re.compile(r"[,;](?![^()]{0,60}\))")


@dataclass(frozen=True, slots=True)
class TableKind:
    """All of a force's profiles of one type have the same columns, on every card."""

    heading: str
    reach: Reach
    columns: tuple[str, ...]  # ids
    labels: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Weapon:
    """Or any other row of a table."""

    profile: Profile
    kind: TableKind
    cells: tuple[Stat, ...]
    keywords: tuple[str, ...]
    remarks: tuple[Stat, ...]  # what is too long for a cell
    generic: tuple[Stat, ...]  # long remarks that many units have, which the glossary gives

    @property
    def title(self) -> str:
        return times(self.profile.count if self.kind.reach else 1, self.profile.title)


class Armoury:
    """The kinds of table in one force."""

    def __init__(self, profiles: Iterable[Profile], guide: Guide) -> None:
        self._guide = guide
        alike: dict[tuple[str, ...], list[Profile]] = defaultdict(list)
        for profile in profiles:
            alike[_type_of(profile)].append(profile)
        every = (profile for same in alike.values() for profile in same)
        self._remarks = Counter((p.name, s.text) for p in every for s in p.stats if s.text[_PROSE:])
        self._kinds = {key: kind for key, same in alike.items() if (kind := self._kind(same))}
        ranked = sorted(
            self._kinds.items(), key=lambda k: (_REACHES.index(k[1].reach), -len(alike[k[0]]))
        )
        self.places = {kind: place for place, (_, kind) in enumerate(ranked)}

    def weapon(self, profile: Profile) -> Weapon | None:
        if not (kind := self._kinds.get(_type_of(profile))):
            return None
        cells, keywords, remarks = [], list[str](), []
        for stat in profile.stats:
            if stat.id in kind.columns:
                cells.append(stat if _suits_a_cell(stat) else stat.as_footnoted())
            if stat.is_a_dash or (stat.id in kind.columns and _suits_a_cell(stat)):
                continue
            if self._guide.weapon_keywords.match(stat.name):
                keywords += filter(None, map(one_line, _BETWEEN_KEYWORDS.split(stat.text)))
            else:
                remarks.append(stat)
        generic = tuple(s for s in remarks if self._remarks[profile.name, s.text] >= SHARED_BY)
        own = tuple(stat for stat in remarks if stat not in generic)
        return Weapon(profile, kind, tuple(cells), tuple(keywords), own, generic)

    def _kind(self, profiles: list[Profile]) -> TableKind | None:
        guide, first = self._guide, profiles[0]
        columns = [
            cells
            for cells in zip(*(profile.stats for profile in profiles), strict=True)
            if not guide.weapon_keywords.match(cells[0].name) and _is_a_column(cells)
        ]
        reach = _reach(first, guide)
        if not reach:
            filled = sum(not all(cell.is_a_dash for cell in cells) for cells in columns)
            has_prose = any(len(stat.text) > _PROSE for p in profiles for stat in p.stats)
            is_timed = any(guide.timing.match(stat.name) for stat in first.stats)
            if is_timed or filled < 2 or (has_prose and (guide.knows_weapons or filled < 3)):
                return None
            reach = "" if guide.knows_weapons else "any"
        ids, labels = (tuple(c[0].id for c in columns), tuple(c[0].short for c in columns))
        return TableKind(first.heading, reach, ids, labels)


def _type_of(profile: Profile) -> tuple[str, ...]:
    return (profile.heading, *(stat.id for stat in profile.stats))


def _suits_a_cell(stat: Stat) -> bool:
    longest = _LONGEST_CELL if " " not in stat.text else _LONGEST_CELL - 3
    return len(stat.text) <= longest and "\n" not in stat.text


def _is_a_column(cells: tuple[Stat, ...]) -> bool:
    """One odd value does not take its column from all the others."""
    filled = [cell for cell in cells if not cell.is_a_dash]
    if not filled:
        return len(cells[0].short) <= 4
    return sum(map(_suits_a_cell, filled)) >= len(filled) * 0.75


def _reach(profile: Profile, guide: Guide) -> Reach:
    names = (profile.heading, *(stat.name for stat in profile.stats))
    ways: dict[Reach, Phrases] = {
        "ranged": guide.ranged,
        "melee": guide.melee,
        "any": guide.weapons,
    }
    return next((reach for reach, way in ways.items() if any(map(way.match, names))), "")
