"""A roster's profiles and rules, with their markup turned into bold spans."""

import re
from functools import lru_cache

from builder.exchange.roster_file import Element
from builder.model.force import Profile, Rule, Spans, Stat
from builder.model.words import one_line, slug

_MARKER = re.compile(r"\*{2,3}|\^\^")
_SHORT_VALUE = 12


@lru_cache(maxsize=4096)
def unmarked(text: str) -> tuple[str, Spans]:
    """Only markers that pair up are markup: older data has asterisks that mean footnotes."""
    markers = list(_MARKER.finditer(text))
    paired: list[re.Match[str]] = []
    for sign in "*^":
        waiting = None
        for marker in (marker for marker in markers if marker[0][0] == sign):
            if waiting and re.search(r"\w", text[waiting.end() : marker.start()]):
                paired += (waiting, marker)
                waiting = None
            else:
                waiting = marker
    pieces: list[str] = []
    strong, inside, done, length = [], set[str](), 0, 0
    for marker in sorted(paired, key=lambda marker: marker.start()):
        pieces.append(piece := text[done : marker.start()])
        if inside and piece:
            strong.append((length, length + len(piece)))
        inside ^= {marker[0][0]}
        done, length = marker.end(), length + len(piece)
    return "".join(pieces) + text[done:], tuple(strong)


def name_of(element: Element) -> str:
    return one_line(unmarked(element.text("name"))[0])


def profile_of(element: Element) -> Profile:
    heading = one_line(element.text("typeName", "profileTypeName", "type")) or "Profile"
    stats: dict[str, Stat] = {}
    for number, characteristic in enumerate(element.all("characteristics"), 1):
        name = name_of(characteristic)
        text, strong = unmarked(characteristic.text("$text", "value"))
        id_ = name if name not in stats else f"{name} ({number})"
        stats[id_] = Stat(id_, name, name, text or None, text or "–", strong=strong)
    return Profile(name_of(element), slug(heading), heading, tuple(stats.values()))


def rule_of(element: Element) -> Rule:
    return Rule(name_of(element), *unmarked(element.text("description")))


def is_stat_line(profile: Profile) -> bool:
    """Several values, most of them short."""
    short = sum(stat.value is not None and len(stat.text) <= _SHORT_VALUE for stat in profile.stats)
    return short >= 3 and short > len(profile.stats) / 2


def as_rule(profile: Profile) -> Rule | None:
    """Abilities come both as rules and as profiles with one long characteristic."""
    if len(profile.stats) > 1:
        return None
    if not profile.stats or profile.stats[0].value is None:
        return Rule(profile.name)
    stat = profile.stats[0]
    return Rule(profile.name, stat.text, stat.strong) if len(stat.text) > _SHORT_VALUE else None
