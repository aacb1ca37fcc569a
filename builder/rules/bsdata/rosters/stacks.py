"""A roster can stack ten models with three guns. In a list, all in a stack are alike."""

from dataclasses import replace
from itertools import cycle

from builder.model import input_bounds
from builder.selections.selection import Selection


def evenly_stacked(holder: Selection) -> Selection:
    return replace(
        holder,
        selections=tuple(each for inside in holder.selections for each in _stacks(inside)),
        forces=tuple(map(evenly_stacked, holder.forces)),
    )


def _stacks(stack: Selection) -> list[Selection]:
    is_even = stack.count < 2 or all(each.count % stack.count == 0 for each in stack.walk())
    is_too_big = sum(each.count for each in stack.walk()) > input_bounds.COUNT
    return [evenly_stacked(stack)] if is_even or is_too_big else _singles(stack)


def _singles(stack: Selection) -> list[Selection]:
    """What it holds is dealt round, so that three guns and seven swords arm ten models."""
    hands: list[list[Selection]] = [[] for _ in range(stack.count)]
    cards = (single for each in stack.selections for single in _singles(each))
    for card, hand in zip(cards, cycle(hands)):
        hand.append(card)
    return [replace(stack, count=1, selections=tuple(hand)) for hand in hands]
