"""A few words on an option: what it costs, and what it is."""

from collections.abc import Iterator, Mapping

from builder.model.values import Number, spell
from builder.model.words import fold, listed, one_line, shorten
from builder.rules.bsdata.engine.army import Pick
from builder.rules.bsdata.engine.evaluation import price
from builder.rules.bsdata.engine.looks import Info, info_of, shown_name
from builder.rules.bsdata.engine.totals import cost_types_of
from builder.selections.markup import read_markup

_LONGEST, _SHORT_VALUE, _NUMBER = 160, 60, 6
_NO_VALUE = ("", "-", "–")


def price_of(pick: Pick) -> str:
    """Of one, without anything that is chosen for it later."""
    entry = pick.entry
    priced = (
        id_ for id_ in entry.book.cost_types if entry.costs.get(id_) or id_ in entry.modifiers
    )
    return in_words({id_: price(pick, id_) for id_ in priced}, pick)


def in_words(costs: Mapping[str, Number], pick: Pick, sign: str = "") -> str:
    """`costs` is by cost type. Those that are hidden are bookkeeping."""
    types = cost_types_of(pick.army) if any(costs.values()) else {}
    shown = (
        (types[id_].name, n)
        for id_, n in costs.items()
        if n and id_ in types and not types[id_].hidden
    )
    return ", ".join(f"{sign if n > 0 else ''}{spell(n)} {name}" for name, n in shown)


def effect_of(pick: Pick, with_gear: bool) -> str:
    """Its stat line or its rule. For a kind of model, the gear that it comes with."""
    is_model = pick.entry.roster_kind != "upgrade"
    gear = listed(list(_gear_of(pick))) if with_gear else ""
    if is_model and (gear or not with_gear):
        return shorten(gear, _LONGEST)
    infos = info_of(pick)
    own = [each for each in infos if each.is_profile] or infos
    name = fold(shown_name(pick))
    said = (_said(info, named=bool(own[1:]) or fold(info.name) not in name) for info in own[:3])
    return shorten("; ".join(filter(None, said)) or gear, _LONGEST)


def _gear_of(pick: Pick) -> Iterator[str]:
    for child in pick.entry.options:
        least = max((c.value for c in child.entry.constraints if c.kind == "min"), default=0)
        if least > 0 and not child.entry.hidden and child.entry.kind != "group":
            yield f"{spell(least)}× {child.entry.name}" if least > 1 else child.entry.name


def _said(info: Info, named: bool) -> str:
    values = [(c.name, one_line(c.text)) for c in info.characteristics if c.text not in _NO_VALUE]
    # A sentence that stands alone explains itself, and a number does not.
    short = _SHORT_VALUE if values[1:] else _NUMBER
    if values and all(len(text) <= short for _, text in values):
        text = " · ".join(f"{name} {text}" for name, text in values)
    else:
        text = max((text for _, text in values), key=len, default=info.description)
    text = read_markup(text[: 2 * _LONGEST]).text
    return f"{info.name}: {text}" if named and text else text or (info.name if named else "")
