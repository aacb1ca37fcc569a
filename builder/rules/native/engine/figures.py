"""Works out one copy of a unit: its price, stat lines, gear, rules and tick boxes."""

from collections.abc import Sequence
from itertools import groupby

from builder.model.unit import FOR_ONE, Gear, Model, Written
from builder.model.values import typed
from builder.rules.native.catalog.catalog import Catalog
from builder.rules.native.engine.calculator import Calculator
from builder.rules.native.engine.draft import Draft, Figures, Pick
from builder.rules.native.engine.lineup import lineup_of, profiles_of
from builder.rules.native.engine.prices import price_of
from builder.rules.native.engine.stat_lines import rules_of, stats_of
from builder.rules.native.engine.tracks import tracks_of


def figures_of(calculator: Calculator, draft: Draft) -> Figures:
    catalog, line = calculator.resolution.catalog, calculator.line(draft)
    lineup, squad = lineup_of(calculator, draft), calculator.squad(draft)
    carried = list(filter(squad.still_has, draft.picks))
    return Figures(
        priced=price_of(calculator, draft),
        models=calculator.models(draft),
        lineup=lineup,
        stats=stats_of(line, catalog.stats_of_family[draft.type.group]),
        profiles=profiles_of(calculator, draft),
        gear=_gear(catalog, draft, carried),
        shared_gear=_shared_gear(catalog, draft, carried, lineup),
        rules=rules_of(calculator, draft),
        tracks=tracks_of(calculator, draft),
        written=_written(catalog, draft),
        given_up=_marks(draft.picks) - _marks(carried) - draft.type.marks,
        worked=line.worked,
    )


def _marks(picks: Sequence[Pick]) -> frozenset[str]:
    return frozenset(mark for pick in picks for mark in pick.marks)


def _written(catalog: Catalog, draft: Draft) -> Written:
    slots = {id_: texts for id_, texts in draft.free_text.items() if texts}
    standard = set()
    for id_ in draft.type.slots:
        if picks := [pick for pick in draft.picks if pick.slot.id == id_ and not pick.free]:
            slots[id_] = tuple(pick.choice.name for pick in picks)
            if not any(pick.typed for pick in picks):
                standard.add(id_)
        elif catalog.slots[id_].default:
            slots[id_] = ("none",)
    return Written(
        slots=slots,
        stats={id_: typed(value) for id_, value in draft.entered.items()},
        standard=frozenset(standard),
    )


def _shared_gear(
    catalog: Catalog, draft: Draft, picks: Sequence[Pick], lineup: Sequence[Model]
) -> tuple[Gear, ...] | None:
    if len([model for model in lineup if model.gear or not model.is_mount]) < 2:
        return None
    told = {name for model in lineup for name in (model.name, *dict(model.gear))}
    return _gear(
        catalog, draft, [p for p in picks if not p.one_model and p.choice.name not in told]
    )


def _gear(catalog: Catalog, draft: Draft, held: Sequence[Pick]) -> tuple[Gear, ...]:
    filled = {
        id_: tuple(p.choice.name + (FOR_ONE if p.one_model else "") for p in picks)
        for id_, picks in groupby(held, lambda pick: pick.slot.id)
    }
    filled |= draft.free_text
    slots = (catalog.slots[id_] for id_ in dict.fromkeys([*draft.type.slots, *filled]))
    # A value that can be entered has its box among the stats.
    stats = (catalog.stats[id_] for id_ in draft.type.stats)
    boxed = {stat.short or stat.name for stat in stats if stat.entered and not stat.hidden}
    return tuple(
        Gear(
            slot.id,
            slot.name,
            filled.get(slot.id, ()),
            tuple(w for w in slot.write_in if w not in boxed),
        )
        for slot in slots
        if slot.id in filled
    )
