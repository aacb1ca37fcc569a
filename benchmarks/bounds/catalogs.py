"""A catalog, and a guide."""

import functools

from benchmarks.bounds.case import PAWN, Case, Command, each, muster, prose, several, toy
from tests.support import save


def _with_stat(value: object, kind: str = "number") -> Command:
    return toy(f"stats: {{a: {{kind: {kind}}}}}\ntypes: {{Pawn: {{stats: {{a: {value}}}}}}}")


def _guide(text: str) -> Command:
    return muster("catalog", "check", save(f"guide: Toy\n{text}", "games/toy.yaml"))


def stats(count: int) -> Command:
    pawn = f"Pawn: {{stats: {{{several('s#: #', count)}}}}}"
    return toy(f"stats: [{several('s#', count)}]\ntypes: {{{pawn}}}", command="build")


def counters(count: int) -> Command:
    return toy(f"{PAWN}counters: {{{several('c#: 8', count)}}}", command="build")


def extends(depth: int) -> Command:
    for number in range(1, depth + 1):
        rest = f"extends: base{number + 1}" if number < depth else PAWN
        save(f"id: base{number}\nname: Base {number}\n{rest}", f"games/base{number}.yaml")
    return toy("extends: base1")


def likes(depth: int) -> Command:
    for number in range(1, depth + 1):
        rest = f"like: Base {number + 1}" if number < depth else "wounds: Grit"
        save(f"guide: Base {number}\n{rest}", f"games/base{number}.yaml")
    return [*_guide("like: Base 1"), "--catalogs", "games"]


def long_formula(length: int) -> Command:
    terms, spaces = divmod(length - 6, 2)
    return _with_stat(f"'=max({' ' * spaces}{'1,' * terms}1)'")


def deep_formula(depth: int) -> Command:
    return _with_stat(f"= {'-' * (depth - 1)}1")


def dice(count: int) -> Command:
    return _with_stat(f"{count}D100", "dice")


def sides(count: int) -> Command:
    return _with_stat(f"100D{count}", "dice")


def markers(count: int) -> Command:
    return _guide(f"markers: [{several('Marker #', count)}]")


def items(count: int) -> Command:
    return _guide(f"generic: [{several('Rule # *', count)}]")


def rows(count: int) -> Command:
    return _guide(f"factions: {{{several('Faction #: red', count)}}}")


def saves(count: int) -> Command:
    return _guide(f"saves: {{{several('S#: Save # (X+)', count)}}}")


def phrases(count: int) -> Command:
    """Of nearly the greatest length, in hundreds. Six more are there by default."""
    hundreds, rest = divmod(count - 6, 100)
    long = f"'# * {prose(190)}'"
    phases = each(f"  Phase #: [{several(long, 100)}]\n", hundreds)
    return _guide(f"generic: [{several(long, rest)}]\nphases:\n{phases}")


def phrase(length: int) -> Command:
    return _guide(f"generic: '{prose(length)}'")


# `catalog check` lists a guide's mistakes, and ends as it does for a list that is not legal.
_GuideCase = functools.partial(Case, status=1)

CASES = (
    Case("STATS", "`build`", stats, "at most 100"),
    Case("COUNTERS", "`build`", counters, "at most 12"),
    Case("EXTENDS_DEPTH", "catalogs", extends, "over 8 deep", far=100),
    _GuideCase("EXTENDS_DEPTH", "guides", likes, "over 8 deep", far=100),
    Case("FORMULA_LENGTH", "one `max`", long_formula, "1,000 characters"),
    Case("FORMULA_DEPTH", "minus signs", deep_formula, "40 deep", far=24),
    Case("NUMBER", "a stat", _with_stat, "1,000,000,000", far=10**4000),
    Case("DICE", "a stat", dice, "up to 100 dice", far=10**4000),
    Case("DIE_SIDES", "a stat", sides, "up to 100 sides", far=10**4000),
    _GuideCase("MARKERS", "a guide", markers, "at most 30"),
    _GuideCase("GUIDE_ITEMS", "a list", items, "at most 200", far=100),
    _GuideCase("GUIDE_ITEMS", "a table", rows, "at most 200", far=100),
    _GuideCase("saves", "a guide", saves, "at most 4", edge=(4, 5)),
    _GuideCase("GUIDE_PHRASES", "long ones", phrases, "1,000 phrases", far=5),
    _GuideCase("phrase-length", "a guide", phrase, "200 characters", edge=(200, 201)),
)
