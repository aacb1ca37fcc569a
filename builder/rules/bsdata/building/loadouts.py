"""Changes what a list says of one unit's options, in as few words as will do."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from builder.model.findings import Place
from builder.rules.bsdata.building.amounts import Amounts
from builder.rules.bsdata.engine.army import Pick
from builder.rules.bsdata.engine.defaults import default_of
from builder.rules.bsdata.engine.ways import at_end_of, holders_in
from builder.rules.bsdata.lists.choices import Choice
from builder.rules.bsdata.lists.mustering import Muster
from builder.rules.bsdata.lists.names import match_in
from builder.rules.bsdata.lists.spelling import choice_of, leads_to


def with_amounts(muster: Muster, choice: Choice, top: Pick, amounts: Amounts) -> Choice:
    """`top` is the unit that `muster` made of the choice."""
    return _Rewriter(muster, amounts, {}).rewritten(choice, top)


def with_some_apart(muster: Muster, choice: Choice, top: Pick, stack: Pick, count: int) -> Choice:
    """Some of a stack of models get a stack of their own, so that they can carry other gear."""
    return _Rewriter(muster, {stack: int(stack.amount) - count}, {stack: count}).rewritten(
        choice, top
    )


def without_option(choice: Choice, place: Place) -> Choice:
    kept = (each for each in choice.options if each.word.place != place)
    return replace(choice, options=tuple(without_option(each, place) for each in kept))


def would_come_back(pick: Pick) -> bool:
    """Whether the data gives it unasked, so that a list without it must decline it."""
    entry = pick.entry
    if entry.starts_taken or entry.may_change(("defaultAmount",)) or pick.made_up:
        return True
    return any(default.is_of(pick) for g in pick.groups() if (default := default_of(g)))


class _Rewriter:
    def __init__(self, muster: Muster, amounts: Amounts, apart: Mapping[Pick, int]) -> None:
        self.muster, self.waiting, self.apart = muster, dict(amounts), apart

    def rewritten(self, choice: Choice, pick: Pick) -> Choice:
        parts = (part for each in choice.options for part in self.muster.parts.get(each, [each]))
        written = [new for part in parts for new in self._written(part, pick)]
        return replace(choice, options=(*written, *self._unwritten(pick, pick)))

    def _written(self, choice: Choice, holder: Pick) -> Iterator[Choice]:
        taken = self.muster.picks.get(choice)
        pick = taken[0] if taken else self.muster.offers.get(choice)
        if taken and pick:
            choice = self.rewritten(choice, pick)
        if pick is None or pick not in self.waiting:
            yield choice
            return
        named = choice_of(pick, holder=holder)  # its count may have been typed with its name
        yield from self._counted(replace(choice, type=named.type, ref=named.ref), pick)

    def _counted(self, choice: Choice, pick: Pick) -> Iterator[Choice]:
        amount = self.waiting.pop(pick, int(pick.amount))
        if amount:
            yield replace(choice, count=amount)
        elif amount == 0 and would_come_back(pick) and not _other_stacks(pick):
            yield replace(choice, count=0, options=(), name="", notes="")
        if pick in self.apart:
            yield replace(choice, count=self.apart[pick], name="", notes="")

    def _unwritten(self, written: Pick, holder: Pick) -> Iterator[Choice]:
        """What has to be said of `holder`, as options of the nearest thing that the list names."""
        around = (each for pick in list(self.waiting) for each in pick.lineage())
        touched = dict.fromkeys(e for e in around if e.owner is holder and not e.is_group)
        for pick in touched:
            if any(pick in each.lineage() for each in self.waiting):
                yield from self._said(written, pick)

    def _said(self, written: Pick, pick: Pick) -> Iterator[Choice]:
        if pick.made_up and _other_stacks(pick):
            # To name one stack is to say how many there are of them all.
            for each in pick.stacks():
                yield from self._counted(self._in_full(each), each)
            return
        inside = tuple(self._unwritten(pick, pick))
        if pick not in self.waiting and _is_seen_through(written, pick, inside):
            yield from inside
        else:
            yield from self._counted(replace(choice_of(pick), options=inside), pick)

    def _in_full(self, pick: Pick) -> Choice:
        inside = [c for each in pick.members for c in self._counted(self._in_full(each), each)]
        return replace(choice_of(pick), options=(*inside, *self._unwritten(pick, pick)))


def _other_stacks(pick: Pick) -> list[Pick]:
    return [each for each in pick.stacks() if each is not pick]


def _is_seen_through(written: Pick, child: Pick, options: tuple[Choice, ...]) -> bool:
    """`with` looks through a child that is mandatory and single, which then needs no entry."""

    def is_found(option: Choice) -> bool:
        ways = match_in(child, list(holders_in(child)), option).ways
        return bool(ways) and leads_to(written, option, at_end_of(child, ways[0]))

    return all(map(is_found, options))
