"""All that a faction offers, as tables."""

from collections.abc import Iterator

from builder.model.force import Offer
from builder.model.table import Table
from builder.model.values import spell
from builder.rules.bsdata.data.book import Book
from builder.rules.bsdata.lists.offers import later_offers_of, offers_of


def price_list(book: Book, file: str) -> Iterator[Table]:
    forces = {f.entry.name: ", ".join(n.entry.name for n in f.entry.forces) for f in book.forces}
    yield Table(["Force", "Can hold"], list(forces.items()), book.name)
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
