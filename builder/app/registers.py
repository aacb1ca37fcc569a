"""The registers that are kept beside a list, from the time that its codes may be in use."""

from contextlib import suppress

from builder.analysis.succession import is_the_same_list
from builder.app.papers import Paper
from builder.app.store import NoSuchList, Store
from builder.model.force import Force
from builder.model.register import Register


class Registers(Paper):
    FILE = "registers.json"

    latest: Register | None = None  # as its page was last published, served or printed for
    published: Register | None = None  # as a site has it, where that is an earlier one

    @classmethod
    def for_force(cls, store: Store, name: str, force: Force) -> "Registers":
        """Blank if they are of another list, which this one has been saved over."""
        with suppress(NoSuchList):
            kept = cls.of(store, name)
            if kept.latest and is_the_same_list(kept.latest, force):
                return kept
        return cls()

    @property
    def each(self) -> list[Register]:
        """The one that lasts longest comes first."""
        return list(dict.fromkeys(filter(None, (self.published, self.latest))))
