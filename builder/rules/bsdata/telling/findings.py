"""Each rule that an army breaks, as a finding at the list's own line."""

from collections.abc import Iterator, Sequence

from builder.model.findings import Finding
from builder.model.values import Number, spell
from builder.model.words import fold, one_line, series, shorten
from builder.rules.bsdata.data.elements import plain
from builder.rules.bsdata.data.vocabulary import ENTRY_KINDS, LIMIT
from builder.rules.bsdata.engine.army import Army, Pick
from builder.rules.bsdata.engine.breaches import Breaches, Message, partners
from builder.rules.bsdata.engine.limits import Tally
from builder.rules.bsdata.engine.looks import shown_name, title_of
from builder.rules.bsdata.engine.remedies import ways_to_meet
from builder.rules.bsdata.engine.scopes import Scope, selections_in
from builder.rules.bsdata.telling.reasons import needs_to_show

_MOST_NAMED = 6
_MOST_HINTED = 20  # of a list's unmet minimums: each hint searches all that the army could take


def findings_of(found: Breaches) -> Iterator[tuple[Pick, Finding]]:
    """Each with what it concerns."""
    for at, tally in enumerate(found.limits):
        is_least = tally.constraint.kind == "min"
        yield _too_few(tally, at < _MOST_HINTED) if is_least else _too_many(tally)
    for pick, hidden in (*found.barred, *((force, force) for force in found.barred_forces)):
        # What is inside something that is not allowed goes with it.
        if not any(each.pick in list(pick.lineage())[1:] for each in found.barred):
            yield pick, _not_allowed(pick, hidden)
    for pick in found.misplaced:
        role, force = pick.entry.book.name_of(pick.primary), shown_name(pick.force)
        message = f"{title_of(pick)} is {role}, and {force} has no place for that role."
        yield pick, Finding("not-allowed", pick.place, message, _elsewhere(pick))
    yield from ((message.pick, _from_the_data(message)) for message in found.messages)
    for pick, association in found.unattached:
        message = f"{title_of(pick)} needs a unit to go with, for {association.name}."
        yield pick, Finding("cannot-join", pick.place, message, "Add such a unit, or remove it.")
    for pick in found.wrongly_joined:
        yield pick, _wrongly_joined(pick)


def _too_many(tally: Tally) -> tuple[Pick, Finding]:
    counted = _counted_in(tally)
    chosen = [each for each in counted if each.label] or counted or [tally.pick]
    last = max(reversed(chosen), key=lambda each: each.place)
    has, may = ("spends", "spend") if _currency(tally) else ("has", "have")
    most = f"at most {_allowed(tally)}" if tally.allowed > 0 else f"none ({spell(tally.allowed)})"
    message = f"{_where(tally.scope)} {has} {_of(tally, tally.used)}, and may {may} {most}."
    excess = f"{spell(-tally.room)} {_currency(tally)}".strip()
    names = list(dict.fromkeys(map(title_of, counted)))
    hint = f"Remove {excess}" + (f", from {series(names, 'or', _MOST_NAMED)}" if names[1:] else "")
    return last, Finding("too-many", last.place, _with_note(message, tally), f"{hint}.")


def _too_few(tally: Tally, with_hint: bool) -> tuple[Pick, Finding]:
    scope, currency = tally.scope, _currency(tally)
    needs, has = ("must spend", "spends") if currency else ("needs", "has")
    least = _of(tally, tally.allowed) + _share(tally)
    message = f"{_where(scope)} {needs} at least {least}, and {has} {spell(tally.used)}."
    hint = _to_add(ways_to_meet(tally) if with_hint else [], f"{spell(tally.room)} {currency}")
    about = scope if isinstance(scope, Pick) else tally.pick
    place = scope.place
    return about, Finding("too-few", place, _with_note(message, tally), hint)


def _to_add(offers: Sequence[Pick], shortfall: str) -> str:
    first = offers[0] if offers else None
    if first is None:
        return f"Add {shortfall.strip()} more, or a unit that can take it."
    same = [each for each in offers if each.is_top == first.is_top]
    names = list(dict.fromkeys(map(shown_name, same)))
    owners = list(dict.fromkeys(title_of(each.owner) for each in same if each.owner))
    what = f"{shortfall.strip()} of {series(names, 'or', _MOST_NAMED)}".removeprefix("1 of ")
    if first.is_force or first.is_top:
        return f"Add {what}."
    return f"Add {what} to {series(owners if len(names) == 1 else owners[:1], 'or', _MOST_NAMED)}."


def _counted_in(tally: Tally) -> list[Pick]:
    query = tally.constraint.query
    if query.field == "forces":
        return [each for each in tally.pick.army.all_forces() if tally.counted_id in each.ids]
    return selections_in(tally.scope, tally.counted_id, query)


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
        return f"{amount} {currency}" + (f" on {name}" if name else "")
    if is_inside:
        kind = tally.counted_id if tally.counted_id in ENTRY_KINDS else "choice"
        return f"{amount} {name or kind + plural}"
    if pick.is_group:
        kinds = {route[-1].entry.kind for route in pick.entry.routes}
        return f"{amount} {'model' if kinds == {'model'} else 'choice'}{plural} from “{name}”"
    if pick.entry.kind == "unit" or pick.is_force:
        return f"{amount} {pick.entry.kind}{plural} of {name}"
    return f"{amount} {name}" if pick.is_category or number == 1 else f"{amount}× {name}"


def _allowed(tally: Tally) -> str:
    return spell(tally.allowed) + _share(tally)


def _share(tally: Tally) -> str:
    return f" ({spell(tally.value)}%)" if tally.constraint.query.percent else ""


def _with_note(message: str, tally: Tally) -> str:
    note = _authors_text(tally.constraint.message, tally.pick)
    return f"{message} {note}" if note else message


def _authors_text(text: str, pick: Pick) -> str:
    text = shorten(plain(one_line(text).replace("{this}", title_of(pick))), 400)
    return text if not text or text[-1] in ".!?…" else f"{text}."


def _from_the_data(message: Message) -> Finding:
    pick = message.pick
    text, unit = _authors_text(message.text, pick), title_of(pick.top)
    said = text if fold(unit) in fold(text) else f"{unit}: {text}"
    if message.severity == "error":
        hint = "Those are the words of the game's data. Change the list to meet them."
        return Finding("data-rule", pick.place, said, hint)
    return Finding("data-note", pick.place, said, "", "warning")


def _not_allowed(pick: Pick, hidden: Pick) -> Finding:
    name, needs = title_of(pick), needs_to_show(hidden)[:3]
    why = series(map(str, needs)) or f"is not on offer in {title_of(pick.owner or pick)}"
    fixes = [need.fix for need in needs]
    hint = f"{series(fixes)}, or remove {name}." if needs and all(fixes) else f"Remove {name}."
    return Finding("not-allowed", pick.place, f"{name} {why}.", hint)


def _elsewhere(pick: Pick) -> str:
    force = pick.force
    forces = (*force.entry.forces, *force.entry.book.forces)
    names = dict.fromkeys(f.entry.name for f in forces if pick.primary in f.entry.categories)
    return f"Put it in a force of {series(names, 'or', _MOST_NAMED)}." if names else "Remove it."


def _wrongly_joined(leader: Pick) -> Finding:
    ways = (partners(leader, each) for each in leader.entry.associations)
    names = dict.fromkeys(title_of(each.top) for way in ways for each in way)
    hint = f"It can join {series(names, 'or')}." if names else "It can join no unit in this list."
    message = f"{title_of(leader)} cannot join {title_of(leader.joins or leader)}."
    return Finding("cannot-join", leader.place, message, hint)
