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


def drift(force: Force, stamp: Stamp) -> Iterator[Finding]:
    """A warning, if it no longer adds up as it did when it was packed."""
    game = force.game
    now = {id_: as_json(cost) for id_, cost in force.costs.items()}
    repriced = any(now.get(id_, cost) != cost for id_, cost in stamp.costs.items())
    if stamp.catalog and (repriced or (stamp.catalog, stamp.version) != (game.id, game.version)):
        names = {currency.id: currency.name for currency in game.currencies}
        then = ", ".join(f"{cost:g} {names.get(id_, id_)}" for id_, cost in stamp.costs.items())
        today = ", ".join(
            currency.amount(force.costs[currency.id]) for currency in force.currencies
        )
        message = (
            f"It was printed with catalog {shorten(stamp.catalog)} {shorten(stamp.version)} at "
            f"{shorten(then, 120)}; with {game.id} {game.version} it is {today}."
        )
        yield Finding("other-catalog", Place(force.file), message, "Print it again.", "warning")
