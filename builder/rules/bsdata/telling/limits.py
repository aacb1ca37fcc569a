"""Too many or too few of something: the numbers, and what to add or remove."""

from collections.abc import Sequence
from dataclasses import replace

from builder.model.findings import Finding
from builder.model.values import Number, spell
from builder.model.words import fold, one_line, series, shorten
from builder.rules.bsdata.data.elements import plain
from builder.rules.bsdata.data.logic import ANY
from builder.rules.bsdata.data.vocabulary import ENTRY_KINDS, LIMIT
from builder.rules.bsdata.engine.army import Army, Pick
from builder.rules.bsdata.engine.army_wide import is_army_wide
from builder.rules.bsdata.engine.evaluation import price
from builder.rules.bsdata.engine.hiding import barrier
from builder.rules.bsdata.engine.limits import Tally
from builder.rules.bsdata.engine.looks import shown_name, title_of
from builder.rules.bsdata.engine.remedies import ways_to_meet
from builder.rules.bsdata.engine.scopes import Scope, selections_in
from builder.rules.bsdata.telling.reasons import needs_to_raise, needs_to_show
from builder.rules.bsdata.telling.told import Remedy, Told

_MOST_NAMED = 6


def too_many(tally: Tally) -> Told:
    counted = _counted_in(tally)
    chosen = [each for each in counted if each.label] or counted or [tally.pick]
    last = max(reversed(chosen), key=lambda each: each.place)
    has, may = ("spends", "spend") if _currency(tally) else ("has", "have")
    most = f"at most {_allowed(tally)}" if tally.allowed > 0 else f"none ({spell(tally.allowed)})"
    message = f"{_where(tally.scope)} {has} {_of(tally, tally.used)}, and may {may} {most}."
    excess = f"{spell(-tally.room)} {_currency(tally)}".strip()
    names = list(dict.fromkeys(map(title_of, counted)))
    is_clear = not names[1:] and fold("".join(names)) in fold(message)
    hint = f"Remove {excess}" + ("" if is_clear else f", from {series(names, 'or', _MOST_NAMED)}")
    hint += "."
    if needs := needs_to_raise(tally):
        hint += f" To have more, it {series(map(str, needs))}."
    elif last.entry.kind == "unit" and last.is_top and tally.used > 2 * tally.allowed > 0:
        hint += " A unit's count is how many of that unit there are, and not its size."
    finding = Finding("too-many", last.place, _with_note(message, tally), hint)
    return Told(last, finding, _fewer(last, tally))


def _fewer(pick: Pick, tally: Tally) -> Remedy | None:
    """Where taking some of one thing away would do."""
    if not (pick.label and pick.amount and tally.counts_selections):
        return None
    is_wide = not isinstance(tally.scope, Pick) or tally.scope.is_force
    left = pick.amount + tally.room / (pick.number / pick.amount if is_wide else 1)
    return Remedy(pick, int(left)) if left >= 0 or pick.is_top else None


def too_few(tally: Tally, with_hint: bool) -> Told:
    scope, currency = tally.scope, _currency(tally)
    needs, has = ("must spend", "spends") if currency else ("needs", "has")
    least = _of(tally, tally.allowed) + _share(tally)
    message = f"{_where(scope)} {needs} at least {least}, and {has} {spell(tally.used)}."
    offers = ways_to_meet(tally) if with_hint else []
    hint = _to_add(offers, f"{spell(tally.room)} {currency}") if offers else _none_yet(tally)
    about = scope if isinstance(scope, Pick) else tally.pick
    finding = Finding("too-few", scope.place, _with_note(message, tally), hint)
    remedy = None
    if len(offers) == 1 and tally.counts_selections:
        (only,) = offers
        there = max(only.stacks(), key=lambda each: each.amount, default=only)
        remedy = Remedy(there, int(there.amount + tally.room))
    return Told(about, replace(finding, question=question_for(tally)), remedy)


def is_asked(tally: Tally) -> bool:
    """Whether a minimum is one that every new list lacks, and so no mistake of the player's."""
    scope = tally.scope
    is_wide = isinstance(scope, Army) or scope.is_force or is_army_wide(scope.top)
    return tally.constraint.kind == "min" and is_wide


def question_for(tally: Tally) -> str:
    """What is to be chosen, in a word or two."""
    if not is_asked(tally):
        return ""
    pick = tally.pick
    if is_army_wide(pick.top):
        return shown_name(pick.top)
    is_plain = tally.allowed == 1 and not _currency(tally) and tally.counted_id in pick.entry.ids
    what = shown_name(pick) if is_plain else f"At least {_of(tally, tally.allowed)}"
    is_of_all = isinstance(tally.scope, Army) or not tally.scope.force.parent
    return what if is_of_all else f"{what}, in {_where(tally.scope)}"


def _to_add(offers: Sequence[Pick], shortfall: str) -> str:
    first = offers[0]
    same = [each for each in offers if each.is_top == first.is_top]
    names = list(dict.fromkeys(map(shown_name, same)))
    owners = list(dict.fromkeys(title_of(each.owner) for each in same if each.owner))
    what = f"{shortfall.strip()} of {series(names, 'or', _MOST_NAMED)}".removeprefix("1 of ")
    if first.is_force or first.is_top:
        return f"Add {what}."
    return f"Add {what} to {series(owners if len(names) == 1 else owners[:1], 'or', _MOST_NAMED)}."


def _none_yet(tally: Tally) -> str:
    pick = tally.pick
    for offer in map(pick.offer_at, pick.entry.routes[:1] if pick.is_group else ()):
        hidden = barrier(offer)
        if needs := hidden and needs_to_show(hidden):
            return f"None is on offer yet: {shown_name(offer)} {series(map(str, needs[:3]))}."
    return "Add a unit that can take it, or that counts as it."


def _counted_in(tally: Tally) -> list[Pick]:
    query = tally.constraint.query
    if query.field == "forces":
        return [each for each in tally.pick.army.all_forces() if tally.counted_id in each.ids]
    id_ = ANY if tally.pick.is_force else tally.counted_id
    found = selections_in(tally.scope, id_, query)
    cost_type = query.field.removeprefix(LIMIT)
    if _currency(tally):
        return [p for p in found if any(price(each, cost_type) for each in (p, *p.inside()))]
    return found


def _where(scope: Scope) -> str:
    if isinstance(scope, Army):
        return "The army"
    holder = scope.owner if scope.owner and (scope.is_group or scope.is_category) else scope
    if holder.is_force:
        return "The army" if len(list(holder.army.all_forces())) == 1 else title_of(holder)
    name = title_of(holder) if holder.number == 1 else f"each {title_of(holder)}"
    is_clear = holder.is_top or fold(shown_name(holder.top)) == fold(shown_name(holder))
    return name[0].upper() + name[1:] if is_clear and name else f"In {title_of(holder.top)}, {name}"


def _currency(tally: Tally) -> str:
    field = tally.constraint.query.field.removeprefix(LIMIT)
    cost_type = tally.pick.entry.book.cost_types.get(field)
    return cost_type.name if cost_type else ""


def _of(tally: Tally, number: Number) -> str:
    """So many of what it counts."""
    pick, amount, plural = tally.pick, spell(number), "" if number == 1 else "s"
    is_inside = tally.counted_id not in pick.entry.ids and not (pick.is_group or pick.is_category)
    name = pick.entry.book.name_of(tally.counted_id) if is_inside else shown_name(pick)
    if currency := _currency(tally):
        is_whole = pick.is_force and _where(tally.scope) == _where(pick)
        return f"{amount} {currency}" + (f" on {name}" if name and not is_whole else "")
    if is_inside:
        kind = tally.counted_id if tally.counted_id in ENTRY_KINDS else "choice"
        return f"{amount} {name or kind + plural}"
    if pick.is_group:
        kinds = {route[-1].entry.kind for route in pick.entry.routes}
        return f"{amount} {'model' if kinds == {'model'} else 'choice'}{plural} from “{name}”"
    if pick.entry.kind == "unit":
        return f"{amount} unit{plural} of {name}"
    return f"{amount} {name}" if number == 1 else f"{amount}× {name}"


def _allowed(tally: Tally) -> str:
    return spell(tally.allowed) + _share(tally)


def _share(tally: Tally) -> str:
    return f" ({spell(tally.value)}%)" if tally.constraint.query.percent else ""


def _with_note(message: str, tally: Tally) -> str:
    note = authors_text(tally.constraint.message, tally.pick)
    return f"{message} {note}" if note else message


def authors_text(text: str, pick: Pick) -> str:
    text = shorten(plain(one_line(text).replace("{this}", title_of(pick))), 400)
    return text if not text or text[-1] in ".!?…" else f"{text}."
