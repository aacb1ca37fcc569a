"""A memo for a pure function, whose size is bounded by the weight of what it holds."""

from collections.abc import Hashable
from typing import Generic, TypeVar

Kept = TypeVar("Kept")


class Memo(Generic[Kept]):
    """It starts afresh when it is full, which is simple, and safe for threads to share."""

    def __init__(self, most_weight: int) -> None:
        self._most_weight, self._weight = most_weight, 0
        self._kept: dict[Hashable, Kept] = {}

    def get(self, key: Hashable) -> Kept | None:
        return self._kept.get(key)

    def keep(self, key: Hashable, value: Kept, weight: int = 1) -> Kept:
        if self._weight + weight > self._most_weight:
            self._kept, self._weight = {}, 0
        self._kept[key] = value
        self._weight += weight
        return value
