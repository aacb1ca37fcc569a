"""The part of a catalog that travels with a Force: its name, look, reference and attack rules."""

from collections.abc import Collection, Mapping

from builder.model.game import Currency, Game, Look, Ruling, Section
from builder.rules.counters import counters_of
from builder.rules.native.catalog.catalog import Catalog
from builder.rules.native.catalog.rulebook import Rulebook
from builder.rules.native.engine.attack import attack_of


def currency_of(catalog: Catalog, id_: str) -> Currency:
    currency = catalog.currencies[id_]
    name = currency.name
    return Currency(id_, name, currency.one or name.removesuffix("s"), currency.short or name)


def game_of(rulebook: Rulebook, faction: str = "") -> Game:
    catalog, base = rulebook.catalog, rulebook.base
    look = catalog.look
    colour = catalog.factions[faction].colour if faction else None
    return Game(
        id=catalog.id,
        name=catalog.name,
        version=catalog.version,
        origin="bundled" if rulebook.bundled else "house",
        extends=f"{base.catalog.name} {base.catalog.version}" if base else "",
        credit=catalog.credit,
        look=Look(colour or look.colour, look.accent, look.motif, look.chart),
        currencies=tuple(currency_of(catalog, id_) for id_ in catalog.currencies),
        factions=tuple(each.name for each in catalog.factions.values()),
        reference=tuple(
            Section(
                section.name, section.text, section.steps, _evened(section.table), section.on_back
            )
            for section in catalog.reference.values()
        ),
        counters=counters_of(catalog.counters),
        attack=attack_of(catalog),
        file=rulebook.file,
        family=rulebook.lineage[-1].catalog.id,
        names=rulebook.names,
    )


def rulings_of(
    catalog: Catalog, switches: Mapping[str, bool], marks: Collection[str] | None = None
) -> tuple[Ruling, ...]:
    """Those that touch any of the marks, and any switch that was changed."""
    rulings = []
    for id_, ruling in catalog.rulings.items():
        value = switches.get(id_)
        changed = value != ruling.switch
        touches = marks is None or not ruling.touches or any(m in marks for m in ruling.touches)
        if touches or changed:
            text = ruling.text if not changed else ruling.otherwise or f"Set aside: {ruling.text}"
            rulings.append(Ruling(id_, ruling.name, text, value, changed))
    return tuple(rulings)


def _evened(table: tuple[tuple[str, ...], ...]) -> tuple[tuple[str, ...], ...]:
    count = max(map(len, table), default=0)
    return tuple(row + ("",) * (count - len(row)) for row in table)
