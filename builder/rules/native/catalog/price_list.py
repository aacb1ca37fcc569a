"""All that a game offers, as tables."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import starmap

from builder.model.findings import refusal
from builder.model.formula import Formula
from builder.model.game import Currency
from builder.model.suggestions import suggest
from builder.model.table import Table
from builder.model.values import Number, spell
from builder.model.words import fold, series, shorten
from builder.rules.fields import Amount, RuleUse
from builder.rules.native.catalog.catalog import Catalog
from builder.rules.native.catalog.definitions import (
    ChoiceDef,
    Effects,
    IncludedDef,
    LimitDef,
    Modifier,
    Purchase,
    SlotDef,
    TypeDef,
)
from builder.rules.native.engine.game import currency_of, rulings_of

_SHORT_FORMULA = 30  # letters, that fit in a table's cell
_SIGNS = {
    "set": "",
    "add": "+",
    "improve": "better by ",
    "multiply": "×",
    "at_least": "at least ",
    "at_most": "at most ",
}


def price_list(catalog: Catalog, faction: str, typed: str) -> Iterator[Table]:
    """With a type's name, only that type and its slots."""
    only = catalog.type_by_spelling.get(fold(typed))
    if typed and not only:
        hint = suggest(typed, (each.name for each in catalog.types.values()))
        message = f"{catalog.name} has no type “{shorten(typed)}”."
        raise refusal("unknown-choice", "--type", message, hint)
    units = [
        [
            type_.name,
            _cost(catalog, type_),
            _joined(
                ("a group" if type_.group else ""),
                _size(type_),
                _stats(catalog, type_.stats),
                *(_included(catalog, man) for man in type_.includes.values()),
                *_modifiers(catalog, type_.modifiers),
                *(f"{p.name} ({_stats(catalog, p.stats)})" for p in type_.profiles.values()),
                _labelled("has", type_.gear),
                _labelled("takes", type_.slots),
                _labelled("holds", type_.holds),
                _only_for(catalog, type_.factions),
                _rules(catalog, type_.rules),
            ),
        ]
        for type_ in ([only] if only else catalog.types.values())
        if type_.is_open_to(faction)
    ]
    yield Table(["Type", "Cost", "Stats and options"], units, "Units")
    for slot in (each for each in catalog.slots.values() if not only or each.id in only.slots):
        choices = (each for each in slot.choices.values() if each.is_open_to(faction))
        rows = [[c.name, _cost(catalog, c), _choice(catalog, slot, c)] for c in choices]
        title = f"{slot.id}: {slot.how_many}" + ", for the whole army" * (slot.id in catalog.army)
        if any(row[1] for row in rows):
            yield Table(["Choice", "Cost", "Effect"], rows, title)
        else:
            yield Table(
                ["Choice", "Effect"], [row[::2] for row in rows] or [["any text", ""]], title
            )
    slots = [each for each in catalog.slots.values() if not only or each.id in only.slots]
    bought = [*([only] if only else catalog.types.values())]
    yield _formulas(catalog, [*bought, *(c for slot in slots for c in slot.choices.values())])
    if not only:
        yield from _game_wide(catalog)


def _formulas(catalog: Catalog, items: Iterable[Purchase]) -> Table:
    """Each price that is too long for its cell, and each hidden stat that any price rests on."""
    users: dict[str, list[str]] = {}
    read: list[str] = []
    for item in items:
        for currency, amount, each in _prices(catalog, item):
            if isinstance(amount, Formula):
                if len(amount.text) > _SHORT_FORMULA:
                    users.setdefault(f"{currency.name}{each} = {amount.text}", []).append(item.name)
                read += sorted(name for _, name in amount.reads)
                read += sorted(name for _, *names in amount.asks for name in names)
    rows = [[series(names), formula] for formula, names in users.items()]
    for stat in (catalog.stats[id_] for id_ in dict.fromkeys(read) if id_ in catalog.stats):
        if stat.hidden and isinstance(stat.start, Formula):
            rows.append(["Those above", f"{stat.id.replace('-', '_')} = {stat.start.text}"])
    return Table(["For", "Formula"], rows, "Prices that are worked out")


def _game_wide(catalog: Catalog) -> Iterator[Table]:
    factions = [
        [each.name, _joined(_effects(catalog, each), *_modifiers(catalog, each.modifiers))]
        for each in catalog.factions.values()
    ]
    yield Table(["Faction", "Effect"], factions, "Factions")
    yield Table(
        ["Rule", "Text"],
        [[r.name, r.text.replace("{rating}", "X")] for r in catalog.rules.values()],
        "Rules",
    )
    yield Table(
        ["Of", "Allowed"], [_limit(catalog, limit) for limit in catalog.limits.values()], "Limits"
    )
    rulings = [
        [
            r.name,
            r.text
            + (
                f" Switch: {r.id}, {str(r.value).lower()} by default."
                if r.value is not None
                else ""
            ),
        ]
        for r in rulings_of(catalog, catalog.switches)
    ]
    yield Table(["Ruling", "Text"], rulings, "Rulings")


def _joined(*parts: str) -> str:
    return "; ".join(filter(None, parts))


def _labelled(label: str, ids: tuple[str, ...]) -> str:
    return f"{label} {', '.join(ids)}" if ids else ""


def _only_for(catalog: Catalog, factions: tuple[str, ...]) -> str:
    return _labelled("only for", tuple(catalog.factions[id_].name for id_ in factions))


def _prices(catalog: Catalog, item: Purchase) -> Iterator[tuple[Currency, Formula | Number, str]]:
    for price, each in ((item.cost, ""), (item.cost_per_model, " a model")):
        for id_, amount in price.items():
            yield currency_of(catalog, id_ or catalog.first_currency), amount, each


def _cost(catalog: Catalog, item: Purchase) -> str:
    costs = []
    for currency, amount, each in _prices(catalog, item):
        if not isinstance(amount, Formula):
            costs.append(currency.amount(amount) + each)
        elif len(amount.text) > _SHORT_FORMULA:
            costs.append(f"{currency.name}{each} by formula")
        else:
            costs.append(f"{currency.name}{each} = {amount.text}")
    return ", ".join(costs)


def _size(type_: TypeDef) -> str:
    if isinstance(type_.models, Formula):
        return f"models = {type_.models.text}"
    return f"{spell(type_.models)} models" if type_.models != 1 else ""


def _included(catalog: Catalog, man: IncludedDef) -> str:
    keys = (("has", man.gear), ("takes", man.slots), ("gives up", man.replaces))
    about = _joined(_effects(catalog, man), *starmap(_labelled, keys))
    return f"includes {man.name}" + (f" ({about})" if about else "")


def _stats(catalog: Catalog, amounts: Mapping[str, Amount], sign: str = "") -> str:
    shown = []
    for id_, amount in amounts.items():
        stat = catalog.stats[id_]
        if isinstance(amount, str) and not stat.hidden:
            shown.append(f"{stat.name} {sign}{amount}".replace("+-", "-").replace("++", "+"))
        elif stat.entered:
            shown.append(f"{stat.name} (entered)")
        elif amount and not stat.hidden:
            shown.append(f"{stat.name} (worked out)")
    return ", ".join(shown)


def _rules(catalog: Catalog, uses: tuple[RuleUse, ...]) -> str:
    return ", ".join(
        catalog.rules[u.id].name + (f" ({spell(u.rating)})" if u.rating else "") for u in uses
    )


def _effects(catalog: Catalog, effects: Effects) -> str:
    changes = (_stats(catalog, getattr(effects, key), sign) for key, sign in _SIGNS.items())
    return _joined(*changes, _rules(catalog, effects.rules))


def _modifiers(catalog: Catalog, modifiers: Iterable[Modifier]) -> Iterator[str]:
    for each in modifiers:
        condition = f" if {each.when.text}" if each.when else ""
        yield _effects(catalog, each) + (f" for {each.to}" if each.to else "") + condition


def gist_of(catalog: Catalog, choice: ChoiceDef) -> str:
    """Its price, and what it does."""
    effects = (_effects(catalog, choice), *_modifiers(catalog, choice.modifiers))
    return _joined(_cost(catalog, choice), *effects)


def _choice(catalog: Catalog, slot: SlotDef, choice: ChoiceDef) -> str:
    return _joined(
        ("the default" if choice.id in slot.default else ""),
        ("goes on top of another" if choice.stacks else ""),
        ("for one model" if choice.one_model else ""),
        (f"makes the unit {choice.times} times as large" if choice.times > 1 else ""),
        _effects(catalog, choice),
        _stats(catalog, choice.profile),
        *(f"{p.name} ({_stats(catalog, p.stats)})" for p in choice.profiles.values()),
        *_modifiers(catalog, choice.modifiers),
        *(
            _labelled(key, getattr(choice, key))
            for key in ("requires", "excludes", "replaces", "grants")
        ),
        _only_for(catalog, choice.factions),
    )


def _limit(catalog: Catalog, limit: LimitDef) -> list[str]:
    bounds = [
        f"{word} {spell(bound.number)}{'%' if bound.is_share else ''}"
        for word, bound in (("at least", limit.min), ("at most", limit.max))
        if bound
    ]
    rate = (
        f" per {spell(limit.per.number)} {limit.per.of or catalog.first_currency}"
        if limit.per
        else ""
    )
    where = "the force" if limit.scope == "force" else f"each {limit.scope}"
    when = f", if {limit.when.text}" if limit.when else ""
    of = series((catalog.mark_names[mark] for mark in limit.of), "or") or "Any unit"
    return [
        of,
        f"{series(bounds)}{rate} in {where}{when}"
        + (" (a warning)" if limit.severity == "warning" else ""),
    ]
