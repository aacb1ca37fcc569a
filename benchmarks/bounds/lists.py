"""A YAML file, and a list."""

from benchmarks.bounds.case import (
    PAWN,
    TANK,
    Case,
    Command,
    check,
    each,
    prose,
    several,
    toy,
    with_comments,
)
from tests.support import soldiers

_ATTACK = "attack:\n  hit: {roll: D6, at-least: 4}\n  kill: []\n"


def text(length: int) -> Command:
    return check(with_comments(TANK, length))


def utf_16(length: int) -> Command:
    return check(with_comments(TANK, length).encode("utf-16-le"))


def values(count: int) -> Command:
    types, odd = divmod(count - 11, 2)
    return toy(f"aliases: [{'a' * odd}]\ntypes:\n  Pawn: 1\n" + each("  T#: 1\n", types))


def brackets(depth: int) -> Command:
    return check(f"{TANK}notes: {'[' * (depth - 2)}a{']' * (depth - 2)}")


def aliased_values(count: int) -> Command:
    """Each type is 100 values, with its name."""
    copies, rest = divmod(count - 111, 100)
    first = f"  Pawn: &pawn {{tags: [{several('t#', 96)}]}}\n"
    last = f"  Last: {{tags: [{several('t#', rest)}]}}\n"
    return toy("types:\n" + first + each("  T#: *pawn\n", copies) + last)


def aliased_text(length: int) -> Command:
    """Each entry is 20,000 characters, with its keys."""
    copies, rest = divmod(length - 25, 20_000)
    first, last = (f"{{type: Pawn, notes: '{prose(size)}'}}" for size in (19_987, rest))
    return toy(units=f"[&pawn {first}, {several('*pawn', copies - 1)}, {last}]")


def note(length: int) -> Command:
    return toy(units=f"[{{type: Pawn, notes: '{prose(length)}'}}]", command="build")


def name(length: int) -> Command:
    return toy(units=f"[{{type: Pawn, name: '{prose(length)}'}}]", command="build")


def entries(count: int) -> Command:
    return check(soldiers(count))


def groups(depth: int) -> Command:
    catalog = "default-group: Band\ntypes: {Pawn: 1, Band: {group: true}}"
    return toy(catalog, f"{'[{units: ' * depth}[Pawn]{'}]' * depth}", "build")


def copies(count: int) -> Command:
    return toy(units=f"[{{type: Pawn, count: {count}}}]", command="build")


def models(count: int) -> Command:
    thousands, rest = divmod(count, 1000)
    return toy(PAWN, str(["1000x Pawn"] * thousands + ["Pawn"] * rest), "build")


def long_sums(count: int) -> Command:
    """No two entries are alike, so each works out all its stats."""
    stats = several(f"s#: {{start: = {' + '.join(['size'] * 30)}}}", 50)
    pawn = f"Pawn: {{stats: [size, {several('s#', 50)}]}}"
    catalog = f"stats: {{size: {{entered: true}}, {stats}}}\ntypes: {{{pawn}}}"
    return toy(catalog, f"[{several('{type: Pawn, stats: {size: #}}', count)}]")


def pairs(count: int) -> Command:
    """Against 100 targets."""
    targets = several("T#: {stats: {size: #}}", 100)
    catalog = "stats: {size: {entered: true}}\ntypes: {Pawn: {stats: [size]}}\n"
    units = several("{type: Pawn, name: P#, stats: {size: #}}", -(-count // 100))
    return toy(f"{catalog}{_ATTACK}  targets: {{{targets}}}", f"[{units}]", "odds")


def shots(count: int) -> Command:
    """At one model, which outlasts them."""
    target = "{Wall: {stats: {wounds: 1000000}}}"
    attack = f"{_ATTACK}  shots: {count}\n  damage: D6\n  targets: {target}"
    return toy(f"stats: [wounds]\n{PAWN}{attack}", command="odds")


def damage(count: int) -> Command:
    """At a thousand models, of which the first soon falls."""
    target = "{Horde: {models: 1000, stats: {wounds: 3}}}"
    attack = f"{_ATTACK}  shots: {count}\n  damage: D3\n  targets: {target}"
    return toy(f"stats: [wounds]\n{PAWN}{attack}", command="odds")


CASES = (
    Case("YAML_BYTES", "a list with comments", text, "1 MB of text"),
    Case("YAML_BYTES", "the same in UTF-16", utf_16, "over 2 MB"),
    Case("YAML_VALUES", "a catalog of bare types", values, "100,000 values"),
    Case("YAML_DEPTH", "brackets", brackets, "64 levels", far=5000),
    Case("YAML_EXPANDED_VALUES", "types with 96 tags", aliased_values, "aliases are written out"),
    Case("YAML_EXPANDED_TEXT", "entries with notes", aliased_text, "aliases are written out"),
    Case("TEXT_LENGTH", "`build`, a note", note, "20,000 characters", far=50),
    Case("NAME_LENGTH", "`build`, a name", name, "at most 1,000 characters"),
    Case("ENTRIES", "named soldiers", entries, "5,000 entries", far=2),
    Case("GROUP_DEPTH", "`build`", groups, "at most 20 deep"),
    Case("COUNT", "`build`", copies, "at most 1,000", far=10**30),
    Case("MODELS", "`build`", models, "20,000 units", far=200),
    Case("STEPS", "entries with 50 long sums", long_sums, "limit of effort", edge=(800, 870)),
    Case("ODDS_PAIRS", "`odds`", pairs, "20,000 pairs"),
    Case("ODDS_STEPS", "`odds`, shots", shots, "very large rolls", edge=(435, 460), far=10**6),
    Case("ODDS_STEPS", "`odds`, damage", damage, "left out", edge=(880, 930), refuses=False),
)
