"""A unit's finished stats, further profiles, rules and tick boxes."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from builder.model import input_bounds
from builder.model.force import Profile, Rule, Stat, Track
from builder.model.values import BLANK, Number, magnitude, spell
from builder.rules.native.catalog.definitions import Catalog
from builder.rules.native.catalog.fields import RuleUse
from builder.rules.native.engine.calculator import Calculator, Line, aimed_at
from builder.rules.native.engine.draft import Draft
from builder.rules.native.engine.sums import spelled


def stats_of(line: Line, also: Iterable[str] = ()) -> tuple[Stat, ...]:
    """`also` names stats that do not apply here: reports give them as null, cards omit them."""
    catalog = line.calculator.resolution.catalog
    ids = sorted({*line.starts, *line.changes, *also}, key=catalog.stat_order.__getitem__)
    ids = [id_ for id_ in ids if catalog.stats[id_].entered or not catalog.stats[id_].hidden]
    lower_ends = {catalog.stats[id_].lower_end_of: id_ for id_ in ids}
    stats = []
    for id_ in ids:
        stat, worked = catalog.stats[id_], line.stat(id_)
        text = spelled(stat, worked.value)
        has_value = magnitude(worked.value) is not None
        if has_value and id_ in lower_ends and (near := line.stat(lower_ends[id_]).value):
            text = f"{spell(near)}–{text}"
        applies = id_ in line.starts or worked.value is not None
        stats.append(
            Stat(
                id=id_,
                name=stat.name,
                short=stat.short or stat.name,
                value=worked.value,
                text=text,
                unit=stat.unit if has_value else "",
                parts=worked.parts,
                change=worked.change,
                printed=applies and not (stat.hidden or stat.lower_end_of),
            )
        )
    return tuple(stats)


def profiles_of(calculator: Calculator, draft: Draft) -> tuple[Profile, ...]:
    catalog = calculator.resolution.catalog
    profiles = list(_upgraded_models(calculator, draft))
    for line in calculator.profiles(draft):
        slot = catalog.slots.get(line.kind)
        heading = slot.name if slot else line.kind.replace("-", " ").capitalize()
        profiles.append(Profile(line.name, line.kind, heading, stats_of(line), line.marks))
    return tuple(profiles)


def _upgraded_models(calculator: Calculator, draft: Draft) -> Iterator[Profile]:
    """Each has every stat, and prints only those in which it differs from the rest of its unit."""
    unit, sources = calculator.line(draft), list(calculator.sources(draft))
    for pick in draft.picks:
        own = [s for s in sources if s.one_model and s.name == pick.label and not aimed_at(s)]
        if any(source.effects.changes for source in own):
            line = Line(calculator, draft, unit.name, unit.starts, unit.sources + own, unit.marks)
            usual = {stat.id: stat.text for stat in stats_of(unit)}
            stats = (
                replace(s, printed=s.printed and s.text != usual.get(s.id)) for s in stats_of(line)
            )
            yield Profile(f"With {pick.label}", "model", "One model", tuple(stats))


def rules_of(calculator: Calculator, draft: Draft) -> tuple[Rule, ...]:
    line = calculator.line(draft)
    uses = list(draft.type.rules)
    for source in calculator.sources(draft):
        if source.effects.rules and calculator.applies(source, line):
            uses += source.effects.rules
    return rated_rules(calculator.resolution.catalog, uses)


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


def tracks_of(calculator: Calculator, draft: Draft) -> tuple[Track, ...]:
    tracks = []
    for track in calculator.resolution.catalog.tracks.values():
        if draft.matches(track.of) if track.of else not draft.type.group:
            boxes = calculator.value(track.boxes, calculator.line(draft))
            number = int(magnitude(boxes) or 0)
            if boxes is BLANK or number > 0:
                fits = 0 < number <= input_bounds.TICK_BOXES
                name = f"{track.name} (of {number})" if number and not fits else track.name
                tracks.append(Track(name, number if fits else None, track.removes))
    return tuple(tracks)
