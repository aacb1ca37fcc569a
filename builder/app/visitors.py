"""Forces that came in links. Each is a list in the store, set apart until the player keeps it."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

from builder.analysis.succession import heading_of
from builder.app.known_games import games_matching
from builder.app.open_lists import OpenLists
from builder.app.papers import Record
from builder.app.parcels import repricing
from builder.app.registers import Registers
from builder.app.served_pages import Served, ServedPages
from builder.app.store import NoSuchList, Store, Stored
from builder.documents.army_list import game_of_list
from builder.documents.list_file import entries_in
from builder.documents.yaml_tree import Node, read_document
from builder.exchange import list_code
from builder.exchange.parcel import Parcel
from builder.model import input_bounds
from builder.model.findings import UNFETCHED, MusterError, unreadable
from builder.model.force import Force
from builder.model.register import Register
from builder.model.words import file_stem, fold, one_line, shorten

_FILE = "link"


class Lacking(NamedTuple):
    """What a link's force needs, and this browser has not got."""

    force: str
    game: str
    factions: list[str]
    source: str  # where it can be fetched, which is never where the link says
    has_the_game: bool


def is_visitor(store: Store, name: str) -> bool:
    """One that has been edited is the player's own."""
    with suppress(NoSuchList, MusterError):
        if arrived_as := Record.of(store, name).arrived_as:
            return arrived_as == store.read(name, input_bounds.YAML_BYTES).version
    return False


def keep(store: Store, name: str) -> None:
    with store.locked():
        Record.of(store, name).but(arrived_as="").keep(store, name)


def receive(lists: OpenLists, pages: ServedPages, codes: Sequence[str]) -> str | Lacking:
    """The name of the list that the parts of a link stand for. Nothing is downloaded."""
    if any(len(code) > input_bounds.LINK_LENGTH for code in codes):
        message = f"This link is past Muster's limit of {input_bounds.LINK_LENGTH:,} characters."
        raise unreadable(_FILE, message, "Ask the player for the list file.")
    parcel = list_code.decode(codes, _FILE)
    document = read_document(parcel.text, _FILE)
    # Before the list is parsed again and worked out, which for a long one takes seconds.
    _refuse_if_many(sum(not entry.get("units") for _, entry in entries_in(document.root)))
    if not lists.opener.library.game_or_none(game_of_list(document)):
        return _lacking(lists, document.root)
    force = lists.opener.open_parcel(parcel, _FILE).force
    if any(finding.code == UNFETCHED for finding in force.findings):
        return _lacking(lists, document.root, force)
    _refuse_if_many(sum(unit.copies for unit in force.walk()))
    store, link = lists.store, parcel.stamp.link or force.link
    with store.locked():
        namesakes = [each for each in pages.all if _answers_to(store, each, link)]
        if same := next((each for each in namesakes if _is_same(each.force, force)), None):
            if is_visitor(store, same.name):
                record = Record.of(store, same.name)
                record.but(arrived_by=list_code.mark_of(parcel)).keep(store, same.name)
            return same.name
        earlier = next((each.name for each in namesakes if is_visitor(store, each.name)), "")
        return _taken_in(store, parcel, force, earlier, pages.free_link(link))


def _refuse_if_many(units: int) -> None:
    if units > input_bounds.LINK_UNITS:
        message = (
            f"This force is past Muster's limit of {input_bounds.LINK_UNITS:,} units in a link."
        )
        raise unreadable(_FILE, message, "Ask the player for the list file.")


def _answers_to(store: Store, served: Served, link: str) -> bool:
    return link in served.register.links or link == Record.of(store, served.name).arrived_for


def _is_same(one: Force, other: Force) -> bool:
    facts = [(f.fingerprint, f.game.id, f.limits, f.switches) for f in (one, other)]
    return facts[0] == facts[1]


def _taken_in(store: Store, parcel: Parcel, force: Force, earlier: str, link: str) -> str:
    """A later edition takes the place of an earlier one, and so keeps its ticks."""
    stored, name = Stored(parcel.text.encode()), earlier
    if earlier:
        # It may have been another player's force, of the same name.
        old = store.read(name, input_bounds.YAML_BYTES).data
        store.trash.add(PurePosixPath(name).stem, ".yaml", old)
        store.write(name, stored.data, Record.of(store, name).arrived_as)
    else:
        name = store.add(file_stem(parcel.stamp.stem or force.name), ".yaml", stored.data)
        register = Register(link=link, links=(link,), heading=heading_of(force))
        Registers(latest=register).keep(store, name)
    Record.of(store, name).but(
        arrived_as=stored.version,
        arrived_by=list_code.mark_of(parcel),
        arrived_for=parcel.stamp.link or force.link,
        remarks=_remarks_on(force, parcel),
    ).keep(store, name)
    return name


def _remarks_on(force: Force, parcel: Parcel) -> tuple[str, ...]:
    then, today, differs = repricing(force, parcel.stamp)
    if differs:
        return (f"It was {then} for its player. With the game's data here, it is {today}.",)
    is_other = any(finding.code == "other-catalog" for finding in force.findings)
    return ("It was made with another version of the game, at the same total.",) if is_other else ()


def _lacking(lists: OpenLists, root: Node, force: Force | None = None) -> Lacking:
    name = root.text_of("game")
    forces = [root, *(entry for _, entry in entries_in(root))]
    named = dict.fromkeys(filter(None, (one_line(each.text_of("faction")) for each in forces)))
    here = set(map(fold, force.game.factions if force else ()))
    factions = [each for each in named if fold(each) not in here][: input_bounds.LINK_FACTIONS]
    if force and (kept := lists.opener.library.kept_for(force.game)):
        source = kept.source
    else:
        known = {each.repository for each in games_matching(name)}
        source = known.pop() if len(known) == 1 else ""
    title = shorten(one_line(root.text_of("name"))) or "This force"
    return Lacking(title, shorten(one_line(name), 100), factions, source, bool(force))
