"""Keeps printed codes true through an edit, by giving an `id` to whatever it would move.

Only a list whose codes may be in use is pinned, so the others stay as their players wrote them.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from builder.analysis.succession import is_the_same_list, registered
from builder.app.papers import Paper
from builder.app.store import NoSuchList, Store
from builder.documents.splicer import Splicer, path_to
from builder.model.edits import Identity
from builder.model.findings import MusterError
from builder.model.force import Force
from builder.model.links import pin_for
from builder.model.register import Register
from builder.model.unit import Unit
from builder.model.words import digest
from builder.rules.protocol import Workbook

# Each is a splice of the whole text. Past this, `publish` compares the units with its page.
_MOST_PINS = 200


class Links(Paper):
    FILE = "links.json"

    page: Register | None = None  # as it was last published, served or printed


def page_of(store: Store, name: str, force: Force) -> Register | None:
    with suppress(NoSuchList):
        page = Links.of(store, name).page
        return page if page and is_the_same_list(page, force) else None
    return None


def page_in_use(store: Store, name: str, workbook: Workbook) -> Register | None:
    """As the list now is. None if no code of it can have been printed."""
    page = page_of(store, name, workbook.force)
    return registered(workbook.force, page) if page or workbook.layout.base_url else None


def with_list_pinned(splicer: Splicer, page: Register) -> Splicer:
    if splicer.document.root.text_of("id"):
        return splicer
    return splicer.put((), "id", pin_for(page.link))


def pinned_text(page: Register, before: Force, after: Workbook) -> Splicer:
    splicer = Splicer(after.list_file.document)
    with suppress(MusterError):  # a layout that cannot be changed safely is no reason to refuse
        if after.force.link != before.link:
            splicer = with_list_pinned(splicer, page)
        for unit, link in list(_moved(page, before, after.force))[:_MOST_PINS]:
            with suppress(LookupError):  # the game's data added it, and the file has no entry
                splicer = _with_id(splicer, unit, pin_for(link))
    return splicer


def _moved(page: Register, before: Force, after: Force) -> Iterator[tuple[Unit, str]]:
    """Each with the link that it should have."""
    keys, guesses = page.keys, registered(after, page).keys
    were, used = _by_identity(before), {*page.owners(), *keys}
    for identity, unit in _by_identity(after).items():
        was, guess = were.get(identity), guesses[unit.link]
        if unit.written.id:
            continue
        if was and (unit.link != was.link or guess != keys[was.link]):
            yield unit, keys[was.link]
        elif not was and (unit.link in used or guess in used):
            yield unit, digest("new", identity)


def _by_identity(force: Force) -> Mapping[Identity, Unit]:
    """The copies of one entry go by the first."""
    units = [unit for unit in force.walk() if unit.identity and not unit.is_army_wide]
    return {unit.identity: unit for unit in reversed(units)}


def _with_id(splicer: Splicer, unit: Unit, id_: str) -> Splicer:
    path = path_to(unit.address)
    node = splicer.node(path)
    if node.pairs is None:
        return splicer.replace(path, {"type": node.text, "id": id_})
    return splicer.put(path, "id", id_)
