"""A dense army at a glance: a row for each unit, with its stat lines and its weapons."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from builder.datasheets.army import Army
from builder.datasheets.datasheet import Datasheet
from builder.datasheets.weapons import TableKind, Weapon
from builder.model.stats import Stat, stat_line
from builder.model.words import counted, listed, times

_MARKS = {"ranged": "⌖", "melee": "⚔"}
_MOST_CELLS, _MOST_STATS, _LONGEST_STAT = 8, 16, 6


class Block(NamedTuple):
    """Stat lines that have the same columns."""

    labels: list[str]
    lines: list[tuple[str, list[str]]]  # whose each is, and its values


class Arm(NamedTuple):
    mark: str
    title: str
    cells: tuple[str, ...]  # empty for one that the table's heading is not for
    remarks: str


class Entry(NamedTuple):
    group: str
    title: str
    price: str
    about: str
    blocks: list[Block]
    rules: str
    arms: list[Arm]
    carriers: str  # who carries what, where its models differ


@dataclass(frozen=True, slots=True)
class Glance:
    headings: list[Arm]  # one line for each kind of weapon that has columns
    entries: list[Entry]

    @classmethod
    def of(cls, army: Army, as_an_enemy: bool = False) -> "Glance":
        """An enemy has its keywords, which an attacker's rules may ask for, and no weapons."""
        kinds = [] if as_an_enemy else _headed(army)
        width = max((len(kind.labels) for kind in kinds), default=0)
        headings = [
            Arm(_MARKS.get(k.reach, ""), k.heading, _padded(k.labels, width), "") for k in kinds
        ]
        entries = []
        for sheet in army.units:
            weapons = [] if as_an_enemy else [each for each in sheet.weapons if each.kind.reach]
            names = (each.name for each in sheet.abilities) if as_an_enemy else ()
            rules = (*army.generic_rules(sheet), *names)
            entries.append(
                Entry(
                    group=sheet.unit.groups[-1] if sheet.unit.groups else "",
                    title=times(sheet.count, sheet.name),
                    price=_price(army, sheet),
                    about=" · ".join(filter(None, _about(army, sheet, as_an_enemy))),
                    blocks=list(_blocks(army, sheet)),
                    rules=listed(list(dict.fromkeys(rules))),
                    arms=[_arm(weapon, kinds, width) for weapon in weapons],
                    carriers=sheet.unit.who_carries_what if sheet.unit.lineup[1:] else "",
                )
            )
        return cls(headings, entries)


def _headed(army: Army) -> list[TableKind]:
    """The commonest kind for each reach, which a mark then tells apart."""
    used = Counter(weapon.kind for sheet in army.units for weapon in sheet.weapons)
    kinds: dict[str, TableKind] = {}
    for kind, _ in used.most_common():
        if kind.reach and len(kind.labels) <= _MOST_CELLS:
            kinds.setdefault(kind.reach, kind)
    return sorted(kinds.values(), key=army.armoury.places.__getitem__)


def _padded(cells: tuple[str, ...], width: int) -> tuple[str, ...]:
    return ("",) * (width - len(cells)) + cells


def _arm(weapon: Weapon, kinds: list[TableKind], width: int) -> Arm:
    is_headed = any((k.reach, k.labels) == (weapon.kind.reach, weapon.kind.labels) for k in kinds)
    cells = _padded(tuple(cell.label for cell in weapon.cells), width) if is_headed else ()
    brief = [s for s in weapon.remarks if len(s.text) < 60]
    rest = stat_line([*(() if is_headed else weapon.cells), *brief])
    more = "see its card" if len(brief) < len(weapon.remarks) else ""
    remarks = " · ".join(filter(None, (", ".join(weapon.keywords), rest, more)))
    return Arm(_MARKS.get(weapon.kind.reach, ""), weapon.title, cells, remarks)


def _price(army: Army, sheet: Datasheet) -> str:
    return next((sheet.unit.price_tag(each, sheet.count) for each in army.force.currencies), "")


def _about(army: Army, sheet: Datasheet, with_keywords: bool) -> Iterator[str]:
    yield sheet.role
    yield counted(sheet.unit.models, "model") if sheet.unit.models > 1 else ""
    yield from sheet.ties
    yield listed(sheet.keywords) if with_keywords else ""
    lines = ((line, set(_in_columns(line))) for _, line in army.lines_of(sheet))
    odd = (stat for line, shown in lines for stat in line if stat not in shown)
    yield stat_line(
        dict.fromkeys(stat for stat in odd if not stat.is_a_dash and len(stat.text) < 60)
    )


def _in_columns(line: tuple[Stat, ...]) -> list[Stat]:
    short = (s for s in line if len(s.text) <= _LONGEST_STAT and len(s.short.split()) < 3)
    return [stat for stat in short if not (stat.is_a_dash and len(stat.short) > 8)][:_MOST_STATS]


def _blocks(army: Army, sheet: Datasheet) -> Iterator[Block]:
    lines = [(name, _in_columns(stats)) for name, stats in army.lines_of(sheet)]
    for labels, alike in groupby(lines, lambda line: [stat.short for stat in line[1]]):
        rows = [(name if lines[1:] else "", [s.text for s in stats]) for name, stats in alike]
        yield from [Block(labels, rows)] if labels else []
