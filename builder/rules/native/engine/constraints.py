"""A catalog's limits: so many of a thing, in one entry, in each group or in the whole force."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from builder.model.findings import Place
from builder.model.force import Allowance
from builder.model.formula import MODELS
from builder.model.values import Number, rounded, spell, unsigned
from builder.model.words import series
from builder.rules.native.catalog.definitions import Bound, LimitDef
from builder.rules.native.engine.calculator import Calculator
from builder.rules.native.engine.choices import without
from builder.rules.native.engine.draft import Draft, Pick, Priced
from builder.rules.native.engine.game import currency_of


@dataclass(slots=True)
class Ledger:
    """What limits are measured against. `top` stands for the whole force."""

    calculator: Calculator
    top: Draft
    prices: Mapping[Draft, Priced]
    costs: Mapping[str, Number]
    budgets: Mapping[str, Number]
    by_mark: dict[str, list[Draft]] = field(default_factory=lambda: defaultdict(list))
    allowances: dict[tuple[str, bool], Allowance] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class _Use:
    draft: Draft
    times: int
    pick: Pick | None = None


def check_limits(ledger: Ledger) -> None:
    for draft in ledger.top.inside():
        for mark in draft.marks:
            ledger.by_mark[mark].append(draft)
    for limit in ledger.calculator.resolution.catalog.limits.values():
        for scope, uses in _uses_by_scope(ledger, limit).items():
            line = ledger.calculator.line(scope)
            if limit.when is None or ledger.calculator.value(limit.when, line):
                for bound, is_most in ((limit.max, True), (limit.min, False)):
                    if bound is not None:
                        _check(ledger, limit, scope, uses, bound, is_most)


def _uses_by_scope(ledger: Ledger, limit: LimitDef) -> dict[Draft, list[_Use]]:
    """Starts from the units that match, so that many limits on a long list stay cheap."""
    found: dict[Draft, list[_Use]] = defaultdict(list)
    if limit.min is not None or limit.scope == "force":
        everything = (ledger.top,) if limit.scope == "force" else ledger.top.inside()
        found.update((draft, []) for draft in everything if _is_scope(limit, draft))
    matching = {draft: None for mark in limit.of for draft in ledger.by_mark.get(mark, ())}
    if not limit.of:
        matching = {draft: None for draft in ledger.top.inside() if not draft.type.group}
    for draft in sorted(matching, key=lambda draft: draft.entry.address):
        for scope in _scopes_of(ledger, limit, draft):
            times = draft.copies // scope.copies
            picks = [pick for pick in draft.picks if not pick.marks.isdisjoint(limit.of)]
            if picks and draft.type.marks.isdisjoint(limit.of):
                squad = ledger.calculator.squad(draft)
                for pick in filter(squad.still_has, picks):
                    carriers = 1 if scope is draft else squad.carriers(pick)
                    if draft.type.group and scope is not draft and not pick.one_model:
                        carriers = ledger.calculator.models(draft)
                    found[scope].append(_Use(draft, times * carriers, pick))
            else:
                found[scope].append(_Use(draft, times))
    return found


def _is_scope(limit: LimitDef, draft: Draft) -> bool:
    match limit.scope:
        case "force":
            return not draft.entry.address
        case "entry":
            return not draft.type.group
        case "group":
            return draft.type.group
    return limit.scope in draft.type.marks


def _scopes_of(ledger: Ledger, limit: LimitDef, draft: Draft) -> Iterator[Draft]:
    if limit.scope in ("force", "entry"):
        yield ledger.top if limit.scope == "force" else draft
        return
    if limit.of and limit.scope in draft.type.marks and draft.type.marks.isdisjoint(limit.of):
        yield draft
    group = draft.parent
    while group:
        if _is_scope(limit, group):
            yield group
        group = group.parent


def _check(
    ledger: Ledger, limit: LimitDef, scope: Draft, uses: list[_Use], bound: Bound, is_most: bool
) -> None:
    resolution = ledger.calculator.resolution
    currency = currency_of(resolution.catalog, limit.currency or resolution.catalog.first_currency)
    if bound.is_share:
        payers = {use.draft for use in uses}
        payers |= {member for draft in payers for member in draft.inside()}
        used: Number = sum(
            ledger.prices[d].amounts.get(currency.id, 0) * (d.copies // scope.copies)
            for d in payers
        )
        whole, basis = _basis(ledger, currency.id, limit.share_of == "limit")
        allowed: Number = Fraction(bound.number * whole, 100)
        why = f" ({spell(bound.number)}% of {basis})"
    else:
        used = sum(use.times for use in uses)
        allowed, why = _allowance(ledger, limit, scope, bound)
    if scope is ledger.top and limit.severity == "error":
        ledger.allowances[limit.id, is_most] = Allowance(
            used, allowed, is_most, _settled(ledger, limit, bound)
        )
    if used <= allowed if is_most else used >= allowed:
        return

    what = series(resolution.names(limit.of), "or") or "units"
    extent = "at most" if is_most else "at least"
    is_its_price = bound.is_share and [(use.draft, use.pick) for use in uses] == [(scope, None)]
    if is_its_price:
        every = "no unit may cost over" if is_most else "each unit must cost at least"
        held = f" with {series(each.title for each in scope.members)}" if scope.members else ""
        rule = f"costs {currency.amount(used)}{held}, and {every} {spell(allowed)}{why}"
    elif bound.is_share:
        verb = "may spend" if is_most else "must spend"
        rule = (
            f"{verb} {extent} {currency.amount(allowed)} on {what}{why}, and spends {spell(used)}"
        )
    else:
        rule = (
            f"{'may have' if is_most else 'needs'} {extent} {spell(allowed)} {what}{why}, "
            f"and has {used}"
        )
    gap = unsigned(used - allowed)
    change = currency.amount(gap) + " of" if bound.is_share else spell(rounded(gap, "up"))
    words = {"name": scope.title, "used": spell(used), "allowed": spell(allowed)}
    words["which"] = series(dict.fromkeys(u.pick.label if u.pick else u.draft.title for u in uses))
    culprit = _first_too_many(uses, allowed) if is_most and not bound.is_share else None
    about = culprit.draft if culprit else scope
    place: Place = about.place_of(culprit.pick) if culprit and culprit.pick else about.entry.place
    hint = f"{'Drop' if is_most else 'Add'} {change} {what}."
    if is_its_price:
        hint = f"Make it {currency.amount(gap)} {'cheaper' if is_most else 'dearer'}."
    if culprit and culprit.pick and culprit.times > about.copies:
        hint = f"It counts once for each model of {about.title}. Remove it, or take fewer models."
    resolution.report(
        ("over-share" if is_most else "under-share")
        if bound.is_share
        else ("too-many" if is_most else "too-few"),
        None if about is ledger.top else about,
        place,
        _filled(limit.message, words) or f"{scope.title} {rule}.",
        _filled(limit.hint, words) or hint,
        without(about, culprit.pick) if culprit and culprit.pick else None,
        limit.severity,
    )


def _settled(ledger: Ledger, limit: LimitDef, bound: Bound) -> bool:
    """Whether what a limit allows stays the same as units are added."""
    first = ledger.calculator.resolution.catalog.first_currency
    if bound.is_share:
        return limit.share_of == "limit" and (limit.currency or first) in ledger.budgets
    return limit.per is None or (limit.per.of or first) in ledger.budgets


def _allowance(ledger: Ledger, limit: LimitDef, scope: Draft, bound: Bound) -> tuple[Number, str]:
    if limit.per is None:
        return bound.number, ""
    catalog = ledger.calculator.resolution.catalog
    step, unit = limit.per.number, limit.per.of or catalog.first_currency
    if unit == MODELS and unit not in catalog.currencies:
        whole: Number = ledger.calculator.models(scope)
        per, basis = f"{spell(step)} models", f"{whole} models"
    elif unit not in catalog.currencies:
        whole = sum(d.copies // scope.copies for d in scope.inside() if unit in d.marks)
        per, basis = f"{spell(step)} {catalog.mark_names[unit]}", f"the {whole} here"
    else:
        whole, basis = _basis(ledger, unit, of_limit=True)
        per = currency_of(catalog, unit).amount(step)
    allowed = bound.number * rounded(Fraction(whole, step), limit.round)
    full = "full " if limit.round == "down" else ""
    return allowed, f" ({spell(bound.number)} per {full}{per}, from {basis})"


def _basis(ledger: Ledger, currency: str, of_limit: bool) -> tuple[Number, str]:
    """With no agreed limit, what was spent stands in for it."""
    if of_limit and currency in ledger.budgets:
        return ledger.budgets[currency], f"the limit of {spell(ledger.budgets[currency])}"
    spent = ledger.costs.get(currency, 0)
    return spent, f"the {spell(spent)} spent"


def _first_too_many(uses: list[_Use], allowed: Number) -> _Use | None:
    running = 0
    for use in uses:
        running += use.times
        if running > allowed:
            return use
    return None


def _filled(wording: str, words: Mapping[str, str]) -> str:
    # Not str.format, which would let a catalog reach into attributes.
    for key, text in words.items():
        wording = wording.replace(f"{{{key}}}", text)
    return wording
