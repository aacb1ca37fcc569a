"""Where each kind of rearrangement leaves a list's entries."""

from builder.documents.list_file import Moves
from builder.model.findings import Address


def unmoved(address: Address) -> Address:
    return address


def insertion(at: Address) -> Moves:
    return lambda address: _shifted(address, at, 1)


def removal(at: Address) -> Moves:
    return lambda address: None if is_within(address, at) else _shifted(address, at, -1)


def swap(one: Address, other: Address) -> Moves:
    def moves(address: Address) -> Address:
        if is_within(address, one):
            return _carried(address, one, other)
        return _carried(address, other, one)

    return moves


def transfer(at: Address, to: Address) -> Moves:
    """`to` is a free place at the end of a group, as the list stands before the entry leaves."""
    return lambda address: _shifted(_carried(address, at, to), at, -1)


def is_within(address: Address, outer: Address) -> bool:
    return address[: len(outer)] == outer


def _carried(address: Address, at: Address, to: Address) -> Address:
    return to + address[len(at) :] if is_within(address, at) else address


def _shifted(address: Address, start: Address, step: int) -> Address:
    """Moves the entries from `start` to the end of its group, with all that is in them."""
    depth = len(start) - 1
    if is_within(address, start[:-1]) and address[depth:] >= start[depth:]:
        return (*address[:depth], address[depth] + step, *address[depth + 1 :])
    return address
