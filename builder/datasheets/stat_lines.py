"""A unit's stat lines, with the saves that its data keeps elsewhere lifted into them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from builder.datasheets.abilities import Ability, sentences_in
from builder.model.guide import OWN_RULES, Guide, Save
from builder.model.phrases import words_of
from builder.model.stats import Profile, Stat
from builder.model.unit import Unit

_SCORE = re.compile(r"(?<!\w)(\d)\+(\*?)")


class Lifted(NamedTuple):
    """One save of one stat line."""

    save: Save
    score: int
    counts_as: str  # the stat that the odds read it as. Empty where they cannot know its limit
    is_starred: bool
    source: str = ""  # the ability that grants it


@dataclass(frozen=True, slots=True)
class StatLine:
    names: tuple[str, ...]  # of the profiles that have these very stats
    stats: tuple[Stat, ...]  # as the data has them
    saves: tuple[Lifted, ...]

    def with_saves(self, saves: Sequence[Save]) -> tuple[Stat, ...]:
        """Each of these has its place, whether this line has that save or not."""
        stats = [s for s in self.stats if not any(save.column.match(s.name) for save in saves)]
        for save in reversed(saves):
            own = (lifted for lifted in self.saves if lifted.save is save)
            best = min(own, key=lambda lifted: (lifted.is_starred, lifted.score), default=None)
            text = f"{best.score}+{'*' if best.is_starred else ''}" if best else None
            after = (at for at, stat in enumerate(stats, 1) if save.beside.match(stat.name))
            at = next(after, sum(stat in self.stats for stat in stats))
            stats.insert(at, Stat(save.id, save.name, save.name, text, text or "–"))
        return tuple(stats)

    def remarks(self, saves: Sequence[Save]) -> Iterator[Stat]:
        """The columns that a lifted save has taken the place of, where they say more than it."""
        for stat in self.stats:
            is_replaced = any(save.column.match(stat.name) for save in saves)
            if is_replaced and not (stat.is_a_dash or _SCORE.fullmatch(stat.text)):
                yield stat


def stat_lines_of(unit: Unit, abilities: Sequence[Ability], guide: Guide) -> tuple[StatLine, ...]:
    profiles = [profile for profile in unit.profiles if is_a_model(profile)]
    if unit.stats:
        profiles = [Profile(unit.line_name, "", "", unit.stats)]
    alike: dict[tuple[object, ...], StatLine] = {}
    for profile in profiles:
        others = [each.name for each in profiles if each.name != profile.name]
        its = [each for each in abilities if not _is_anothers(each, profile.name, others)]
        saves = tuple(s for save in guide.saves for s in _lifted(save, profile, unit, its))
        key = (*((stat.id, stat.text) for stat in profile.stats), *(s[:4] for s in saves))
        line = alike.get(key, StatLine((), profile.stats, saves))
        alike[key] = replace(line, names=tuple(dict.fromkeys((*line.names, profile.title))))
    return tuple(alike.values())


def is_a_model(profile: Profile) -> bool:
    return "model" in profile.marks


def _is_anothers(ability: Ability, name: str, others: Sequence[str]) -> bool:
    """It has a word that only another of the unit's models goes by, and none that only this does."""
    if not others:
        return False
    said = set(words_of(f"{ability.name} {ability.rule.text}").split())
    mine, theirs = (
        {word for each in names for word in words_of(each).split() if word[3:]}
        for names in ([name], others)
    )
    return bool(said & (theirs - mine)) and not said & (mine - theirs)


def _lifted(
    save: Save, line: Profile, unit: Unit, abilities: Sequence[Ability]
) -> Iterator[Lifted]:
    granted = [found for each in abilities if (found := _granted(save, each, unit))]
    columns = [stat for stat in line.stats if save.column.match(stat.name)]
    if columns and not unit.stats:  # where models differ, their own column says whose save it is
        named = (each for each in granted if save.named.match(each.source))
        others = [each for each in named if f"{each.score}+" not in columns[0].text]
        granted = [each for each in granted if each not in others]
    yield from granted
    for keyword in filter(save.named.match, unit.keywords):
        if score := _SCORE.search(keyword):
            yield Lifted(save, int(score[1]), save.id, False)
    for stat in columns:
        if not (score := _SCORE.search(stat.text)):
            continue
        lifted = _as_limited(save, score, stat.text)
        if not score[2]:
            yield lifted
        elif all(each.score != lifted.score for each in granted):  # nothing explains its star
            yield lifted._replace(counts_as="")


def _granted(save: Save, ability: Ability, unit: Unit) -> Lifted | None:
    rule = ability.rule
    # A rule's text is the same for all who have it, and any score in it is an example.
    sentences = [] if rule.kind == OWN_RULES else sentences_in(rule.text)
    if save.named.match(rule.name):
        sentence = next((each for each in sentences if _SCORE.search(each)), "")
        score = _SCORE.search(rule.name) or _SCORE.search(sentence)
        return _as_limited(save, score, sentence)._replace(source=rule.name) if score else None
    for sentence in sentences if save.says else ():
        found = save.says.opens(sentence)
        if score := found and next((s for s in _SCORE.finditer(sentence) if s[1] == found.x), None):
            lifted = _as_limited(save, score, sentence)._replace(source=rule.name)
            # The data does not say which models an ability is for.
            return lifted if unit.models == 1 else lifted._replace(counts_as="", is_starred=True)
    return None


def _as_limited(save: Save, score: re.Match[str], sentence: str) -> Lifted:
    if not save.limits.find(sentence):
        return Lifted(save, int(score[1]), save.id, bool(score[2]))
    case = next((id_ for id_, phrases in save.cases if phrases.find(sentence)), "")
    return Lifted(save, int(score[1]), case, True)
