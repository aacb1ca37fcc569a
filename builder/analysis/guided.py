"""Who attacks with what in a dense force, and what it is as a target, as its guide reads it."""

import re
from collections import Counter
from collections.abc import Iterator

from builder.analysis.combatants import Fighter, Weapon, as_removed
from builder.datasheets import weapons
from builder.datasheets.abilities import stem_of
from builder.datasheets.army import Army
from builder.datasheets.datasheet import Datasheet
from builder.datasheets.stat_lines import StatLine
from builder.model.attack import Attack, Target, Victims
from builder.model.force import Force
from builder.model.guide import Guide
from builder.model.stats import Stat
from builder.model.unit import Model
from builder.model.values import Value, read_loosely
from builder.model.words import slug

_NOT_ONE_KEYWORD = re.compile(r"/|\bnon\b", re.IGNORECASE)


def fighters_in(force: Force, attack: Attack) -> list[Fighter]:
    return [
        Fighter(
            sheet.unit,
            sheet.name,
            _weapons(attack, sheet),
            tuple(_uncounted(attack, sheet)),
        )
        for sheet in Army(force).units
    ]


def targets_in(force: Force) -> list[Target]:
    attack = force.game.attack
    return [
        _target(attack, sheet, force.game.guide)
        for sheet in Army(force).units
        if attack and sheet.lines
    ]


def _values(stats: tuple[Stat, ...]) -> dict[str, Value]:
    return {slug(stat.name): read_loosely(stat.text) for stat in stats}


def _weapons(attack: Attack, sheet: Datasheet) -> list[Weapon]:
    """One name may stand for a gun and for a blade."""
    armed = [each for each in sheet.weapons if each.kind.reach and each.profile.count]
    alike = Counter(each.profile.title for each in armed)
    titles = (
        f"{e.profile.title}, {e.kind.reach}" if alike[e.profile.title] > 1 else e.profile.title
        for e in armed
    )
    return [_weapon(attack, each, title) for each, title in zip(armed, titles, strict=True)]


def _weapon(attack: Attack, weapon: weapons.Weapon, title: str) -> Weapon:
    profile, marks, left_out = weapon.profile, {str(weapon.kind.reach)}, []
    ratings: dict[str, list[tuple[str, Value]]] = {id_: [] for id_, _ in attack.keywords}
    for keyword in weapon.keywords:
        readings = ((id_, phrases.match(keyword)) for id_, phrases in attack.keywords)
        known = next(((id_, found) for id_, found in readings if found), None)
        if known and not (known[1].keyword and _NOT_ONE_KEYWORD.search(keyword)):
            id_, found = known
            marks.add(id_)
            ratings[id_] += [(slug(found.keyword), read_loosely(found.x))] if found.x else []
        else:
            left_out.append(keyword)
    carriers = [(Model("", profile.count), 1)]
    stats = _values(profile.stats)
    return Weapon(profile.name, title, stats, frozenset(marks), carriers, ratings, tuple(left_out))


def _target(attack: Attack, sheet: Datasheet, guide: Guide) -> Target:
    unit = sheet.unit
    victims = tuple(_victims(sheet, guide))
    names = (unit.type_name, *unit.keywords, *(ability.name for ability in sheet.abilities))
    # `Faction: Marsh Folk` and `Wizard (2)` answer to the plain word.
    marks = frozenset(slug(stem_of(name.rpartition(": ")[2])) for name in names)
    left_out = tuple(_uncounted(attack, sheet))
    return Target(unit.name, victims[0].stats, frozenset(), marks, victims, left_out, sheet.name)


def _victims(sheet: Datasheet, guide: Guide) -> Iterator[Victims]:
    """Two lines may have the same stats, and differ only in a save that names one of them."""
    lines: dict[tuple[str, ...], StatLine] = {}
    for line in reversed(sheet.lines):
        for name in ("", *line.names):
            lines[name, *(stat.text for stat in line.stats)] = line
    models = as_removed(sheet.unit.lineup)
    for model in [each for each in models if not guide.off_the_table.match(each.name)] or models:
        texts = [stat.text for stat in model.stats]
        line = lines.get((model.name, *texts)) or lines.get(("", *texts), sheet.lines[0])
        yield Victims(model.count, model.wounds, _with_saves(line))


def _with_saves(line: StatLine) -> dict[str, Value]:
    best_last = sorted(line.saves, key=lambda lifted: -lifted.score)
    return _values(line.stats) | {each.counts_as: each.score for each in best_last}


def _uncounted(attack: Attack, sheet: Datasheet) -> Iterator[str]:
    saves = [lifted for line in sheet.lines for lifted in line.saves]
    counted = {lifted.source for lifted in saves if lifted.is_all_it_does}
    had = [lifted.save for lifted in saves if lifted.counts_as and not lifted.source]
    for name in dict.fromkeys(ability.name for ability in sheet.abilities):
        only_explains = any(save.named.match(name) for save in had)
        is_asked_for = slug(stem_of(name)) in attack.asked_of_targets
        if not (name in counted or only_explains or is_asked_for):
            yield name
    unknown = (each for each in saves if not (each.counts_as or each.source))
    yield from dict.fromkeys(f"{each.save.name} {each.score}+*" for each in unknown)
