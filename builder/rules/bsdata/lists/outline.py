"""Which entry of a list is which unit of its army, and a name for each option inside one."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from builder.model.edits import WHOLE_LIST, Identity
from builder.model.findings import Address
from builder.rules.bsdata.data.entries import key_of
from builder.rules.bsdata.engine.army import Pick
from builder.rules.bsdata.engine.army_wide import is_army_wide
from builder.rules.bsdata.lists.choices import Choice
from builder.rules.bsdata.lists.mustering import Muster
from builder.rules.bsdata.telling.told import Spot


@dataclass(frozen=True, slots=True)
class Line:
    """One entry. Where the data adds a unit unasked, it has a Line after those of the file."""

    address: Address
    identity: Identity
    choice: Choice | None  # None for the list itself, and for a unit that is not in the file
    picks: Sequence[Pick]  # one for each copy; none if its name was not understood
    members: tuple["Line", ...] = ()

    @property
    def pick(self) -> Pick | None:
        return next(iter(self.picks), None)

    @property
    def is_force(self) -> bool:
        return not self.address or (self.choice is not None and self.choice.units is not None)

    @property
    def is_army_wide(self) -> bool:
        return self.pick is not None and is_army_wide(self.pick)

    def walk(self) -> Iterator["Line"]:
        yield self
        for member in self.members:
            yield from member.walk()


class Outline:
    def __init__(self, muster: Muster, identities: Mapping[Address, Identity]) -> None:
        self.muster, self._identities = muster, identities
        own = [muster.own_force] if muster.own_force else []
        self.whole = self._line((), WHOLE_LIST, None, own, muster.choices.units)
        self.lines = {line.identity: line for line in self.whole.walk()}
        self._line_of = {pick: line for line in self.lines.values() for pick in line.picks}
        for choice, copies in muster.picks.items():  # those in the later copies of a force
            if line := self._line_of.get(copies[0]) if choice.address else None:
                self._line_of |= dict.fromkeys(copies, line)
        self.spots = {p: Spot(line.address, line.identity) for p, line in self._line_of.items()}

    def at(self, address: Address) -> Line:
        return next(line for line in self.lines.values() if line.address == address)

    def line_of(self, pick: Pick) -> Line | None:
        """The entry in whose form it is set. For a choice of the whole army, that is its force."""
        top = pick.top
        is_own = top.amount and not is_army_wide(top)
        return self._line_of.get(top if is_own else top.force)

    def entry_of(self, top: Pick) -> Line | None:
        return self._line_of.get(top)

    def _line(
        self,
        address: Address,
        identity: Identity,
        choice: Choice | None,
        picks: Sequence[Pick],
        inside: Sequence[Choice],
    ) -> Line:
        home = next((pick for pick in picks if pick.is_force), None)
        members = []
        for each in inside:
            parts = self.muster.parts.get(each, [each])
            copies = (pick for part in parts for pick in self.muster.picks.get(part, ()))
            ours = [pick for pick in copies if pick.owner in (home, None)]
            if ours or not (each in self.muster.offers or each.count == 0):
                own = self._identities.get(each.address, f"trial-{each.address}")
                members.append(self._line(each.address, own, each, ours, each.units or ()))
        if home:
            members += self._made_up(home, address, identity, len(inside))
        return Line(address, identity, choice, picks, tuple(members))

    def _made_up(self, home: Pick, address: Address, identity: Identity, at: int) -> Iterator[Line]:
        used = set(self._identities.values())
        for top in (each for each in home.members if each.made_up):
            while (*address, at) in self._identities:
                at += 1
            names = (f"{identity}.{key_of(top.route)}.{number}" for number in count(1))
            used.add(name := next(each for each in names if each not in used))
            yield Line((*address, at), name, None, [top])
            at += 1


def key_to(pick: Pick, start: Pick) -> str:
    """Names an option or a group, from the unit or the force whose form it is in."""
    steps = []
    while pick is not start and pick.owner:
        stacks = pick.stacks()
        stack = stacks.index(pick) if pick in stacks else 0
        steps.append(key_of(pick.route) + (f"_{stack}" if stack else ""))
        pick = pick.owner
    return "-".join(reversed(steps))


def pick_at(start: Pick, key: str) -> Pick:
    """What is taken there, or else what is on offer. Raises LookupError for no such option."""
    for step in key.split("-"):
        route, _, stack = step.partition("_")
        offer = start.offer_at(start.entry.routes_by_key[route])
        stacks = offer.stacks() or [offer]
        start = stacks[int(stack or 0)]
    return start
