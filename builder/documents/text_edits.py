"""The changes to a list's text that are the same in every game."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from builder.documents import moves
from builder.documents.erasures import path_of
from builder.documents.list_file import ListFile, Moves
from builder.documents.splicer import Path, Splicer, path_to
from builder.model.edits import WHOLE_LIST, Identity
from builder.model.findings import Address
from builder.model.words import fold


class Edited(NamedTuple):
    splicer: Splicer
    selected: Address  # the entry to show afterwards; empty for the list itself
    moves: Moves = moves.unmoved

    def of(self, before: ListFile) -> tuple[ListFile, Identity]:
        """The list as it now is, and the entry to show."""
        after = before.edited(self.splicer.document, self.moves)
        return after, after.identities.get(self.selected, WHOLE_LIST)


def insert(splicer: Splicer, at: Address, entry: Any) -> Edited:
    return Edited(splicer.insert(path_to(at[:-1]), at[-1], entry), at, moves.insertion(at))


def append(splicer: Splicer, group: Address, entry: Any) -> Edited:
    units = splicer.node(path_to(group)).get("units")
    index = 0 if units is None else 1 if units.text else len(units.items or ())
    return insert(splicer, (*group, index), entry)


def copy(splicer: Splicer, at: Address, without: Sequence[str] = ("id",)) -> Edited:
    """Just below it, and without the keys that only one entry can have."""
    data = _without(splicer.node(path_to(at)).plain(), without)
    return insert(splicer, (*at[:-1], at[-1] + 1), data)


def remove(splicer: Splicer, at: Address) -> Edited:
    parent, index = at[:-1], at[-1]
    above = (*parent, index - 1) if index else parent
    return Edited(splicer.remove(path_to(at)), above, moves.removal(at))


def shift(splicer: Splicer, at: Address, siblings: Sequence[Address], direction: str) -> Edited:
    """Swaps it with the one of these that is above or below it."""
    position = siblings.index(at) + {"up": -1, "down": 1}[direction]
    if not 0 <= position < len(siblings):
        return Edited(splicer, at)
    other = siblings[position]
    return Edited(splicer.swap(path_to(at), other[-1]), other, moves.swap(at, other))


def move(splicer: Splicer, at: Address, home: Address) -> Edited:
    """To the end of another group, with its comments."""
    path = path_to(at)
    copied = append(splicer, home, splicer.node(path).plain())
    splicer = copied.splicer.laid_out_like(path_to(copied.selected), path).remove(path)
    transfer = moves.transfer(at, copied.selected)
    return Edited(splicer, transfer(at) or (), transfer)


def erase(splicer: Splicer, at: Address, erasure: str) -> Edited:
    path = path_of(splicer.document.root, erasure)
    key = path[-1]
    erased = splicer.put(path[:-1], key, None) if isinstance(key, str) else splicer.remove(path)
    return Edited(erased, at)


def put_row(
    splicer: Splicer,
    path: Path,
    table: str,
    key: str,
    value: str | list[str],
    spellings: Iterable[str] = (),
) -> Splicer:
    """Sets one row of a table such as `stats`, under whichever of its names the player used."""
    node = splicer.node(path).get(table)
    pairs = (node and node.pairs) or {}
    key = next((pairs[fold(name)].name for name in spellings if fold(name) in pairs), key)
    if not pairs or (not value and list(pairs) == [fold(key)]):
        return splicer.put(path, table, {key: value} if value else None)
    return splicer.put((*path, table), key, value or None)


def _without(data: Any, keys: Sequence[str]) -> Any:
    if isinstance(data, dict):
        return {key: _without(each, keys) for key, each in data.items() if fold(key) not in keys}
    return [_without(item, keys) for item in data] if isinstance(data, list) else data
