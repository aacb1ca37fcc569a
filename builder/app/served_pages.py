"""The phone pages of the lists in a store, which are made when they are asked for."""

from contextlib import suppress
from typing import NamedTuple

from builder.analysis.succession import heading_of, register_for
from builder.app.checked_lists import CheckedLists
from builder.app.formats import is_a_pdf
from builder.app.registers import Registers
from builder.app.store import NoSuchList, Store
from builder.model.force import Force
from builder.model.links import free_link
from builder.model.register import Register


class Served(NamedTuple):
    name: str
    force: Force
    register: Register


class ServedPages:
    """The store as it is at one moment."""

    def __init__(self, store: Store, checked: CheckedLists) -> None:
        """A link stays with the list that first used it. A PDF of a list has no page of its own."""
        forces = {name: each.force for name, each in checked.everything().items() if each.force}
        # A new list of the same name must not get a deleted one's codes and ticks.
        self._store, self._taken = store, links_in(store.trash)
        self._kept = {name: Registers.for_force(store, name, f) for name, f in forces.items()}
        served: dict[str, Served] = {}
        for name in sorted(forces, key=lambda n: (not self._kept[n].latest, is_a_pdf(n))):
            force, register = forces[name], self._kept[name].latest
            if register is None or register.link in served:
                if is_a_pdf(name) and force.link in self._taken:
                    continue
                link = free_link(force.link, self._taken)
                register = Register(link=link, links=(link,), heading=heading_of(force))
            self._taken.update(register.links)
            register = register.model_copy(update={"heading": heading_of(force)})
            served[register.link] = Served(name, force, register)
        self.all = sorted(served.values(), key=lambda each: each.name)

    def named(self, name: str) -> Served | None:
        return next((each for each in self.all if each.name == name), None)

    def with_link(self, link: str) -> Served | None:
        found = [each for each in self.all if link in each.register.links]
        return next(iter(found or (each for each in self.all if each.force.link == link)), None)

    def free_link(self, wanted: str) -> str:
        return free_link(wanted, self._taken)

    def register_of(self, served: Served) -> Register:
        """As the list now is."""
        _, force, before = served
        is_anothers = force.link in self._taken and force.link not in before.links
        return register_for(force, before, before.link if is_anothers else "")

    def put_to_use(self, served: Served) -> Register:
        """Its register. From here on its codes may be in a player's hands."""
        name, register = served.name, self.register_of(served)
        kept = self._kept[name]
        if register != kept.latest:
            with suppress(NoSuchList):
                kept.but(latest=register).keep_if_possible(self._store, name)
        return register


def links_in(store: Store) -> set[str]:
    """Those that may be in use."""
    links: set[str] = set()
    for name in store.names():
        with suppress(NoSuchList):
            links.update(link for each in Registers.of(store, name).each for link in each.links)
    return links
