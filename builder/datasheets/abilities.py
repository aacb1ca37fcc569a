"""A unit's rules, and its profiles that are prose, as abilities with a timing and an effect."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from builder.model.guide import OWN_RULES, Guide
from builder.model.phrases import Phrases, words_of
from builder.model.stats import Profile, Stat
from builder.model.unit import Rule
from builder.model.words import one_line

PASSIVE = "Passive"
# The different units that have one text, before it moves to the glossary. What the data calls a
# rule is likelier to be generic than an ability is.
SHARED_BY, A_RULE_SHARED_BY = 3, 2
_SIGN = re.compile(r"[-+−–](?=\d)")
_BRIEF = 30  # characters, up to which a text is a fact to stand beside a name
_LONGEST_TIMING = 130
_RATING = re.compile(r"\([^()]{0,40}\)|\b(?:\d*[dD]\d+|\d+|[xX])\b")
_SENTENCE_END = re.compile(r"(?<=\.)\s+")
_DURATION = re.compile(r"\buntil\b[^,.]*", re.IGNORECASE)
_ANY_PHASE = re.compile(r"\b(?:your|the|each|any|enemy|opponents) (\w+) phase ")
_EACH_ROUND = Phrases(["battle round", "game round", "game turn"])  # as against the whole of one
_NOT_A_PHASE = ("next", "same", "following", "previous", "current", "first", "other")
# Breaks that the data's authors did not mean, and those between the short items of a list.
_NEEDLESS_BREAK = re.compile(r"(?<=[a-z,])\n(?=[a-z])|(?<![.:\n])\n(?=[■•▪-] ?[^\n.]{1,50}$)", re.M)


@dataclass(frozen=True, slots=True)
class Ability:
    rule: Rule  # its name and its effect
    timing: str = ""
    facts: tuple[str, ...] = ()  # such as what it costs to use
    phases: tuple[str, ...] = ()  # in which a player should think of it
    gist: Rule | None = None  # its effect alone, where it has other paragraphs too
    colour: str = ""  # of its first phase

    @property
    def name(self) -> str:
        return self.rule.name

    @property
    def terms(self) -> str:
        return " · ".join(filter(None, (self.timing, *self.facts)))

    @property
    def is_timed(self) -> bool:
        return self.timing not in ("", PASSIVE)

    @property
    def has_its_own_timing(self) -> bool:
        """As against one that was read from its effect."""
        return self.is_timed and self.timing != _either(self.phases)

    @property
    def own_terms(self) -> str:
        """Those that the data gives apart from its effect."""
        return self.terms if self.has_its_own_timing else " · ".join(self.facts)

    def in_one_text(self) -> Rule:
        terms = self.own_terms
        return replace(self.rule, text=f"{self.rule.text} ({terms})") if terms else self.rule

    @property
    def is_brief(self) -> bool:
        """Whether all of it reads as one item in a list of names."""
        text = self.rule.text
        return len(text) <= _BRIEF and not (self.is_timed or text.endswith(".") or "\n" in text)

    @property
    def in_brief(self) -> str:
        said = ", ".join(filter(None, (self.rule.text, *self.facts)))
        return f"{self.name} ({said})" if said else self.name

    @property
    def likeness(self) -> tuple[str, ...]:
        """The same for `Tough (3)` and `Tough (6)`, where the data has one text for both."""
        return _likeness(self.name, f"{self.rule.text} {self.terms}")


@lru_cache(maxsize=4096)
def _likeness(name: str, text: str) -> tuple[str, ...]:
    return stem_of(name), words_of(text), *("+" if s == "+" else "-" for s in _SIGN.findall(text))


@lru_cache(maxsize=4096)
def stem_of(name: str) -> str:
    """The words of a name, without any rating."""
    return words_of(_RATING.sub(" ", name)) or words_of(name)


def is_once_a_game(text: str, guide: Guide) -> bool:
    return bool(guide.once_a_game.find(_EACH_ROUND.removed_from(text)))


def _either(phases: Sequence[str]) -> str:
    return " or ".join([*(name.removesuffix(" phase") for name in phases[:-1]), *phases[-1:]])


def sentences_in(text: str) -> list[str]:
    return _SENTENCE_END.split(text)


def ability_of(rule: Rule, guide: Guide) -> Ability:
    return _ability(rule, rule.kind or OWN_RULES, "", (), guide)


def remark_on(weapon: Profile, remark: Stat) -> Ability:
    return Ability(_in_paragraphs(weapon.name, [remark]))


def ability_from(profile: Profile, guide: Guide) -> Ability:
    stats = [stat for stat in profile.stats if not stat.is_a_dash]
    # A trigger may be a paragraph, which reads better with the effect.
    timings = (s for s in stats if guide.timing.match(s.name) and len(s.text) <= _LONGEST_TIMING)
    timing = next(timings, None)
    stats = [stat for stat in stats if stat is not timing]
    brief = [s for s in stats if len(s.text) <= _BRIEF and not s.text.endswith(".")]
    brief_ids = {stat.id for stat in brief} if profile.stats[1:] else set()
    prose = [stat for stat in stats if stat.id not in brief_ids]
    facts = tuple(f"{stat.name}: {one_line(stat.text)}" for stat in stats if stat.id in brief_ids)
    when = one_line(timing.text) if timing else ""
    ability = _ability(_in_paragraphs(profile.title, prose), profile.heading, when, facts, guide)
    effects = [stat for stat in prose if guide.effect.match(stat.name)]
    return replace(ability, gist=_in_paragraphs(profile.title, effects[:1])) if effects else ability


def _in_paragraphs(name: str, stats: Sequence[Stat]) -> Rule:
    """Where there are several, each has its column's name in bold."""
    text, strong, slanted = "", list[tuple[int, int]](), list[tuple[int, int]]()
    for stat in stats:
        text += "\n" if text else ""
        if stats[1:]:
            strong.append((len(text), len(text) + len(stat.name) + 1))
            text += f"{stat.name}: "
        strong += ((len(text) + start, len(text) + end) for start, end in stat.strong)
        slanted += ((len(text) + start, len(text) + end) for start, end in stat.slanted)
        text += stat.text
    return Rule(name, text, tuple(strong), slanted=tuple(slanted))


@lru_cache(maxsize=4096)
def _ability(rule: Rule, kind: str, timing: str, facts: tuple[str, ...], guide: Guide) -> Ability:
    text = _NEEDLESS_BREAK.sub(" ", rule.text.replace("\u00a0", " ")).replace("■ ", "■\u00a0")
    rule = replace(rule, text=text, kind=kind)
    if not timing and (guide.passive.match(kind) or guide.passive.match(rule.name)):
        return Ability(rule, PASSIVE if words_of(PASSIVE) in words_of(kind) else "", facts)
    places = [timing] if timing else [*facts, rule.name, *sentences_in(rule.text)]
    phases = next(filter(None, (tuple(_phases_in(place, guide)) for place in places)), ())
    colour = guide.colour_of(phases[0]) if phases else ""
    return Ability(rule, timing or _either(phases), facts, phases, colour=colour)


def _phases_in(sentence: str, guide: Guide) -> Iterator[str]:
    """How long an effect lasts says nothing of when it is used."""
    said = _DURATION.sub("", sentence)
    found = [name for name, phrases in guide.phases if phrases.find(said)]
    # One that is named outright wins over those that are only hinted at.
    yield from [name for name in found if words_of(name) in words_of(said)] or found
    if not guide.phases:
        names = dict.fromkeys(_ANY_PHASE.findall(words_of(said)))
        yield from (f"{name.capitalize()} phase" for name in names if name not in _NOT_A_PHASE)
