"""Finds the options that give a unit the gear that a text names, by a player's own steps."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from heapq import heappop, heappush

from builder.documents.army_list import Word
from builder.model import input_bounds
from builder.model.pasted import Piece
from builder.rules.bsdata.building.amounts import amounts_for, one_of, range_of
from builder.rules.bsdata.building.loadouts import with_amounts, with_some_apart
from builder.rules.bsdata.building.trials import Trials
from builder.rules.bsdata.engine.army import Pick
from builder.rules.bsdata.engine.defaults import fixed_in
from builder.rules.bsdata.engine.limits import own_bounds
from builder.rules.bsdata.engine.menus import is_shown
from builder.rules.bsdata.lists.choices import Choice
from builder.rules.bsdata.lists.mustering import Muster
from builder.rules.bsdata.lists.spelling import choice_of, data_of
from builder.rules.bsdata.pasted.wanted import Gap, Wanted, spellings

# Work is bounded by counts and not by the clock, so the same text always gives the same list.
_PATIENCE, _MOST_TRIED = 5, 400


@dataclass(order=True)
class Loadout:
    weight: int
    turn: int
    choice: Choice = field(compare=False)
    gap: Gap = field(compare=False)


def nearest_loadout(
    trials: Trials, plain: Choice, pieces: Sequence[Piece], wanted: Wanted
) -> Loadout:
    """Best first, from the unit as it comes and from the text taken at its word. A step that gains
    nothing, such as to add a model, is followed up too: its options may be what is wanted."""
    waiting: list[Loadout] = []
    seen: set[str] = set()

    def consider(choices: Iterable[Choice]) -> None:
        for choice in choices:
            if (said := repr(data_of(choice))) not in seen and len(seen) < _MOST_TRIED:
                seen.add(said)
                with trials.of(choice) as top:
                    assert top
                    gap = wanted.gap_to(top)
                    heappush(waiting, Loadout(gap.weight, len(seen), choice, gap))

    literal = replace(plain, options=_literally(pieces, 1, plain))
    with trials.of(literal) as top:
        literal = _tidied(trials.muster, literal, top) if top else plain
    consider((plain, literal))
    best, idle = waiting[0], 0
    while waiting and idle < _PATIENCE and best.weight:
        loadout = heappop(waiting)
        with trials.of(loadout.choice) as top:
            assert top
            steps = list(_steps(trials.muster, loadout.choice, top, wanted))
        consider(steps)
        is_better = bool(waiting) and waiting[0].weight < best.weight
        best, idle = (waiting[0], 0) if is_better else (best, idle + 1)
    return best


def _literally(pieces: Sequence[Piece], holders: int, unit: Choice) -> tuple[Choice, ...]:
    """Leaves out whatever the models that hold it do not all have."""
    options: list[Choice] = []
    for piece in pieces:
        count, rest = divmod(piece.count or 1, holders)
        if not piece.name and count == 1 and not rest:
            options += _literally(piece.inside, holders, unit)
        elif piece.name and not rest:
            name = Word(piece.name if piece.count else spellings(piece.name)[:2][-1], unit.place)
            inside = _literally(piece.inside, piece.count or 1, unit)
            options.append(
                Choice(unit.place, name, count=min(count, input_bounds.COUNT), options=inside)
            )
    return tuple(options)


def _tidied(muster: Muster, choice: Choice, holder: Pick) -> Choice:
    """Without the names that meant nothing or go without saying, and with a ref for any that
    could mean several things."""
    options = []
    for option in choice.options:
        for pick in muster.picks.get(option, [])[:1]:
            inside = _tidied(muster, option, pick).options
            fixed = fixed_in(pick.owner).items() if pick.owner else ()
            is_given = any(pick.is_of(offer) and pick.amount == n for offer, n in fixed)
            if inside or not is_given:
                named = choice_of(pick, int(pick.amount), holder)
                options.append(replace(named, options=inside))
    return replace(choice, options=tuple(options))


def _steps(muster: Muster, choice: Choice, top: Pick, wanted: Wanted) -> Iterator[Choice]:
    gap = wanted.gap_to(top)
    lacking = dict.fromkeys(gap.misplaced, 1) | gap.lacking
    for holder in (top, *top.inside()):
        for pick in _options_of(holder):
            for amount in _amounts(pick, holder, lacking, gap, wanted):
                yield with_amounts(muster, choice, top, amounts_for(pick, amount))
            is_a_choice = not pick.amount and range_of(pick).most != 0
            for name in wanted.could_give(pick) & lacking.keys() if is_a_choice else ():
                if lacking[name] < holder.amount and holder is not top:
                    yield with_some_apart(muster, choice, top, holder, lacking[name])


def _options_of(holder: Pick) -> Iterator[Pick]:
    yield from holder.members
    offers = map(holder.offer_at, holder.entry.routes)
    yield from (each for each in offers if not any(m.is_of(each) for m in holder.members))


def _amounts(
    pick: Pick, holder: Pick, lacking: dict[str, int], gap: Gap, wanted: Wanted
) -> list[int]:
    """Those worth trying, with more first."""
    has, each = int(pick.amount), int(holder.number) or 1
    needs = [lacking[name] for name in wanted.could_give(pick) & lacking.keys()]
    amounts = {has + max(need // each, 1) for need in needs} | ({has + 1} if needs else set())
    if amounts and (own_bounds(pick).most == has or not is_shown(pick)):
        amounts = set()
    group = one_of(pick)
    if has > own_bounds(pick).least and not (group and own_bounds(group).least):
        spares = [gap.spare[name] for name in wanted.names_in(pick) & gap.spare.keys()]
        amounts |= {max(has - max(spare // each, 1), 0) for spare in spares}
        amounts |= {0} if pick in gap.unlisted else set()
    return sorted((n for n in amounts if n <= input_bounds.COUNT), reverse=True)
