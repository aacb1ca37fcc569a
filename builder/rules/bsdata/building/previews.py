"""What each option would do to its unit, found by trying it, and why others are not allowed."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from builder.model.form import Preview
from builder.model.words import series
from builder.rules.bsdata.building.amounts import amounts_for
from builder.rules.bsdata.building.blurbs import in_words, price_of
from builder.rules.bsdata.building.loadouts import with_amounts
from builder.rules.bsdata.building.option_tree import BARRED, Leaf, OptionTree
from builder.rules.bsdata.building.trials import Trials, broken_in
from builder.rules.bsdata.engine.army import Pick
from builder.rules.bsdata.engine.hiding import is_hidden_itself
from builder.rules.bsdata.engine.limits import counts_of
from builder.rules.bsdata.engine.looks import info_of, shown_name
from builder.rules.bsdata.engine.totals import total_of
from builder.rules.bsdata.lists.outline import Line, Outline, pick_at
from builder.rules.bsdata.lists.resolve import Resolved
from builder.rules.bsdata.lists.spelling import choice_of
from builder.rules.bsdata.telling.limits import too_many
from builder.rules.bsdata.telling.reasons import needs_to_raise, needs_to_show
from builder.selections.selection import Costs

_MOST_TRIED, _MOST_CHANGES, _SHORT_VALUE = 250, 4, 12


class _Facts(NamedTuple):
    costs: Costs
    stats: dict[tuple[str, str], str]  # by profile and characteristic
    broken: dict[object, str]  # messages, by what they are about


def previews_of(resolved: Resolved, line: Line, leaves: list[Leaf]) -> dict[str, Preview]:
    """A setting is not tried, since what it does is to the whole army."""
    if line.is_force or not leaves:
        return {}
    muster = resolved.again()
    own = Outline(muster, resolved.list_file.identities).lines[line.identity].pick
    assert own
    choice = choice_of(own)
    if line.choice:
        choice = replace(choice, options=line.choice.options)
    trials, found = Trials(muster, own.force, own), {}
    with trials.of(choice) as top:
        if top is None:
            return {}
        before, tried = _facts(top), {}
        for id_, key in leaves[:_MOST_TRIED]:
            pick = pick_at(top, key)
            amounts = amounts_for(pick, int(pick.amount) + 1)
            tried[id_] = with_amounts(muster, choice, top, amounts), price_of(pick), pick.amount
    for id_, (changed, price, had) in tried.items():
        with trials.of(changed) as top:
            assert top
            after = _facts(top)
            more = {
                k: after.costs.get(k, 0) - before.costs.get(k, 0)
                for k in {*before.costs, *after.costs}
            }
            said = in_words(dict(sorted(more.items())), top, "+") or "no extra cost"
        is_as_marked = said.replace("+", "") == (price or "no extra cost")
        prices = () if is_as_marked else (f"One more: {said}" if had else said,)
        new = (f"If taken: {text}" for k, text in after.broken.items() if k not in before.broken)
        found[id_] = Preview(tuple(_changes(before, after)), prices, "" if had else next(new, ""))
    return found


def reasons_for(tree: OptionTree) -> dict[str, Preview]:
    barred = dict.fromkeys((shown_name(offer), why_not(offer)) for offer in tree.barred)
    return {BARRED: Preview(barred=tuple(sorted(barred, key=lambda each: each[::-1])))}


def why_not(hidden: Pick) -> str:
    """Completes a sentence that begins with its name."""
    if is_hidden_itself(hidden):
        needs = needs_to_show(hidden)
    else:
        full = (t for each in (hidden, *hidden.groups()) for t in counts_of(each) if t.allowed <= 0)
        needs = next(filter(None, map(needs_to_raise, full)), [])
    return series(map(str, needs[:3])) or "is not on offer in this list"


def _facts(top: Pick) -> _Facts:
    parts = [top, *top.inside()]
    stats = {
        (info.name, stat.name): stat.text
        for part in parts
        for info in info_of(part)
        for stat in info.characteristics
        if len(stat.text) <= _SHORT_VALUE
    }
    broken: dict[object, str] = {
        (each.pick.entry, each.constraint): too_many(each).finding.message
        for each in broken_in(top, "max")
    }
    return _Facts(total_of(parts), stats, broken)


def _changes(before: _Facts, after: _Facts) -> Iterator[str]:
    changed = [(k, text) for k, text in after.stats.items() if before.stats.get(k, text) != text]
    for (profile, stat), text in changed[:_MOST_CHANGES]:
        yield f"{profile} {stat} {before.stats[profile, stat]} → {text}"
