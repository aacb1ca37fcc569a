"""Tells a model's stat line from a weapon's or an ability's, which the data never says."""

from collections import Counter
from collections.abc import Iterable, Sequence

from builder.model.stats import Profile, wounds_in
from builder.model.unit import Rule
from builder.model.words import fold
from builder.selections.selection import Selection

_SHORT_VALUE = 12
_SHARED_COLUMNS = 6
_MOST_COMPARED = 20


def is_stat_line(profile: Profile) -> bool:
    """Several values, most of them short."""
    short = sum(stat.value is not None and len(stat.text) <= _SHORT_VALUE for stat in profile.stats)
    return short >= 3 and short > len(profile.stats) / 2


def as_rule(profile: Profile) -> Rule | None:
    """Abilities come both as rules and as profiles with one long characteristic."""
    if len(profile.stats) > 1:
        return None
    if not profile.stats or profile.stats[0].value is None:
        return Rule(profile.name, kind=profile.heading)
    stat = profile.stats[0]
    if len(stat.text) <= _SHORT_VALUE:
        return None
    return Rule(profile.name, stat.text, stat.strong, slanted=stat.slanted, kind=profile.heading)


def model_kinds(tops: Sequence[Selection], others: Iterable[Selection]) -> set[str]:
    """The kinds of profile that are a model's own stat line. Each unit votes for the one named
    like itself or its models, or failing that for one that they carry directly."""
    votes: Counter[str] = Counter()
    for top in tops:
        lines = [p for part in top.walk() for p in part.profiles if is_stat_line(p)]
        own = _own_line(top, lines)
        for kind in {line.kind for line in lines}:
            votes[kind] += 2 if own and kind == own.kind else -1
    everything = [*(part for top in tops for part in top.walk()), *others]
    columns = {p.kind: {s.id for s in p.stats} for part in everything for p in part.profiles}
    elected = sorted(kind for kind, vote in votes.items() if vote > 0)
    # A hero's followers never win a vote, but have much the same columns.
    akin = (
        kind
        for kind in votes
        if any(len(columns[kind] & columns[e]) >= _SHARED_COLUMNS for e in elected[:_MOST_COMPARED])
    )
    return {*elected, *akin}


def with_wounds(kinds: set[str], tops: Sequence[Selection]) -> set[str]:
    """Those kinds, unless only others have wounds: the vote has then gone to a weapon."""
    lines = (p for top in tops for part in top.walk() for p in part.profiles if is_stat_line(p))
    wounded = {line.kind for line in lines if wounds_in(line.stats)}
    return wounded if wounded and kinds.isdisjoint(wounded) else kinds


def _own_line(top: Selection, lines: Sequence[Profile]) -> Profile | None:
    bodies = [top, *(part for part in top.walk() if part.is_body)]
    names = {_stem(body.name) for body in bodies}
    carried = dict.fromkeys(p for body in bodies for p in body.profiles if is_stat_line(p))
    likely = [line for line in lines if _stem(line.name) in names] or list(carried)
    return max(likely, key=lambda line: (line in carried, len(line.stats)), default=None)


def _stem(name: str) -> str:
    return fold(name)[:5]
