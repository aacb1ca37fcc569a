"""All that a faction offers, as tables."""

from collections.abc import Iterator

from builder.model.force import Offer
from builder.model.table import Table
from builder.model.values import spell
from builder.rules.bsdata.data.book import Book
from builder.rules.bsdata.lists.offers import later_offers_of, nested_offers, new_army, offers_of
from builder.rules.bsdata.engine.evaluation import is_hidden_itself
from builder.model.words import series


def price_list(book: Book, file: str) -> Iterator[Table]:
    army = new_army(book, file)
    shown = [each for each in map(army.offer, book.forces) if not is_hidden_itself(each)]
    forces = [
        [force.entry.name, series((each.entry.name for each in nested_offers(force)), most=6)]
        for force in shown or army.forces
    ]
    yield Table(["Force", "Can hold"], forces, book.name)
    offers = offers_of(book, file)
    by_role: dict[str, list[list[str]]] = {}
    for offer in offers:
        by_role.setdefault(offer.role or "Other", []).append([offer.name, _cost(offer)])
    for role, rows in by_role.items():
        yield Table(["Type", "Cost as it comes"], rows, role, numeric=range(1, 2))
    names = {offer.name for offer in offers}
    later = [
        [o.name, _cost(o), why] for o, why in later_offers_of(book, file) if o.name not in names
    ]
    yield Table(["Type", "Cost", "Needs"], later, "After another choice", numeric=range(1, 2))


def _cost(offer: Offer) -> str:
    return ", ".join(f"{spell(amount)} {name}" for name, amount in offer.costs.items())
