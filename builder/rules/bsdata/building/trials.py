"""Tries other loadouts for one unit, in an army of its own."""

from collections.abc import Iterator
from contextlib import contextmanager

from builder.rules.bsdata.engine.army import Pick
from builder.rules.bsdata.engine.limits import Tally, tallies
from builder.rules.bsdata.engine.taking import remove
from builder.rules.bsdata.lists.choices import Choice
from builder.rules.bsdata.lists.mustering import Muster


class Trials:
    def __init__(self, muster: Muster, force: Pick, replacing: Pick | None = None) -> None:
        """Each trial stands where the unit that it is `replacing` stood, or else last."""
        self.muster, self._force, self._at = muster, force, len(force.members)
        if replacing and replacing.amount:
            self._at = force.members.index(replacing)
            remove(replacing)

    @contextmanager
    def of(self, choice: Choice) -> Iterator[Pick | None]:
        """The unit is in the army until the block ends. None if the choice names none."""
        top = self.keep(choice)
        yield top
        if top:
            remove(top)

    def keep(self, choice: Choice) -> Pick | None:
        """The other units' keywords are not worked out again."""
        return self.muster.enlist_one(self._force, choice, self._at)


def broken_in(top: Pick, kind: str = "") -> list[Tally]:
    """The limits of what a unit has taken, and of the groups around that."""
    taken = list(top.inside())
    groups = dict.fromkeys(group for pick in taken for group in pick.groups())
    return [t for pick in (top, *taken, *groups) for t in tallies(pick, kind) if t.is_broken]
