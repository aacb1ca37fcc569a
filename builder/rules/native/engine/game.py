"""The part of a catalog that travels with a Force: its name, look, reference and attack rules."""

from collections.abc import Collection, Mapping

from builder.model.force import (
    Attack,
    Currency,
    Game,
    Look,
    Roll,
    Ruling,
    Section,
    Situation,
    Target,
)
from builder.model.formula import Formula
from builder.model.values import Value, read_value
from builder.rules.native.catalog.definitions import Catalog, RollDef
from builder.rules.native.catalog.fields import Amount
from builder.rules.native.catalog.rulebook import Rulebook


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
        attack=_attack(catalog),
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


def _attack(catalog: Catalog) -> Attack | None:
    attack = catalog.attack
    if attack is None:
        return None
    return Attack(
        weapon=attack.weapon,
        when=attack.when,
        hit=tuple(map(_roll, attack.hit)),
        kill=None if attack.kill is None else tuple(map(_roll, attack.kill)),
        shots=_dice(attack.shots),
        verdicts=tuple((verdict.name, verdict.when) for verdict in attack.verdicts.values()),
        situations=tuple(
            Situation(s.id, s.name, s.modifier, s.always, s.excludes)
            for s in attack.situations.values()
        ),
        targets=tuple(
            Target(
                target.name,
                {
                    id_: read_value(text, catalog.stats[id_].kind, catalog.stats[id_].unit)
                    for id_, text in target.stats.items()
                    if isinstance(text, str)
                },
                frozenset(target.situations),
            )
            for target in attack.targets.values()
        ),
        heading=attack.heading,
        note=attack.note,
    )


def _roll(roll: RollDef) -> Roll:
    ties = roll.beats is None
    return Roll(_dice(roll.roll), _dice(roll.at_least if ties else roll.beats), ties, roll.critical)


def _dice(amount: Amount) -> Formula | Value:
    return read_value(amount, "dice") if isinstance(amount, str) else amount


def _evened(table: tuple[tuple[str, ...], ...]) -> tuple[tuple[str, ...], ...]:
    count = max(map(len, table), default=0)
    return tuple(row + ("",) * (count - len(row)) for row in table)
