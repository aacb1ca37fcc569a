"""The working behind each cost, and behind each stat that a modifier changed."""

from collections.abc import Iterator

from builder.model.stats import Part, sum_of
from builder.model.values import Number, exact, spell, unsigned
from builder.model.words import shorten
from builder.rules.bsdata.data.elements import number_in
from builder.rules.bsdata.engine.arithmetic import changed_number
from builder.rules.bsdata.engine.army import Pick
from builder.rules.bsdata.engine.evaluation import Change, changes, price
from builder.rules.bsdata.engine.looks import Characteristic, shown_name
from builder.rules.bsdata.telling.reasons import cause_of
from builder.selections.markup import read_markup

# Data makes room for a die's bonus by appending this, and takes it off again afterwards.
_NO_BONUS = "+0"


def stat_parts(stat: Characteristic, pick: Pick) -> tuple[Part, ...]:
    if stat.text == stat.printed:
        return ()
    parts, before = [Part("+", "", _brief(stat.printed) or "–")], stat.printed
    for change, text in stat.steps:
        if text.replace(_NO_BONUS, "") != before.replace(_NO_BONUS, ""):
            parts.append(_part(change, pick, _brief(text), is_first=not parts[1:]))
        before = text
    return tuple(parts)


def cost_parts(picks: list[Pick], cost_type: str) -> Iterator[Part]:
    for at, pick in enumerate(picks):
        each, name = price(pick, cost_type), shown_name(pick)
        base = pick.entry.costs.get(cost_type, 0)
        steps = [] if each == base else list(_price_steps(pick, base, cost_type))
        if at == 0 and pick.number == 1 and (steps or each):
            yield from (Part("+", name, spell(base)), *steps)
        elif each or steps:
            working = sum_of((Part("+", "", spell(base)), *steps))
            source = f"{spell(pick.number)}× {name}" if pick.number != 1 else name
            source += f" ({working} each)" if pick.number != 1 else f" ({working})" if steps else ""
            yield _added(source, exact(each * pick.number))


def _price_steps(pick: Pick, cost: Number, cost_type: str) -> Iterator[Part]:
    is_first = True
    for change in changes(pick, cost_type):
        before, cost = cost, changed_number(cost, change.modifier, change.times)
        if cost != before:
            yield _part(change, pick, spell(cost), is_first)
            is_first = False


def _part(change: Change, pick: Pick, result: str, is_first: bool) -> Part:
    """An arrow gives the result so far, so that no sum can be misread as `3 + 1 × 2` can."""
    kind, cause = change.modifier.kind, cause_of(change, pick)
    amount = number_in(change.modifier.value) or 0
    if kind in ("increment", "decrement"):
        return _added(cause, exact(amount * change.times * (1 if kind == "increment" else -1)))
    if kind in ("multiply", "divide") and is_first and change.times == 1:
        return Part("×" if kind == "multiply" else "÷", cause, spell(amount))
    if kind == "append":
        return Part("+", cause, f"“{_brief(change.modifier.value)}”")
    return Part("→", cause, result)


def _added(source: str, amount: Number) -> Part:
    return Part("−" if amount < 0 else "+", source, spell(unsigned(amount)))


def _brief(text: str) -> str:
    return shorten(read_markup(text).text)
