"""A unit's finished stats, further profiles and rules."""

from collections.abc import Iterable

from builder.model.stats import Profile, Stat
from builder.model.unit import Rule
from builder.model.values import Number, magnitude, spell
from builder.rules.fields import RuleUse
from builder.rules.native.catalog.catalog import Catalog
from builder.rules.native.catalog.definitions import Modifier, StatDef
from builder.rules.native.engine.calculator import Calculator, Line
from builder.rules.native.engine.draft import Draft
from builder.rules.native.engine.sources import Source, sources_of
from builder.rules.native.engine.sums import spelled


def stats_of(line: Line, also: Iterable[str] = ()) -> tuple[Stat, ...]:
    """`also` names stats that do not apply here: reports give them as null, cards omit them."""
    catalog = line.calculator.resolution.catalog
    ids = sorted({*line.starts, *line.changes, *also}, key=catalog.stat_order.__getitem__)
    ids = [id_ for id_ in ids if catalog.stats[id_].entered or not catalog.stats[id_].hidden]
    lower_ends = {catalog.stats[id_].lower_end_of: id_ for id_ in ids}
    for id_ in ids:
        if id_ not in line.finished:
            line.finished[id_] = _finished(line, catalog.stats[id_], lower_ends.get(id_))
    return tuple(line.finished[id_] for id_ in ids)


def _finished(line: Line, stat: StatDef, lower_end: str | None) -> Stat:
    worked = line.stat(stat.id)
    text = spelled(stat, worked.value)
    has_value = magnitude(worked.value) is not None
    if has_value and lower_end and (near := line.stat(lower_end).value):
        text = f"{spell(near)}–{text}"
    applies = stat.id in line.starts or worked.value is not None
    return Stat(
        id=stat.id,
        name=stat.name,
        short=stat.short or stat.name,
        value=worked.value,
        text=text,
        unit=stat.unit if has_value else "",
        parts=worked.parts,
        change=worked.change,
        printed=applies and not (stat.hidden or stat.lower_end_of),
    )


def profile_of(line: Line, for_attacks: bool = False) -> Profile:
    slot = line.calculator.resolution.catalog.slots.get(line.kind)
    heading = slot.name if slot else line.kind.replace("-", " ").capitalize()
    stats = stats_of(line) + (hidden_stats(line) if for_attacks else ())
    return Profile(line.name, line.kind, heading, stats, line.marks)


def hidden_stats(line: Line) -> tuple[Stat, ...]:
    """Those that an attack reads."""
    catalog = line.calculator.resolution.catalog
    ids = sorted(catalog.read_in_attacks & {*line.starts, *line.changes})
    return tuple(
        Stat(id_, id_, id_, line.stat(id_).value, "", printed=False)
        for id_ in ids
        if catalog.stats[id_].hidden and not catalog.stats[id_].entered
    )


def rules_of(calculator: Calculator, draft: Draft) -> tuple[Rule, ...]:
    resolution, line, squad = calculator.resolution, calculator.line(draft), calculator.squad(draft)
    sources = list(sources_of(resolution, draft, filter(squad.still_has, draft.picks)))
    for man in draft.type.includes.values():
        sources += (Source(man.name, effects) for effects in (man, *man.modifiers))
    uses = list(draft.type.rules)
    for source in (source for source in sources if source.effects.rules):
        is_the_armys = source.is_army_wide and not isinstance(source.effects, Modifier)
        if not is_the_armys and calculator.applies(source, line):
            uses += source.effects.rules
    return rated_rules(resolution.catalog, uses)


def rated_rules(catalog: Catalog, uses: Iterable[RuleUse]) -> tuple[Rule, ...]:
    """Each rule once. Ratings that are numbers add up; any other gives way to a later one."""
    ratings: dict[str, Number | str | None] = {}
    for id_, rating in uses:
        before = ratings.get(id_)
        if rating is None or isinstance(rating, str) or before is None or isinstance(before, str):
            ratings[id_] = before if rating is None else rating
        else:
            ratings[id_] = before + rating
    rules = []
    for id_, rating in ratings.items():
        rule = catalog.rules[id_]
        name = rule.name if rating is None else f"{rule.name} ({spell(rating)})"
        rules.append(Rule(name, rule.text.replace("{rating}", spell(rating or "X"))))
    return tuple(rules)
