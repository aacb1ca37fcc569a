"""Which cards a force needs, and what each one says."""

from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from builder.model import input_bounds
from builder.model.findings import Hint, MusterError, Place, refusal
from builder.model.force import ARMY_WIDE, Currency, Force, Gear, Unit
from builder.model.layout_options import Layout
from builder.model.suggestions import suggest
from builder.model.values import Number, exact, spell
from builder.model.words import fold, shorten
from builder.render.cards.shapes import Photo
from builder.render.qr import Qr


@dataclass(frozen=True, slots=True)
class Card:
    """One unit's card. It runs to several faces if it must."""

    unit: Unit
    name: str
    count: int
    cost: str = ""
    currency: str = ""
    subtitle: str = ""
    gear: tuple[Gear, ...] = ()
    url: str = ""
    code: Qr | None = None  # of its url
    photo: Photo | None = None


def cards_of(force: Force, layout: Layout, only: Collection[str] = ()) -> list[Card]:
    units = [unit for unit in (*_army(force), *force.walk()) if _needs_card(unit)]
    alike: dict[Hashable, list[Unit]] = {}
    for unit in _named(force, units, only) if only else units:
        alike.setdefault(_likeness(unit), []).append(unit)
    counts = [sum(unit.copies for unit in same) for same in alike.values()]
    if (sum(counts) if layout.card_each else len(counts)) > input_bounds.CARDS:
        raise too_many_cards(force)
    cards = []
    for same, count in zip(alike.values(), counts, strict=True):
        if not layout.card_each or count == 1:
            cards.append(card_of(force, same[0], layout, count))
            continue
        copies = (unit for unit in same for _ in range(unit.copies))
        for number, unit in enumerate(copies, 1):
            cards.append(replace(card_of(force, unit, layout, 1), name=f"{unit.name} {number}"))
    return cards


def too_many_cards(force: Force) -> MusterError:
    message = f"One printout has at most {input_bounds.CARDS:,} cards."
    hint = Hint(
        "Use --only, a larger size or smaller counts.", "Use a larger size or smaller counts."
    )
    return refusal("too-big", force.file, message, hint)


def card_of(force: Force, unit: Unit, layout: Layout, count: int) -> Card:
    priced = [c for c in force.currencies if c.id in unit.costs]
    main = priced[0] if priced else None
    details = [unit.kind]
    if not unit.is_group and unit.models > 1:
        details.append(f"{unit.models} models")
    if main and count > 1 and (each := _each(unit, main)) != 1:
        details.append(f"{spell(each)} {main.short} each")
    for currency in priced[1:]:
        if (each := _each(unit, currency)) not in (0, 1) and currency.id not in unit.unpriced:
            details.append(currency.amount(each) + (" each" if count > 1 else ""))
    total = count * _each(unit, main) if main else 0
    members = tuple(member.title for member in unit.units)
    return Card(
        unit=unit,
        name=unit.name,
        count=count,
        cost=spell(total) + ("+" if main.id in unit.unpriced else "") if main else "",
        currency=(main.one if total == 1 and main.short == main.name else main.short)
        if main
        else "",
        subtitle=" · ".join(filter(None, details)),
        gear=(
            *unit.gear,
            *([Gear("", "Members" if unit.is_group else "Holds", members)] if members else []),
        ),
        url=f"{layout.base_url}{force.link}.html#{unit.link}" if layout.base_url else "",
    )


def _each(unit: Unit, currency: Currency) -> Number:
    """A group's card counts its members. A carrier's does not: they have cards of their own."""
    if unit.is_group:
        return exact(Fraction(unit.costs[currency.id], unit.count))
    return unit.price.get(currency.id, 0)


def _army(force: Force) -> Iterator[Unit]:
    """The army's own card. A force with no other gets one too, so that its PDF has a page."""
    is_empty = not any(map(_needs_card, force.walk()))
    if force.rules or is_empty:
        name, kind = force.faction or force.name, "No units yet" if is_empty else "Army rules"
        yield Unit(name, ARMY_WIDE, kind, Place(force.file), "army", rules=force.rules)


def _needs_card(unit: Unit) -> bool:
    has_stats = any(stat.value is not None for stat in unit.printed_stats)
    return (
        not unit.is_group or has_stats or bool(unit.rules or unit.gear or unit.notes or unit.image)
    )


def _likeness(unit: Unit) -> Hashable:
    return (
        *(unit.name, unit.type, unit.groups, unit.gear, unit.notes, unit.image, unit.models),
        *(unit.profiles, unit.rules, unit.tracks, tuple(unit.price.items())),
        tuple(stat.text for stat in unit.stats),
        tuple((member.count, _likeness(member)) for member in unit.units),
    )


def _named(force: Force, units: list[Unit], names: Collection[str]) -> list[Unit]:
    """A group's name stands for all that is in it."""
    answers = [{fold(name) for name in (unit.name, *unit.groups)} for unit in units]
    known = set().union(*answers)
    wanted = set()
    for typed in names:
        for name in [typed] if fold(typed) in known else typed.split(","):
            if fold(name) not in known:
                hint = suggest(name, (unit.name for unit in units))
                message = f"No card is for a unit or a group called “{shorten(name)}”."
                raise refusal("unknown-unit", force.file, message, hint)
            wanted.add(fold(name))
    return [unit for unit, its in zip(units, answers, strict=True) if its & wanted]
