"""What a faction can add to a new list, with what each costs as it comes."""

from collections.abc import Callable, Iterator

from builder.model.findings import Place
from builder.model.game import Offer
from builder.model.words import series
from builder.rules.bsdata.data.book import Book
from builder.rules.bsdata.data.entries import Child
from builder.rules.bsdata.engine.army import Army, Pick
from builder.rules.bsdata.engine.defaults import Defaults
from builder.rules.bsdata.engine.evaluation import categorised
from builder.rules.bsdata.engine.hiding import barrier, is_hidden_itself, is_misplaced
from builder.rules.bsdata.engine.looks import shown_name
from builder.rules.bsdata.engine.menus import in_menu_order, on_offer
from builder.rules.bsdata.engine.taking import add_force, hides_itself, remove, settle, take
from builder.rules.bsdata.engine.totals import cost_types_of, total_of
from builder.rules.bsdata.game import main_currency
from builder.rules.bsdata.lists.names import force_among
from builder.rules.bsdata.telling.reasons import NEEDS, needs_to_show
from builder.selections.selection import added


def new_army(book: Book, file: str) -> Army:
    """As a list with no units is."""
    types = book.cost_types.items()
    army = Army(Place(file), {id_: t.default_limit for id_, t in types if t.default_limit > 0})
    if first := force_among(army, book.forces, ""):
        add_force(army, first)
        Defaults().fill(army)
    return army


def first_force(book: Book) -> str:
    """The name of the force that a list has unless it names another."""
    return next((force.entry.name for force in new_army(book, "").forces), "")


def with_defaults(offer: Pick, amount: int = 1) -> Pick:
    army = offer.army
    army.start_afresh()
    pick = add_force(offer.parent or army, offer.child) if offer.is_force else take(offer, amount)
    Defaults().fill(army, within=pick)
    settle(army)
    return pick


def take_back(pick: Pick) -> None:
    remove(pick)
    settle(pick.army)


def nested_offers(force: Pick) -> list[Pick]:
    return [each for each in map(force.offer, force.entry.forces) if not is_hidden_itself(each)]


def each_as_it_comes(army: Army, among: Callable[[Pick], list[Pick]] = on_offer) -> Iterator[Pick]:
    """Everything that its force offers, or a force in that, taken in turn with its defaults."""
    seen: set[Child] = set()

    def tried_in(force: Pick) -> Iterator[Pick]:
        army.start_afresh()
        for offer in [each for each in among(force) if each.child not in seen]:
            seen.add(offer.child)
            if not barrier(offer) and hides_itself(offer):
                continue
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
    army = new_army(book, file)
    return [_priced(pick) for pick in each_as_it_comes(army)]


def later_offers_of(book: Book, file: str) -> list[tuple[Offer, str]]:
    """Those that wait for some other choice, each with what it needs."""
    army = new_army(book, file)
    needs: dict[Child, str] = {}

    def waiting(force: Pick) -> list[Pick]:
        offers = in_menu_order(categorised(force.offer_at(r)) for r in force.entry.routes)
        needs.update((each.child, why) for each in offers if (why := waiting_for(each)))
        return [offer for offer in offers if offer.child in needs]

    return [(_priced(pick), needs[pick.child]) for pick in each_as_it_comes(army, waiting)]


def waiting_for(offer: Pick) -> str:
    """Empty unless it is hidden, and other choices alone would show it."""
    hidden = None if offer.is_top and is_misplaced(offer) else barrier(offer)
    needs = needs_to_show(hidden) if hidden else []
    is_within_reach = all(need.kind == NEEDS for need in needs)
    return series(series(need.things, "or", 3) for need in needs) if is_within_reach else ""


def _priced(pick: Pick) -> Offer:
    types = cost_types_of(pick.army)
    main, spent = main_currency(types.values()), total_of((pick, *pick.inside())).items()
    costs = [{types[id_].name: cost} for id_, cost in spent if not types[id_].hidden]
    role = pick.entry.book.name_of(pick.primary)
    return Offer(shown_name(pick), role, added([{main: 0} if main else {}, *costs]))
