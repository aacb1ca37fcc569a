"""Packs a list to travel with its printouts and links, and tells what has changed on arrival."""

from collections.abc import Iterator

from builder.documents.yaml_writer import list_text
from builder.exchange.parcel import Parcel, Stamp
from builder.model.findings import Finding, Place
from builder.model.force import Force
from builder.model.values import as_json
from builder.model.words import shorten


def parcel_of(force: Force, stem: str, link: str | None = None) -> Parcel | None:
    """None for a force that cannot be written as a list."""
    if force.source is None:
        return None
    costs = {id_: float(cost) for id_, cost in force.costs.items()}
    game = force.game
    stamp = Stamp(catalog=game.id, version=game.version, costs=costs, stem=stem, link=link)
    return Parcel(list_text(force.source), stamp)


def repricing(force: Force, stamp: Stamp) -> tuple[str, str, bool]:
    """Its total when it was packed, its total now, and whether they differ."""
    now = {id_: as_json(cost) for id_, cost in force.costs.items()}
    names = {currency.id: currency.name for currency in force.game.currencies}
    then = ", ".join(f"{cost:g} {names.get(id_, id_)}" for id_, cost in stamp.costs.items())
    today = ", ".join(currency.amount(force.costs[currency.id]) for currency in force.currencies)
    differs = any(now.get(id_, cost) != cost for id_, cost in stamp.costs.items())
    return shorten(then, 120), today, differs


def drift(force: Force, stamp: Stamp) -> Iterator[Finding]:
    """A warning, if it was packed under another catalog."""
    game, (then, today, differs) = force.game, repricing(force, stamp)
    if stamp.catalog and (differs or (stamp.catalog, stamp.version) != (game.id, game.version)):
        message = (
            f"It was printed with catalog {shorten(stamp.catalog)} {shorten(stamp.version)} at "
            f"{then}; with {game.id} {game.version} it is {today}."
        )
        yield Finding("other-catalog", Place(force.file), message, "Print it again.", "warning")
