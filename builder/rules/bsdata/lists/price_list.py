"""All that a faction or one of its units offers, as tables."""

from collections.abc import Iterator

from builder.documents.army_list import Word
from builder.model.findings import refusal
from builder.model.game import Offer
from builder.model.suggestions import suggest
from builder.model.table import Table
from builder.model.values import spell
from builder.model.words import fold, series, shorten
from builder.rules.bsdata.data.book import Book
from builder.rules.bsdata.engine.army import Pick
from builder.rules.bsdata.engine.evaluation import categorised, price
from builder.rules.bsdata.engine.hiding import is_hidden_itself
from builder.rules.bsdata.engine.limits import own_bounds
from builder.rules.bsdata.engine.looks import shown_name
from builder.rules.bsdata.engine.menus import in_menu_order, is_shown
from builder.rules.bsdata.engine.totals import cost_types_of
from builder.rules.bsdata.lists.offers import (
    each_as_it_comes,
    later_offers_of,
    nested_offers,
    new_army,
    offers_of,
    waiting_for,
)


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


def option_list(book: Book, file: str, typed: Word) -> Iterator[Table]:
    """For each unit of that name, since a faction may have several."""
    army = new_army(book, file)
    names: list[str] = []

    def called(force: Pick) -> list[Pick]:
        offers = [categorised(force.offer_at(route)) for route in force.entry.routes]
        offers = [each for each in offers if is_shown(each) or waiting_for(each)]
        names.extend(map(shown_name, offers))
        wanted = fold(typed.text)
        return [o for o in offers if wanted in (fold(o.entry.name), fold(shown_name(o)))]

    headers = ["Option", "Comes with", "Allowed", "Cost of one", "Needs"]
    tables = [
        Table(headers, list(_options(pick, 0)) or [["none", "", "", "", ""]], shown_name(pick))
        for pick in each_as_it_comes(army, called)
    ]
    if not tables:
        message = f"{book.name} has no unit “{shorten(typed.text)}”."
        raise refusal("unknown-choice", typed.place, message, suggest(typed.text, names))
    yield from tables


def _options(holder: Pick, depth: int) -> Iterator[list[str]]:
    around = {each.entry.target for each in holder.lineage()}
    types = cost_types_of(holder.army).values()
    for offer in in_menu_order(map(holder.offer, holder.entry.options)):
        taken = [each for each in holder.members if each.is_of(offer)]
        pick = next(iter(taken), offer)
        is_hidden = is_hidden_itself(categorised(pick))
        needs = waiting_for(pick) if is_hidden else ""
        if (is_hidden and not needs) or offer.entry.target in around:
            continue
        # What an option holds is only shown once it is there, or the table would run to pages.
        inside = list(_options(pick, depth + 1)) if taken or offer.is_group else []
        prices = ((price(pick, each.id), each.name) for each in types if not each.hidden)
        cost = ", ".join(f"{spell(amount)} {name}" for amount, name in prices if amount)
        has = spell(sum(each.amount for each in taken)) if taken else ""
        if inside or not offer.is_group:
            name = f"{'  ' * depth}{shown_name(pick)}{':' if offer.is_group else ''}"
            yield [name, has, _bounds(pick), "" if offer.is_group else cost, needs]
            yield from inside


def _bounds(pick: Pick) -> str:
    least, most = own_bounds(pick)
    if most is None:
        return f"{least} or more" if least else ""
    return str(most) if least == most else f"{least}–{most}"


def _cost(offer: Offer) -> str:
    return ", ".join(f"{spell(amount)} {name}" for name, amount in offer.costs.items())
