"""How many of each item to take, to spend as much as possible within several capacities."""

import math
import random
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

Counts = frozenset[tuple[int, int]]  # each item taken, by its index, with how many


class Item(NamedTuple):
    cost: int
    most: int
    uses: Mapping[Hashable, float]


class _Stop(Exception):
    """Nothing better can exist, or the search has had its share of steps."""


@dataclass(slots=True)
class Search:
    """Branch and bound. The bound is the best sum that the remaining items can make at all,
    read from a bit set, so the first answer is usually the best one."""

    items: Sequence[Item]
    room: Mapping[Hashable, float]
    needs: Mapping[Hashable, float]
    passed_over: Collection[Counts]
    shuffler: random.Random
    steps: int
    best: Counts | None = None
    spent: int = -1
    cut_short: bool = False
    _order: list[int] = field(default_factory=list)
    _sums: list[int] = field(default_factory=list)
    _yields: list[dict[Hashable, float]] = field(default_factory=list)
    _helps: list[dict[Hashable, float]] = field(default_factory=list)
    _goal: int = 0

    def run(self, budget: int) -> Counts | None:
        order = list(range(len(self.items)))
        self.shuffler.shuffle(order)
        order.sort(key=lambda i: not any(self.items[i].uses.get(need) for need in self.needs))
        self._order = [index for index in order if self._most(index, budget, self.room)]
        self._survey(budget)
        self._goal = self._bound(0, budget, self.room)
        try:
            self._branch(0, budget, 0, dict(self.room), dict(self.needs), ())
        except _Stop:
            self.cut_short = self.spent < self._goal
        return self.best

    def _most(self, index: int, left: int, room: Mapping[Hashable, float]) -> int:
        item = self.items[index]
        fits = (
            int(room[key] / use + 1e-9) for key, use in item.uses.items() if use > 0 and key in room
        )
        return max(min([item.most, *fits, *([left // item.cost] if item.cost else [])]), 0)

    def _survey(self, budget: int) -> None:
        """For each tail of the order: its sums, and the most it gives per unit of anything."""
        sums, mask = 1, (2 << budget) - 1
        yields: dict[Hashable, float] = dict.fromkeys(self.room, 0.0)
        helps: dict[Hashable, float] = dict.fromkeys(self.needs, 0.0)
        self._sums, self._yields, self._helps = [sums], [yields], [helps]
        for index in reversed(self._order):
            item, left, batch = self.items[index], self._most(index, budget, self.room), 1
            while left:
                batch = min(batch, left)
                sums |= (sums << batch * item.cost) & mask
                left, batch = left - batch, batch * 2
            yields = {
                key: max(best, item.cost / use)
                for key, best in yields.items()
                if (use := item.uses.get(key, 0)) > 0
            }
            helps = {k: max(b, item.uses.get(k, 0) / (item.cost or 1e-9)) for k, b in helps.items()}
            self._sums.append(sums)
            self._yields.append(yields)
            self._helps.append(helps)
        for table in (self._sums, self._yields, self._helps):
            table.reverse()

    def _bound(self, depth: int, left: int, room: Mapping[Hashable, float]) -> int:
        for key, best in self._yields[depth].items():
            left = min(left, max(math.floor(room[key] * best + 1e-9), 0))
        return (self._sums[depth] & ((2 << left) - 1)).bit_length() - 1

    def _branch(
        self,
        depth: int,
        left: int,
        spent: int,
        room: dict[Hashable, float],
        needs: dict[Hashable, float],
        taken: tuple[tuple[int, int], ...],
    ) -> None:
        if any(
            need > self._helps[depth][key] * (left + 1e-3) + 1e-9 for key, need in needs.items()
        ):
            return
        if depth == len(self._order):
            if taken and frozenset(taken) not in self.passed_over:
                self.best, self.spent = frozenset(taken), spent
                if spent == self._goal:
                    raise _Stop
            return
        index = self._order[depth]
        item, most = self.items[index], self._most(index, left, room)
        # Trying a share of what fits first gives mixed forces, not one unit many times over.
        aim = round(most * self.shuffler.uniform(0.25, 0.7)) if item.cost else 0
        options = []
        for count in range(most + 1):
            after = _less(room, item, count)
            reach = count * item.cost + self._bound(depth + 1, left - count * item.cost, after)
            options.append((-reach, abs(count - aim), count, after))
        self.steps -= len(options)
        if self.steps < 0:
            raise _Stop
        for reach, _, count, after in sorted(options, key=lambda option: option[:3]):
            if spent - reach <= self.spent:
                break
            cost, more = count * item.cost, (((index, count),) if count else ())
            self._branch(
                depth + 1, left - cost, spent + cost, after, _less(needs, item, count), taken + more
            )


def _less(amounts: dict[Hashable, float], item: Item, count: int) -> dict[Hashable, float]:
    if not count:
        return amounts
    return amounts | {k: amounts[k] - use * count for k, use in item.uses.items() if k in amounts}
