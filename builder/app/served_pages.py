"""The phone pages of the lists in a store, which are made when they are asked for."""

from contextlib import suppress
from typing import NamedTuple

from builder.analysis.succession import heading_of, registered
from builder.app.checked_lists import CheckedLists
from builder.app.formats import Format, format_of
from builder.app.pins import Links, page_of
from builder.app.store import NoSuchList, Store
from builder.model.force import Force
from builder.model.links import free_link
from builder.model.register import Register


class Served(NamedTuple):
    name: str
    force: Force
    page: Register  # as it was last served


class ServedPages:
    def __init__(self, store: Store, checked: CheckedLists) -> None:
        self._store, self._checked = store, checked

    def all(self) -> list[Served]:
        """A link stays with the list that first used it. A PDF of a list has no page of its own."""
        forces = {n: each.force for n, each in self._checked.everything().items() if each.force}
        pages = {name: page_of(self._store, name, force) for name, force in forces.items()}
        taken = self._links_in_the_trash()
        served: dict[str, Served] = {}
        for name in sorted(forces, key=lambda n: (not pages[n], format_of(n) is Format.PDF)):
            force, page = forces[name], pages[name]
            if page is None or page.link in served:
                if format_of(name) is Format.PDF and force.link in taken:
                    continue
                link = free_link(force.link, taken)
                page = Register(link=link, links=(link,), heading=heading_of(force))
            taken.update(page.links)
            page = page.model_copy(update={"heading": heading_of(force)})
            served[page.link] = Served(name, force, page)
        return sorted(served.values(), key=lambda each: each.name)

    def with_link(self, link: str) -> Served | None:
        everyone = self.all()
        found = [each for each in everyone if link in each.page.links]
        return next(iter(found or (each for each in everyone if each.force.link == link)), None)

    def put_to_use(self, name: str) -> Register | None:
        """Its page as the list now is. From here on its codes may be in a player's hands."""
        with self._store.locked():
            everyone = {each.name: each for each in self.all()}
            if name not in everyone:
                return None
            _, force, before = everyone.pop(name)
            is_taken = any(force.link in each.page.links for each in everyone.values())
            page = registered(force, before, before.link if is_taken else "")
            if page != page_of(self._store, name, force):
                Links(page=page).keep_if_possible(self._store, name)
            return page

    def _links_in_the_trash(self) -> set[str]:
        """A new list of the same name must not get a deleted one's codes and ticks."""
        trash, links = self._store.trash, set[str]()
        for name in trash.names():
            with suppress(NoSuchList):
                page = Links.of(trash, name).page
                links.update(page.links if page else ())
        return links
