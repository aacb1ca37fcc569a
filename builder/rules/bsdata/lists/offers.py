"""What a faction can add to a new list, with what each costs as it comes."""

from collections.abc import Iterator

from builder.model.findings import Place
from builder.model.force import Offer
from builder.rules.bsdata.data.book import Book
from builder.rules.bsdata.data.entries import Child
from builder.rules.bsdata.engine.army import Army, Pick
from builder.rules.bsdata.engine.defaults import Defaults
from builder.rules.bsdata.engine.evaluation import is_hidden_itself
from builder.rules.bsdata.engine.looks import shown_name
from builder.rules.bsdata.engine.menus import on_offer
from builder.rules.bsdata.engine.taking import add_force, remove, settle, take
from builder.rules.bsdata.engine.totals import total_of
from builder.rules.bsdata.game import main_currency
from builder.rules.bsdata.lists.names import force_among
from builder.selections.selection import added


def new_army(book: Book, file: str) -> Army:
    """As a list with no units is."""
    types = book.cost_types.items()
    army = Army(Place(file), {id_: t.default_limit for id_, t in types if t.default_limit > 0})
    if first := force_among(army, book.forces, ""):
        add_force(army, first)
        Defaults().fill(army)
    return army


def with_defaults(offer: Pick, amount: int = 1) -> Pick:
    army = offer.army
    army.start_afresh()
    pick = add_force(offer.parent or army, offer.child) if offer.is_force else take(offer, amount)
    Defaults().fill(army, within=pick)
    return pick


def take_back(pick: Pick) -> None:
    remove(pick)
    settle(pick.army)


def nested_offers(force: Pick) -> list[Pick]:
    return [each for each in map(force.offer, force.entry.forces) if not is_hidden_itself(each)]


def each_as_it_comes(army: Army) -> Iterator[Pick]:
    """Everything that its force offers, or a force in that, taken in turn with its defaults."""
    seen: set[Child] = set()

    def tried_in(force: Pick) -> Iterator[Pick]:
        army.start_afresh()
        for offer in [each for each in on_offer(force) if each.child not in seen]:
            seen.add(offer.child)
            # What every list has is there already, and a second would not be the same.
            there = force.member_at(offer.route)
            yield (pick := there if there.amount else with_defaults(offer))
            if pick is not there:
                take_back(pick)

    for force in army.forces[:1]:
        yield from tried_in(force)
        for offer in nested_offers(force):
            yield from tried_in(nested := with_defaults(offer))
            take_back(nested)


def offers_of(book: Book, file: str) -> list[Offer]:
    types, offers = book.cost_types, []
    main = main_currency(types.values())
    for pick in each_as_it_comes(new_army(book, file)):
        spent = total_of((pick, *pick.inside())).items()
        costs = [{types[id_].name: cost} for id_, cost in spent if not types[id_].hidden]
        role = book.name_of(pick.primary)
        offers.append(Offer(shown_name(pick), role, added([{main: 0} if main else {}, *costs])))
    return offers
