"""Stat lines and rules from the text that community games write them in."""

from collections.abc import Iterable
from dataclasses import replace

from builder.model.stats import Part, Profile, Stat
from builder.model.unit import Rule
from builder.model.words import one_line, slug
from builder.selections.markup import read_markup


def stat_of(name: str, marked_text: str, parts: tuple[Part, ...] = ()) -> Stat:
    text, strong, slanted = read_markup(marked_text)
    return Stat(
        name, name, name, text or None, text or "–", parts=parts, strong=strong, slanted=slanted
    )


def rule_of(name: str, marked_text: str) -> Rule:
    text, strong, slanted = read_markup(marked_text)
    return Rule(name, text, strong, slanted=slanted)


def profile_of(name: str, type_name: str, stats: Iterable[Stat]) -> Profile:
    heading = one_line(type_name) or "Profile"
    by_id: dict[str, Stat] = {}
    for number, stat in enumerate(stats, 1):
        distinct = replace(stat, id=f"{stat.id} ({number})") if stat.id in by_id else stat
        by_id[distinct.id] = distinct
    return Profile(name, slug(heading), heading, tuple(by_id.values()))
