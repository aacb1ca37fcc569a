"""A unit's stat lines, with the saves that its data keeps elsewhere lifted into them."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from builder.datasheets.abilities import Ability
from builder.datasheets.saves import SCORE, Lifted, granted_by, scores_in
from builder.model.guide import Guide, Save
from builder.model.phrases import words_of
from builder.model.stats import Profile, Stat
from builder.model.unit import Unit
from builder.model.words import series

_MOST_MODELS = 50  # kinds, whose gear is compared
_MOST_SAVES = 20  # that are lifted for one unit. Any more stay abilities


@dataclass(frozen=True, slots=True)
class StatLine:
    names: tuple[str, ...]  # of the profiles that have these very stats
    stats: tuple[Stat, ...]  # as the data has them
    saves: tuple[Lifted, ...]

    def with_saves(self, saves: Sequence[Save]) -> tuple[Stat, ...]:
        """Each of these has its place, whether this line has that save or not."""
        stats = [s for s in self.stats if not any(save.column.match(s.name) for save in saves)]
        own_stats = len(stats)
        for save in reversed(saves):
            text = _as_shown([lifted for lifted in self.saves if lifted.save is save])
            after = (at for at, stat in enumerate(stats, 1) if save.beside.match(stat.name))
            at = next(after, own_stats)
            stats.insert(at, Stat(save.id, save.name, save.name, text, text or "–"))
        return tuple(stats)

    def remarks(self, saves: Sequence[Save]) -> Iterator[Stat]:
        """The columns that a lifted save has taken the place of, where they say more than it."""
        for stat in self.stats:
            is_replaced = any(save.column.match(stat.name) for save in saves)
            if is_replaced and not (stat.is_a_dash or SCORE.fullmatch(stat.text)):
                yield stat


def _score(lifted: Lifted) -> int:
    return lifted.score


def _as_shown(saves: Sequence[Lifted]) -> str | None:
    """The best that always applies, or else the least. A star says that there is more to it."""
    if not saves:
        return None
    always = [each for each in saves if each.counts_as == each.save.id]
    best = min(always, key=_score) if always else max(saves, key=_score)
    has_more = best.is_starred or any(each.score < best.score for each in saves)
    return f"{best.score}+{'*' if has_more else ''}"


def stat_lines_of(unit: Unit, abilities: Sequence[Ability], guide: Guide) -> tuple[StatLine, ...]:
    profiles = [profile for profile in unit.profiles if is_a_model(profile)]
    if unit.stats:
        profiles = [Profile(unit.line_name, "", "", unit.stats)]
    bearers = Counter(word for name in {p.name for p in profiles} for word in _long_words(name))
    # Each save, with the words in its ability that some of the unit's models go by.
    granted = {
        lifted: _long_words(f"{each.name} {each.rule.text}") & bearers.keys()
        for save in guide.saves
        for each in abilities
        for lifted in granted_by(each, save, unit.models)
    }
    of_mounts = {model.stats for model in unit.lineup if model.is_mount and not unit.stats}
    of_all = [each for save in guide.saves for each in _from_keywords(save, unit)]
    alike: dict[Hashable, tuple[Profile, tuple[Lifted, ...], dict[str, None]]] = {}
    for profile in profiles:
        mine = _long_words(profile.name)
        # One that names another model, and not this one, is not its own.
        its = [
            lifted
            for lifted, words in islice(granted.items(), _MOST_SAVES)
            if words <= mine or any(bearers[word] == 1 for word in words & mine)
        ]
        if guide.off_the_table.match(profile.name) or profile.stats in of_mounts:
            its = []
        saves = (*of_all, *_with_its_columns(profile, its, guide, is_alone=bool(unit.stats)))
        key = (*((stat.id, stat.text) for stat in profile.stats), *(each[:4] for each in saves))
        alike.setdefault(key, (profile, saves, {}))[2][profile.title] = None
    lines = [StatLine(tuple(names), p.stats, saves) for p, saves, names in alike.values()]
    alike_in_name = Counter(line.names for line in lines)
    return tuple(
        _with_gear(line, unit) if alike_in_name[line.names] > 1 else line for line in lines
    )


def _with_gear(line: StatLine, unit: Unit) -> StatLine:
    """One of two lines of one name is told from the other by what only its models carry."""
    carried: dict[bool, dict[str, None]] = {True: {}, False: {}}
    for model in unit.lineup[:_MOST_MODELS]:
        carried[model.stats == line.stats] |= dict.fromkeys(name for name, _ in model.gear)
    own = series((name for name in carried[True] if name not in carried[False]), most=2)
    return replace(line, names=(f"{line.names[0]} ({own})", *line.names[1:])) if own else line


def is_a_model(profile: Profile) -> bool:
    return "model" in profile.marks


def _long_words(text: str) -> set[str]:
    return {word for word in words_of(text).split() if word[3:]}


def _from_keywords(save: Save, unit: Unit) -> Iterator[Lifted]:
    for keyword in filter(save.named.match, unit.keywords):
        yield from scores_in(save, keyword)


def _with_its_columns(
    line: Profile, granted: list[Lifted], guide: Guide, is_alone: bool
) -> Iterator[Lifted]:
    for save in guide.saves:
        its = [lifted for lifted in granted if lifted.save is save]
        column = next((stat.text for stat in line.stats if save.column.match(stat.name)), None)
        if column is not None and not is_alone:  # the column says whose a unit's save is
            its = [e for e in its if f"{e.score}+" in column or not save.named.match(e.source)]
        yield from its
        for lifted in scores_in(save, column or ""):
            if "*" not in (column or ""):
                yield lifted
            elif all(each.score != lifted.score for each in its):  # nothing explains its star
                yield lifted.uncounted()
