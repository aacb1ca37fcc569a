"""A unit's kinds of model, each with its own stats, weapons, gear and mount."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from builder.model.stats import Profile, Stat
from builder.model.unit import Model
from builder.model.values import magnitude
from builder.model.words import series, times
from builder.rules.native.catalog.definitions import MODEL, MOUNT
from builder.rules.native.engine.calculator import Calculator, Line
from builder.rules.native.engine.draft import Draft, Pick
from builder.rules.native.engine.squads import Rank, own_profile
from builder.rules.native.engine.stat_lines import hidden_stats, profile_of, stats_of


def line_of(calculator: Calculator, draft: Draft, rank: Rank) -> Line:
    """The profile that a choice gave it, or else the unit's line as its own choices change it."""
    own, profiles = calculator.lines_of(draft, rank)
    given = {(id(pick), line.name) for pick in rank.own if (line := own_profile(pick))}
    return next((line for line in profiles if (id(line.pick), line.name) in given), own)


def lineup_of(calculator: Calculator, draft: Draft) -> tuple[Model, ...]:
    ranks = () if draft.type.group else calculator.squad(draft).ranks
    return tuple(
        model for rank in ranks if rank.count for model in _models(calculator, draft, rank)
    )


def _models(calculator: Calculator, draft: Draft, rank: Rank) -> Iterator[Model]:
    rider, lines = line_of(calculator, draft, rank), calculator.lines_of(draft, rank).profiles
    picks, further = rank.picks, [line for line in lines if line is not rider]
    mounts = []
    for pick, line in _mounts(draft, rank, further):
        its = [p for p in picks if pick and (p is pick or p.granted_by is pick.choice)]
        picks = [p for p in picks if all(p is not other for other in its)]
        weapons = [e for e in further if e is not line and any(e.pick is p for p in its)]
        further = [each for each in further if each is not line and each not in weapons]
        name = pick.choice.name if pick else line.name if line else ""
        gear = [
            *(p.choice.name for p in its if p is not pick),
            *(e.name for e in weapons if e.pick is pick),
        ]
        mounts.append(_model(name, rank, gear, rider, weapons, line, is_mount=True))
    # What makes the unit larger is nothing that a model carries.
    picks = [p for p in picks if p.choice.times == 1 and not _only_sets_the_size(draft, p)]
    gear = [
        pick.choice.name for pick in picks if is_carried(pick) and pick.choice.name != rank.name
    ]
    gear += (each.name for each in further if each.pick is None and each.kind != MODEL)
    issued = [pick.choice.name for pick in picks if not is_carried(pick)]
    issued += (text for texts in draft.free_text.values() for text in texts)
    yield replace(_model(rank.name, rank, gear, rider, further, rider), issued=tuple(issued))
    yield from mounts


def is_carried(pick: Pick) -> bool:
    """Whether it is printed beside each model that has it, and not once for the unit."""
    return pick.one_model or pick.choice.is_a_weapon or bool(pick.choice.profiles)


def _only_sets_the_size(draft: Draft, pick: Pick) -> bool:
    asks = getattr(draft.type.models, "asks", ())
    return not is_carried(pick) and any(("has", mark) in asks for mark in pick.marks)


def _mounts(
    draft: Draft, rank: Rank, lines: Sequence[Line]
) -> Iterator[tuple[Pick | None, Line | None]]:
    """Each with the choice that brought it, and its stat line, as far as it has them."""
    for line in (line for line in lines if line.pick is None):
        # In a squad, a type's further line might as well be its champion's.
        if MOUNT in line.marks or (line.kind == MODEL and draft.type.models == 1):
            yield None, line
    for pick in rank.picks:
        its = (line for line in lines if line.pick is pick and line.kind in (MODEL, MOUNT))
        if (found := next(its, None)) or (MOUNT in pick.marks and not pick.granted_by):
            yield pick, found


def _model(
    name: str,
    rank: Rank,
    gear: Sequence[str],
    rider: Line,
    weapons: Sequence[Line],
    line: Line | None,
    is_mount: bool = False,
) -> Model:
    catalog = rider.calculator.resolution.catalog
    wounds = None
    if line and catalog.wounds_stat and (not is_mount or catalog.wounds_stat in line.starts):
        wounds = magnitude(line.read("", catalog.wounds_stat))
    stats: dict[str, Stat] = {}
    for each in filter(None, dict.fromkeys((rider.of_unit, rider, line) if catalog.attack else ())):
        stats |= {stat.id: stat for stat in (*stats_of(each), *hidden_stats(each))}
    return Model(
        name=name,
        count=rank.count,
        gear=tuple(Counter(gear).items()),
        wounds=None if wounds is None else int(wounds),
        is_mount=is_mount,
        stats=tuple(stats.values()),
        profiles=tuple(profile_of(each, for_attacks=True) for each in weapons if catalog.attack),
    )


def profiles_of(calculator: Calculator, draft: Draft) -> tuple[Profile, ...]:
    """Each that any model has, once, or as many times as one model has it."""
    ranks = calculator.squad(draft).ranks
    found: dict[tuple[Profile, int], list[tuple[Rank, Line]]] = {}
    for rank in ranks:
        seen: Counter[Profile] = Counter()
        for line in calculator.lines_of(draft, rank).profiles:
            seen[profile := profile_of(line)] += 1
            found.setdefault((profile, seen[profile]), []).append((rank, line))
    order = {id(pick): index for index, pick in enumerate(draft.picks)}
    keys = list(found)
    if ranks[1:]:
        keys.sort(key=lambda key: order.get(id(found[key][0][1].pick), -1))
    usual: dict[str, tuple[Profile, Line]] = {}
    for key in sorted(keys, key=lambda key: len(found[key][0][1].sources) - _carriers(found[key])):
        usual.setdefault(key[0].name, (key[0], found[key][0][1]))
    told_apart = (_told_apart(key[0], found[key], *usual[key[0].name]) for key in keys)
    return (*filter(None, (_upgraded(calculator, draft, rank) for rank in ranks)), *told_apart)


def _carriers(holders: Sequence[tuple[Rank, Line]]) -> int:
    return sum(rank.count for rank, _ in holders)


def _told_apart(
    profile: Profile, holders: Sequence[tuple[Rank, Line]], usual: Profile, plain: Line
) -> Profile:
    if [s.text for s in profile.stats] == [s.text for s in usual.stats]:
        return profile
    its, usuals = (Counter(each.name for each in line.sources) for line in (holders[0][1], plain))
    upgrades = [times(its[name], name) for name in its - usuals]
    men = [name for rank, _ in holders for name in ([rank.name] if rank.name else _labels(rank))]
    return replace(profile, bearer=series(dict.fromkeys(upgrades or men)))


def _labels(rank: Rank) -> list[str]:
    return [pick.label for pick in rank.own if not pick.free]


def _upgraded(calculator: Calculator, draft: Draft, rank: Rank) -> Profile | None:
    """It has every stat, and prints only those in which it differs from the rest of its unit."""
    unit, own = calculator.line(draft), calculator.lines_of(draft, rank).own
    if own is unit:
        return None
    usual = {stat.id: stat.text for stat in stats_of(unit)}
    stats = [replace(s, printed=s.printed and s.text != usual.get(s.id)) for s in stats_of(own)]
    is_named = rank.name not in ("", draft.type.model)
    name = rank.name if is_named else f"With {series(_labels(rank))}"
    return (
        Profile(name, MODEL, "One model", tuple(stats)) if any(s.printed for s in stats) else None
    )
