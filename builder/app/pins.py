"""Keeps printed codes true through an edit, by giving an `id` to whatever it would move.

Only a list whose codes may be in use is pinned, so the others stay as their players wrote them.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress

from builder.analysis.succession import register_for
from builder.app.registers import Registers
from builder.app.store import Store
from builder.documents.list_file import ListFile
from builder.documents.moves import unmoved
from builder.documents.splicer import Splicer, path_to
from builder.model import input_bounds
from builder.model.edits import Identity
from builder.model.findings import Address, MusterError
from builder.model.force import Force
from builder.model.links import pin_for
from builder.model.register import Register
from builder.model.unit import Unit
from builder.model.words import digest
from builder.rules.protocol import Workbook


def registers_in_use(store: Store, name: str, workbook: Workbook) -> list[Register]:
    """Empty if no code of the list can have been printed."""
    kept = Registers.for_force(store, name, workbook.force)
    if workbook.layout.has_links and not kept.latest:
        kept = Registers(latest=register_for(workbook.force))
        kept.keep_if_possible(store, name)
    return kept.each


def with_list_pinned(splicer: Splicer, register: Register) -> Splicer:
    if splicer.document.root.text_of("id"):
        return splicer
    return splicer.put((), "id", pin_for(register.link))


def pinned(
    registers: Sequence[Register],
    before: Force,
    after: Workbook,
    reopen: Callable[[ListFile], Workbook],
) -> Workbook:
    """One pin can move another link, so it goes on until none is left."""
    room = input_bounds.PINS
    keyed = [(register, register_for(before, register).keys) for register in registers]
    with suppress(MusterError):  # a layout that cannot be changed safely is no reason to refuse
        while True:
            splicer = Splicer(after.list_file.document)
            if after.force.link != before.link:
                splicer = with_list_pinned(splicer, registers[0])
            moved = {
                unit.address: link
                for register, keys in reversed(keyed)
                for unit, link in _moved(register, keys, before, after.force)
            }
            for address, link in list(moved.items())[:room]:
                with suppress(LookupError):  # the game's data added it, and the file has no entry
                    splicer = _with_id(splicer, address, pin_for(link))
                    room -= 1
            if splicer.text == after.text:
                break
            after = reopen(after.list_file.edited(splicer.document, unmoved))
    return after


def _moved(
    register: Register, keys: Mapping[str, str], before: Force, after: Force
) -> Iterator[tuple[Unit, str]]:
    """Each with the link that it should have. A site sees no edit, only where they all end."""
    guesses = register_for(after, register).keys
    were, used = _by_identity(before), {*register.owners(), *keys, *keys.values()}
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
    firsts: dict[Identity, Unit] = {}
    for unit in force.walk():
        if unit.identity and not unit.is_army_wide:
            firsts.setdefault(unit.identity, unit)
    return firsts


def _with_id(splicer: Splicer, address: Address, id_: str) -> Splicer:
    path = path_to(address)
    node = splicer.node(path)
    if node.pairs is None:
        return splicer.replace(path, {"type": node.text, "id": id_})
    return splicer.put(path, "id", id_)
