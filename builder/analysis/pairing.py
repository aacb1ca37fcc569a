"""Which unit of an edited force is which of those that its page had.

A wrong guess would open the wrong unit and hand it another's ticks. So units are paired only on
signs that leave no doubt.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from builder.model.links import family_of
from builder.model.register import Register, Registered
from builder.model.words import fold


@dataclass(frozen=True, slots=True, eq=False)
class _Placed:
    unit: Registered
    place: int  # among all that its group holds
    rank: int  # among those of its name there
    namesakes: int


class _Sign(NamedTuple):
    """Those with the same sign are paired in order, if there are as many now as there were."""

    of: Callable[[_Placed], Hashable]
    is_within_a_group: bool = True
    allows_more: bool = False  # than there were, where it cannot matter which is the new one
    same: Callable[[_Placed], int] = lambda _: 0  # what each pair must also have in common
    is_a_name: bool = False  # which passes to another when those that are left are renumbered


def _in_full(each: _Placed) -> Hashable:
    unit = each.unit
    return fold(unit.name), unit.kit, unit.stats, unit.inside


def _as_equipped(each: _Placed) -> Hashable:
    return fold(each.unit.name), each.unit.kit, each.unit.inside


# The surest first.
_SIGNS = (
    _Sign(lambda each: (_in_full(each), each.rank, each.namesakes)),
    _Sign(_in_full, allows_more=True),
    _Sign(_as_equipped, allows_more=True),
    # Re-equipped.
    _Sign(lambda each: fold(each.unit.name), same=lambda each: each.rank, is_a_name=True),
    # Renamed. A group is known by its members, and any other unit must have kept its place.
    _Sign(lambda each: each.unit.but_for_its_name, same=lambda e: 0 if e.unit.inside else e.place),
    # Moved, or in a group that has not been paired.
    _Sign(_as_equipped, is_within_a_group=False),
)


def _placed(units: Sequence[Registered]) -> Iterator[_Placed]:
    namesakes = Counter((unit.home, fold(unit.name)) for unit in units)
    places, ranks = Counter[str](), Counter[tuple[str, str]]()
    for unit in units:
        called = unit.home, fold(unit.name)
        places[unit.home] += 1
        ranks[called] += 1
        yield _Placed(unit, places[unit.home], ranks[called], namesakes[called])


class Pairing:
    def __init__(self, before: Register, fresh: Sequence[Registered], bound: set[str]) -> None:
        self._before, self._fresh, self._bound = before, fresh, bound
        self._old, self._new = list(_placed(before.present)), list(_placed(fresh))
        self._keys: dict[str, str] = {}

    def keys(self) -> dict[str, str]:
        """The old key of each unit that has one, by its link."""
        self._by_their_pins()
        # A group that has been paired tells its members from their twins in other groups.
        while any(map(self._by_a_sign, _SIGNS)) or self._by_their_members():
            pass
        self._on_their_return()
        return self._keys

    def _by_their_pins(self) -> None:
        """A pin gives a unit's key or, if it was made with no sight of this page, its last link."""
        by_key = {unit.key: unit for unit in self._before.units}
        by_link = {unit.link: unit for unit in self._before.present}
        free = set(by_key)
        for unit in (unit for unit in self._fresh if unit.is_pinned):
            claims = filter(None, (by_key.get(unit.link), by_link.get(unit.link)))
            if old := next((old for old in claims if old.key in free), None):
                self._keys[unit.key] = old.key
                free.remove(old.key)

    def _by_a_sign(self, sign: _Sign) -> bool:
        before, (were, are) = len(self._keys), self._unpaired()
        doubted = self._like_one_who_left(were, are) if sign.is_a_name else set()
        olds: dict[Hashable, list[_Placed]] = defaultdict(list)
        news: dict[Hashable, list[_Placed]] = defaultdict(list)
        for each in were:
            olds[each.unit.home if sign.is_within_a_group else "", sign.of(each)].append(each)
        for each in are:
            home = self._old_home(each.unit) if sign.is_within_a_group else ""
            news[home, sign.of(each)].append(each)
        for shared, alike in news.items():
            if len(olds[shared]) == len(alike) or (
                sign.allows_more and len(olds[shared]) < len(alike)
            ):
                for old, new in zip(olds[shared], alike, strict=False):
                    if sign.same(old) == sign.same(new) and new not in doubted:
                        self._keys[new.unit.key] = old.unit.key
        return len(self._keys) > before

    def _like_one_who_left(self, were: Sequence[_Placed], are: Sequence[_Placed]) -> set[_Placed]:
        """Where a group has lost some, those that have all but the name of another of its units."""
        lost = Counter[str | None](each.unit.home for each in were)
        lost -= Counter(self._old_home(each.unit) for each in are)
        names: dict[Hashable, set[str]] = defaultdict(set)
        for old in (each.unit for each in were if lost[each.unit.home]):
            names[old.home, old.but_for_its_name].add(fold(old.name))
        others = (
            (each, names[self._old_home(each.unit), each.unit.but_for_its_name]) for each in are
        )
        return {each for each, its in others if its - {fold(each.unit.name)}}

    def _by_their_members(self) -> bool:
        """A group that has been renamed and changed too, where its members all came from one."""
        were, are = self._unpaired()
        homes = {each.unit.key: each.unit.home for each in self._old}
        moves = {
            (homes[self._keys[u.key]], u.home)
            for u in self._fresh
            if self._keys.get(u.key) in homes
        }
        left, joined = (Counter(move[side] for move in moves) for side in (0, 1))
        old_keys, new_keys = ({each.unit.key for each in side} for side in (were, are))
        found = {
            new: old
            for old, new in moves
            if old in old_keys and new in new_keys and left[old] == joined[new] == 1
        }
        self._keys |= found
        return bool(found)

    def _on_their_return(self) -> None:
        """One that is put back as it was, with no namesake to be taken for."""
        namesakes = Counter(family_of(unit.link) for unit in self._fresh)
        paired = set(self._keys.values())
        gone = {
            (unit.key, unit.kit, unit.inside)
            for unit in self._before.units
            if unit.has_left and not unit.may_be and unit.key not in paired
        }
        for unit in filter(self._is_open, self._fresh):
            if namesakes[family_of(unit.link)] == 1 and (unit.link, unit.kit, unit.inside) in gone:
                self._keys[unit.key] = unit.link

    def _unpaired(self) -> tuple[list[_Placed], list[_Placed]]:
        paired = set(self._keys.values())
        were = [each for each in self._old if each.unit.key not in paired]
        return were, [each for each in self._new if self._is_open(each.unit)]

    def _is_open(self, unit: Registered) -> bool:
        return unit.key not in self._keys and unit.link not in self._bound

    def _old_home(self, unit: Registered) -> str | None:
        return self._keys.get(unit.home) if unit.home else ""
